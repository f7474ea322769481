// Needs `npm run package` and Wine.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { unzipSync } from "fflate";
import { version } from "../../package.json";
import { save } from "../stellaris/support/saves.ts";
import { startGame } from "../support/game/game.ts";
import { resultLine, standInForPython } from "../support/game/python-stand-in.ts";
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

  test(`${what} holds the add-ons, the save parser and the test runner`, async (t) => {
    const cwd = scratch({ "project.godot": "config_version=5\n", "save games/tide_1/a.sav": save() });
    const run = async (...args) => {
      const { code, stdout, stderr } = await runCli(args, { ...launch, cwd });
      assert.deepEqual([code, stderr], [0, ""], stdout);
      return stdout;
    };
    await run("setup", "--game", "godot");
    assert.equal(
      readFileSync(join(cwd, "addons/mcdk_bridge/bridge.gd"), "utf8"),
      readFileSync("addons/godot/bridge.gd", "utf8"),
    );
    await run("setup", "--game", "stellaris", "--project", ".");
    assert.ok(readdirSync(join(cwd, "mod")).includes("mcdk_stdio_bridge.mod"));
    assert.match(await run("call", "get_game_state", "{}", "--game", "stellaris", "--project", "."), /2250\.02\.30/);
    const game = await startGame(t);
    standInForPython(game, () => ({ lines: [resultLine({ case: "中", ok: true })] }));
    assert.match(await run("test", "--code", "run()", "--rounds", "3", "-p", `${game.port}`), /3 of 3 rounds passed/);
  });

  test(`${what} installs itself by its absolute path, and proves the entry`, async () => {
    const cwd = scratch();
    assert.match((await runCli(["install", "roo"], { ...launch, cwd })).stdout, /It starts, and lists 14 tools/);
    const { mcpServers } = JSON.parse(readFileSync(join(cwd, ".roo/mcp.json"), "utf8"));
    assert.equal(mcpServers.minecraft_be_mcdk.command, launch.command.at(-1));
  });

  test(`${what} takes its own flags, not Node's`, async () => {
    assert.deepEqual(await runCli(["--version"], launch), { code: 0, stdout: `${version}\n`, stderr: "" });
    assert.equal((await runCli(["-p", "x"], launch)).code, 2);
  });
}

test("started by hand on a terminal, it says what it is and what to run; doctor is in colour there", async () => {
  const onTerminal = async (words) =>
    (
      await runCli(["-qc", `./mcdk_stdio_bridge ${words}`, "/dev/null"], {
        command: ["script"],
        env: { TERM: "xterm" },
        cwd: linuxFolder,
      })
    ).stdout;
  assert.match(await onTerminal(""), /MCP server.*mcdk_stdio_bridge install.*mcdk_stdio_bridge doctor/s);
  assert.ok((await onTerminal("doctor --game godot")).includes("\x1b[31m"));
});
