// The simulated game keeps the habits that make MCDK hard to talk to.
import assert from "node:assert/strict";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { connect } from "node:net";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startGame } from "../support/game/game.ts";

async function post({ port }, message, session, agent = new Agent()) {
  const headers = session ? { "mcp-session-id": session } : {};
  const sent = request({ port, path: "/mcp", method: "POST", headers, agent });
  const [response] = await once(sent.end(JSON.stringify({ jsonrpc: "2.0", ...message })), "response");
  const body = await json(response).catch(() => undefined);
  return { status: response.statusCode, session: response.headers["mcp-session-id"], ...body };
}

test("its sessions, errors and ping behave as MCDK's do", async (t) => {
  const game = await startGame(t);
  game.readyDelayMs = 500;
  const { session } = await post(game, { id: 0, method: "initialize" });
  const call = (params, id = session) => post(game, { id: 1, method: "tools/call", params }, id);
  assert.equal((await post(game, { method: "notifications/initialized" }, session)).status, 202);
  assert.deepEqual((await call({ name: "read_logs" })).error, { code: -32600, message: "Session not initialized" });
  await sleep(500);
  assert.match((await call({ name: "read_logs" })).result.content[0].text, /cannot use value\(\) with array/);
  assert.deepEqual((await call({ name: "x" })).error, { code: -32602, message: "Tool not found: x" });
  const { status, id } = await call({ name: "\ud800" });
  assert.deepEqual([status, id], [400, undefined]);
  assert.equal((await call({ name: "read_logs" }, "stale")).status, 404);
  assert.deepEqual((await post(game, { id: 2, method: "ping" }, "stale")).result, {});
});

test("eight idle connections hold all of its workers", async (t) => {
  const game = await startGame(t);
  const idle = [];
  while (idle.length < 8) await once(idle[idle.push(connect(game.port).on("error", () => {})) - 1], "connect");
  const ping = post(game, { id: 1, method: "ping" });
  assert.equal(await Promise.race([ping, sleep(300, "starved")]), "starved");
  idle[0].destroy();
  assert.equal((await ping).status, 200);
});
