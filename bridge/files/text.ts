import { readFileSync, statSync } from "node:fs";
import { messageOf } from "../failure.ts";
import { MAX_FILE_BYTES, mebibytes } from "../limits.ts";
import { UsageError } from "../settings.ts";

/** A user's file cannot be used. The message names the file, the line if there is one, and the cause. */
export class FileError extends UsageError {
  constructor(path: string, cause: string, line?: number) {
    super(`${path}${line === undefined ? "" : `, line ${line}`}: ${cause}.`);
  }
}

function readBytes(path: string, maxBytes: number): Buffer | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > maxBytes) throw new Error(`it is larger than the limit of ${mebibytes(maxBytes)}`);
    return readFileSync(path);
  } catch (error) {
    throw new FileError(path, messageOf(error));
  }
}

/** A UTF-8 file's text without its BOM, or undefined if there is no such file. */
export function readText(path: string, maxBytes = MAX_FILE_BYTES): string | undefined {
  const bytes = readBytes(path, maxBytes);
  return bytes && new TextDecoder().decode(bytes);
}

/** For text that must not change: keeps the BOM, and refuses bytes that are not UTF-8. */
export function readExactText(path: string, maxBytes = MAX_FILE_BYTES): string | undefined {
  const bytes = readBytes(path, maxBytes);
  try {
    return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new FileError(path, "it is not UTF-8 text; save it as UTF-8");
  }
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n|\r|\n/).length;
}
