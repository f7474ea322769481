// The test runner: many rounds, and many results in one round. It throws if a result is lost or a call is wasted.
import assert from "node:assert/strict";
import type { Report } from "../../../bridge/games/mcdk/testing/report.ts";
import { SimulatedGame } from "../../../tests/support/game/game.ts";
import { attachPython, hasPython, NO_PYTHON } from "../../../tests/support/game/python.ts";
import { resultLine, standInForPython } from "../../../tests/support/game/python-stand-in.ts";
import { runCli } from "../../../tests/support/program.ts";
import type { Bench, Program } from "../suite.ts";

/** Rounds, and result lines in each. Each size follows a tenth of itself, to show how time grows. */
const SIZES = [
  [100, 3],
  [1000, 3],
  [1, 1000],
  [1, 10_000],
] as const;
const CASES = 500;

/** Every third line fails, in words that the log would drop. */
function codeFor(lines: number): string {
  return `import json
for i in range(${lines}):
    print "[MCDK_TEST]", json.dumps({"case": "case %d" % (i % ${CASES}), "ok": i % 3 > 0, "duration_ms": i % 97,
        "error": None if i % 3 else "KeyError: %d" % i, "metrics": {"n": i}})`;
}

function pretendedLines(source: string): string[] {
  return Array.from({ length: Number(/range\((\d+)/.exec(source)?.[1]) }, (_, i) => {
    const error = i % 3 ? null : `KeyError: ${i}`;
    return resultLine({ case: `case ${i % CASES}`, ok: !error, duration_ms: i % 97, error, metrics: { n: i } });
  });
}

async function measure(game: SimulatedGame, { command }: Program, rounds: number, lines: number): Promise<number> {
  game.ran.length = 0;
  const args = ["test", "--port", `${game.port}`, "--json", "--rounds", `${rounds}`, "--code", codeFor(lines)];
  const report: Report = JSON.parse((await runCli(args, { command })).stdout);
  const total = (key: "runs" | "passed"): number => report.cases.reduce((sum, one) => sum + one[key], 0);
  assert.deepEqual([total("runs"), total("passed")], [rounds * lines, rounds * Math.floor((lines * 2) / 3)]);
  assert.ok(game.ran.length <= 2 * rounds, `${game.ran.length} calls for ${rounds} rounds`);
  return report.seconds * 1000;
}

export async function run(bench: Bench): Promise<void> {
  const game = await new SimulatedGame().start();
  const python = hasPython() ? attachPython(game) : undefined;
  if (!python) {
    bench.skip(`the game's half of the runner, so a stand-in plays it: ${NO_PYTHON}`);
    standInForPython(game, (_round, source) => ({ lines: pretendedLines(source) }));
  }
  try {
    let before: Record<string, number> = {};
    for (const [index, [rounds, lines]] of SIZES.entries()) {
      const times: Record<string, number> = {};
      for (const program of bench.ours) times[program.name] = await measure(game, program, rounds, lines);
      const growth = Object.entries(times).map(([name, ms]) => `${name} ${(ms / (before[name] ?? ms)).toFixed(1)}`);
      const notes = [`none lost; calls a round: ${game.ran.length / rounds} (target: at most 2)`];
      if (index % 2 === 1) notes.push(`time for 10 times the work: ${growth.join(", ")} times (linear: 10)`);
      bench.report(`${rounds} x ${lines} result lines`, "ms", times, notes.join("; "));
      before = times;
    }
  } finally {
    await Promise.all([python?.stop(), game.stop()]);
  }
}
