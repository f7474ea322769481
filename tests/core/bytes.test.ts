import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { respond } from "../support/game/endpoint.ts";
import { says } from "../support/game/game.ts";
import { startBridge, textOf } from "../support/host.ts";
import { connectSdk1 } from "../support/sdk.ts";
import { gameAndBridge } from "../support/setups.ts";

const AWKWARD = '你好 🎮 a\u2028b\u2029c \u0085 \\ " \r\n';
const MEBIBYTE = 2 ** 20;

async function drip(stream, text) {
  for (const byte of Buffer.from(text)) {
    stream.write(Buffer.of(byte));
    await sleep(1);
  }
}

function onCall(game, act) {
  game.intercept = (exchange) => {
    if (exchange.message.method !== "tools/call") return false;
    act(exchange, { jsonrpc: "2.0", id: exchange.message.id, result: says(exchange.message.params.arguments.code) });
    return true;
  };
}

const framings = {
  "plain JSON": ["application/json", (json) => json],
  "an event stream": ["text/event-stream", (json) => `data: ${json}\n\n`],
};
for (const [what, [type, frame]] of Object.entries(framings)) {
  test(`text that arrives a byte at a time, both ways, is unchanged in ${what}`, async (t) => {
    const { game, host } = await gameAndBridge(t);
    onCall(game, async ({ response }, reply) => {
      response.socket.setNoDelay(true);
      await drip(response.writeHead(200, { "content-type": type }), frame(JSON.stringify(reply)));
      response.end();
    });
    const params = { name: "execute_code", arguments: { code: AWKWARD } };
    const reply = host.reply(1);
    await drip(host.child.stdin, `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\r\n`);
    assert.equal(textOf((await reply).result), AWKWARD);
  });
}

test("a reply that is indented with CRLF leaves as one line", async (t) => {
  const { game, host } = await gameAndBridge(t);
  onCall(game, ({ response }, reply) =>
    respond(response, 200, JSON.stringify(reply, null, 2).replaceAll("\n", "\r\n")),
  );
  assert.equal((await host.call("execute_code", { code: AWKWARD })).text, AWKWARD);
  assert.doesNotMatch(host.lines.at(-1), /\r/);
});

test("an event stream that stays open is answered as soon as the result is in", async (t) => {
  const { game, host } = await gameAndBridge(t);
  onCall(game, ({ response }, reply) => {
    const data = JSON.stringify(reply, null, 1).replace(/^/gm, "data: ").replaceAll("\n", "\r\n");
    response.writeHead(200, { "content-type": "text/event-stream; charset=utf-8" });
    response.write(`: hello\r\n\r\nid: 1\r\ndata:\r\n\r\nevent: message\r\n${data}\r\n\r\n`);
  });
  assert.equal((await host.call("execute_code", { code: "open" })).text, "open");
});

test("large integers, float spellings, unknown fields and content types pass unchanged both ways", async (t) => {
  const { game, host } = await gameAndBridge(t);
  const args = '{"id":9007199254740993,"f":1.0,"e":1E400,"2":0,"1":-0,"__proto__":{"a":"\\u00e9"}}';
  const result = `{"content":[{"type":"hologram","n":9007199254740993}],"novel":${args},"_meta":{"n":9007199254740993}}`;
  game.handlers.execute_code = () => result;
  let body;
  game.intercept = (exchange) => {
    body = exchange.body;
  };
  host.child.stdin.write(
    `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"execute_code","arguments":${args}}}\n`,
  );
  await host.reply(1);
  assert.ok(body.includes(`"arguments":${args}`), body);
  assert.ok(host.lines.at(-1).includes(`"result":${result}`), host.lines.at(-1));
});

test("missing or null arguments reach the game as an empty object", async (t) => {
  const { game, host } = await gameAndBridge(t);
  await host.request("tools/call", { name: "get_latest_logs" });
  await host.request("tools/call", { name: "get_latest_logs", arguments: null });
  assert.deepEqual(
    game.ran.map(({ args }) => args),
    [{}, {}],
  );
});

test("results of 8 MB and just under the limit reach an SDK host; 12 MB and 200 MB become a short error", async (t) => {
  const { game } = await gameAndBridge(t);
  game.handlers.execute_code = ({ bytes }) => says("x".repeat(bytes));
  const client = await connectSdk1(t, { args: [`${game.port}`] });
  const call = async (bytes) => textOf(await client.callTool({ name: "execute_code", arguments: { bytes } }));
  for (const bytes of [8e6, 9.87 * MEBIBYTE].map(Math.floor)) assert.equal((await call(bytes)).length, bytes);
  for (const bytes of [12e6, 200e6])
    assert.match(await call(bytes), /^The result is larger than 9.88 MiB.*The call ran\./);
  assert.equal(await call(1), "x");
  assert.equal(game.ran.length, 5);
});

test("an endless event is cut off", async (t) => {
  const { game, host } = await gameAndBridge(t);
  onCall(game, ({ response }) => {
    const pour = () => response.write("x".repeat(MEBIBYTE));
    response.writeHead(200, { "content-type": "text/event-stream" }).on("drain", pour).write("data: ");
    pour();
  });
  assert.match((await host.call("execute_code", { code: "" })).text, /larger than 9.88 MiB/);
});

test("bytes that are not UTF-8 do not reach the host", async (t) => {
  const { game, host } = await gameAndBridge(t);
  onCall(game, ({ response }, reply) => response.end(Buffer.from(JSON.stringify(reply), "latin1")));
  const chunks = [];
  host.child.stdout.on("data", (chunk) => chunks.push(chunk));
  assert.equal((await host.call("execute_code", { code: "a\xffb" })).text, "a\ufffdb");
  assert.ok(!Buffer.concat(chunks).includes(0xff));
});

test("bad lines get an error where they have a usable id, no reply otherwise, and the bridge carries on", async (t) => {
  const host = await startBridge(t);
  const lines = {
    "": undefined,
    " \r": undefined,
    "not json": undefined,
    null: undefined,
    "[]": undefined,
    "[1,2]": undefined,
    '{"jsonrpc":"2.0","id":null,"method":"ping"}': undefined,
    '{"jsonrpc":"2.0","id":{},"method":"ping"}': undefined,
    '{"jsonrpc":"2.0","method":5}': undefined,
    '{"jsonrpc":"2.0","method":"tools/call","params":{"name":"execute_code"}}': undefined,
    '{"jsonrpc":"2.0","method":"notifications/cancelled","params":7}': undefined,
    '{"jsonrpc":"2.0","id":77,"result":{}}': undefined,
    '{"jsonrpc":"2.0","method":"x","params":{"id":5}': undefined,
    '{"jsonrpc":"2.0","id":1,"method":"ping",': [1, -32700],
    '{"jsonrpc":"1.0","id":"二","method":"ping"}': ["二", -32600],
    '{"jsonrpc":"2.0","id":3,"method":5}': [3, -32600],
    '{"jsonrpc":"2.0","id":4}': [4, -32600],
    '{"jsonrpc":"2.0","id":5,"method":"tools/call","params":"x"}': [5, -32600],
    '{"jsonrpc":"2.0","id":6,"method":"tools/call"}': [6, -32602],
    '{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"a","arguments":[]}}': [7, -32602],
    '{"jsonrpc":"2.0","id":8.5,"method":"ping"}': [8.5, -32600],
  };
  for (const [line, wanted] of Object.entries(lines)) {
    host.messages.length = 0;
    host.child.stdin.write(`${line}\n`);
    await host.request("ping");
    await host.request("ping");
    const replies = host.messages.filter(({ id }) => !(id >= 1000)).map(({ id, error }) => [id, error?.code]);
    assert.deepEqual(replies, wanted ? [wanted] : [], line);
  }
  assert.equal(host.stderr, "");
});

test("each request of a batch is answered, and a BOM before a line is ignored", async (t) => {
  const host = await startBridge(t);
  const replies = ["a", "b", "c"].map((id) => host.reply(id));
  const ping = (id) => JSON.stringify({ jsonrpc: "2.0", id, method: "ping" });
  host.child.stdin.write(`[${ping("a")} , ${ping("b")}]\n\ufeff${ping("c")}\n`);
  assert.deepEqual(
    (await Promise.all(replies)).map(({ result }) => result),
    [{}, {}, {}],
  );
});

test("a line just under 16 MiB is served; a longer one is refused by its id, at either end, in bounded memory", async (t) => {
  const { game, host } = await gameAndBridge(t, { env: { NODE_OPTIONS: "--max-old-space-size=96" } });
  assert.equal((await host.call("reload_scripts", { padding: "x".repeat(16 * MEBIBYTE - 200) })).isError, false);
  const params = '"method":"tools/call","params":{"name":"reload_scripts","arguments":{"id":9,"padding":"';
  for (const [id, head, tail] of [
    ["first", `{"jsonrpc":"2.0","id":"first",${params}`, '"}}}'],
    [2, `{${params}`, '"}},"jsonrpc":"2.0","id":2}'],
  ]) {
    const reply = host.reply(id);
    host.child.stdin.write(head);
    const filler = Buffer.alloc(MEBIBYTE, "x");
    for (let sent = 0; sent < 300; sent++) await new Promise((resolve) => host.child.stdin.write(filler, resolve));
    host.child.stdin.write(`${tail}\n`);
    assert.match((await reply).error.message, /longer than the limit of 16 MiB.*did not run/);
  }
  assert.equal(game.ran.length, 1);
});

test("arguments and results may nest 250 levels; millions of levels are refused", async (t) => {
  const { game, host } = await gameAndBridge(t);
  const nested = (depth) => `{"a":${"[".repeat(depth)}${"]".repeat(depth)}}`;
  const send = (id, args) => {
    host.child.stdin.write(
      `{"method":"tools/call","params":{"name":"mc_input","arguments":${args}},"jsonrpc":"2.0","id":${id}}\n`,
    );
    return host.reply(id);
  };
  game.handlers.mc_input = ({ depth = 250 }) => `{"content":[],"deep":${nested(depth)}}`;
  assert.equal(JSON.stringify((await send(1, nested(250))).result.deep), nested(250));
  assert.match((await send(2, nested(5e6))).error.message, /nested more than 256/);
  assert.match(textOf((await send(3, '{"depth":3000000}')).result), /nested more than 256.*The call ran/);
});

test("structured content that is no object is wrapped for an older host without loss, and null is left out", async (t) => {
  const { game, host } = await gameAndBridge(t);
  game.handlers.read_logs = ({ json }) => `{"content":[],"n":9007199254740993,"structuredContent":${json}}`;
  await host.call("read_logs", { json: "[9007199254740993]" });
  assert.ok(host.lines.at(-1).includes('"n":9007199254740993,"structuredContent":{"result":[9007199254740993]}}'));
  await host.call("read_logs", { json: "null" });
  assert.ok(host.lines.at(-1).includes('"n":9007199254740993}'));
});
