// Runs every tests/**/*.test.ts, or the files and folders named as arguments.
// Files named *.engine.ts need more than Node; the scripts in .ci/ install that and name them.
import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

function testFiles(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".test.ts"))
    .sort()
    .map((name) => join(path, name));
}

const named = process.argv.slice(2);
const files = (named.length > 0 ? named : ["tests"]).flatMap(testFiles);
const flags = ["--import", "tsx", "--test", "--test-reporter=spec", "--test-concurrency=2", "--test-timeout=600000"];
process.exit(spawnSync(process.execPath, [...flags, ...files], { stdio: "inherit" }).status ?? 1);
