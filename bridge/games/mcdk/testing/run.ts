import { asFailure, explain, type Failure } from "../../../failure.ts";
import type { Turn } from "../../../link.ts";
import type { Report, Stop } from "./report.ts";
import { type Plan, Player } from "./round.ts";
import { Tally } from "./tally.ts";

function stopOf(failure: Failure): Stop {
  // "The call ran" would not say which call, and each such cause tells what became of the round.
  const message = failure.fate === "ran" ? `${failure.message} ${failure.remedy}` : explain(failure);
  return { reason: failure.fate === "never-sent" || failure.fate === "refused" ? "unreachable" : "lost", message };
}

async function playAll(plan: Plan, turn: Turn, tally: Tally): Promise<Stop | undefined> {
  const player = new Player(plan, turn);
  for (let round = 1; round <= plan.rounds; round++) {
    const message = tally.passedLimit();
    if (message) return { reason: "limit", message };
    const outcome = await player.play(round);
    tally.add(outcome);
    turn.progress({ progress: round, total: plan.rounds, message: `${tally.failedRounds} failed` });
    if (outcome === "timed-out" && round < plan.rounds) await player.settle();
  }
  return undefined;
}

/** Resolves with the rounds that finished, whatever ends the run. */
export async function runTests(plan: Plan, turn: Turn): Promise<Report> {
  const tally = new Tally();
  const start = performance.now();
  const stopped = await playAll(plan, turn, tally).catch(
    (error): Stop =>
      turn.cancelled.aborted ? { reason: "cancelled", message: "The run was cancelled." } : stopOf(asFailure(error)),
  );
  const { rounds, ...findings } = tally.findings();
  return {
    verdict: stopped ? "incomplete" : rounds.passed === plan.rounds ? "passed" : "failed",
    side: plan.isClient ? "client" : "server",
    seconds: Math.round(performance.now() - start) / 1000,
    rounds: { asked: plan.rounds, ...rounds },
    stopped,
    ...findings,
  };
}
