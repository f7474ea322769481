// The runner's stated limits, just under and far over, on a real Python 2.7.
import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, test } from "node:test";
import { resultLine } from "../support/game/python-stand-in.ts";
import { until } from "../support/host.ts";
import { runCli, spawnProgram } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";
import { faults, pretendingGame, pythonGame, runTests, scores } from "./support.ts";

/** Lines of 64 KiB, their line ends included. */
const lines = (count) => `for _ in range(${count}): print line("a").ljust(65535)`;

describe("the runner's limits", { concurrency: 2 }, () => {
  test("a run gives up after 30 s behind another that waits, whose results the game drops a minute after it dies", async (t) => {
    const { game, run, evaluate, untouched } = await pythonGame(t);
    const other = spawnProgram({ args: ["test", "--port", `${game.port}`, "--code", "pass", "--wait", "35"] });
    await until(async () => !(await untouched()));
    other.kill("SIGKILL");
    await once(other, "close");
    const report = await run("count()", "--wait", "1");
    assert.deepEqual([report.code, report.seconds >= 30, await evaluate("count()")], [3, true, 1]);
    assert.match(report.stopped.message, /Another test run/);
    await until(() => evaluate('"_bridge_test_captures" not in globals()'), 75_000);
  });

  test("6 MiB of results fit a round beside the most tracebacks, and far more fail it clearly", async (t) => {
    const { run } = await pythonGame(t);
    const crashes = "for _ in range(200): later(0, {}.pop, 'x' * 50000)";
    const full = await run(`${lines(96)}\n${crashes}`, "--wait", "3");
    assert.deepEqual([scores(full), faults(full)], [{ a: "96/96" }, ["20 exception"]]);
    assert.ok(Math.abs(full.failures[0].detail.length - 16 * 1024) < 20);
    const over = await run(lines(1000));
    assert.deepEqual([over.code, scores(over), faults(over)], [1, { a: "96/96" }, ["1 unseen"]]);
    assert.match(over.failures[0].cause, /limit of 6 MiB/);
  });

  test("a run holds 128 MiB of results in a small heap, and stops past that", async (t) => {
    const { game } = await pythonGame(t);
    const args = ["test", "--port", `${game.port}`, "--code", lines(64), "--rounds"];
    const launch = { env: { NODE_OPTIONS: "--max-old-space-size=96" } };
    assert.equal((await runCli([...args, "32"], launch)).code, 0);
    const { code, stdout } = await runCli([...args, "10000"], launch);
    assert.equal(code, 1);
    assert.match(stdout, /Stopped at round 34 of 10000.*limit of 128 MiB/);
  });

  test("a run holds 100,000 names, and stops past that", async (t) => {
    const { run } = await pythonGame(t);
    const code = `for _ in range(50000): print '[MCDK_TEST] {"case": "%d", "ok": true}' % count()`;
    const report = await run(code, "--rounds", "10000");
    assert.deepEqual([report.code, report.rounds.finished, report.cases.length], [1, 3, 150_000]);
    assert.match(report.stopped.message, /limit of 100000 different/);
  });

  test("a file of 1 MiB runs", async (t) => {
    const { game } = await pythonGame(t);
    const code = `say("a") #${"中".repeat((2 ** 20 - 10) / 3)}`;
    assert.equal(Buffer.byteLength(code), 2 ** 20);
    assert.equal((await runTests(game, "--file", `${scratch({ "t.py": code })}/t.py`)).code, 0);
  });

  test("10,000 rounds are all counted, with a stand-in for speed", async (t) => {
    const game = await pretendingGame(t, () => ({ lines: [resultLine({ case: "a", ok: true })] }));
    assert.deepEqual(scores(await runTests(game, "--code", "x", "--rounds", "10000")), { a: "10000/10000" });
  });
});
