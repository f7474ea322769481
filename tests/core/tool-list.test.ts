import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import manifest from "../../manifests/mcdk.json";
import { respond } from "../support/game/endpoint.ts";
import { startGame, stoppedGame } from "../support/game/game.ts";
import { startBridge, textOf } from "../support/host.ts";
import { scratch } from "../support/scratch.ts";
import { connectSdk1 } from "../support/sdk.ts";
import { gameAndBridge, tool } from "../support/setups.ts";

const OWN = ["game_status", "run_game_tests"];
const BUILT_IN = manifest.tools.map(({ name }) => name);
const CHANGED = "notifications/tools/list_changed";

const gameTools = async (host) => (await host.toolNames()).filter((name) => !OWN.includes(name));
const cacheFiles = (home) =>
  readdirSync(home, { recursive: true })
    .filter((name) => /tools-\w+\.json/.test(name))
    .map((name) => join(home, name));

test("the manifest has MCDK's twelve tools, and all descriptions together stay under 4,000 characters", async (t) => {
  const host = await startBridge(t);
  const { tools } = (await host.request("tools/list")).result;
  const readOnly = "read_logs get_latest_logs get_log_range get_latest_error_logs jsonui_debugger capture_game_window";
  const changing = "execute_code reload_scripts reload_game click_game_window mc_input mc_profiler";
  const listed = (wanted) =>
    tools
      .filter(({ name, annotations }) => !OWN.includes(name) && !!annotations?.readOnlyHint === wanted)
      .map(({ name }) => name);
  assert.deepEqual([listed(true).join(" "), listed(false).join(" ")], [readOnly, changing]);
  let characters = 0;
  JSON.stringify(tools, (key, value) => {
    if (key === "description") characters += value.length;
    return value;
  });
  assert.ok(characters < 4000, `${characters} characters`);
});

for (const pageSize of [100, 1]) {
  test(`the game's list, ${pageSize} to a page, replaces ours with one notice and outlives a restart`, async (t) => {
    const home = scratch();
    const { game, host } = await gameAndBridge(t, { home });
    Object.assign(game, { pageSize, tools: [tool("get_latest_logs"), tool("novel", { future: 1 })] });
    assert.deepEqual(await gameTools(host), BUILT_IN);
    assert.equal((await host.call("novel")).text, "novel ran.");
    assert.deepEqual((await host.request("tools/list")).result.tools.slice(0, 2), game.tools);
    await game.restart();
    await host.call("novel");
    assert.equal(host.notifications(CHANGED).length, 1);
    await Promise.all([host.close(), game.stop()]);

    assert.deepEqual(await gameTools(await startBridge(t, { home, args: [`${game.port}`] })), [
      "get_latest_logs",
      "novel",
    ]);
    const other = await stoppedGame(t);
    assert.deepEqual(await gameTools(await startBridge(t, { home, args: [`${other.port}`] })), BUILT_IN);
  });
}

test("a game with the same list causes no notice", async (t) => {
  const { host } = await gameAndBridge(t);
  await host.toolNames();
  await host.call("get_latest_logs");
  assert.deepEqual(host.notifications(CHANGED), []);
});

test("a tool that this MCDK lacks gives an error that names the tools it has", async (t) => {
  const { game, host } = await gameAndBridge(t, { args: ["--hide-tool", "secret"] });
  game.tools = [tool("one"), tool("secret"), tool("two")];
  const { isError, text } = await host.call("mc_input", { op: "/help" });
  assert.equal(isError, true);
  assert.match(text, /no tool named mc_input.*did not run.*: one, two\.$/);
});

test("a damaged cache file gives the built-in list, and is mended by the next connection", async (t) => {
  const home = scratch();
  const { game, host } = await gameAndBridge(t, { home });
  game.tools = [tool("novel")];
  await host.call("novel");
  await host.close();
  const [file] = cacheFiles(home);
  const whole = readFileSync(file, "utf8");
  const stored = JSON.parse(whole);
  assert.deepEqual(stored, { version: 1, target: `http://localhost:${game.port}/mcp`, tools: game.tools });
  const changed = (part) => JSON.stringify({ ...stored, ...part });
  for (const damage of [
    "",
    "\0\0",
    "null",
    whole.slice(0, -9),
    changed({ tools: [{ name: 1 }] }),
    changed({ tools: [{ name: "no_schema" }] }),
    changed({ version: 2 }),
  ]) {
    writeFileSync(file, damage);
    const again = await startBridge(t, { home, args: [`${game.port}`] });
    assert.deepEqual(await gameTools(again), BUILT_IN);
    await again.call("novel");
    await again.close();
    assert.equal(readFileSync(file, "utf8"), whole);
  }
});

test("bridges that store a list at the same time leave one whole file", async (t) => {
  const [home, game] = [scratch(), await startGame(t)];
  game.tools = Array.from({ length: 3000 }, (_, n) => tool(`tool_${n}`));
  const hosts = await Promise.all([1, 2, 3, 4].map(() => startBridge(t, { home, args: [`${game.port}`] })));
  await Promise.all(hosts.map((host) => host.call("tool_0").then(() => host.close())));
  assert.deepEqual(
    cacheFiles(home).map((file) => JSON.parse(readFileSync(file, "utf8")).tools.length),
    [3000],
  );
});

test("a cache folder that cannot be written fails no call", async (t) => {
  const { game, host } = await gameAndBridge(t, { home: scratch({ ".cache": "", Library: "", Local: "" }) });
  game.tools = [tool("novel")];
  assert.equal((await host.call("novel")).isError, false);
  assert.deepEqual(await gameTools(host), ["novel"]);
  assert.equal(host.stderr, "");
});

const badLists = {
  fails: ({ response }) => respond(response, 500, ""),
  hangs: () => {},
  "is malformed": ({ response, message }) => respond(response, 200, { id: message.id, result: { tools: 5 } }),
  "never ends": ({ response, message }) =>
    respond(response, 200, { id: message.id, result: { tools: [tool("x")], nextCursor: "again" } }),
};
for (const [what, act] of Object.entries(badLists)) {
  test(`a list that ${what} fails no call and changes nothing`, async (t) => {
    const { game, host } = await gameAndBridge(t);
    game.intercept = (exchange) => {
      if (exchange.message.method === "tools/list") act(exchange);
      return exchange.message.method === "tools/list";
    };
    assert.equal((await host.call("get_latest_logs")).isError, false);
    assert.deepEqual(await gameTools(host), BUILT_IN);
  });
}

test("malformed tools are mended or left out, so that an SDK host keeps the list", async (t) => {
  const game = await startGame(t);
  const sloppy = {
    name: "sloppy",
    description: null,
    _meta: null,
    icons: "x",
    annotations: { title: 5, readOnlyHint: "yes" },
    inputSchema: { properties: { any: true }, required: null },
    outputSchema: { type: "object", required: 5 },
  };
  game.tools = [
    tool("good"),
    { name: "bare" },
    sloppy,
    tool("odd", { inputSchema: { type: "array" } }),
    tool("good"),
    7,
  ];
  const client = await connectSdk1(t, { args: [`${game.port}`] });
  await client.callTool({ name: "good" });
  assert.deepEqual(
    (await client.listTools()).tools.map(({ name }) => name),
    ["good", "bare", "sloppy", ...OWN],
  );
});

test("a tool with an output schema that fails in the bridge shows an SDK host our words", async (t) => {
  const client = await connectSdk1(t, { args: [`${(await stoppedGame(t)).port}`] });
  await client.listTools();
  const result = await client.callTool({ name: "mc_profiler", arguments: { op: "/help" } });
  assert.match(textOf(result), /^No game answers/);
  assert.equal(result.structuredContent, undefined);
});

test("a hidden tool is neither listed nor run, and neither is a tool of ours that needs it", async (t) => {
  const { game, host } = await gameAndBridge(t, { args: ["--hide-tool", "execute_code", "--hide-tool=game_status"] });
  await host.call("get_latest_logs");
  const names = await host.toolNames();
  assert.deepEqual(
    names,
    BUILT_IN.filter((name) => name !== "execute_code"),
  );
  for (const name of ["execute_code", ...OWN]) {
    assert.match((await host.call(name, { code: "1" })).text, /turned off by --hide-tool.*did not run/);
  }
  assert.deepEqual(game.codes, []);
});
