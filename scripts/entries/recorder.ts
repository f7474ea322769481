// The built program, which as it exits stores the bytecode of all that it ran.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { loadMain } from "./loader.ts";

const folder = fileURLToPath(new URL("../../dist/lib", import.meta.url));

const require = createRequire(import.meta.url);
// Bytecode is valid only under the V8 flags that it was stored with, and the program starts with the default ones.
require("node:v8").setFlagsFromString = (): void => {};

void loadMain(folder, require, (script, bytecodeFile) => {
  process.on("exit", () => writeFileSync(bytecodeFile, script.createCachedData()));
}).main();
