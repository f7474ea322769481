import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { says } from "../support/game/game.ts";
import { startBridge, textOf, until } from "../support/host.ts";
import { gameAndBridge } from "../support/setups.ts";

/** Makes a tool wait until the returned function is called. */
function hold(game, name) {
  let release;
  const gate = new Promise((resolve) => {
    release = () => resolve(says("Released."));
  });
  game.handlers[name] = () => gate;
  return release;
}

const execute = (code) => ({ name: "execute_code", arguments: { code } });

test("calls that change the game run one at a time, in the order sent, jsonui_debugger among them", async (t) => {
  const { game, host } = await gameAndBridge(t);
  const names = ["execute_code", "jsonui_debugger", "mc_input", "reload_scripts"];
  for (const name of names) game.handlers[name] = ({ n }) => sleep(20 - n, says(`${n}`));
  const numbers = Array.from({ length: 20 }, (_, n) => n);
  const results = await Promise.all(numbers.map((n) => host.call(names[n % 4], { n })));
  assert.deepEqual(
    results.map(({ text }) => Number(text)),
    numbers,
  );
  assert.deepEqual(
    game.ran.map(({ args }) => args.n),
    numbers,
  );
  assert.deepEqual(
    game.ran.flatMap(({ overlapping }) => overlapping),
    [],
  );
});

test("reads, lists and pings do not wait behind a slow call", async (t) => {
  const { game, host } = await gameAndBridge(t);
  const release = hold(game, "mc_input");
  const slow = [host.call("mc_input"), host.call("mc_input")];
  await until(() => game.ran.length === 1);
  game.logs.stdout("hello");
  assert.equal((await host.call("get_latest_logs")).text, "hello");
  assert.ok((await host.toolNames()).length > 0);
  assert.deepEqual((await host.request("ping")).result, {});
  release();
  await Promise.all(slow);
});

test("32 calls at once all complete, and leave the game workers for another client", async (t) => {
  const { game, host } = await gameAndBridge(t);
  const release = hold(game, "read_logs");
  const calls = Array.from({ length: 32 }, () => host.call("read_logs"));
  await until(() => game.ran.length === 4);
  const other = await startBridge(t, { args: [`${game.port}`] });
  assert.equal((await other.call("get_latest_logs")).isError, false);
  assert.equal(game.ran.length, 5);
  release();
  assert.deepEqual(
    (await Promise.all(calls)).map(({ text }) => text),
    Array(32).fill("Released."),
  );
});

test("a waiting call that is cancelled never reaches the game and gets no reply", async (t) => {
  const { game, host } = await gameAndBridge(t);
  const release = hold(game, "mc_input");
  const first = host.call("mc_input");
  host.send({ id: "gone", method: "tools/call", params: execute("cancelled") });
  host.cancel("gone");
  await host.request("ping");
  release();
  await Promise.all([first, host.call("execute_code", { code: "kept" })]);
  assert.deepEqual(game.codes, ["kept"]);
  assert.ok(!host.messages.some(({ id }) => id === "gone"));
});

test("a call that is cancelled during the handshake never reaches the game", async (t) => {
  const { game, host } = await gameAndBridge(t);
  game.intercept = async ({ message }) => {
    if (message.method !== "initialize") return;
    host.cancel("gone");
    await host.request("ping");
  };
  host.send({ id: "gone", method: "tools/call", params: execute("cancelled") });
  await host.call("execute_code", { code: "kept" });
  assert.deepEqual(game.codes, ["kept"]);
});

test("a running call that is cancelled keeps its turn, since the game goes on with it", async (t) => {
  const { game, host } = await gameAndBridge(t);
  const release = hold(game, "mc_input");
  host.send({ id: "gone", method: "tools/call", params: { name: "mc_input" } });
  await until(() => game.ran.length === 1);
  host.cancel("gone");
  const next = host.call("execute_code", { code: "next" });
  await sleep(200);
  release();
  await next;
  assert.deepEqual(game.ran[1].overlapping, []);
  assert.ok(!host.messages.some(({ id }) => id === "gone"));
});

for (const cancelled of [0, "", 1, "1"]) {
  test(`of the ids 0, "", 1 and "1" in flight, ${JSON.stringify(cancelled)} alone is cancelled`, async (t) => {
    const { game, host } = await gameAndBridge(t);
    const release = hold(game, "mc_input");
    const first = host.call("mc_input");
    const ids = [0, "", 1, "1"];
    for (const id of ids) host.send({ id, method: "tools/call", params: execute(`id ${JSON.stringify(id)}`) });
    const kept = ids.filter((id) => id !== cancelled);
    const replies = kept.map((id) => host.reply(id));
    host.cancel(cancelled);
    await host.request("ping");
    release();
    await first;
    const wanted = kept.map((id) => `id ${JSON.stringify(id)}`);
    assert.deepEqual(
      (await Promise.all(replies)).map(({ result }) => /repr: '(.*)'/.exec(textOf(result))[1]),
      wanted,
    );
    await host.call("execute_code", { code: "last" });
    assert.deepEqual(game.codes, [...wanted, "last"]);
  });
}

test("1,024 calls may wait, and more are refused at once", async (t) => {
  const { game, host } = await gameAndBridge(t);
  const release = hold(game, "mc_input");
  const first = host.call("mc_input");
  await until(() => game.ran.length === 1);
  const calls = Array.from({ length: 5000 }, (_, n) => host.call("execute_code", { code: `${n}` }));
  for (const { text } of await Promise.all(calls.slice(1024))) assert.match(text, /limit is 1024 calls.*did not run/);
  release();
  await first;
  assert.ok((await Promise.all(calls.slice(0, 1024))).every(({ isError }) => !isError));
  assert.equal(game.codes.length, 1024);
});

test("64 MiB of arguments may wait, and more are refused at once", async (t) => {
  const { game, host } = await gameAndBridge(t);
  const release = hold(game, "mc_input");
  const first = host.call("mc_input");
  await until(() => game.ran.length === 1);
  const padding = "x".repeat(15 * 2 ** 20);
  const calls = Array.from({ length: 6 }, () => host.call("reload_scripts", { padding }));
  for (const { text } of await Promise.all(calls.slice(4))) assert.match(text, /64 MiB.*did not run/);
  release();
  await first;
  assert.ok((await Promise.all(calls.slice(0, 4))).every(({ isError }) => !isError));
});

test("cancelled calls give up their places in the queue", async (t) => {
  const { game, host } = await gameAndBridge(t);
  const release = hold(game, "mc_input");
  const first = host.call("mc_input");
  const ids = Array.from({ length: 1024 }, (_, n) => `gone ${n}`);
  for (const id of ids) host.send({ id, method: "tools/call", params: execute(id) });
  await host.request("ping");
  for (const id of ids) host.cancel(id);
  await host.request("ping");
  const kept = host.call("execute_code", { code: "kept" });
  await host.request("ping");
  release();
  await Promise.all([first, kept]);
  assert.deepEqual(game.codes, ["kept"]);
});
