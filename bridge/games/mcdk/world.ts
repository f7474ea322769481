// Whether the game that we reached is in a world. An open port does not show it; only running code does.
import type { Session } from "../../http/session.ts";
import type { Finding } from "../../link.ts";
import { readResult } from "../../result.ts";

const WAIT = "Call game_status with wait_seconds; a world takes 10 to 40 s to load.";

export const READY: Finding = {
  state: "ready",
  summary: "The game is in a world, and execute_code works on both sides.",
  next: "Call any tool.",
};

export const RELOADING: Finding = { state: "no_world", summary: "The game is about to reload its world.", next: WAIT };

export const BUSY: Finding = {
  state: "not_responding",
  summary: "The game does not answer in time: it is loading, busy with other code, or frozen.",
  next: "Call game_status with wait_seconds. If it stays so, restart the game with mcdk.",
};

/** Evaluates a constant on each side, which changes nothing in the game. */
export async function probeWorld(session: Session, deadline: AbortSignal): Promise<Finding> {
  for (const is_client of [true, false]) {
    const params = { name: "execute_code", arguments: { code: "1", is_client } };
    const { isError, text } = readResult(await session.request("tools/call", params, { deadline }));
    if (!isError) continue;
    return {
      state: "no_world",
      summary: `The game is up, but not in a world yet. It says: ${text.slice(0, 200)}`,
      next: `${WAIT} If it never comes, enter the world, and check that include_debug_mod is not false in .mcdev.json.`,
    };
  }
  return READY;
}
