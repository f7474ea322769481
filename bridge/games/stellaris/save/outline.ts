// Finds where each entry of a gamestate lies, in one pass, so that the parser is given only the player's share of it.
import { MAX_ENTRIES, MAX_SAVE_DEPTH } from "../limits.ts";
import { SaveError } from "./error.ts";

/** From the start of an entry's key to just after its closing brace. */
export type Span = readonly [start: number, end: number];

const OPEN = 0x7b;
const CLOSE = 0x7d;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
/** Longer than any key that we look for, with the white space after it. */
const KEY_WINDOW_BYTES = 64;

/** The next brace outside quotes, or the length of `bytes`. */
function nextBrace(bytes: Buffer, from: number): number {
  const { length } = bytes;
  for (let at = from; at < length; at++) {
    const byte = bytes[at];
    if (byte === OPEN || byte === CLOSE) return at;
    if (byte === QUOTE) while (++at < length && bytes[at] !== QUOTE) if (bytes[at] === BACKSLASH) at++;
  }
  return length;
}

function closingBrace(bytes: Buffer, open: number, outerDepth: number): number {
  let at = open;
  for (let depth = outerDepth + 1; depth > outerDepth && at < bytes.length; ) {
    if (depth > MAX_SAVE_DEPTH) throw new SaveError("too large", `it is nested over ${MAX_SAVE_DEPTH} levels deep`);
    at = nextBrace(bytes, at + 1);
    depth += bytes[at] === OPEN ? 1 : -1;
  }
  return at;
}

/** The span of each block at the top level or directly inside one of `tables`, by a path such as "fleet/3". */
export function outline(bytes: Buffer, tables: ReadonlySet<string>): Map<string, Span> {
  const spans = new Map<string, Span>();
  let entries = 0;
  const unbalanced = (): SaveError => new SaveError("damaged", "the braces of its gamestate do not match");

  function members(from: number, prefix: string, depth: number): number {
    let previous = from;
    let at = nextBrace(bytes, from);
    for (; bytes[at] === OPEN; at = nextBrace(bytes, previous)) {
      if (++entries > MAX_ENTRIES) throw new SaveError("too large", `it has over ${MAX_ENTRIES} entries`);
      const before = bytes.toString("latin1", Math.max(previous, at - KEY_WINDOW_BYTES), at);
      const [lead = "", key = ""] = /\b(\w+)\s*=\s*$/.exec(before) ?? [];
      const path = prefix + key;
      const close = tables.has(path) ? members(at + 1, `${path}/`, depth + 1) : closingBrace(bytes, at, depth);
      if (close === bytes.length) throw unbalanced();
      previous = close + 1;
      spans.set(path, [at - lead.length, previous]);
    }
    return at;
  }

  if (members(0, "", 0) !== bytes.length) throw unbalanced();
  return spans;
}
