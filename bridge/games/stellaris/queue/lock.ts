import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { statOf } from "../../../files/disk.ts";

/** The work takes milliseconds, so a lock this old was left by a bridge that died. */
const STALE_MS = 10_000;
const RETRY_MS = 10;

/**
 * Runs `work` while no other bridge changes the queue. Without this, one could remove a confirmed file just after
 * another had put a new batch under the same name. Once `signal` has aborted, `work` does not start.
 */
export async function withQueueLock<T>(user: string, signal: AbortSignal, work: () => T): Promise<T> {
  const lock = join(user, "ai_commands.lock");
  const release = (): void => rmSync(lock, { recursive: true, force: true });
  for (;;) {
    signal.throwIfAborted();
    try {
      mkdirSync(lock);
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      if (Math.abs(Date.now() - (statOf(lock)?.mtimeMs ?? Date.now())) > STALE_MS) release();
      await sleep(RETRY_MS);
    }
  }
  try {
    return work();
  } finally {
    release();
  }
}
