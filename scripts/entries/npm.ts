#!/usr/bin/env node
import { join } from "node:path";
import { loaderFor } from "./loader.ts";

const { main } = loaderFor(join(__dirname, "lib"), require)("./main.cjs") as typeof import("../../bridge/main.ts");

void main(__filename);
