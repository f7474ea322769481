// Needs git and the npm registry. The git install takes what is committed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { scratch } from "../support/scratch.ts";
import { runMainJob } from "./main-job.ts";

const npm = (cwd, ...args) =>
  execFileSync("npm", args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

function installed(prefix, bin) {
  return { command: ["mcdk_stdio_bridge"], env: { PATH: `${join(prefix, bin)}:${process.env.PATH}` }, home: scratch() };
}

test("the tarball holds only what runs, and does the main job once installed", async (t) => {
  const prefix = scratch();
  const [{ filename, files }] = JSON.parse(
    npm(".", "pack", "--json", "--ignore-scripts", "--pack-destination", prefix),
  );
  const runs =
    /^(dist\/(mcdk_stdio_bridge\.cjs|lib\/.*\.(cjs|bytecode)|THIRD_PARTY_LICENSES\.txt)|package\.json|LICENSE|README.*)$/;
  assert.deepEqual(
    files.map(({ path }) => path).filter((path) => !runs.test(path)),
    [],
  );
  npm(prefix, "install", "--global", "--prefix", prefix, `./${filename}`);
  await runMainJob(t, installed(prefix, "bin"));
});

const repository = `git+${pathToFileURL(resolve("."))}`;

test("installed globally from a git URL, it does the main job", async (t) => {
  const prefix = scratch();
  npm(prefix, "install", "--global", "--prefix", prefix, repository);
  await runMainJob(t, installed(prefix, "bin"));
});

test("installed into a project from a git URL, it does the main job", async (t) => {
  const project = scratch({ "package.json": {} });
  npm(project, "install", repository);
  await runMainJob(t, installed(project, "node_modules/.bin"));
});
