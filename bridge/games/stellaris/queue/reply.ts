import { MAX_PENDING_BATCHES } from "../limits.ts";
import { clip } from "../values.ts";
import type { Batch } from "./batch.ts";
import type { Outcome } from "./queue.ts";

const COMMANDS_SHOWN = 4;
const SHOWN_CHARACTERS = 100;

export const NO_CONSOLE = "is an Ironman campaign, which has no console: commands cannot be run in it.";

function files(batches: readonly Batch[]): string {
  return batches.map(({ file }) => file).join(", ");
}

export function confirmations(confirmed: readonly Batch[]): string[] {
  return confirmed.length > 0 ? [`Run by the player, as the log confirms, and removed: ${files(confirmed)}.`] : [];
}

function listing({ file, commands, marker }: Batch): string[] {
  const more = commands.length - COMMANDS_SHOWN;
  return [
    `run ${file}`,
    ...(marker ? [] : ["    (written or changed by someone else, so the log cannot confirm it)"]),
    ...commands.slice(0, COMMANDS_SHOWN).map((command) => `    ${clip(command, SHOWN_CHARACTERS)}`),
    ...(more > 0 ? [`    and ${more} more`] : []),
  ];
}

export function describeQueue(user: string, { confirmed, cleared, added, pending }: Outcome): string[] {
  const done = [
    ...(added ? [`Queued in ${added}, in ${user}. Nothing runs until the player types: run ${added}`] : []),
    ...confirmations(confirmed),
    ...(cleared.length > 0 ? [`Cleared: ${files(cleared)}.`] : []),
  ];
  if (pending.length === 0) return [...done, "Nothing is pending."];
  return [
    ...done,
    `Pending batches: ${pending.length}. In the game's console, the player types each line once, in this order:`,
    ...pending.slice(-MAX_PENDING_BATCHES).flatMap(listing),
    "A file repeats its commands each time that it is run, and an older batch may have been run without the log showing it.",
    "queue_commands with clear=true drops all pending batches. Using the console ends achievements for the campaign.",
  ];
}
