// The moments at which a call could slip to a game that it was not meant for.
import assert from "node:assert/strict";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { respond } from "../support/game/endpoint.ts";
import { startGame, stoppedGame } from "../support/game/game.ts";
import { Host, startBridge, until } from "../support/host.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { gameAndBridge, startHttp, tool } from "../support/setups.ts";
import { config, reached, record } from "./project.ts";

const projects = (...folders) => ({ args: folders.flatMap((folder) => ["--project", folder]) });

test("a session that is just starting is waited for, and one that never came up is not", async (t) => {
  const games = [await startGame(t), await stoppedGame(t)];
  const cwd = scratch({
    ".mcdev.json": config(games[0].port),
    ...record("a", games[1].port, { state: "process_started" }),
  });
  const host = await startBridge(t, { cwd });
  assert.match(await reached(host, games), /session a is starting/);
  utimesSync(join(cwd, ".mcdev/sessions/a.json"), 0, 0);
  assert.equal(await reached(await startBridge(t, { cwd }), games), 0);
  await games[1].start();
  assert.equal(await reached(host, games), 1);
});

test("one project's session does not hide another project's plain mcdk", async (t) => {
  const games = [await startGame(t), await startGame(t)];
  const folders = [scratch(record("a", games[0].port)), scratch({ ".mcdev.json": config(games[1].port) })];
  assert.match(await reached(await startBridge(t, projects(...folders)), games), /Several games/);
});

test("one game under two spellings is one game, and two folders of one name can be told apart", async (t) => {
  const games = [await startGame(t, { host: "127.0.0.1" }), await startGame(t)];
  const mod = (content) => join(scratch({ "mod/.mcdev.json": content }), "mod");
  const [first, alias, other] = [
    config(games[0].port),
    config(games[0].port, { server_ip: "127.0.0.1" }),
    config(games[1].port),
  ].map(mod);
  assert.equal(await reached(await startBridge(t, projects(first, alias)), games), 0);
  const host = await startBridge(t, projects(first, other));
  assert.ok((await reached(host, games)).includes(other));
  await host.call("game_status", { use_session: other });
  assert.equal(await reached(host, games), 1);
});

test("calls queued behind a game that dies do not go to another, though the next new call may", async (t) => {
  const games = [await startGame(t), await startGame(t)];
  const cwd = scratch(record("a", games[0].port));
  const host = await startBridge(t, { cwd });
  const fatal = host.call("execute_code", { code: "sleep(5000)" });
  const queued = [reached(host, games), reached(host, games)];
  await until(() => games[0].ran.length === 1);
  await host.request("ping");
  writeFiles(cwd, record("b", games[1].port));
  await games[0].stop();
  assert.match((await fatal).text, /may have run/);
  for (const error of await Promise.all(queued))
    assert.match(error, /a\.json, and the target is now .*b\.json.*did not run/);
  assert.equal(await reached(host, games), 1);
});

test("a read sent after use_session comes from the new game", async (t) => {
  const games = [await startGame(t), await startGame(t)];
  games[1].logs.stdout("from b");
  const cwd = scratch({ ...record("a", games[0].port), ...record("b", games[1].port) });
  const host = await startBridge(t, { cwd, args: ["--session", "a"] });
  const [, , logs] = await Promise.all([
    host.call("execute_code", { code: "sleep(200)" }),
    host.call("game_status", { use_session: "b" }),
    host.call("get_latest_logs"),
  ]);
  assert.equal(logs.text, "from b");
});

test("after a pause the game is checked, so a server without sessions that took its port gets no call", async (t) => {
  const [taken, kept] = [await gameAndBridge(t), await gameAndBridge(t)];
  for (const { host } of [taken, kept]) await host.call("get_latest_logs");
  await taken.game.stop();
  const methods = [];
  const answer = async (request, response) => {
    const { id, method } = JSON.parse(Buffer.concat(await request.toArray()));
    methods.push(method);
    respond(response, 200, {
      id,
      result: { protocolVersion: "2025-06-18", serverInfo: { name: "other" }, content: [] },
    });
  };
  await startHttp(t, answer, { host: "localhost", port: taken.game.port });
  await sleep(5200);
  assert.match(await reached(taken.host, []), /Another program.*"other"/);
  assert.ok(!methods.includes("tools/call"));
  assert.equal(await reached(kept.host, [kept.game]), 0);
});

test("a list that arrives after the project has changed is not kept for the new project", async (t) => {
  const [home, game] = [scratch(), await startGame(t)];
  game.tools = [tool("only_here")];
  const other = scratch({ ".mcdev.json": config((await stoppedGame(t)).port) });
  const host = new Host({ home, cwd: scratch({ ".mcdev.json": config(game.port) }) });
  t.after(() => host.close());
  await host.initialize("2025-06-18", { roots: {} });
  game.intercept = async ({ message }) => {
    if (message.method !== "tools/list") return;
    host.send({ id: host.notifications("roots/list")[0].id, result: { roots: [{ uri: pathToFileURL(other).href }] } });
    await host.request("ping");
  };
  await host.call("only_here");
  await host.close();
  assert.ok(!(await (await startBridge(t, { home, cwd: other })).toolNames()).includes("only_here"));
});

test("editing the port while connected changes neither the game nor its list", async (t) => {
  const game = await startGame(t);
  game.tools = [tool("novel")];
  const cwd = scratch({ ".mcdev.json": config(game.port) });
  const host = await startBridge(t, { cwd });
  await host.call("novel");
  writeFiles(cwd, { ".mcdev.json": config(1) });
  assert.ok((await host.toolNames()).includes("novel"));
  assert.equal((await host.call("novel")).isError, false);
});
