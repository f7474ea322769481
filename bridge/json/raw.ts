// JSON that passes through as bytes. Parsing and printing it again would round large integers, turn 1.0 into 1,
// and cost more than the rest of a large call.
import { isUtf8 } from "node:buffer";
import { OPEN_BRACE, OPEN_BRACKET, Scanner } from "./scanner.ts";

/** One valid JSON value, on one line, in UTF-8. */
export class RawJson {
  constructor(readonly bytes: Buffer) {}

  static of(value: unknown): RawJson {
    return value instanceof RawJson ? value : new RawJson(toBytes(value));
  }

  get isObject(): boolean {
    return this.bytes[0] === OPEN_BRACE;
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

/**
 * Checks `bytes` and cuts the object in them into members, opening those that `shape` names if they are objects.
 * Line breaks in `bytes` become spaces. Throws a SyntaxError on anything but one JSON object, and a RangeError past the
 * nesting limit.
 */
export function split(bytes: Buffer, shape: Shape = {}): Members {
  const clean = isUtf8(bytes) ? bytes : Buffer.from(bytes.toString());
  const scanner = new Scanner(clean);
  if (scanner.peek() !== OPEN_BRACE) throw new SyntaxError("The JSON value is not an object");
  const members = readMembers(scanner, clean, shape);
  scanner.end();
  return members;
}

function readMembers(scanner: Scanner, bytes: Buffer, shape: Shape): Members {
  const members: Members = Object.create(null);
  scanner.container((nameStart, nameEnd) => {
    const quoted = bytes.toString("utf8", nameStart, nameEnd);
    const name: string = quoted.includes("\\") ? JSON.parse(quoted) : quoted.slice(1, -1);
    const inner = Object.hasOwn(shape, name) && scanner.peek() === OPEN_BRACE ? shape[name] : undefined;
    members[name] = inner ? readMembers(scanner, bytes, inner) : new RawJson(readValue(scanner, bytes));
  });
  return members;
}

function readValue(scanner: Scanner, bytes: Buffer): Buffer {
  scanner.peek();
  const start = scanner.at;
  scanner.value();
  return bytes.subarray(start, scanner.at);
}

/** The elements of a JSON array, or undefined if `bytes` start no array. Throws as `split` does, and past `limit`. */
export function elements(bytes: Buffer, limit: number): Buffer[] | undefined {
  const scanner = new Scanner(bytes);
  if (scanner.peek() !== OPEN_BRACKET) return undefined;
  const found: Buffer[] = [];
  scanner.container(() => {
    if (found.push(readValue(scanner, bytes)) > limit) throw new RangeError(`The array has over ${limit} elements`);
  });
  scanner.end();
  return found;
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
