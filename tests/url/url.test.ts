import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { z } from "zod";
import { startBridge, textOf, until } from "../support/host.ts";
import { runCli } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";
import { connectSdk1, connectSdk2 } from "../support/sdk.ts";
import { startHttp, tool } from "../support/setups.ts";
import { SERVERS, sdk2 } from "./servers.ts";

const urlOf = (port) => ["--url", `http://localhost:${port}/engine/mcp`];

for (const [what, { listener, streams }] of Object.entries(SERVERS)) {
  test(`${what} is listed, called, cancelled, and found again after a restart`, async (t) => {
    const events = [];
    const { port, stop } = await startHttp(t, listener(events));
    const host = await startBridge(t, { args: urlOf(port) });
    assert.deepEqual(await host.toolNames(), ["game_status"]);
    assert.deepEqual(await host.call("echo", { text: " 你好\n" }), {
      content: [{ type: "text", text: " 你好\n" }],
      text: " 你好\n",
    });
    assert.deepEqual(await host.toolNames(), ["echo", "steps", "wait", "game_status"]);

    const { result } = await host.request("tools/call", { name: "steps", _meta: { progressToken: "p" } });
    assert.equal(textOf(result), "done");
    assert.deepEqual(
      host.notifications("notifications/progress").map(({ params }) => params),
      streams
        ? [1, 2].map((progress) => ({ progress, total: 2, message: `step ${progress}`, progressToken: "p" }))
        : [],
    );

    host.send({ id: "w", method: "tools/call", params: { name: "wait" } });
    await until(() => events.includes("waiting"));
    host.cancel("w");
    await until(() => events.includes("aborted"));
    assert.match((await host.call("game_status")).text, /^State: ready/);

    await stop();
    await startHttp(t, listener(events), { port });
    assert.equal((await host.call("echo", { text: "again" })).text, "again");
    assert.deepEqual(events, [" 你好\n", "waiting", "aborted", "again"]);
    assert.doesNotMatch(host.lines.join("\n"), /mcdk/i);
  });
}

test("structured content that is no object reaches hosts of both eras", async (t) => {
  const withList = (server) => {
    server.registerTool("list", { outputSchema: z.array(z.number()) }, () => ({
      content: [],
      structuredContent: [1, 2],
    }));
    return server;
  };
  const args = urlOf((await startHttp(t, sdk2({ legacy: "reject" }, withList)([]))).port);
  for (const [connect, wanted] of [
    [connectSdk1, { result: [1, 2] }],
    [connectSdk2, [1, 2]],
  ]) {
    const client = await connect(t, { args });
    await client.callTool({ name: "game_status" });
    await client.listTools();
    assert.deepEqual((await client.callTool({ name: "list" })).structuredContent, wanted);
  }
});

test("a manifest is listed while the server is off, and no message mentions MCDK", async (t) => {
  const { port, stop } = await startHttp(t, (_request, response) => response.writeHead(500).end());
  const cwd = scratch({ "tools.json": `\ufeff// mine\r\n${JSON.stringify({ tools: [tool("echo")] })}` });
  const host = await startBridge(t, { cwd, args: [...urlOf(port), "--manifest", "tools.json", "--verbose"] });
  assert.deepEqual(await host.toolNames(), ["echo", "game_status"]);
  assert.match((await host.call("echo")).text, /not answering as the expected MCP server.*HTTP 500.*did not run/);
  assert.match((await host.call("game_status")).text, /^State: port_taken/);
  await stop();
  assert.match(
    (await host.call("echo")).text,
    /Nothing answers at http:\/\/localhost:\d+\/engine\/mcp.*Start the server/,
  );
  assert.match((await host.call("game_status")).text, /^State: not_started/);
  assert.doesNotMatch(host.lines.join("\n") + host.stderr, /mcdk|minecraft/i);
});

test("a bad manifest is refused with its cause", async () => {
  const cases = [
    ["{\n,}", /line 2/],
    ["{}", /needs a "tools" array/],
    ['{"tools":[{"name":"a","inputSchema":5}]}', /tools\[0\] needs/],
  ];
  for (const [text, cause] of cases) {
    const { code, stderr } = await runCli([...urlOf(1), "--manifest", "m.json"], { cwd: scratch({ "m.json": text }) });
    assert.equal(code, 2);
    assert.match(stderr, cause);
  }
});

test("headers and the query reach the server, and never a log, an error or the cache", async (t) => {
  const inner = SERVERS["a 2.x server of both eras"].listener([]);
  const { port, stop } = await startHttp(t, (request, response) => {
    const isKnown = request.headers.authorization === "Bearer hush: 1" && request.url === "/mcp?key=hush";
    if (isKnown) return inner(request, response);
    const error = { code: -32001, message: `Bad token ${request.headers.authorization}` };
    response.writeHead(401).end(JSON.stringify({ jsonrpc: "2.0", id: null, error }));
  });
  const home = scratch();
  const start = (token) =>
    startBridge(t, {
      home,
      args: [
        "--url",
        `http://localhost:${port}/mcp?key=hush`,
        "--header",
        `Authorization: Bearer ${token}`,
        "--verbose",
      ],
    });
  const right = await start("hush: 1");
  assert.equal((await right.call("echo", { text: "in" })).text, "in");
  const wrong = await start("hush: 2");
  assert.deepEqual(await wrong.toolNames(), ["game_status"]);
  assert.match((await wrong.call("echo")).text, /HTTP 401.*--header/);
  assert.match((await wrong.call("game_status")).text, /^State: unauthorized/);
  await stop();
  await right.call("echo");
  await Promise.all([right.close(), wrong.close()]);
  const stored = readdirSync(home, { recursive: true }).filter((name) => name.endsWith(".json"));
  assert.equal(stored.length, 1);
  const written = [right, wrong].flatMap(({ lines, stderr }) => [...lines, stderr]);
  assert.doesNotMatch(written.join() + readFileSync(join(home, stored[0])), /hush/);
});

test("a server that asks the bridge a question in mid-call gets an answer and can go on", async (t) => {
  let answer;
  const { port } = await startHttp(t, async (request, response) => {
    const { id, method, result } = JSON.parse(Buffer.concat(await request.toArray()).toString() || "{}");
    const event = (message) => `data: ${JSON.stringify({ jsonrpc: "2.0", ...message })}\n\n`;
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (result) answer = [id, result];
    if (method === "tools/call") {
      response.write(event({ id: "q", method: "ping" }));
      await until(() => answer);
    }
    response.end(event({ id, result: { protocolVersion: "2025-06-18", tools: [], content: [] } }));
  });
  const host = await startBridge(t, { args: urlOf(port) });
  assert.deepEqual((await host.call("any")).content, []);
  assert.deepEqual(answer, ["q", {}]);
});

for (const [status, words] of [
  [200, /^resumed$/],
  [404, /may have run/],
]) {
  test(`a stream that the server pauses is picked up with a GET, and HTTP ${status} then sends nothing twice`, async (t) => {
    const calls = [];
    const { port } = await startHttp(t, async (request, response) => {
      const { id, method } = JSON.parse(Buffer.concat(await request.toArray()).toString() || "{}");
      const reply = (to, result) => response.end(`data: ${JSON.stringify({ jsonrpc: "2.0", id: to, result })}\n\n`);
      const isResumed = request.method === "GET" && request.headers["last-event-id"] === "e1";
      response.writeHead(isResumed ? status : 200, { "content-type": "text/event-stream", "mcp-session-id": "s" });
      if (isResumed) return reply(calls[0], { content: [{ type: "text", text: "resumed" }] });
      if (method !== "tools/call") return reply(id, { protocolVersion: "2025-11-25", tools: [] });
      calls.push(id);
      response.end("id: e1\nretry: 20\ndata:\n\n");
    });
    assert.match((await (await startBridge(t, { args: urlOf(port) })).call("any")).text, words);
    assert.equal(calls.length, 1);
  });
}

test("game_status fetches tools that the server has gained since", async (t) => {
  let isLate = false;
  const withLate = (server) => {
    if (isLate) server.registerTool("late", {}, () => ({ content: [] }));
    return server;
  };
  const host = await startBridge(t, { args: urlOf((await startHttp(t, sdk2({}, withLate)([]))).port) });
  await host.call("game_status");
  isLate = true;
  await host.call("game_status");
  assert.ok((await host.toolNames()).includes("late"));
});

test("https to a plain server is reported as a TLS fault, not as a server that is off", async (t) => {
  const { port } = await startHttp(t, () => {});
  const host = await startBridge(t, { args: ["--url", `https://127.0.0.1:${port}/mcp`] });
  assert.match((await host.call("any")).text, /TLS failed with \w+ .*needs http:\/\/.*did not run/);
});
