// Needs this system's executable in dist/. The release workflow runs it on real Windows before it publishes.
import { chmodSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { scratch } from "../support/scratch.ts";
import { runMainJob } from "./main-job.ts";

test("this system's executable does the main job", (t) => {
  const program = resolve(`dist/mcdk_stdio_bridge${process.platform === "win32" ? ".exe" : ""}`);
  chmodSync(program, 0o755);
  return runMainJob(t, { command: [program], home: scratch() });
});
