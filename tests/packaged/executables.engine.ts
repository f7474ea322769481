// Needs `npm run package` and Wine.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { unzipSync } from "fflate";
import { version } from "../../package.json";
import { runCli } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";
import { runMainJob } from "./main-job.ts";

const windowsFolder = scratch(unzipSync(readFileSync("dist/mcdk_stdio_bridge-windows-x64.zip")));
const linuxFolder = scratch();
execFileSync("tar", ["xzf", "dist/mcdk_stdio_bridge-linux-x64.tar.gz", "-C", linuxFolder]);

const wine = { WINEPREFIX: scratch(), WINEDEBUG: "-all", LANG: "C.UTF-8", PATH: process.env.PATH };
const asWindowsPath = (path) => `Z:${resolve(path).replaceAll("/", "\\")}`;
// Node refuses to run on Wine's default, Windows 7.
before(() => execFileSync("wine", ["winecfg", "-v", "win10"], { env: wine, stdio: "ignore" }));
after(() => execFileSync("wineserver", ["--wait"], { env: wine }));

const relay = ["wine", resolve(".cache/package/windows/node.exe"), asWindowsPath("tests/packaged/wine-relay.cjs")];
const LAUNCHES = {
  "the Linux executable, with no Node on PATH,": {
    command: [join(linuxFolder, "mcdk_stdio_bridge")],
    env: { PATH: scratch() },
  },
  "the .exe, under Wine,": {
    command: [...relay, asWindowsPath(join(windowsFolder, "mcdk_stdio_bridge.exe"))],
    env: wine,
  },
};

test("the checksums hold, and each archive has the program and the licences", () => {
  assert.equal(
    execFileSync("sha256sum", ["-c", "SHA256SUMS"], { cwd: "dist", encoding: "utf8" }).match(/OK/g).length,
    4,
  );
  for (const [folder, name] of [
    [linuxFolder, "mcdk_stdio_bridge"],
    [windowsFolder, "mcdk_stdio_bridge.exe"],
  ]) {
    assert.deepEqual(readdirSync(folder).sort(), ["LICENSE", "THIRD_PARTY_LICENSES.txt", name]);
    assert.match(readFileSync(join(folder, "THIRD_PARTY_LICENSES.txt"), "utf8"), /^undici .*^Node\.js 22/ms);
  }
});

for (const [what, launch] of Object.entries(LAUNCHES)) {
  test(`${what} does the main job`, (t) => runMainJob(t, { ...launch, home: scratch() }));

  test(`${what} takes its own flags, not Node's`, async () => {
    assert.deepEqual(await runCli(["--version"], launch), { code: 0, stdout: `${version}\n`, stderr: "" });
    assert.equal((await runCli(["-p", "x"], launch)).code, 2);
  });
}
