// Learned tool lists in the user's cache folder, one file a target.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../files/text.ts";
import { type Tool, toolOf } from "./manifest.ts";

const FORMAT_VERSION = 1;

/** FNV-1a, since loading node:crypto would cost more than the rest of a tool list. Files also hold their target. */
function hash(text: string): string {
  let value = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) value = BigInt.asUintN(64, (value ^ BigInt(byte)) * 0x100000001b3n);
  return value.toString(16);
}

function fileOf(folder: string, target: string): string {
  return join(folder, `tools-${hash(target)}.json`);
}

/** We store only tools that need no mending, so one that does is damage. */
function isServable(entry: unknown): boolean {
  return JSON.stringify(toolOf(entry)) === JSON.stringify(entry);
}

/** Undefined if there is no whole, valid list for this target. */
export function loadTools(folder: string, target: string): Tool[] | undefined {
  const file = fileOf(folder, target);
  if (!existsSync(file)) return undefined;
  try {
    const stored = JSON.parse(readText(file) ?? "");
    const isWhole = stored.version === FORMAT_VERSION && stored.target === target && stored.tools.every(isServable);
    return isWhole ? stored.tools : undefined;
  } catch {
    return undefined;
  }
}

export async function storeTools(folder: string, target: string, tools: readonly Tool[]): Promise<void> {
  const { writeAtomically } = await import("../files/write.ts");
  // No fsync: a file that a power cut leaves damaged is only learned again.
  writeAtomically(fileOf(folder, target), JSON.stringify({ version: FORMAT_VERSION, target, tools }), { fsync: false });
}
