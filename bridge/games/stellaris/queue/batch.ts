// One file of commands. Its last line logs a marker that no other batch has, and that vouches for the lines above it.
import { createHash, randomBytes } from "node:crypto";
import { join } from "node:path";
import { entriesIn } from "../../../files/disk.ts";
import { readText } from "../../../files/text.ts";

export const MARKER = "AI_BATCH_DONE_([0-9a-f]{16})[0-9a-f]{8}";

export interface Batch {
  readonly file: string;
  readonly number: number;
  readonly commands: readonly string[];
  /** Missing if someone else wrote the file, or has changed it. */
  readonly marker?: string;
}

export function fileName(number: number): string {
  return number === 1 ? "ai_commands.txt" : `ai_commands_${number}.txt`;
}

function markerFor(commands: readonly string[], nonce: string): string {
  return `AI_BATCH_DONE_${nonce}${createHash("sha256").update(commands.join("\n")).digest("hex").slice(0, 8)}`;
}

export function batchText(commands: readonly string[]): string {
  return `${commands.join("\n")}\neffect log = "${markerFor(commands, randomBytes(8).toString("hex"))}"\n`;
}

function linesOf(path: string): string[] {
  try {
    return (readText(path) ?? "").split(/[\r\n]/).filter((line) => line.trim() !== "");
  } catch {
    return ["(this file cannot be read)"];
  }
}

/** In the order in which they were queued. */
export function listBatches(user: string): Batch[] {
  const batches = entriesIn(user).flatMap((entry): Batch[] => {
    const [file, digits = "1"] = /^ai_commands(?:_([1-9]\d{0,8}))?\.txt$/i.exec(entry.name) ?? [];
    if (!file || entry.isDirectory()) return [];
    const lines = linesOf(join(user, file));
    const commands = lines.slice(0, -1);
    const [marker, nonce = ""] = new RegExp(MARKER).exec(lines.at(-1) ?? "") ?? [];
    const isOurs = marker === markerFor(commands, nonce);
    return [{ file, number: Number(digits), ...(isOurs ? { commands, marker } : { commands: lines }) }];
  });
  return batches.sort((a, b) => a.number - b.number);
}
