import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startGame, stoppedGame } from "../support/game/game.ts";
import { startBridge, textOf, until } from "../support/host.ts";
import { runCli } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";
import { gameAndBridge, startHttp } from "../support/setups.ts";
import { config, record } from "./project.ts";

const project = (content, more = {}) => ({ cwd: scratch({ ".mcdev.json": content, ...more }) });

/** Each gives a launch, from a port that nothing listens on. */
const failures = [
  ["config_broken", /line 3: a trailing comma/, () => project('{\n "a": 1,\n}')],
  ["config_broken", /line 2: the full-width character ，/, () => project('{\r\n"a": 1，"b": 2}')],
  ["config_broken", /save it as UTF-8/, () => project(Buffer.from("\ufeff{}", "utf16le"))],
  ["config_broken", /must hold a JSON object/, () => project("[]")],
  ["config_broken", /nested more than 256/, () => project("[".repeat(1e6))],
  ["config_broken", /larger than the limit of 16 MiB/, () => project(" ".repeat(17e6))],
  ["config_broken", /line 4: mcp_server_config.server_port must be a whole number/, () => project(config("19133"))],
  [
    "config_broken",
    /line 3: mcp_server_config.enabled must be true or false/,
    (port) => project(config(port, { enabled: "true" })),
  ],
  [
    "config_broken",
    /line 2: world_name must be text.*mcdk will not start/,
    (port) => project({ world_name: 5, ...config(port) }),
  ],
  [
    "config_broken",
    /plugins\[\].enable must be true/,
    (port) => project({ plugins: [{ enable: 1 }], ...config(port) }),
  ],
  ["mcp_disabled", /MCP is not enabled.*setup/s, (port) => project(config(port, { enabled: false }))],
  [
    "mcp_disabled",
    /MCP is not enabled in the running session.*a\.json.*Restart/,
    (port) => project(config(port), record("a", 0)),
  ],
  [
    "flag_mismatch",
    /--port gives localhost:\d+, but .*\.mcdev\.json gives localhost:1\./,
    (port) => ({ ...project(config(1)), args: ["-p", `${port}`] }),
  ],
  ["not_started", /The game is not started/, (port) => project(config(port))],
  [
    "not_started",
    /The game is not started/,
    (port) => ({ ...project(config(port)), args: ["-h", "127.0.0.1", "-p", `${port}`] }),
  ],
  [
    "port_taken",
    /Another program.*HTTP 200.*server_port/s,
    async (port, t) => {
      await startHttp(t, (_request, response) => response.end("hello"), { port });
      return project(config(port));
    },
  ],
];

for (const [state, words, prepare] of failures) {
  test(`a tool error, game_status and doctor agree on ${state}: ${words.source}`, async (t) => {
    const { args = [], cwd } = await prepare((await stoppedGame(t)).port, t);
    const doctor = await runCli(["doctor", "--json", ...args], { cwd });
    const report = JSON.parse(doctor.stdout);
    assert.deepEqual([doctor.code, report.state], [3, state]);
    assert.ok(report.checks.some(({ status }) => status === "failed"));
    const host = await startBridge(t, { args, cwd });
    const error = (await host.call("get_latest_logs")).text;
    assert.equal(error, `${report.summary} The call did not run. ${report.next}`);
    for (const wanted of [words, /mcp_server_config/, /mcdk/]) assert.match(error, wanted);
    const status = (await host.call("game_status")).text;
    assert.ok(status.startsWith(`State: ${state}. ${report.summary}\n`) && status.endsWith(report.next), status);
  });
}

test("ready means that code runs on both sides, not that the port is open", async (t) => {
  const game = await startGame(t);
  const { cwd } = project(config(game.port));
  const doctor = async () => {
    const { code, stdout } = await runCli(["doctor"], { cwd });
    assert.ok(!stdout.includes("\x1b"));
    return [code, /^State: (.*)$/m.exec(stdout)[1]];
  };
  assert.deepEqual(await doctor(), [0, "ready"]);
  game.python = async (_code, isClient) =>
    isClient ? { type: "int", repr: "1", value: 1 } : { error: "Server game component is not initialized" };
  assert.deepEqual(await doctor(), [3, "no_world"]);
  game.inWorld = false;
  assert.deepEqual(await doctor(), [3, "no_world"]);
});

test("a game that is frozen is reported within seconds", async (t) => {
  const { game, host } = await gameAndBridge(t);
  game.intercept = () => true;
  assert.match((await host.call("game_status")).text, /^State: not_responding/);
});

test("a game that answers is used although mcdk would reject the file now, with a warning", async (t) => {
  const game = await startGame(t);
  const host = await startBridge(t, project({ reset_world: "no", ...config(game.port) }));
  assert.match((await host.call("game_status")).text, /^State: ready.*Warning: .*reset_world must be true or false/s);
});

test("wait_seconds rides out a launch, with progress, and holds up no other call", async (t) => {
  const game = await stoppedGame(t);
  const host = await startBridge(t, project(config(game.port)));
  const params = { name: "game_status", arguments: { wait_seconds: 30 }, _meta: { progressToken: "p" } };
  const waiting = host.request("tools/call", params);
  const heard = (words) => until(() => words.test(host.notifications("notifications/progress").at(-1)?.params.message));
  await heard(/not started/);
  game.inWorld = false;
  await game.start();
  await heard(/not in a world/);
  assert.equal((await host.call("mc_input")).isError, false);
  game.inWorld = true;
  const target = `Target: http://localhost:${game.port}/mcp, from mcp_server_config in`;
  assert.match(textOf((await waiting).result), new RegExp(`^State: ready.*\n${target}`));
});

test("wait_seconds after reload_game waits for the new world, not the old one", async (t) => {
  const { game, host } = await gameAndBridge(t);
  game.reloadMs = [400, 800];
  await host.call("reload_game");
  const start = Date.now();
  assert.match((await host.call("game_status", { wait_seconds: 30 })).text, /^State: ready/);
  assert.ok(Date.now() - start > 1000);
});

test("a wait ends when its time is up, at once if it cannot help, and on cancellation", async (t) => {
  const { game, host } = await gameAndBridge(t);
  game.inWorld = false;
  assert.match((await host.call("game_status", { wait_seconds: 0.3 })).text, /^State: no_world/);
  const broken = await startBridge(t, project("{"));
  assert.match((await broken.call("game_status", { wait_seconds: 600 })).text, /^State: config_broken/);
  host.send({ id: 1, method: "tools/call", params: { name: "game_status", arguments: { wait_seconds: 600 } } });
  host.cancel(1);
  await sleep(800);
  const probes = game.ran.length;
  await sleep(600);
  assert.equal(game.ran.length, probes);
});

test("game_status refuses arguments that it cannot honour", async (t) => {
  const { host } = await gameAndBridge(t);
  const cases = [
    [{ wait_seconds: "5" }, /wait_seconds must be of type number/],
    [{ wait_seconds: 601 }, /at most 600/],
    [{ wait: 5 }, /wait is unknown.*takes wait_seconds, use_session/],
    [{ use_session: "a" }, /fixed by --port/],
  ];
  for (const [args, words] of cases) assert.match((await host.call("game_status", args)).text, words);
});
