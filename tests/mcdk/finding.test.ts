import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { startGame, stoppedGame } from "../support/game/game.ts";
import { Host, startBridge, until } from "../support/host.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { startHttp, tool } from "../support/setups.ts";
import { config, deadPid, reached, record } from "./project.ts";

const startGames = (t, count) => Promise.all(Array.from({ length: count }, () => startGame(t)));

test("flags go before a live record, which goes before .mcdev.json", async (t) => {
  const games = await startGames(t, 3);
  const cwd = scratch({ ".mcdev.json": config(games[0].port) });
  assert.equal(await reached(await startBridge(t, { cwd }), games), 0);
  writeFiles(cwd, record("default", games[1].port));
  assert.equal(await reached(await startBridge(t, { cwd }), games), 1);
  assert.equal(await reached(await startBridge(t, { cwd, args: [`${games[2].port}`] }), games), 2);
  assert.equal(await reached(await startBridge(t, { cwd, args: ["--host", "localhost"] }), games), 0);
});

test("localhost:19133 serves no project, and a file without the section, but never a file that cannot be read", async (t) => {
  const games = [await startGame(t, { port: 19133 })];
  assert.equal(await reached(await startBridge(t), games), 0);
  assert.equal(await reached(await startBridge(t, { cwd: scratch({ ".mcdev.json": {} }) }), games), 0);
  const before = games[0].connections;
  for (const files of [
    { ".mcdev.json": "{" },
    { ".mcdev.json": "" },
    { ".mcdev.json/x": "" },
    { ".mcdev.json": config("5") },
  ]) {
    assert.match(await reached(await startBridge(t, { cwd: scratch(files) }), games), /\.mcdev\.json.*did not run/);
  }
  const hostOnly = await startBridge(t, { cwd: scratch({ ".mcdev.json": "{" }), args: ["--host", "localhost"] });
  assert.match(await reached(hostOnly, games), /\.mcdev\.json, line 1/);
  const recordsOnly = await startBridge(t, { cwd: scratch(record("a", 1, { state: "exited" })) });
  assert.match(await reached(recordsOnly, games), /No session is running/);
  assert.equal(games[0].connections, before);
  await games[0].stop();
  assert.match(await reached(await startBridge(t), games), /localhost:19133.*no .mcdev.json was found.*--project/);
});

test("a file as users save it is read: BOM, CRLF, comments in GBK, repeated keys, and MCP not enabled", async (t) => {
  const games = await startGames(t, 1);
  const section = `"mcp_server_config": {\r\n"enabled": false, /* 关 */ "server_port": 1, "server_port": ${games[0].port}}`;
  const file = Buffer.concat([
    Buffer.from("\ufeff{ // "),
    Buffer.of(0xc5, 0xe4, 0xd6, 0xc3),
    Buffer.from(`\r\n${section}}\r\n`),
  ]);
  assert.equal(await reached(await startBridge(t, { cwd: scratch({ ".mcdev.json": file }) }), games), 0);
});

test("the project is --project, else the host's variables, else the working folder or a parent", async (t) => {
  const games = await startGames(t, 3);
  const [here, told, named] = games.map(({ port }) => scratch({ ".mcdev.json": config(port), "a/b/c": "" }));
  const cwd = join(here, "a", "b");
  const cases = [
    [{}, 0],
    [{ env: { CLAUDE_PROJECT_DIR: scratch() } }, 0],
    [{ env: { CLAUDE_PROJECT_DIR: told } }, 1],
    [{ env: { WORKSPACE_FOLDER_PATHS: `${scratch()},${told}` } }, 1],
    [{ env: { CLAUDE_PROJECT_DIR: told }, args: ["--project", named] }, 2],
  ];
  for (const [launch, index] of cases)
    assert.equal(await reached(await startBridge(t, { cwd, ...launch }), games), index);
});

test("roots are never waited on, and are followed once they come or change", async (t) => {
  const games = await startGames(t, 3);
  const folders = games.map(({ port }) => scratch({ ".mcdev.json": config(port) }));
  const host = new Host({ cwd: folders[0] });
  t.after(() => host.close());
  await host.initialize("2025-06-18", { roots: { listChanged: true } });
  assert.equal(await reached(host, games), 0);
  for (const index of [1, 2]) {
    await until(() => host.notifications("roots/list").length === index);
    const roots = [{ uri: pathToFileURL(folders[index]).href }];
    host.send({ id: host.notifications("roots/list").at(-1).id, result: { roots } });
    await host.request("ping");
    assert.equal(await reached(host, games), index);
    host.send({ method: "notifications/roots/list_changed" });
  }
});

test("an edited port and a new mcdk run are found without a restart", async (t) => {
  const games = await startGames(t, 3);
  const cwd = scratch({ ".mcdev.json": config(games[0].port) });
  const host = await startBridge(t, { cwd });
  assert.equal(await reached(host, games), 0);
  await games[0].stop();
  writeFiles(cwd, { ".mcdev.json": config(games[1].port) });
  assert.equal(await reached(host, games), 1);
  await games[1].stop();
  writeFiles(cwd, record("default", games[2].port));
  assert.equal(await reached(host, games), 2);
});

test("dead, damaged and stale records hide no other candidate", async (t) => {
  const games = await startGames(t, 3);
  const silent = await startHttp(t, () => {});
  const cwd = scratch({
    ".mcdev.json": config(games[0].port),
    ".mcdev/sessions/damaged.json": '{"name":',
    ...record("exited", games[1].port, { state: "exited" }),
    ...record("crashed", games[1].port, { mcdkPid: deadPid() }),
    ...record("pidless", games[1].port, { mcdkPid: 0 }),
    ...record("without-mcp", 0),
    ...record("closed", (await stoppedGame(t)).port),
    ...record("web", (await startHttp(t, (_request, response) => response.end("hello"))).port),
    ...record("silent", silent.port),
  });
  assert.equal(await reached(await startBridge(t, { cwd }), games), 0);
  await silent.stop();
  writeFiles(cwd, record("real", games[2].port));
  assert.equal(await reached(await startBridge(t, { cwd }), games), 2);
});

test("with several games the error lists them, a choice picks one, and that choice is never swapped", async (t) => {
  const games = await startGames(t, 2);
  const cwd = scratch({
    ".mcdev.json": config(games[0].port),
    ...record("甲", games[0].port),
    ...record("b", games[1].port),
  });
  assert.equal(await reached(await startBridge(t, { cwd, args: ["--session", "甲"] }), games), 0);
  const host = await startBridge(t, { cwd });
  const error = await reached(host, games);
  for (const words of [
    `甲 at localhost:${games[0].port}`,
    `b at localhost:${games[1].port}`,
    "use_session",
    "--session",
  ]) {
    assert.ok(error.includes(words), error);
  }
  assert.match((await host.call("game_status", { use_session: "b" })).text, /^State: ready.*\nTarget: .*b\.json/);
  assert.equal(await reached(host, games), 1);
  await games[1].stop();
  assert.match(await reached(host, games), /No game answers.*session b /);
  writeFiles(cwd, record("b", games[1].port, { state: "exited" }));
  assert.match(await reached(host, games), /No session named b .*Running: 甲/);
  await host.call("game_status", { use_session: "" });
  assert.equal(await reached(host, games), 0);
});

test("changes sent before use_session go to the old game, and those after it to the new one", async (t) => {
  const games = await startGames(t, 2);
  const cwd = scratch({ ...record("a", games[0].port), ...record("b", games[1].port) });
  const host = await startBridge(t, { cwd, args: ["--session", "a"] });
  const [, before, , after] = await Promise.all([
    host.call("execute_code", { code: "sleep(200)" }),
    reached(host, games),
    host.call("game_status", { use_session: "b" }),
    reached(host, games),
  ]);
  assert.deepEqual([before, after], [0, 1]);
});

test("of several projects the one whose game runs is used, and two that run are told apart by folder", async (t) => {
  const games = [await stoppedGame(t), await startGame(t)];
  const folders = games.map(({ port }) => scratch({ ".mcdev.json": config(port) }));
  const args = folders.flatMap((folder) => ["--project", folder]);
  assert.equal(await reached(await startBridge(t, { args }), games), 1);
  await games[0].start();
  const host = await startBridge(t, { args });
  assert.match(await reached(host, games), /Several games/);
  await host.call("game_status", { use_session: basename(folders[0]) });
  assert.equal(await reached(host, games), 0);
});

test("a project's files cannot point at another machine", async (t) => {
  // Both would lead to this test's own game if they were dialled, but only a look-up or the network stack could tell.
  const games = [await startGame(t, { host: "127.0.0.1" })];
  const { port } = games[0];
  for (const name of ["game.localhost", "::ffff:127.0.0.1"]) {
    const closed = config((await stoppedGame(t)).port);
    for (const files of [
      { ".mcdev.json": config(port, { server_ip: name }) },
      { ".mcdev.json": closed, ...record("a", port, { mcpHost: name }) },
    ]) {
      assert.match(await reached(await startBridge(t, { cwd: scratch(files) }), games), /not this machine.*--host/);
    }
  }
  assert.equal(games[0].connections, 0);
  const cwd = scratch({ ".mcdev.json": config(port, { server_ip: "::ffff:127.0.0.1" }) });
  assert.equal(await reached(await startBridge(t, { cwd, args: ["--host", "::ffff:127.0.0.1"] }), games), 0);
});

test("the tools of enabled plugins are listed while the game is off; built-in names win, then the first", async (t) => {
  const plugin = (id, ...names) => ({ id, mcpTools: names.map((name) => tool(name, { description: `From ${id}.` })) });
  const home = scratch({ "mine/plugin.json": plugin("mine", "from_home") });
  const elsewhere = scratch({ "plugin.json": plugin("far", "from_variable", "shared") });
  const plugins = [
    { enable: true, path: "插件/one", id: "one" },
    { enable: true, path: "~/mine" },
    { enable: true, path: "impostor", id: "one" },
    { path: "off" },
    { enable: true, path: "broken" },
    { enable: true, path: "missing" },
  ];
  const game = await stoppedGame(t);
  const cwd = scratch({
    ".mcdev.json": { ...config(game.port), plugins },
    "插件/one/plugin.json": `\ufeff${JSON.stringify(plugin("one", "shared", "execute_code"))}`,
    "impostor/plugin.json": plugin("other", "from_impostor"),
    "off/plugin.json": plugin("off", "from_off"),
    "broken/plugin.json": "{",
  });
  const env = { MCDEV_PLUGINS: JSON.stringify([{ enable: true, path: elsewhere }]) };
  const host = await startBridge(t, { cwd, home, env });
  const { tools } = (await host.request("tools/list")).result;
  assert.deepEqual(
    tools
      .filter(({ description }) => description.startsWith("From"))
      .map(({ name, description }) => `${name}: ${description}`),
    ["shared: From one.", "from_home: From mine.", "from_variable: From far."],
  );
  await game.start();
  await host.call("get_latest_logs");
  assert.ok(!(await host.toolNames()).includes("shared"));
});

test("a list learned through mcdk run stays with its project when the game is off, and with no other", async (t) => {
  const [home, game, { port }] = [scratch(), await startGame(t), await stoppedGame(t)];
  game.tools = [tool("novel")];
  const cwd = scratch({ ".mcdev.json": config(port), ...record("a", game.port) });
  const host = await startBridge(t, { cwd, home });
  await host.call("novel");
  await host.close();
  writeFiles(cwd, record("a", game.port, { state: "exited" }));
  assert.ok((await (await startBridge(t, { cwd, home })).toolNames()).includes("novel"));
  const neighbour = await startBridge(t, { cwd: scratch({ ".mcdev.json": config(port) }), home });
  assert.ok(!(await neighbour.toolNames()).includes("novel"));
});
