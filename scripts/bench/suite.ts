// What a benchmark suite is given. Each suite is a file in suites/ that exports `run(bench)`.
import { readFileSync } from "node:fs";
import { type Launch, runCli } from "../../tests/support/program.ts";

export interface Program {
  readonly name: string;
  readonly command: readonly string[];
}

export interface Bench {
  /** Each way that users start this product: the npm install and, once packaged, the executable. */
  readonly ours: readonly Program[];
  /** Other bridges, from --bridge. */
  readonly peers: readonly Program[];
  /** A real MCDK endpoint, from --endpoint. */
  readonly endpoint?: URL;
  /** Prints one row. `figures` maps a program or baseline to its measure; `note` holds ratios and targets. */
  report(work: string, unit: string, figures: Record<string, number>, note?: string): void;
  /** Says aloud that something could not be measured on this machine. */
  skip(reason: string): void;
}

export function median(samples: readonly number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? Number.NaN;
}

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A process's resident memory in MiB, now (VmRSS) or at its peak (VmHWM). Linux only; NaN elsewhere. */
export function memoryOf(pid: number | undefined, field: "VmRSS" | "VmHWM" = "VmRSS"): number {
  if (process.platform !== "linux") return Number.NaN;
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

/** From start to exit. A command that failed would be a false figure, so it throws. */
export function timedCommand(args: readonly string[], launch: Launch): Promise<number> {
  return milliseconds(async () => {
    const { code, stdout, stderr } = await runCli(args, launch);
    if (code !== 0) throw new Error(`${args.join(" ")} failed: ${stdout}${stderr}`);
  });
}
