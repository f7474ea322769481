#!/usr/bin/env node
import { join } from "node:path";
import { loadMain } from "./loader.ts";

void loadMain(join(__dirname, "lib"), require).main(__filename);
