// Counts rounds as they finish, in time proportional to their lines.
import { mebibytes } from "../../../limits.ts";
import { MAX_NAMES, MAX_ROUND_BYTES, MAX_RUN_BYTES } from "./limits.ts";
import { headlineOf, MARKER, type Result, readLine } from "./line.ts";
import type { Printed } from "./reply.ts";
import type { CaseReport, Durations, FailureGroup, FailureKind, MetricReport, Report } from "./report.ts";

const CAUSES = {
  timeout: "The game gave no answer in 10 s. Spread long tests over ticks, and wait for their results.",
  noResult: `The round printed no ${MARKER} line. If results come on later ticks, wait for them longer.`,
  missing: "The case reported in some rounds and not in others.",
  stray: "A result that did not pass came from an earlier round or another thread. Wait for results longer.",
  overflow: `The round printed more than the limit of ${mebibytes(MAX_ROUND_BYTES)} of results; the rest were not read.`,
};

interface Case {
  passed: number;
  lines: number;
  rounds: number;
  lastRound: number;
  /** It reported in every round up to this one. */
  unbrokenUntil: number;
  readonly durations: number[];
  readonly metrics: Map<string, Metric>;
}

type Metric = Record<"count" | "min" | "mean" | "max", number>;
type Group = Omit<FailureGroup, "cases" | "count"> & { count: number; readonly cases: Set<string> };
type Findings = Pick<Report, "cases" | "failures" | "metrics" | "uncounted">;

function durationsOf(samples: readonly number[]): Durations | undefined {
  if (samples.length === 0) return undefined;
  const sorted = Float64Array.from(samples).sort();
  const at = (index: number): number => sorted.at(index) as number;
  const middle = (sorted.length - 1) / 2;
  return {
    min: at(0),
    median: at(Math.floor(middle)) / 2 + at(Math.ceil(middle)) / 2,
    p95: at(Math.ceil((sorted.length * 95) / 100) - 1),
    max: at(-1),
    total: sorted.reduce((sum, sample) => sum + sample),
  };
}

export class Tally {
  readonly #cases = new Map<string, Case>();
  readonly #groups = new Map<string, Group>();
  #round = 0;
  #casesThisRound = 0;
  #lastFaultyRound = 0;
  /** Rounds with no fault and every case. A case that first shows later was missing from them all. */
  #passedRounds = 0;
  #metricCount = 0;
  #bytes = 0;
  #uncounted = 0;

  get failedRounds(): number {
    return this.#round - this.#passedRounds;
  }

  add(outcome: Printed | "timed-out"): void {
    this.#round++;
    this.#casesThisRound = 0;
    if (outcome === "timed-out") this.#fail("timeout", CAUSES.timeout);
    else this.#addPrinted(outcome);
    if (this.#lastFaultyRound !== this.#round && this.#casesThisRound === this.#cases.size) this.#passedRounds++;
  }

  /** Why no more rounds may be added, as sentences. */
  passedLimit(): string | undefined {
    if (this.#bytes > MAX_RUN_BYTES) {
      return `The run's results passed the limit of ${mebibytes(MAX_RUN_BYTES)}. Run fewer rounds at a time.`;
    }
    if (this.#cases.size + this.#metricCount + this.#groups.size <= MAX_NAMES) return undefined;
    return `The run passed the limit of ${MAX_NAMES} different cases, metrics and failures. Keep names the same in each round.`;
  }

  findings(): Findings & { rounds: { finished: number; passed: number } } {
    const entries = [...this.#cases];
    const cases = entries.map(([name, { passed, lines, rounds, durations }]): CaseReport => {
      const missing = this.#round - rounds;
      const runs = lines + missing;
      return { name, passed, runs, missing, flaky: passed > 0 && passed < runs, duration_ms: durationsOf(durations) };
    });
    const groups = [...this.#groups.values()].map((group) => ({ ...group, cases: [...group.cases] }));
    return {
      rounds: { finished: this.#round, passed: this.#passedRounds },
      cases,
      failures: [...groups, ...this.#missing()].sort((a, b) => b.count - a.count),
      metrics: entries.flatMap(([owner, { metrics }]) =>
        [...metrics].map(([name, metric]): MetricReport => ({ case: owner, name, ...metric })),
      ),
      uncounted: this.#uncounted,
    };
  }

  #missing(): FailureGroup[] {
    const absent = [...this.#cases].filter(([, { rounds }]) => rounds < this.#round);
    if (absent.length === 0) return [];
    const count = absent.reduce((sum, [, { rounds }]) => sum + this.#round - rounds, 0);
    const first_round = absent.reduce((first, [, one]) => Math.min(first, one.unbrokenUntil + 1), this.#round);
    return [{ kind: "missing", cause: CAUSES.missing, count, first_round, cases: absent.map(([name]) => name) }];
  }

  #addPrinted({ results, strays, exceptions, bypassed, foreign, overflowed }: Printed): void {
    for (const text of [...results, ...strays, ...exceptions]) this.#bytes += Buffer.byteLength(text);
    for (const text of exceptions) this.#fail("exception", headlineOf(text), text);
    for (const line of results) {
      const result = readLine(line);
      if (typeof result === "string") this.#fail("malformed", `A result line is malformed: ${result}.`, line);
      else this.#count(result);
    }
    for (const line of strays) {
      const result = readLine(line);
      if (typeof result === "string" || !result.ok) this.#fail("stray", CAUSES.stray, line);
    }
    this.#uncounted += strays.length + foreign;
    for (const name of bypassed) this.#fail("unseen", `sys.${name} was replaced, so results may have gone unseen.`);
    if (overflowed) this.#fail("unseen", CAUSES.overflow);
    else if (results.length + exceptions.length === 0) this.#fail("no_result", CAUSES.noResult);
  }

  #count(result: Result): void {
    const counts = this.#cases.get(result.name) ?? this.#newCase(result.name);
    if (counts.lastRound !== this.#round) {
      counts.lastRound = this.#round;
      if (++counts.rounds === this.#round) counts.unbrokenUntil = this.#round;
      this.#casesThisRound++;
    }
    counts.lines++;
    if (result.durationMs !== undefined) counts.durations.push(result.durationMs);
    for (const [name, value] of result.metrics) {
      const metric = counts.metrics.get(name) ?? { count: 0, min: value, mean: 0, max: value };
      if (++metric.count === 1) this.#metricCount++;
      metric.min = Math.min(metric.min, value);
      metric.max = Math.max(metric.max, value);
      metric.mean += value / metric.count - metric.mean / metric.count;
      counts.metrics.set(name, metric);
    }
    if (result.ok) counts.passed++;
    else this.#fail("failed", headlineOf(result.error ?? "") || "The case gave no error.", result.error, result);
  }

  #newCase(name: string): Case {
    const made = { passed: 0, lines: 0, rounds: 0, lastRound: 0, unbrokenUntil: 0, durations: [], metrics: new Map() };
    this.#cases.set(name, made);
    this.#passedRounds = 0;
    return made;
  }

  #fail(kind: FailureKind, cause: string, text?: string, result?: Result): void {
    this.#lastFaultyRound = this.#round;
    // Entity ids, addresses and counts differ from round to round while the fault stays the same.
    const key = `${kind} ${cause.replace(/0x[\da-f]+|-?\b\d+(\.\d+)?/gi, "#")}`;
    let group = this.#groups.get(key);
    if (!group) {
      const detail = text?.trim() === cause ? undefined : text?.trimEnd();
      group = { kind, cause, count: 0, first_round: this.#round, cases: new Set(), stage: result?.stage, detail };
      this.#groups.set(key, group);
    }
    group.count++;
    if (result) group.cases.add(result.name);
  }
}
