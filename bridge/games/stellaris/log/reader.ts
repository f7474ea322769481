import { createReadStream } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { statOf } from "../../../files/disk.ts";
import { LOG } from "../folders.ts";
import { LOG_TAIL_BYTES } from "../limits.ts";
import type { Empire } from "../model.ts";
import { MARKER } from "../queue/batch.ts";
import { lastReport } from "./report.ts";

const DAY_SECONDS = 24 * 60 * 60;

export interface Report {
  readonly empire: Empire;
  readonly writtenMs: number;
}

export interface Log {
  readonly report?: Report;
  /** The markers of the batches that have been run. */
  readonly markers: ReadonlySet<string>;
}

const EMPTY: Log = { markers: new Set() };

/** Lines carry only a time of day, so a line's age is counted back from the last line, which the file's time dates. */
function secondsSpanned(lines: readonly string[]): number {
  const clocks = lines.flatMap((line) => {
    const [, hours, minutes, seconds] = /^\[(\d\d):(\d\d):(\d\d)\]/.exec(line) ?? [];
    return hours ? [Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)] : [];
  });
  return ((clocks.at(-1) ?? 0) - (clocks[0] ?? 0) + DAY_SECONDS) % DAY_SECONDS;
}

async function read(path: string, size: number, writtenMs: number): Promise<Log> {
  const range = { start: Math.max(0, size - LOG_TAIL_BYTES), end: size - 1, highWaterMark: 1024 * 1024 };
  const tail = await text(createReadStream(path, range));
  const lines = tail.split("\n");
  const found = lastReport(lines);
  return {
    report: found && { empire: found.empire, writtenMs: writtenMs - secondsSpanned(lines.slice(found.endLine)) * 1000 },
    markers: new Set(tail.match(new RegExp(MARKER, "g"))),
  };
}

/** Reads the end of the game's log again only when the file has changed. A log that cannot be read is an empty one. */
export class LogReader {
  #last: { key: string; log: Promise<Log> } | undefined;

  async read(user: string): Promise<Log> {
    const path = join(user, LOG);
    const stats = statOf(path);
    if (!stats?.isFile() || stats.size === 0) return EMPTY;
    const key = `${path} ${stats.size} ${stats.mtimeMs}`;
    // A copy, as slices of the text would keep all of it in memory.
    if (this.#last?.key !== key) this.#last = { key, log: read(path, stats.size, stats.mtimeMs).then(structuredClone) };
    return this.#last.log.catch(() => {
      this.#last = undefined;
      return EMPTY;
    });
  }
}
