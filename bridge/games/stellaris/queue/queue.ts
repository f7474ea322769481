// Changes to the queue. We cannot see whether the player is about to run a file, so none is ever rewritten.
import { constants, copyFileSync, linkSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../../../failure.ts";
import { statOf } from "../../../files/disk.ts";
import { readText } from "../../../files/text.ts";
import { writeAtomically } from "../../../files/write.ts";
import { MAX_PENDING_BATCHES } from "../limits.ts";
import { number } from "../values.ts";
import { type Batch, batchText, fileName, listBatches } from "./batch.ts";
import { withQueueLock } from "./lock.ts";

/** Holds the highest number that was cleared. The player may still type that line, and must then run nothing. */
const CLEARED_FILE = "ai_commands.cleared";
const CLEARED_REST_MS = 24 * 60 * 60 * 1000;

export interface Change {
  readonly commands: readonly string[];
  readonly clear: boolean;
}

export interface Outcome {
  readonly confirmed: readonly Batch[];
  readonly cleared: readonly Batch[];
  readonly added?: string;
  readonly pending: readonly Batch[];
}

export function isConfirmed({ marker }: Batch, markers: ReadonlySet<string>): boolean {
  return marker !== undefined && markers.has(marker);
}

function highestCleared(user: string): number {
  const path = join(user, CLEARED_FILE);
  return Date.now() - (statOf(path)?.mtimeMs ?? 0) < CLEARED_REST_MS ? (number(readText(path)) ?? 0) : 0;
}

/** The file appears whole, and only under a free name. */
function create(user: string, first: number, commands: readonly string[]): string {
  const draft = join(user, "ai_commands.draft");
  rmSync(draft, { force: true });
  try {
    writeFileSync(draft, batchText(commands), { flag: "wx", flush: true });
    for (let next = first; ; next++) {
      const path = join(user, fileName(next));
      try {
        linkSync(draft, path);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "EEXIST") continue;
        // FAT volumes and some network drives have no hard links.
        copyFileSync(draft, path, constants.COPYFILE_EXCL);
      }
      return fileName(next);
    }
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Removes the batches that `markers` confirm, then clears if asked, then adds. */
export function changeQueue(
  user: string,
  { commands, clear }: Change,
  markers: ReadonlySet<string>,
  signal: AbortSignal,
): Promise<Outcome> {
  return withQueueLock(user, signal, () => {
    const before = listBatches(user);
    const confirmed = before.filter((batch) => isConfirmed(batch, markers));
    const waiting = before.filter((batch) => !confirmed.includes(batch));
    const cleared = clear ? waiting : [];
    if (commands.length > 0 && waiting.length - cleared.length >= MAX_PENDING_BATCHES) {
      const remedy = "Ask the player which have been run, then call queue_commands with clear=true.";
      throw new Failure("refused", `${waiting.length} batches are pending already, which is the limit.`, remedy);
    }
    const highest = Math.max(highestCleared(user), waiting.at(-1)?.number ?? 0);
    if (cleared.length > 0) writeAtomically(join(user, CLEARED_FILE), `${highest}`);
    for (const { file } of [...confirmed, ...cleared]) rmSync(join(user, file), { force: true });
    const added = commands.length > 0 ? create(user, highest + 1, commands) : undefined;
    return { confirmed, cleared, added, pending: listBatches(user) };
  });
}
