// The outcome of a run, as `test --json` prints it.

export interface Report {
  readonly verdict: "passed" | "failed" | "incomplete";
  readonly side: "client" | "server";
  readonly seconds: number;
  readonly rounds: { readonly asked: number; readonly finished: number; readonly passed: number };
  /** Why the run is incomplete. */
  readonly stopped?: Stop;
  /** In the order first seen. */
  readonly cases: readonly CaseReport[];
  /** The most frequent first. */
  readonly failures: readonly FailureGroup[];
  readonly metrics: readonly MetricReport[];
  /** Result lines that belonged to no round of this run. */
  readonly uncounted: number;
}

export interface Stop {
  /** "unreachable": the next round did not run. "lost": it may have, and its results did not come. */
  readonly reason: "unreachable" | "lost" | "cancelled" | "limit";
  readonly message: string;
}

export interface CaseReport {
  readonly name: string;
  readonly passed: number;
  /** Its result lines, and one for each round in which it was missing. */
  readonly runs: number;
  readonly missing: number;
  readonly flaky: boolean;
  readonly duration_ms?: Durations;
}

export interface Durations {
  readonly min: number;
  readonly median: number;
  readonly p95: number;
  readonly max: number;
  readonly total: number;
}

export type FailureKind =
  "failed" | "missing" | "exception" | "timeout" | "no_result" | "malformed" | "stray" | "unseen";

/** Failures of one kind whose causes differ at most in their numbers. All but `count` and `cases` tell of the first. */
export interface FailureGroup {
  readonly kind: FailureKind;
  readonly cause: string;
  readonly count: number;
  readonly first_round: number;
  /** Empty when the fault is a whole round's. */
  readonly cases: readonly string[];
  readonly stage?: string;
  /** A traceback, or the line at fault. */
  readonly detail?: string;
}

export interface MetricReport {
  readonly case: string;
  readonly name: string;
  readonly count: number;
  readonly min: number;
  readonly mean: number;
  readonly max: number;
}
