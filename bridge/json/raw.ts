// JSON that passes through as bytes. Parsing and printing it again would round large integers, turn 1.0 into 1,
// and cost more than the rest of a large call.
import { isUtf8 } from "node:buffer";
import { MAX_JSON_DEPTH } from "../limits.ts";

/** One valid JSON value, on one line, in UTF-8. */
export class RawJson {
  constructor(readonly bytes: Buffer) {}

  static of(value: unknown): RawJson {
    return value instanceof RawJson ? value : new RawJson(toBytes(value));
  }

  parse(): unknown {
    return JSON.parse(this.bytes.toString());
  }
}

/** An object whose members are still bytes, except those that were opened in turn. */
export interface Members {
  [name: string]: RawJson | Members | undefined;
}

/** Names the members to open, at each level. */
export interface Shape {
  readonly [name: string]: Shape;
}

const SHORT_PIECE_BYTES = 2048;

const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const SPACE = 0x20;
/** Setting this bit turns a square bracket into the matching brace. */
const BRACE_BIT = 0x20;

/**
 * Checks `bytes` and cuts the object in them into members, opening those that `shape` names if they are objects.
 * Throws a SyntaxError on anything but one JSON object, and a RangeError past the nesting limit.
 */
export function split(bytes: Buffer, shape: Shape = {}): Members {
  let clean = isUtf8(bytes) ? bytes : Buffer.from(bytes.toString());
  // Read as Latin-1, UTF-8 has the same syntax, costs no decoding, and keeps a character's index its byte's.
  const text = clean.toString("latin1");
  if (text.includes("\n") || text.includes("\r")) clean = Buffer.from(text.replace(/[\r\n]/g, " "), "latin1");
  const start = skipSpace(text, 0);
  if (text.charCodeAt(start) !== OPEN_BRACE) throw new SyntaxError("The JSON value is not an object");
  const members: Members = Object.create(null);
  // The cutting trusts the syntax, which JSON.parse then checks. It goes first because it enforces the nesting limit.
  readMembers(text, clean, start, shape, members, 1);
  JSON.parse(text);
  return members;
}

/** The elements of a JSON array, unchecked and at most `limit` of them, or undefined if `bytes` start no array. */
export function elements(bytes: Buffer, limit: number): Buffer[] | undefined {
  const text = bytes.toString("latin1");
  let at = skipSpace(text, 0);
  if (text[at] !== "[") return undefined;
  const found: Buffer[] = [];
  do {
    const start = skipSpace(text, at + 1);
    at = skipValue(text, start, 1);
    if (found.push(bytes.subarray(start, at)) > limit) throw new RangeError(`The array has over ${limit} elements`);
    at = skipSpace(text, at);
  } while (text.charCodeAt(at) === COMMA);
  if (text.slice(at).trim() !== "]") throw new SyntaxError("The JSON array does not end");
  return found;
}

function readMembers(text: string, bytes: Buffer, open: number, shape: Shape, into: Members, depth: number): number {
  let at = skipSpace(text, open + 1);
  while (text.charCodeAt(at) === QUOTE) {
    const nameEnd = skipString(text, at);
    const name: string = JSON.parse(bytes.toString("utf8", at, nameEnd));
    const start = skipSpace(text, skipSpace(text, nameEnd) + 1);
    const inner = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (inner && text.charCodeAt(start) === OPEN_BRACE) {
      const members: Members = Object.create(null);
      at = readMembers(text, bytes, start, inner, members, depth + 1);
      into[name] = members;
    } else {
      at = skipValue(text, start, depth);
      into[name] = new RawJson(bytes.subarray(start, at));
    }
    at = skipSpace(text, at);
    if (text.charCodeAt(at) === COMMA) at = skipSpace(text, at + 1);
  }
  return at + 1;
}

function skipSpace(text: string, from: number): number {
  let at = from;
  while (text.charCodeAt(at) <= SPACE) at++;
  return at;
}

function skipString(text: string, open: number): number {
  for (let at = text.indexOf('"', open + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at + 1;
  }
  throw new SyntaxError("A JSON string does not end");
}

/** The index after a value, in an object or array that is `outer` levels deep. */
function skipValue(text: string, start: number, outer: number): number {
  let depth = 0;
  for (let at = start; at < text.length; ) {
    const code = text.charCodeAt(at);
    if (depth === 0 && (code === COMMA || (code | BRACE_BIT) === CLOSE_BRACE || code <= SPACE)) return at;
    at = code === QUOTE ? skipString(text, at) : at + 1;
    if ((code | BRACE_BIT) === CLOSE_BRACE) depth--;
    else if ((code | BRACE_BIT) === OPEN_BRACE && outer + ++depth > MAX_JSON_DEPTH) {
      throw new RangeError(`The JSON is nested more than ${MAX_JSON_DEPTH} levels deep`);
    }
  }
  throw new SyntaxError("The JSON ends early");
}

/** A member that `split` opened, or undefined if it is absent or no object. */
export function opened(member: RawJson | Members | undefined): Members | undefined {
  return member instanceof RawJson ? undefined : member;
}

/** The value of a member, decoded. */
export function decode(member: RawJson | Members | undefined): unknown {
  return member === undefined ? undefined : RawJson.of(member).parse();
}

/** JSON text in pieces, so that a large RawJson is never copied. A RawJson may stand in objects, not in arrays. */
export function serialize(value: unknown, pieces: (string | Buffer)[] = []): (string | Buffer)[] {
  if (value instanceof RawJson) pieces.push(value.bytes);
  else if (typeof value !== "object" || value === null || Array.isArray(value)) pieces.push(JSON.stringify(value));
  else {
    let before = "{";
    for (const [name, member] of Object.entries(value)) {
      if (member === undefined) continue;
      pieces.push(`${before}${JSON.stringify(name)}:`);
      serialize(member, pieces);
      before = ",";
    }
    pieces.push(before === "{" ? "{}" : "}");
  }
  return pieces;
}

/** The same text in one buffer. A large RawJson is copied once, and never decoded. */
export function toBytes(value: unknown): Buffer {
  const pieces = serialize(value);
  if (isShort(pieces)) return Buffer.from(pieces.join(""));
  return Buffer.concat(pieces.map((piece) => (typeof piece === "string" ? Buffer.from(piece) : piece)));
}

/** Whether joining the pieces as text is cheaper than handling each. */
export function isShort(pieces: readonly (string | Buffer)[]): boolean {
  return pieces.every((piece) => piece.length < SHORT_PIECE_BYTES);
}

/** Like JSON.stringify, with each RawJson written as it is. */
export function stringify(value: unknown): string {
  return serialize(value).join("");
}
