// The bridge's half of the runner, with a stand-in for the game's Python.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { says, stoppedGame } from "../support/game/game.ts";
import { resultLine } from "../support/game/python-stand-in.ts";
import { faults, pretendingGame, runTests, scores } from "./support.ts";

const PASS = resultLine({ case: "a", ok: true });
const passing = () => ({ lines: [PASS] });
const rounds = (game, count, ...more) => runTests(game, "--code", "run()", "--rounds", `${count}`, ...more);

test("a clean run exits 0 with its timing and metrics, at one call a round", async (t) => {
  const game = await pretendingGame(t, (round) => ({
    lines: [resultLine({ case: "a", ok: true, duration_ms: 21 - round, metrics: { n: round, word: "x", yes: true } })],
  }));
  const report = await rounds(game, 20, "--side", "server");
  assert.deepEqual(
    [report.code, report.verdict, report.rounds],
    [0, "passed", { asked: 20, finished: 20, passed: 20 }],
  );
  assert.deepEqual(report.cases[0].duration_ms, { min: 1, median: 10.5, p95: 19, max: 20, total: 210 });
  assert.deepEqual(report.metrics, [{ case: "a", name: "n", count: 20, min: 1, mean: 10.5, max: 20 }]);
  assert.deepEqual(
    game.ran.map(({ args }) => args.is_client),
    Array(20).fill(false),
  );
});

test("failures that differ only in their numbers are one group with one traceback", async (t) => {
  const trace = (last) => `Traceback (most recent call last):\n  File "m.py", line 3, in f\n    g()\n${last}`;
  const game = await pretendingGame(t, (round) => ({
    lines: [
      resultLine({ case: "a", ok: round === 1, stage: "act", error: trace(`KeyError: -${round}07`) }),
      resultLine({ case: "b", ok: round !== 4, error: "ValueError('x',)" }),
    ],
  }));
  const report = await rounds(game, 4);
  assert.deepEqual(
    [report.code, scores(report), faults(report)],
    [1, { a: "1/4", b: "3/4" }, ["3 failed", "1 failed"]],
  );
  const { cause, first_round, stage, detail, cases } = report.failures[0];
  assert.deepEqual([cause, first_round, stage, detail, cases], ["KeyError: -207", 2, "act", trace(cause), ["a"]]);
  assert.ok(report.cases.every(({ flaky }) => flaky));
});

test("a case that comes late or goes missing fails each round that lacks it", async (t) => {
  const game = await pretendingGame(t, (round) => ({
    lines: [PASS, PASS, ...(round === 2 || round === 3 ? [resultLine({ case: "b", ok: true })] : [])],
  }));
  const report = await rounds(game, 4);
  assert.deepEqual([report.code, scores(report), faults(report)], [1, { a: "8/8", b: "2/4" }, ["2 missing"]]);
  assert.deepEqual([report.rounds.passed, report.failures[0].first_round], [2, 1]);
});

test("silence, a malformed line and an exception each fail their round, beside passing results", async (t) => {
  const outcomes = [{}, { lines: [PASS, "[MCDK_TEST] {'ok': True}"] }, { lines: [PASS], traceback: "OSError: no" }];
  const report = await rounds(await pretendingGame(t, (round) => outcomes[round - 1] ?? passing()), 4);
  assert.deepEqual([report.code, report.rounds.passed], [1, 1]);
  assert.deepEqual(faults(report), ["1 no_result", "1 malformed", "1 exception", "1 missing"]);
});

test("a game that is off or outside a world gives exit 3 and the remedy", async (t) => {
  const off = await rounds(await stoppedGame(t), 2);
  assert.deepEqual([off.code, off.verdict, off.rounds.finished], [3, "incomplete", 0]);
  assert.match(off.stopped.message, /did not run.*mcdk/s);
  const game = await pretendingGame(t, passing);
  game.inWorld = false;
  const outside = await rounds(game, 2);
  assert.deepEqual([outside.code, game.ran.length], [3, 1]);
  assert.match(outside.stopped.message, /not in a world/);
});

test("when the game dies in a round, the finished rounds are reported and nothing is sent again", async (t) => {
  const game = await pretendingGame(t, async (round) => {
    if (round === 3) await game.restart();
    return passing();
  });
  const report = await rounds(game, 5);
  assert.deepEqual([report.code, scores(report), game.ran.length], [4, { a: "2/2" }, 3]);
  assert.match(report.stopped.message, /may have run/);
});

test("when the game dies during a wait, the report does not claim that nothing ran", async (t) => {
  const game = await pretendingGame(t, () => {
    setTimeout(() => game.stop(), 200);
    return passing();
  });
  const { code, stopped } = await rounds(game, 2, "--wait", "1");
  assert.equal(code, 4);
  assert.match(stopped.message, /^The game went away after the code was sent/);
  assert.doesNotMatch(stopped.message, /did not run/);
});

test("no round is sent on top of code that timed out and still runs", async (t) => {
  const game = await pretendingGame(t, () => sleep(5000, passing(), { ref: false }));
  game.pythonLimitMs = 100;
  const report = await rounds(game, 5);
  assert.deepEqual([report.code, faults(report)], [4, ["1 timeout"]]);
  assert.match(report.stopped.message, /still running/);
  assert.equal(game.codes.filter((code) => code.includes("run()")).length, 1);
});

test("an MCDK that returns no values is named, after one call", async (t) => {
  const game = await pretendingGame(t, passing);
  game.handlers.execute_code = () => says("Code executed successfully on the target side.");
  const report = await rounds(game, 3);
  assert.deepEqual([report.code, game.ran.length], [4, 1]);
  assert.match(report.stopped.message, /returns no values.*1\.5\.1/);
});
