import { once } from "node:events";
import { MAX_REQUEST_BYTES, mebibytes } from "../limits.ts";
import { UsageError } from "../settings.ts";
import type { System } from "../system.ts";

/** All of standard input, as UTF-8 without a BOM. */
export async function readInput({ stdin }: System): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of stdin) {
    bytes += chunk.length;
    if (bytes > MAX_REQUEST_BYTES) {
      throw new UsageError(`Standard input is larger than the limit of ${mebibytes(MAX_REQUEST_BYTES)}.`);
    }
    chunks.push(chunk);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch {
    throw new UsageError("Standard input is not UTF-8 text.");
  }
}

/** Whether standard input gives data, or its end, within `limitMs`. */
export function inputArrives({ stdin }: System, limitMs: number): Promise<boolean> {
  return once(stdin, "readable", { signal: AbortSignal.timeout(limitMs) }).then(
    () => true,
    () => false,
  );
}
