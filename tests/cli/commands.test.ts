import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startGame, stoppedGame } from "../support/game/game.ts";
import { runCli, spawnProgram } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";
import { tool } from "../support/setups.ts";

test("tools says whether its list is built in, live or cached, and exports the live one", async (t) => {
  const [home, game] = [scratch(), await stoppedGame(t)];
  game.tools = [tool("novel")];
  const tools = (...args) => runCli(["tools", "--port", `${game.port}`, ...args], { home });
  assert.match((await tools()).stdout, /execute_code\(code, is_client\?, direct_return\?\).*This list is built in\./s);
  assert.equal((await tools("--export", "out.json")).code, 3);
  await game.start();
  assert.equal(JSON.parse((await tools("--json")).stdout).source, "live");
  assert.equal((await tools("--export", "out.json")).code, 0);
  assert.deepEqual(JSON.parse(readFileSync(join(home, "out.json"), "utf8")), { tools: game.tools });
  await game.stop();
  const { source, tools: listed } = JSON.parse((await tools("--json")).stdout);
  assert.deepEqual([source, listed[0].name], ["cached", "novel"]);
});

test("call takes JSON, name=value pairs and standard input", async (t) => {
  const game = await startGame(t);
  const cases = [
    [['{"code":"a","is_client":false}'], undefined, { code: "a", is_client: false }],
    [["code=42", "is_client=false"], undefined, { code: "42", is_client: false }],
    [['code=x = "中=文"', "other=[1]", "more=text"], undefined, { code: 'x = "中=文"', other: [1], more: "text" }],
    [[], '\ufeff{"code":"piped"}\r\n', { code: "piped" }],
    [["-", "is_client=true"], '{"code":"dash"}', { code: "dash", is_client: true }],
    [["code=-"], "line 1\nline 2\n", { code: "line 1\nline 2\n" }],
  ];
  for (const [words, input, wanted] of cases) {
    const { code, stdout } = await runCli(["call", "execute_code", ...words, "-p", `${game.port}`], { input });
    assert.deepEqual([code, game.ran.at(-1).args], [0, wanted]);
    assert.match(stdout, /^Code executed successfully/);
  }
});

test("call types its pairs by a tool that only the game knows, and keeps large integers", async (t) => {
  const game = await startGame(t);
  game.tools = [
    tool("novel", { inputSchema: { type: "object", properties: { a: { type: "string" }, b: { type: "integer" } } } }),
  ];
  game.intercept = ({ body }) => {
    game.handlers.novel = () => `{"content":[],"echo":${body}}`;
  };
  const { stdout } = await runCli(["-p", `${game.port}`, "call", "novel", "a=1", "b=9007199254740993", "--json"]);
  assert.ok(stdout.includes('{"a":"1","b":9007199254740993}'), stdout);
});

test("call does not hang on a pipe that nobody writes to", async (t) => {
  const game = await startGame(t);
  const exitOf = async (name) => (await once(spawnProgram({ args: ["call", name, "-p", `${game.port}`] }), "exit"))[0];
  assert.deepEqual(await Promise.all([exitOf("get_latest_logs"), exitOf("execute_code")]), [0, 2]);
  assert.deepEqual(game.codes, []);
});

test("call saves images to files", async (t) => {
  const [cwd, game] = [scratch(), await startGame(t)];
  const { stdout } = await runCli(["call", "capture_game_window", "--out", "图", "-p", `${game.port}`], { cwd });
  const [name] = readdirSync(join(cwd, "图"));
  assert.match(name, /^capture_game_window-\d+-1\.jpg$/);
  assert.equal(stdout, `Saved ${join(cwd, "图", name)}\n`);
  assert.equal(readFileSync(join(cwd, "图", name)).toString("hex", 0, 2), "ffd8");
});

test("call's exit code tells a tool error, bad usage, no game and an unknown outcome apart", async (t) => {
  const game = await startGame(t);
  const call = (...words) => runCli(["call", "execute_code", ...words, "-p", `${game.port}`]);
  assert.equal((await call("code=raise X")).code, 1);
  const mangled = await call("{code:1}");
  assert.deepEqual([mangled.code, /name=value/.test(mangled.stderr)], [2, true]);
  assert.match((await call("code=1", "is_client=yes")).stderr, /is_client must be of type boolean/);
  assert.equal((await call("code=sleep(3000)", "--timeout", "1")).code, 4);
  await game.stop();
  const down = await call("code=1", "--json");
  assert.deepEqual([down.code, JSON.parse(down.stdout).fate], [3, "never-sent"]);
  assert.deepEqual(game.codes, ["raise X", "sleep(3000)"]);
});

test("a long result is printed whole", async (t) => {
  const game = await startGame(t);
  game.handlers.read_logs = () => ({ content: [{ type: "text", text: "x".repeat(5e6) }] });
  assert.equal((await runCli(["call", "read_logs", "-p", `${game.port}`])).stdout.length, 5e6 + 1);
});

test("call prints structured content, unless the text already holds it", async (t) => {
  const game = await startGame(t);
  game.handlers.mc_profiler = ({ op }) => ({ content: [{ type: "text", text: op }], structuredContent: { ok: true } });
  const printed = async (op) => (await runCli(["call", "mc_profiler", `op=${op}`, "-p", `${game.port}`])).stdout;
  assert.equal(await printed("See below."), 'See below.\n{"ok":true}\n');
  assert.equal(await printed('{ "ok": true }'), '{ "ok": true }\n');
});
