// The tool and the subcommand, with a stand-in for the game's Python.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { drawProgress } from "../../bridge/games/mcdk/testing/progress-bar.ts";
import { stoppedGame } from "../support/game/game.ts";
import { resultLine } from "../support/game/python-stand-in.ts";
import { startBridge, until } from "../support/host.ts";
import { runCli } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";
import { HOSTILE_NAMES, pretendingGame, runTests } from "./support.ts";

const passing = () => ({ lines: [resultLine({ case: "a", ok: true })] });
const bridgeTo = (t, game, ...more) => startBridge(t, { args: ["--port", `${game.port}`, ...more] });

test("the tool is listed briefly with the game off, and hidden with execute_code", async (t) => {
  const game = await stoppedGame(t);
  const { tools } = (await (await bridgeTo(t, game)).request("tools/list")).result;
  const { description, inputSchema } = tools.find(({ name }) => name === "run_game_tests");
  assert.deepEqual(Object.keys(inputSchema.properties), ["code", "is_client", "rounds", "wait_seconds"]);
  assert.ok(
    Object.values(inputSchema.properties).reduce((all, one) => all + (one.description ?? ""), description).length < 450,
  );
  assert.ok(!(await (await bridgeTo(t, game, "--hide-tool", "execute_code")).toolNames()).includes("run_game_tests"));
});

test("the tool reports progress each round, then a table, flaky cases, failures, metrics and the verdict", async (t) => {
  const game = await pretendingGame(t, (round) => ({
    lines: [
      resultLine({ case: "spawn", ok: true, duration_ms: 10 * round, metrics: { count: round } }),
      resultLine({ case: "商店", ok: round !== 2, error: "KeyError: 7\nin the shop" }),
    ],
  }));
  const host = await bridgeTo(t, game);
  const params = { name: "run_game_tests", arguments: { code: "run()", rounds: 3 }, _meta: { progressToken: 1 } };
  const { result } = await host.request("tools/call", params);
  assert.equal(result.isError, true);
  assert.equal(
    result.content[0].text.replace(/[\d.]+ s\.$/, "N s."),
    `passed   rate  min ms  median  p95  max  case
   2/3  66.6%       -       -    -    -  商店
   3/3   100%      10      20   30   30  spawn

Flaky: 商店

Failures:
1 x KeyError: 7
    first in round 2; case 商店
    | KeyError: 7
    | in the shop

count  min  mean  max  metric
    3    1     2    3  spawn: count

FAILED: 2 of 3 rounds passed on the client, in N s.`,
  );
  const updates = host.notifications("notifications/progress").map(({ params }) => params);
  assert.deepEqual(
    updates.filter(({ message }) => /failed/.test(message)).map(({ progress, total }) => `${progress}/${total}`),
    ["1/3", "2/3", "3/3"],
  );
});

test("a model's report stays short and shows the failing case among thousands", async (t) => {
  const lines = Array.from({ length: 5000 }, (_, i) =>
    resultLine({
      case: `case ${i}`,
      ok: i !== 4321,
      error: "very long\n".repeat(i === 4321 ? 9000 : 0),
      metrics: { i },
    }),
  );
  const { text } = await (await bridgeTo(t, await pretendingGame(t, () => ({ lines })))).call("run_game_tests", {
    code: "x",
  });
  assert.ok(text.length < 5000, `${text.length} characters`);
  assert.match(text, /^passed.*\n.*case 4321\n/);
  assert.match(text, /and 4970 more cases/);
});

test("a cancelled run stops waiting, closes its capture and starts no other round", async (t) => {
  const game = await pretendingGame(t, passing);
  const host = await bridgeTo(t, game);
  const args = { code: "run()", rounds: 9, wait_seconds: 300 };
  host.send({ id: 1, method: "tools/call", params: { name: "run_game_tests", arguments: args } });
  await until(() => game.ran.length === 1);
  host.cancel(1);
  await host.call("execute_code", { code: "after" });
  assert.deepEqual(
    game.codes.map((code) => /names\['(\w+)'\]/.exec(code)?.[1] ?? code),
    ["play", "collect", "after"],
  );
  assert.ok(!host.messages.some(({ id }) => id === 1));
});

test("the tool refuses arguments past its limits, and takes code just under", async (t) => {
  const game = await pretendingGame(t, passing);
  const host = await bridgeTo(t, game);
  for (const [args, words] of [
    [{ rounds: 10_001 }, "at most 10000"],
    [{ wait_seconds: 1e9 }, "at most 300"],
    [{ code: " \n" }, "empty"],
    [{ code: "x".repeat(10 * 2 ** 20) }, "limit of 1 MiB"],
  ]) {
    const { isError, text } = await host.call("run_game_tests", { code: "run()", ...args });
    assert.ok(isError && text.includes(words) && text.includes("did not run"), text);
  }
  assert.equal(game.ran.length, 0);
  assert.equal((await host.call("run_game_tests", { code: "x".repeat(2 ** 20) })).isError, false);
});

test("bad flags and files exit 2 with the cause, before the game is reached", async (t) => {
  const game = await pretendingGame(t, passing);
  const cwd = scratch({ "gbk.py": Buffer.from([0x23, 0xd6, 0xd0]), "big.py": "#".repeat(2 ** 24), "a.py": "run()" });
  const cases = {
    "": "either --code or --file",
    "--code x --file a.py": "either --code or --file",
    "--file none.py": "no such file",
    "--file gbk.py": "not UTF-8",
    "--file big.py": "limit of 1 MiB",
    "--file a.py --junit ./a.py": "overwrite",
    "--code x --side both": "--side must",
    "--code x --rounds 0": "--rounds must",
    "--code x --rounds 10001": "from 1 to 10000",
    "--code x --wait 301": "from 0 to 300",
    "--code x --wait 1.2.3": "--wait must",
    "--code x --hide-tool execute_code": "needs execute_code",
  };
  for (const [flags, words] of Object.entries(cases)) {
    const args = ["test", "--port", `${game.port}`, ...flags.split(" ").filter(Boolean)];
    const { code, stderr } = await runCli(args, { cwd });
    assert.ok(code === 2 && stderr.includes(words), `${flags}: ${code} ${stderr}`);
  }
  const other = await runCli(["test", "--url", `http://localhost:${game.port}/mcp`, "--code", "x"]);
  assert.deepEqual([other.code, game.connections], [2, 0]);
  assert.match(other.stderr, /Minecraft mods only/);
});

test("names and errors cannot steer the terminal, as a table or as JSON", async (t) => {
  const lines = HOSTILE_NAMES.map((name) =>
    resultLine({ case: name, ok: false, stage: name, error: `${name}\n${name}`, metrics: { [name]: 1 } }),
  );
  const game = await pretendingGame(t, () => ({ lines }));
  for (const flags of [[], ["--json"]]) {
    const { stdout, stderr } = await runCli(["test", "--port", `${game.port}`, "--code", "x", ...flags]);
    assert.doesNotMatch(stdout, /[^\P{Cc}\n]|\ufffd/u);
    assert.deepEqual([stdout.includes("生成实体 🐷"), stderr], [true, ""]);
  }
  const { cases } = await runTests(game, "--code", "x");
  assert.deepEqual(
    cases.map(({ name }) => name),
    HOSTILE_NAMES,
  );
});

test("a run that reached no game replaces an older JUnit file with an error", async (t) => {
  const path = join(scratch({ "out.xml": "<testsuites/>" }), "out.xml");
  assert.equal((await runTests(await stoppedGame(t), "--code", "x", "--junit", path)).code, 3);
  assert.match(readFileSync(path, "utf8"), /<testsuites tests="1" failures="0" errors="1"/);
});

test("a JUnit file that cannot be written fails the command and keeps the report", async (t) => {
  const report = await runTests(await pretendingGame(t, passing), "--code", "x", "--junit", scratch());
  assert.deepEqual([report.code, report.verdict], [2, "passed"]);
  assert.match(report.stderr, /cannot be written/);
});

test("the progress bar fits a narrow terminal, and is erased at the end", () => {
  const written = [];
  const system = { env: {}, stderr: { isTTY: true, columns: 37, write: (text) => written.push(text) } };
  drawProgress(system, { progress: 5, total: 20, message: "2 failed" });
  drawProgress(system);
  assert.deepEqual(written, ["\r\x1b[K[######------------------] 5/20  2 f", "\r\x1b[K"]);
});
