// The built program, which as it exits stores the bytecode of all that it ran.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { loadMain } from "./loader.ts";

const folder = fileURLToPath(new URL("../../dist/lib", import.meta.url));

void loadMain(folder, createRequire(import.meta.url), (script, bytecodeFile) => {
  process.on("exit", () => writeFileSync(bytecodeFile, script.createCachedData()));
}).main();
