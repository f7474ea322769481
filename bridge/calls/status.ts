// The tool game_status, which every game has.
import { setTimeout as sleep } from "node:timers/promises";
import type { Tool } from "../catalog/manifest.ts";
import type { Diagnosis, Link, Progress } from "../link.ts";

const POLL_INTERVAL_MS = 250;
const MAX_WAIT_SECONDS = 600;

export const PICK = "Pick one with game_status and use_session, or with --session NAME.";

export function statusTool(link: Link): Tool {
  const wait_seconds = {
    type: "number",
    minimum: 0,
    maximum: MAX_WAIT_SECONDS,
    description: "Wait this long for ready, as after a launch or reload",
  };
  const use_session = { type: "string", description: "With several games running, the one to use from now on" };
  return {
    name: "game_status",
    description: "Says whether the game is ready, which one is the target and why, and what to do if it is not.",
    inputSchema: { type: "object", properties: { wait_seconds, ...(link.useSession && { use_session }) } },
    annotations: { readOnlyHint: true },
  };
}

/** Diagnoses until the game is ready, waiting cannot help, or the time is up. */
export async function awaitReady(
  link: Link,
  waitSeconds: number,
  cancelled: AbortSignal,
  progress?: (update: Progress) => void,
): Promise<Diagnosis> {
  const start = performance.now();
  for (;;) {
    const diagnosis = await link.diagnose();
    const waitedMs = performance.now() - start;
    const leftMs = waitSeconds * 1000 - waitedMs;
    if (diagnosis.state === "ready" || diagnosis.stuck || leftMs <= 0) return diagnosis;
    progress?.({ progress: Math.round(waitedMs) / 1000, total: waitSeconds, message: diagnosis.summary });
    await sleep(Math.min(POLL_INTERVAL_MS, leftMs));
    if (cancelled.aborted) return diagnosis;
  }
}

export function describeStatus({ state, summary, target, source, next, checks }: Diagnosis): string {
  const warnings = checks.filter(({ status }) => status === "warning").map(({ detail }) => `Warning: ${detail}`);
  return [`State: ${state}. ${summary}`, `Target: ${target}, from ${source}.`, ...warnings, `Next: ${next}`].join("\n");
}
