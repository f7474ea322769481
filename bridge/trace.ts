import { appendFileSync, openSync } from "node:fs";
import { messageOf } from "./failure.ts";
import { type Settings, UsageError } from "./settings.ts";
import type { System } from "./system.ts";

export type Trace = (line: string) => void;

const MAX_LINE_CHARACTERS = 1000;

function openLog(path: string): number {
  try {
    return openSync(path, "a");
  } catch (error) {
    throw new UsageError(`--log-file cannot be written: ${messageOf(error)}`);
  }
}

/** Writes where `--verbose` and `--log-file` ask, and nowhere otherwise: hosts show stderr as an error. */
export function openTrace({ verbose, logFile }: Settings, { stderr }: System): Trace {
  if (!verbose && !logFile) return () => {};
  const log = logFile ? openLog(logFile) : undefined;
  return (line) => {
    const entry = `${new Date().toISOString()} ${line.slice(0, MAX_LINE_CHARACTERS).replace(/\p{Cc}/gu, " ")}\n`;
    if (verbose) stderr.write(entry);
    try {
      if (log !== undefined) appendFileSync(log, entry);
    } catch {
      // A full disk must not fail a call.
    }
  };
}
