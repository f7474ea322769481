import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { respond } from "../support/game/endpoint.ts";
import { startGame, stoppedGame } from "../support/game/game.ts";
import { Host, startBridge, until } from "../support/host.ts";
import { gameAndBridge, startHttp } from "../support/setups.ts";

test("the handshake, every list and ping are answered without a connection to the game", async (t) => {
  const game = await startGame(t);
  game.intercept = () => true;
  const host = new Host({ args: [`${game.port}`] });
  t.after(() => host.close());
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  assert.ok((await host.request("server/discover", { _meta })).result.supportedVersions.includes("2026-07-28"));
  assert.equal((await host.initialize()).serverInfo.name, "minecraft_be_mcdk");
  assert.ok((await host.toolNames()).includes("execute_code"));
  assert.deepEqual((await host.request("resources/list")).result, { resources: [] });
  assert.deepEqual((await host.request("resources/templates/list")).result, { resourceTemplates: [] });
  assert.deepEqual((await host.request("prompts/list")).result, { prompts: [] });
  assert.deepEqual((await host.request("ping")).result, {});
  assert.equal((await host.request("no/such")).error.code, -32601);
  await sleep(300);
  await host.close();
  assert.equal(game.connections, 0);
});

test("with nothing listening a call fails at once with the remedy, and works once the game starts", async (t) => {
  const game = await stoppedGame(t);
  const host = await startBridge(t, { args: ["--port", `${game.port}`] });
  const start = Date.now();
  const down = await host.call("execute_code", { code: "1 + 1" });
  assert.ok(Date.now() - start < 1500);
  assert.equal(down.isError, true);
  for (const words of [`localhost:${game.port}`, "mcp_server_config", "with mcdk", "did not run"]) {
    assert.ok(down.text.includes(words), `${words} is missing from: ${down.text}`);
  }
  await game.start();
  assert.match((await host.call("execute_code", { code: "1 + 1" })).text, /Return value JSON: 2$/);
  assert.match((await host.call("game_status")).text, /^State: ready/);
  assert.deepEqual(game.codes, ["1 + 1", "1", "1"]);
  assert.equal(host.stderr, "");
});

test("no connection is held or made while idle", async (t) => {
  const { game, host } = await gameAndBridge(t);
  await host.call("get_latest_logs");
  await until(() => game.sockets.size === 0, 2000);
  const before = game.connections;
  await sleep(1200);
  assert.equal(game.connections, before);
});

test("after a restart, five calls at once make one handshake and each runs once", async (t) => {
  const { game, host } = await gameAndBridge(t);
  await host.call("get_latest_logs");
  await game.restart();
  const results = await Promise.all([
    ...[1, 2, 3].map((max_count) => host.call("get_latest_logs", { max_count })),
    ...["a", "b"].map((code) => host.call("execute_code", { code })),
  ]);
  assert.deepEqual(
    results.map(({ isError }) => isError),
    Array(5).fill(false),
  );
  assert.equal(game.handshakes, 2);
  assert.equal(game.ran.length, 6);
  assert.deepEqual(game.codes, ["a", "b"]);
});

for (const readyDelayMs of [150, 900]) {
  test(`a session that turns ready ${readyDelayMs} ms after its 202 runs the first call once`, async (t) => {
    const { game, host } = await gameAndBridge(t);
    game.readyDelayMs = readyDelayMs;
    assert.equal((await host.call("execute_code", { code: "x" })).isError, false);
    assert.deepEqual(game.codes, ["x"]);
  });
}

test("a game that loses every session gets a bounded number of tries", async (t) => {
  const { game, host } = await gameAndBridge(t);
  game.intercept = ({ message, response }) => {
    if (message.method === "initialize") return false;
    respond(response, 404, { jsonrpc: "2.0", id: message.id, error: { code: -32600, message: "Session not found" } });
    return true;
  };
  assert.match((await host.call("execute_code", { code: "x" })).text, /forgets each session.*did not run/);
  assert.equal(game.handshakes, 3);
});

const strangers = {
  "a web server": (response) => response.writeHead(200).end("<html>hello</html>"),
  "a server that knows no such path": (response) => response.writeHead(404).end(),
  "a server that redirects": (response) => response.writeHead(307, { location: "/elsewhere" }).end(),
  "a program that does not speak HTTP": (response) => response.socket.end("SSH-2.0-x\r\n"),
};
for (const [what, answer] of Object.entries(strangers)) {
  test(`${what} on the port is named as another program, and is never sent the call`, async (t) => {
    let requests = 0;
    const { port } = await startHttp(t, (_request, response) => {
      requests++;
      answer(response);
    });
    const host = await startBridge(t, { args: [`${port}`] });
    assert.match((await host.call("execute_code", { code: "x" })).text, /Another program.*did not run/);
    assert.equal(requests, 1);
  });
}

test("another MCP server on the port is never sent the call", async (t) => {
  const { game, host } = await gameAndBridge(t);
  game.serverName = "Some Editor";
  assert.match((await host.call("execute_code", { code: "x" })).text, /Another program.*"Some Editor"/);
  assert.deepEqual(game.ran, []);
});

for (const flag of ["localhost", "0.0.0.0", "::"]) {
  test(`the host ${flag} reaches a game on ::1 alone, and then on 127.0.0.1 alone`, async (t) => {
    const game = await startGame(t, { host: "::1" });
    const host = await startBridge(t, { args: ["--host", flag, "--port", `${game.port}`] });
    await host.call("execute_code", { code: "six" });
    await game.stop();
    await game.start({ host: "127.0.0.1" });
    await host.call("execute_code", { code: "four" });
    assert.deepEqual(game.codes, ["six", "four"]);
  });
}

test("another program on 127.0.0.1 does not hide the game on ::1", async (t) => {
  const game = await startGame(t, { host: "::1" });
  await startHttp(t, (_request, response) => response.writeHead(404).end(), { port: game.port });
  const host = await startBridge(t, { args: [`${game.port}`] });
  for (const code of ["a", "b", "c"]) await host.call("execute_code", { code });
  assert.deepEqual(game.codes, ["a", "b", "c"]);
});

/** A port that neither accepts nor refuses, as a closed one on Windows does for 2 s: a frozen listener, backlog full. */
async function unansweredPort(t) {
  const gate = new Int32Array(new SharedArrayBuffer(4));
  const source = `const { parentPort, workerData } = require("node:worker_threads");
    const server = require("node:net").createServer().listen({ host: "127.0.0.1", port: 0, backlog: 1 }, () => {
      parentPort.postMessage(server.address().port);
      Atomics.wait(workerData, 0, 0);
    });`;
  const worker = new Worker(source, { eval: true, workerData: gate, execArgv: [] });
  const [port] = await once(worker, "message");
  const fillers = Array.from({ length: 8 }, () => connect(port, "127.0.0.1").on("error", () => {}));
  t.after(() => {
    for (const socket of fillers) socket.destroy();
    return worker.terminate();
  });
  await once(fillers[0], "connect");
  return port;
}

test("an address that is slow to refuse holds up neither the error nor a game on the other address", async (t) => {
  const port = await unansweredPort(t);
  const host = await startBridge(t, { args: [`${port}`] });
  const start = Date.now();
  assert.match((await host.call("get_latest_logs")).text, /did not run/);
  assert.ok(Date.now() - start < 1800);
  await startGame(t, { host: "::1", port });
  assert.equal((await host.call("get_latest_logs")).isError, false);
});

test("proxy variables are ignored", async (t) => {
  let proxied = 0;
  const proxy = createServer((socket) => {
    proxied++;
    socket.destroy();
  });
  t.after(() => proxy.close());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${proxy.address().port}`;
  const env = { HTTP_PROXY: url, http_proxy: url, HTTPS_PROXY: url, ALL_PROXY: url, NODE_USE_ENV_PROXY: "1" };
  const { host } = await gameAndBridge(t, { env });
  assert.equal((await host.call("get_latest_logs")).isError, false);
  assert.equal(proxied, 0);
  assert.equal(host.stderr, "");
});
