import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { BUILT } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";
import { flagsOf, NAME, NODE, parseFile, place, roo, snapshot } from "./support.ts";

const rooEntry = (project, name = NAME) => parseFile(project, ".roo/mcp.json").mcpServers[name];
const dryFlags = async ({ json }, args, launch = {}) =>
  flagsOf((await json(["install", ...args, "--dry-run"], launch)).entry);

describe("install", { concurrency: 3 }, () => {
  test("given no flags, an entry for the C++ bridge keeps its flags and the user's keys", async () => {
    const own = { args: ["-p", "19200"], alwaysAllow: ["get_latest_logs"], timeout: 900, disabled: true };
    const { project, run } = place(roo({ command: "C:\\tools\\mcdk_stdio_bridge.exe", ...own }));
    const { code, stdout } = await run(["install", "roo"]);
    assert.equal(code, 0);
    assert.match(stdout, /^Updated minecraft_be_mcdk in .*turned off.*It starts, and lists \d+ tools\./s);
    assert.deepEqual(rooEntry(project), { ...own, command: NODE, args: [BUILT, "-p", "19200"] });
  });

  test("given flags replace the entry's own", async () => {
    const here = place(roo({ command: "npx", args: ["-y", "mcdk_stdio_bridge", "--port", "1"] }));
    const flags = ["--session", "a b", "--timeout", "5", "--hide-tool", "reload_game", "--verbose"];
    assert.deepEqual(await dryFlags(here, ["roo", ...flags]), flags);
  });

  test("the host's timeout follows --timeout up, stays within Roo's limit, and is never the user's to lose", async () => {
    const timeoutOf = async (entry, ...flags) => {
      const { entry: set, notes } = await place(roo(entry)).json(["install", "roo", "--dry-run", ...flags]);
      return [set.timeout, notes.some((note) => note.includes("gives up"))];
    };
    assert.deepEqual(await timeoutOf({ args: ["--timeout=400.5"] }), [431, false]);
    assert.deepEqual(await timeoutOf({ timeout: 180 }, "--timeout", "600"), [630, false]);
    assert.deepEqual(await timeoutOf({}, "--timeout", "7200"), [3600, true]);
    assert.deepEqual(await timeoutOf({ timeout: 60 }), [undefined, true]);
  });

  test("--project places a project's file and is not written into it", async () => {
    const { project, json } = place();
    const other = scratch({ ".mcdev.json": {} });
    await json(["install", "roo", "--project", other]);
    assert.deepEqual([flagsOf(rooEntry(other)), snapshot(project)], [[], []]);
  });

  test("a host with no project file is told the project here, unless the entry is for every project", async () => {
    const here = place({ ".mcdev.json": {}, "pack/x": "" });
    const { project } = here;
    assert.deepEqual(await dryFlags(here, ["claude-desktop"], { cwd: join(project, "pack") }), ["--project", project]);
    assert.deepEqual(await dryFlags(here, ["cline", "--user"]), []);
    assert.deepEqual(await dryFlags(here, ["cursor", "--user", "--project", "."]), ["--project", project]);
    assert.deepEqual(await dryFlags(place(), ["claude-desktop"]), []);
  });

  test("--project moves a user's entry and keeps its other flags, and other flags keep its project", async () => {
    const here = place({}, { ".cursor/mcp.json": roo({ args: ["--project", "old", "19200"] })[".roo/mcp.json"] });
    assert.deepEqual(await dryFlags(here, ["cursor", "--user", "--project", "."]), [
      "19200",
      "--project",
      here.project,
    ]);
    assert.deepEqual(await dryFlags(here, ["cursor", "--user", "-p", "1"]), ["--port", "1", "--project", "old"]);
  });

  test("--url gets an entry of its own, with no --project in it", async () => {
    const { project, json } = place(roo({ command: "x" }));
    const { tools } = await json(["install", "roo", "--url", "http://127.0.0.1:9/mcp", "--project", project]);
    assert.deepEqual(tools, ["game_status"]);
    assert.deepEqual(flagsOf(rooEntry(project, "local_mcp")), ["--url", "http://127.0.0.1:9/mcp"]);
    assert.deepEqual(rooEntry(project), { command: "x" });
  });

  test("comments, BOM and CRLF survive install, and uninstall gives back every byte", async () => {
    const files = {
      ".vscode/mcp.json": '\uFEFF// 我的\r\n{\r\n\t"inputs": [], // none\r\n\t"servers": {\r\n\t},\r\n}',
      ".codex/config.toml": '\uFEFFmodel = "m" # 模型\r\n\r\n[mcp_servers.a]\r\ncommand = "a"',
      ".mcp.json": "",
    };
    const { project, json, text } = place(files);
    const before = snapshot(project);
    const ids = ["vscode", "codex", "claude-code"];
    for (const id of ids) await json(["install", id]);
    assert.match(text(".vscode/mcp.json"), /^\uFEFF\/\/ 我的\r\n.* \/\/ none\r\n.*\t\t\t"type": "stdio",\r\n/s);
    assert.ok(text(".codex/config.toml").startsWith(`${files[".codex/config.toml"]}\r\n\r\n[mcp_servers.${NAME}]\r\n`));
    for (const id of ids) await json(["uninstall", id]);
    assert.deepEqual(snapshot(project), before);
  });

  test("uninstall keeps what was added since, and says where else the entry is", async () => {
    const { project, json, run, text } = place({}, { ".cursor/mcp.json": roo({})[".roo/mcp.json"] });
    await json(["install", "cursor"]);
    writeFileSync(join(project, ".cursor/mcp.json"), text(".cursor/mcp.json").replace("{", '{"mine": 1,'));
    assert.match((await run(["uninstall", "cursor", "--dry-run"])).stdout, /^Would remove/);
    assert.match((await run(["uninstall", "cursor"])).stdout, /^Removed .*\nNote: .*with --user/);
    assert.deepEqual(JSON.parse(text(".cursor/mcp.json")), { mine: 1, mcpServers: {} });
    assert.match((await run(["uninstall", "cursor"])).stdout, /^Nothing to remove/);
  });

  test("a 30 MB ~/.claude.json is changed only at its end", async () => {
    const history = Array.from({ length: 100_000 }, (_, id) => ({ id, display: "历史 ".repeat(40) }));
    const text = JSON.stringify({ projects: { "/a": { history } } }, null, 2);
    const { home, json } = place({}, { ".claude.json": text });
    await json(["install", "claude-code", "--user"]);
    const after = readFileSync(join(home, ".claude.json"), "utf8");
    assert.ok(after.startsWith(text.slice(0, -2)));
    assert.equal(JSON.parse(after).mcpServers[NAME].command, NODE);
    rmSync(home, { recursive: true });
  });

  test("an entry that does not start is reported with the bridge's own words", async () => {
    const { code, stdout } = await place(roo({ args: ["--port", "99999"] })).run(["install", "roo"]);
    assert.equal(code, 1);
    assert.match(stdout, /does not start:\nerror: --port must be a whole number/);
  });

  test("with no editor named it shows those found, each with its command, and writes nothing", async () => {
    const { project, run } = place(roo({}), { ".codex/auth.json": "{}" });
    const before = snapshot(project);
    const { stdout } = await run(["install", "-p", "19200"]);
    assert.match(
      stdout,
      /^Roo Code, configured in .*\n .* install roo --port 19200\nCodex\n .* install codex --port 19200\n\n/,
    );
    assert.match(stdout, /one of: vscode, cursor, /);
    assert.match((await run(["uninstall"])).stdout, /^Roo Code, configured in .*\n .* uninstall roo\n$/);
    assert.deepEqual(snapshot(project), before);
  });

  test("an unknown editor is refused with the known ones", async () => {
    const { code, stderr } = await place().run(["install", "emacs"]);
    assert.equal(code, 2);
    assert.match(stderr, /no editor emacs\. The editors are roo, vscode, /);
  });
});

test("flags that new ones push out of the entry are named, without their secrets", async () => {
  const { json } = place(roo({ args: ["-p", "19200", "--timeout", "9", "--header", "A: hidden"] }));
  const notes = async (...flags) => (await json(["install", "roo", "--dry-run", ...flags])).notes.join("\n");
  assert.match(await notes("--timeout", "20"), /give them too: -p 19200 --header "A: \*\*\*"$/m);
  assert.doesNotMatch(await notes(), /give them too/);
});

test("a project's file in a folder that is no project comes with a warning", async () => {
  const { json, home } = place({ ".mcdev.json": {} });
  const warns = async (cwd, ...words) =>
    /no project of the game/.test((await json(["install", ...words, "--dry-run"], cwd && { cwd })).notes.join());
  assert.equal(await warns(undefined, "roo"), false);
  assert.equal(await warns(home, "roo"), true);
  assert.equal(await warns(home, "roo", "--game", "stellaris"), true);
  assert.equal(await warns(home, "cursor"), false, "there, Cursor's project file is the user's own");
});
