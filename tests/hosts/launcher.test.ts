import assert from "node:assert/strict";
import { chmodSync, copyFileSync, linkSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { describe, test } from "node:test";
import { startsThisProgram, withoutSpaces } from "../../bridge/hosts/launcher.ts";
import { BUILT } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";
import { NODE, place } from "./support.ts";

const PROGRAM = "mcdk_stdio_bridge";
const isWindows = process.platform === "win32";
const cmdShim = (script) =>
  `@ECHO off\r\nSET dp0=%~dp0\r\nIF EXIST "%dp0%\\node.exe" (SET x=1)\r\nnode  "%dp0%\\${script}" %*\r\n`;

/** A folder as `npm install -g` leaves it. */
function binFolder(name = "bin") {
  const folder = join(scratch(), name);
  mkdirSync(folder, { recursive: true });
  if (isWindows) {
    symlinkSync(dirname(BUILT), join(folder, "dist"), "junction");
    writeFileSync(join(folder, `${PROGRAM}.cmd`), cmdShim(`dist\\${basename(BUILT)}`));
  } else symlinkSync(BUILT, join(folder, PROGRAM));
  return folder;
}

async function commandWith(...folders) {
  const env = { PATH: [...folders, dirname(NODE)].join(delimiter) };
  const { entry, tools } = await place().json(["install", "roo"], { env });
  assert.ok(tools.includes("game_status"));
  return entry.command;
}

describe("the command", { concurrency: 3 }, () => {
  test("is bare when PATH leads to this program", async () => {
    assert.equal(await commandWith(binFolder()), PROGRAM);
  });

  test("is absolute when another program of the same name comes first", async () => {
    const name = isWindows ? `${PROGRAM}.exe` : PROGRAM;
    const folder = scratch({ [name]: "MZ" });
    chmodSync(join(folder, name), 0o755);
    assert.equal(await commandWith(folder, binFolder()), NODE);
  });

  test("is absolute when only npx or npm run has put it on PATH", async () => {
    assert.equal(await commandWith(binFolder("_npx/1a/node_modules/.bin"), binFolder("node_modules/.bin")), NODE);
  });

  test("has no space for Trae, and still starts", async () => {
    const prefix = scratch({ "bin/keep": "" });
    const node = join(prefix, "bin", basename(NODE));
    // Some builds of Node find their shared libraries at ../lib.
    symlinkSync(join(NODE, "../../lib"), join(prefix, "lib"), "junction");
    try {
      linkSync(NODE, node);
    } catch {
      copyFileSync(NODE, node);
    }
    const { entry, tools } = await place().json(["install", "trae"], { command: [node, BUILT] });
    assert.doesNotMatch(entry.command, / /);
    assert.ok(entry.args.includes(node) && tools.includes("game_status"));
  });
});

test("a shim counts when it names this script, and a copy when it has the same bytes", () => {
  const folder = scratch({
    "lib/a.cjs": "a",
    "lib/b.cjs": "b",
    "npm.cmd": cmdShim("lib\\a.cjs"),
    "other.cmd": cmdShim("lib\\b.cjs"),
    pnpm: '#!/bin/sh\nexec node  "$basedir/lib/a.cjs" "$@"\n',
    "copy.exe": "a",
  });
  const script = join(folder, "lib/a.cjs");
  const counts = (command) => (name) => startsThisProgram(join(folder, name), command);
  assert.deepEqual(["npm.cmd", "pnpm", "other.cmd", "gone"].map(counts([NODE, script])), [true, true, false, false]);
  assert.deepEqual(["copy.exe", "lib/b.cjs"].map(counts([script])), [true, false]);
});

test("on Windows a path with a space goes through cmd, unless cmd would read a word as code", () => {
  const windows = { platform: "win32", env: { SYSTEMROOT: "D:\\Win" } };
  const program = "C:\\My Tools\\b.exe";
  assert.deepEqual(withoutSpaces([program], ["1"], windows), [
    "D:\\Win\\System32\\cmd.exe",
    "/d",
    "/c",
    "call",
    program,
  ]);
  assert.throws(() => withoutSpaces([program], ["C:\\R&D"], windows), /folder with no space/);
});
