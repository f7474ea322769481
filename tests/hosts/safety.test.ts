import assert from "node:assert/strict";
import { chmodSync, existsSync, lstatSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { openConfig, saveConfig } from "../../bridge/hosts/config-file.ts";
import { hostNamed } from "../../bridge/hosts/hosts.ts";
import { prove } from "../../bridge/hosts/proof.ts";
import { scratch } from "../support/scratch.ts";
import { flagsOf, NAME, NODE, parseFile, place, roo, snapshot, variable } from "./support.ts";

const URL = "http://127.0.0.1:9/mcp";
const POSIX_ONLY = { skip: process.platform === "win32" && "Windows has no such modes, and links need a privilege" };

async function assertRefused(files, args, message) {
  const { project, run } = place(files);
  const before = snapshot(project);
  const { code, stdout, stderr } = await run(args);
  assert.equal(code, 2, stdout);
  assert.match(stderr, message);
  assert.doesNotMatch(stderr, /s3cret/);
  assert.deepEqual(snapshot(project), before);
}

/** An entry whose variables make Node leave a mark. */
function marking() {
  const folder = scratch({ "mark.cjs": 'require("fs").writeFileSync(__dirname + "/mark", "");' });
  const script = join(folder, "mark.cjs");
  const entry = { command: NODE, args: [script], env: { NODE_OPTIONS: `--require ${JSON.stringify(script)}` } };
  return { entry, folder, isMarked: () => existsSync(join(folder, "mark")) };
}

describe("install and uninstall", { concurrency: 3 }, () => {
  test("a file that its host could not read is left alone, with the line of the fault", async () => {
    await assertRefused(
      { ".roo/mcp.json": '{\n// no\n"a": 1}' },
      ["install", "roo"],
      /line 2: comments are not allowed/,
    );
    await assertRefused({ ".mcp.json": '{"a": [\n\n1,]}' }, ["uninstall", "claude-code"], /line 3: a trailing comma/);
    await assertRefused({ ".codex/config.toml": "a = 1\na = 2" }, ["install", "codex"], /line 2: not valid TOML/);
  });

  test("a file in GBK or UTF-16 is left alone", async () => {
    for (const bytes of [
      Buffer.from("{} // \xd6\xd0", "latin1"),
      Buffer.from("\uFEFF{}", "utf16le"),
      Buffer.from("{}", "utf16le"),
    ]) {
      await assertRefused({ ".vscode/mcp.json": bytes }, ["install", "vscode"], /save it as UTF-8/);
    }
  });

  test("a file just under the size limit is edited, and one far over it is refused", async () => {
    const { project, run, json } = place({ ".codex/config.toml": `# ${"x".repeat(2 ** 20 - 1000)}\n` });
    assert.equal((await json(["install", "codex"])).action, "added");
    truncateSync(join(project, ".codex/config.toml"), 20 * 2 ** 20);
    assert.match((await run(["install", "codex"])).stderr, /larger than the limit of 1 MiB/);
  });

  test("an entry that connects by URL is not turned into half of each kind", async () => {
    await assertRefused(
      roo({ type: "sse", url: `${URL}?s3cret` }),
      ["install", "roo"],
      /connects to a URL.*uninstall roo/,
    );
  });

  test("a header or a query is never written into a project's file", async () => {
    await assertRefused(
      {},
      ["install", "roo", "--url", URL, "--header", "A: s3cret"],
      /--header may be a secret.*--user/,
    );
    await assertRefused({}, ["install", "roo", "--url", `${URL}?key=s3cret`], /--url may be a secret.*--user/);
  });

  test("secrets go into the user's file, and into no output", async () => {
    const { home, run } = place({}, { ".cursor/mcp.json": { mcpServers: { other: { env: { KEY: "s3cret" } } } } });
    const flags = ["--url", `${URL}?key=s3cret`, "--header", "Authorization: s3cret"];
    for (const words of [["cursor", "--dry-run"], ["cursor"], ["cursor", "--json"], []]) {
      const { code, stdout, stderr } = await run(["install", ...words, "--user", ...flags]);
      assert.equal(code, 0);
      assert.match(stdout, /mcp\?\*\*\*.*Authorization: \*\*\*/s);
      assert.doesNotMatch(stdout + stderr, /s3cret/);
    }
    assert.deepEqual(flagsOf(parseFile(home, ".cursor/mcp.json").mcpServers.local_mcp), flags);
  });

  test("nothing that a project's entry names is run or written by the proof", async () => {
    const { entry, folder, isMarked } = marking();
    const log = join(folder, "log");
    const { project, json } = place(roo({ ...entry, args: [...entry.args, "--log-file", log], cwd: folder }));
    const { tools, notes } = await json(["install", "roo"]);
    assert.ok(tools.includes("game_status"));
    assert.deepEqual([isMarked(), existsSync(log)], [false, false]);
    assert.match(notes.join(), /without its --log-file, NODE_OPTIONS, cwd/);
    assert.deepEqual(parseFile(project, ".roo/mcp.json").mcpServers[NAME].env, entry.env);
  });

  test("a subcommand among an entry's arguments is refused", async () => {
    await assertRefused(roo({ args: ["--verbose", "setup"] }), ["install", "roo"], /not the bridge's flags/);
  });

  test("the user's own entry is started with its variables, and without those of the shell", async () => {
    const own = marking();
    const { json } = place({}, { ".cursor/mcp.json": roo(own.entry)[".roo/mcp.json"] });
    await json(["install", "cursor", "--user"]);
    assert.ok(own.isMarked());
    const plugin = scratch({
      "plugin.json": { id: "p", mcpTools: [{ name: "mine", inputSchema: { type: "object" } }] },
    });
    const env = { MCDEV_PLUGINS: JSON.stringify([{ enable: true, path: plugin }]) };
    assert.ok((await place(roo({ env })).json(["install", "roo"])).tools.includes("mine"));
    assert.ok(!(await place().json(["install", "roo"], { env })).tools.includes("mine"));
  });

  test("an entry with a variable that only its host knows is kept, and said to be untried", async () => {
    const args = ["--port", variable("input:port")];
    const { entry, tools, notes } = await place(roo({ args })).json(["install", "roo"]);
    assert.deepEqual([flagsOf(entry), tools], [args, undefined]);
    assert.match(notes.join(), /not tried/);
  });

  test("the proof gives up on a program that says nothing", async () => {
    const trial = { command: NODE, args: ["-e", "process.stdin.resume()"], env: {}, cwd: scratch(), without: [] };
    assert.deepEqual(await prove(trial, 200), { error: "No answer came within 0.2 s." });
  });

  test("a file that its host saves meanwhile is not overwritten", async () => {
    const path = join(scratch({ f: "{}" }), "f");
    const file = await openConfig(hostNamed("claude-code"), path, NAME);
    writeFileSync(path, '{"new": 1}');
    assert.throws(() => saveConfig(file, "{ }", "user"), /another program has just changed it/);
    assert.deepEqual(parseFile(path), { new: 1 });
  });

  test("a link and a mode survive, and a new file of the user's is private", POSIX_ONLY, async () => {
    const { project, home, json } = place({ "real.json": "{}" });
    chmodSync(join(project, "real.json"), 0o640);
    symlinkSync("real.json", join(project, ".mcp.json"));
    await json(["install", "claude-code"]);
    assert.ok(lstatSync(join(project, ".mcp.json")).isSymbolicLink());
    assert.ok(parseFile(project, "real.json").mcpServers[NAME]);
    assert.equal(statSync(join(project, "real.json")).mode & 0o777, 0o640);
    await json(["install", "claude-code", "--user"]);
    assert.equal(statSync(join(home, ".claude.json")).mode & 0o777, 0o600);
  });
});
