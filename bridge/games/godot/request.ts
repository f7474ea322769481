// Writes a call as the line that the add-on reads. addons/godot/net/wire.gd is the other end.
import { Failure } from "../../failure.ts";
import type { RawJson } from "../../json/raw.ts";
import { MEBIBYTE, mebibytes } from "../../limits.ts";

/** The add-on closes a connection that sends more. */
export const MAX_LINE_BYTES = 4 * MEBIBYTE;

const MARK = "\u0001";
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Godot's parser makes every number a float, and not always the nearest, so numbers travel as marked strings. */
function markedNumber(token: string): string {
  if (/^-?\d{1,19}$/.test(token) && BigInt.asIntN(64, BigInt(token)) === BigInt(token)) return `${MARK}i${token}`;
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleLE(Number(token));
  return `${MARK}f${bytes.toString("hex")}`;
}

function markedString(token: string): string {
  const text: string = JSON.parse(token);
  if (text.includes("\0") || /\p{Surrogate}/u.test(text)) {
    const cause = "The arguments hold a NUL or half of a surrogate pair, which a Godot string cannot hold.";
    throw new Failure("refused", cause, "Leave it out.");
  }
  return text.startsWith(MARK) ? `${MARK}s${text}` : text;
}

function bounded(line: Buffer): Buffer {
  if (line.length <= MAX_LINE_BYTES) return line;
  const cause = `The call is larger than the add-on's limit of ${mebibytes(MAX_LINE_BYTES)}.`;
  throw new Failure("refused", cause, "Send less at a time.");
}

export function requestLine(tool: string, args: RawJson): Buffer {
  const marked = bounded(args.bytes)
    .toString()
    .replace(STRING_OR_NUMBER, (token) => JSON.stringify(token[0] === '"' ? markedString(token) : markedNumber(token)));
  return bounded(Buffer.from(`{"tool":${JSON.stringify(tool)},"arguments":${marked}}\n`));
}
