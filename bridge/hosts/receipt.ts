// Taking an entry out cannot tell whether the section around it, or the file, was there before. So install notes in
// the cache folder what else it added, and uninstall takes that back too if the rest of the file is as it was.
import { createHash } from "node:crypto";
import { existsSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "../failure.ts";
import { type Splice, spliced } from "../files/edit.ts";
import { FileError, readText } from "../files/text.ts";
import { writeAtomically } from "../files/write.ts";

interface Receipt {
  /** Of the file's text once the entry is out. */
  readonly digest: string;
  /** Turns that text into the original. Absent if there was no file. */
  readonly splice?: Splice;
  /** How many of the folders around the file were made for it. */
  readonly folders: number;
}

/** `text` is undefined if there was no file. */
export type Original = { readonly text: string | undefined; readonly folders: number };

function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** Named by the text as well, so that the entries of several games can come and go in one file. */
function receiptPath(cacheFolder: string, path: string, digest: string): string {
  return join(cacheFolder, "receipts", `${digestOf(digest + path).slice(0, 32)}.json`);
}

function difference(from: string, to: string): Splice {
  const shorter = Math.min(from.length, to.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && from[head] === to[head]) head++;
  while (head + tail < shorter && from[from.length - 1 - tail] === to[to.length - 1 - tail]) tail++;
  return { start: head, end: from.length - tail, text: to.slice(head, to.length - tail) };
}

function missingFolders(path: string): number {
  const folder = dirname(path);
  return folder === path || existsSync(folder) ? 0 : 1 + missingFolders(folder);
}

/** Call before the file is written. `bare` is what taking the entry out will leave. */
export function keepReceipt(cacheFolder: string, path: string, original: string | undefined, bare: string): void {
  const digest = digestOf(bare);
  const splice = original === undefined ? undefined : difference(bare, original);
  const receipt: Receipt = { digest, splice, folders: missingFolders(path) };
  const file = receiptPath(cacheFolder, path, digest);
  try {
    if (original === bare) rmSync(file, { force: true });
    else writeAtomically(file, JSON.stringify(receipt), { fsync: false });
  } catch {
    // Without a receipt, uninstall leaves an empty section behind.
  }
}

/** What the file was before install, as far as is known; else `bare` itself. A receipt serves once. */
export function redeemReceipt(cacheFolder: string, path: string, bare: string): Original {
  const digest = digestOf(bare);
  try {
    const file = receiptPath(cacheFolder, path, digest);
    const receipt: Receipt = JSON.parse(readText(file) ?? "");
    rmSync(file);
    const { splice, folders } = receipt;
    if (receipt.digest === digest) return { text: splice ? spliced(bare, [splice]) : undefined, folders };
  } catch {
    // None was kept, or it is damaged.
  }
  return { text: bare, folders: 0 };
}

/** Removes a file that install made, and the folders made for it while they are empty. */
export function removeMade(path: string, folders: number): void {
  try {
    rmSync(path);
  } catch (error) {
    throw new FileError(path, `it cannot be removed (${messageOf(error)})`);
  }
  try {
    for (let left = folders, folder = dirname(path); left > 0; left--, folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // Something else lives there now.
  }
}
