import { MAX_RESULT_BYTES, mebibytes } from "./limits.ts";
import type { Diagnosis } from "./link.ts";

/** What became of a call that has no result, which decides what the caller may do next. */
export type Fate =
  /** It did not leave the bridge. */
  | "never-sent"
  /** The game, or the bridge for it, turned it down without running it. */
  | "refused"
  /** It was sent and no answer came. It must not be sent again. */
  | "unknown"
  /** It ran, and its result cannot be passed on. */
  | "ran";

export class Failure extends Error {
  /** `cause` and `remedy` are whole sentences. Neither says whether the call ran: `explain` does. */
  constructor(
    readonly fate: Fate,
    cause: string,
    readonly remedy: string,
  ) {
    super(cause);
  }
}

const FATES: Record<Fate, string> = {
  "never-sent": "The call did not run.",
  refused: "The call did not run.",
  unknown: "The call may have run, and was not sent again.",
  ran: "The call ran.",
};

export const CHECK_BEFORE_REPEATING = "Check its effect, for example in the logs, before you repeat it.";

/** The words for any failure: what happened, whether the call ran, and what to do. */
export function explain(failure: Failure): string {
  return `${failure.message} ${FATES[failure.fate]} ${failure.remedy}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function cancelledFailure(): Failure {
  return new Failure("never-sent", "The call was cancelled.", "Send it again if it is still wanted.");
}

export function tooLargeFailure(): Failure {
  return new Failure(
    "ran",
    `The result is larger than ${mebibytes(MAX_RESULT_BYTES)}, which is the most that editors accept.`,
    "Ask for less, and do not repeat a call that changes things.",
  );
}

/** An error that is not a Failure is a fault of ours, and leaves the call's fate open. */
export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  return new Failure("unknown", `The bridge failed: ${messageOf(error)}.`, CHECK_BEFORE_REPEATING);
}

export function noSuchToolFailure(
  name: string,
  tools: readonly { name: string }[],
  hidden: readonly string[],
): Failure {
  const names = tools.map((tool) => tool.name).filter((other) => !hidden.includes(other));
  const cause = `There is no tool named ${name.slice(0, 200)} here.`;
  return new Failure("refused", cause, `Use one of these: ${names.join(", ")}.`);
}

/** The game was not reached, for the reason that `game_status` and `doctor` would give. */
export class DiagnosedFailure extends Failure {
  constructor(readonly diagnosis: Diagnosis) {
    super("never-sent", diagnosis.summary, diagnosis.next);
  }
}
