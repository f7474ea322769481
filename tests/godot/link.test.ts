import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { MAX_LINE_BYTES, requestLine } from "../../bridge/games/godot/request.ts";
import { RawJson } from "../../bridge/json/raw.ts";
import { runCli } from "../support/program.ts";
import { writeFiles } from "../support/scratch.ts";
import { connectSdk1, connectSdk2 } from "../support/sdk.ts";
import { bridgeFor, driver } from "./real-game.ts";
import { bareProject, Listener, StandIn, says, writeRecord } from "./stand-in.ts";

const CODE = { code: "secret plan" };

async function standIn(t, flags = []) {
  const project = bareProject();
  const game = await new StandIn(t).start(project);
  return { project, game, ...driver(await bridgeFor(t, project, flags)) };
}

test("both SDKs list a short set of tools, and none that can write is marked read-only", async (t) => {
  const { project } = await standIn(t);
  for (const connect of [connectSdk1, connectSdk2]) {
    const client = await connect(t, { args: ["--game", "godot"], cwd: project });
    const { tools } = await client.listTools();
    const writers = tools.filter((tool) => !tool.annotations?.readOnlyHint).map(({ name }) => name);
    assert.equal(
      writers.join(" "),
      "set_property create_node delete_node call_method execute_code load_scene take_screenshot send_input batch",
    );
    assert.equal(tools.length, 19);
    assert.ok(tools.map(({ description }) => description).join("").length < 4000);
    assert.equal((await client.callTool({ name: "get_logs", arguments: {} })).content[0].text, "done");
  }
  assert.match((await runCli(["tools", "--game", "godot"])).stdout, /execute_code/);
});

test("a stale record's port never receives the call, whatever listens there now", async (t) => {
  const project = bareProject();
  await runCli(["setup", "--game", "godot"], { cwd: project });
  const other = await new StandIn(t).start(bareProject());
  writeRecord(project, { port: other.record.port });
  let heard = "";
  for (const answer of [(data) => data, () => '{"protocol":1}\n', () => "HTTP/1.1 400 Bad Request\r\n\r\n"]) {
    const serve = (socket) =>
      socket.on("data", (data) => {
        heard += data;
        socket.write(answer(data));
      });
    writeRecord(project, { port: await new Listener(t).listen(serve) });
  }
  const { fails, host } = driver(await bridgeFor(t, project));
  await fails("execute_code", CODE, /now belongs to another program.*did not run/);
  await new StandIn(t).start(project);
  assert.equal((await host.call("execute_code", CODE)).text, "done");
  assert.deepEqual(other.requests, []);
  assert.match(heard, /^(\{"token":"\w{64}"\}\n){6}$/);
});

test("a game that is suspended still counts as one of several", async (t) => {
  const { project, game, fails } = await standIn(t);
  writeRecord(project, { session: "asleep", port: await new Listener(t).listen(() => {}) });
  await fails("execute_code", CODE, /Several games run.*asleep/);
  assert.deepEqual(game.requests, []);
});

test("a chosen session is kept to, even when only another one is left", async (t) => {
  const { project, game, fails, host } = await standIn(t);
  const second = await new StandIn(t).start(project, "two");
  await fails("execute_code", CODE, /Several games run/);
  assert.match((await host.call("game_status", { use_session: "two" })).text, /^State: ready.*\nTarget: session two/);
  await host.call("execute_code", CODE);
  await second.stop();
  await fails("execute_code", CODE, /session name two. These are running: one/);
  assert.deepEqual([game.requests.length, second.requests.length], [0, 1]);
});

test("records that are broken, huge or hold other text than a secret lead nowhere", async (t) => {
  const { project, host } = await standIn(t);
  const bystander = new Listener(t);
  const port = await bystander.listen(() => {});
  for (const fields of [
    { token: "x\nQUIT\n" },
    { proof: null },
    { port: `${port}` },
    { pid: -1 },
    { pad: "x".repeat(4096) },
  ]) {
    writeRecord(project, { port, ...fields });
  }
  const junk = fc.sample(fc.oneof(fc.json(), fc.string({ unit: "binary" })), { seed: 6, numRuns: 100 });
  writeFiles(join(project, ".godot/mcdk_bridge"), Object.fromEntries(junk.map((text, at) => [`${at}.json`, text])));
  assert.deepEqual([(await host.call("get_logs")).text, bystander.made], ["done", 0]);
});

test("bad calls are refused before the game is dialled, inside a batch too", async (t) => {
  const { game, fails, host } = await standIn(t, ["--hide-tool", "execute_code"]);
  const batch = (...calls) => ({ calls: [{ tool: "get_logs" }, ...calls] });
  await fails("batch", batch({ tool: "execute_code", arguments: CODE }), /--hide-tool.*did not run/);
  await fails("batch", batch({ tool: "batch", arguments: batch() }), /no tool named batch/);
  await fails("batch", batch({ tool: "get_property" }), /node_path is missing/);
  await fails("batch", { calls: Array(101).fill({ tool: "get_logs" }) }, /1 to 100/);
  await fails("ping", {}, /no tool named ping/);
  await fails("get_logs", { count: 1001 }, /at most 1000/);
  await fails("set_property", { node_path: "A", property_name: "b" }, /value is missing/);
  for (const event of [{}, { x: 1 }, { key: "A", action: "b" }])
    await fails("send_input", { events: [event] }, /Event 1/);
  await fails("send_input", { events: Array(1001).fill({ key: "A" }) }, /1 to 1000/);
  await fails("send_input", { events: [{ key: "A", hold_ms: 60_001 }] }, /at most 60000/);
  for (const name of ["a\0", "\ud800"]) await fails("find_nodes", { name }, /cannot hold/);
  assert.equal(game.made, 0);
  await host.call("batch", { calls: Array(100).fill({ tool: "get_logs" }) });
  await host.call("send_input", { events: Array(1000).fill({ key: "A", hold_ms: 60_000 }) });
  assert.equal(game.requests.length, 2);
});

test("any broken answer is one error that leaves the outcome open, and the next call works", async (t) => {
  const { game, fails, host } = await standIn(t);
  const junk = fc.sample(fc.oneof(fc.json(), fc.string()), { seed: 6, numRuns: 60 });
  const answers = [
    '{"result":{"con',
    '{"result":1}\n',
    '{"failure":{"fate":"x"}}\n',
    ...junk.map((text) => `${text}\n`),
  ];
  for (const answer of answers) {
    game.respond = (_request, socket) => socket.end(answer);
    await fails("execute_code", CODE, /may have run, and was not sent again/);
  }
  game.respond = (_request, socket) => {
    for (const byte of Buffer.from(says("金币\u2028"))) socket.write(Buffer.of(byte));
  };
  assert.equal((await host.call("execute_code", CODE)).text, "金币\u2028");
  assert.equal(game.requests.length, answers.length + 1);
});

test("doctor names each thing that is in the way, in turn", async (t) => {
  const project = bareProject();
  const state = async (cwd) =>
    JSON.parse((await runCli(["doctor", "--game", "godot", "--json"], { cwd })).stdout).state;
  assert.deepEqual(await Promise.all([state(undefined), state(project)]), ["no_project", "addon_missing"]);
  await runCli(["setup", "--game", "godot"], { cwd: project });
  assert.equal(await state(join(project, "addons")), "not_started");
  const game = await new StandIn(t).start(project);
  assert.equal(await state(project), "ready");
  game.protocol = 2;
  assert.equal(await state(project), "addon_mismatch");
});

test("a request keeps every number and string, whatever they hold", () => {
  const restore = (value) => {
    if (typeof value !== "string" || value[0] !== "\u0001") return value;
    const rest = value.slice(2);
    return { i: () => BigInt(rest), f: () => Buffer.from(rest, "hex").readDoubleLE(), s: () => rest }[value[1]]();
  };
  const text = fc.string({ unit: fc.constantFrom("\u0001", "i", "1", "-", '"', "\\", "\n", "中") });
  const fraction = fc.double({ noNaN: true, noDefaultInfinity: true }).filter((one) => !Number.isInteger(one));
  const property = fc.property(text, fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fraction, (words, whole, part) => {
    const line = requestLine("t", new RawJson(Buffer.from(`{"a":[${JSON.stringify(words)},${whole},${part}]}`)));
    assert.equal(line.indexOf(10), line.length - 1);
    assert.deepEqual(JSON.parse(line.toString()).arguments.a.map(restore), [words, whole, part]);
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
  assert.ok(requestLine("t", RawJson.of({ a: "\n".repeat(MAX_LINE_BYTES / 2 - 50) })).length <= MAX_LINE_BYTES);
  assert.throws(() => requestLine("t", RawJson.of({ a: "\n".repeat(MAX_LINE_BYTES) })), /limit of 4 MiB/);
});
