import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { messageOf } from "../failure.ts";
import { FileError } from "./text.ts";

/** Replaces a file in one step, keeping its mode and any link to it, and makes its folder if need be. */
export function writeAtomically(
  path: string,
  data: string | Buffer,
  options: { fsync?: boolean; mode?: number } = {},
): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, data, options);
  } catch (error) {
    throw new FileError(path, `it cannot be written (${messageOf(error)})`);
  }
}
