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
