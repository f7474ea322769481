import { MAX_JSON_DEPTH } from "../limits.ts";

const TAB = 0x09;
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;
const PLUS = 0x2b;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const LOWER_E = 0x65;
const LOWER_CASE_BIT = 0x20;
export const OPEN_BRACKET = 0x5b;
export const OPEN_BRACE = 0x7b;
/** From either kind of opening bracket to its closing one. */
const TO_CLOSING = 2;
const END = -1;

const SHORT_ESCAPES = new Set(Buffer.from('"\\/bfnrt'));
const LITERALS = ["true", "false", "null"].map((word) => Buffer.from(word));

/** Whether none of four bytes is a control character, a quote or a backslash. A borrow marks each byte that is. */
function isPlain(word: number): boolean {
  const controls = word - 0x20202020;
  const quotes = (word ^ 0x22222222) - 0x01010101;
  const backslashes = (word ^ 0x5c5c5c5c) - 0x01010101;
  return ((controls | quotes | backslashes) & ~word & 0x80808080) === 0;
}

/**
 * Walks JSON in bytes and checks its syntax, building nothing: JSON.parse would take longer than the rest of a large
 * call. Line breaks between tokens are overwritten with spaces, so that what was walked fits on one line.
 * Throws a SyntaxError, or a RangeError past the nesting limit.
 */
export class Scanner {
  at = 0;
  #depth = 0;
  readonly #words: DataView;

  constructor(private readonly bytes: Buffer) {
    this.#words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Moves to the next token and gives its first byte. */
  peek(): number {
    for (; ; this.at++) {
      const byte = this.#byte();
      if (byte === LINE_FEED || byte === CARRIAGE_RETURN) this.bytes[this.at] = SPACE;
      else if (byte !== SPACE && byte !== TAB) return byte;
    }
  }

  value(): void {
    const first = this.peek();
    if (first === QUOTE) this.#string();
    else if (first === OPEN_BRACE || first === OPEN_BRACKET) this.container();
    else if (first === MINUS || (first >= ZERO && first <= NINE)) this.#number();
    else for (const byte of LITERALS.find((word) => word[0] === first) ?? this.#fail()) this.#expect(byte);
  }

  /** Walks the object or array that is next. `item` walks each value in it, and is told where a member's name is. */
  container(item?: (nameStart: number, nameEnd: number) => void): void {
    const opening = this.peek();
    if (++this.#depth > MAX_JSON_DEPTH)
      throw new RangeError(`The JSON is nested more than ${MAX_JSON_DEPTH} levels deep`);
    this.at++;
    for (let more = this.peek() !== opening + TO_CLOSING; more; more = this.peek() === COMMA && this.#skip(COMMA)) {
      this.peek();
      const nameStart = this.at;
      if (opening === OPEN_BRACE) this.#string();
      const nameEnd = this.at;
      this.peek();
      if (opening === OPEN_BRACE) this.#expect(COLON);
      if (item) item(nameStart, nameEnd);
      else this.value();
    }
    this.#expect(opening + TO_CLOSING);
    this.#depth--;
  }

  end(): void {
    if (this.peek() !== END) this.#fail();
  }

  #string(): void {
    this.#expect(QUOTE);
    const words = this.#words;
    const lastWord = this.bytes.length - 4;
    for (;;) {
      let { at } = this;
      while (at <= lastWord && isPlain(words.getInt32(at, true))) at += 4;
      let byte = this.bytes[at] ?? END;
      while (byte >= SPACE && byte !== QUOTE && byte !== BACKSLASH) byte = this.bytes[++at] ?? END;
      this.at = at + 1;
      if (byte === QUOTE) return;
      if (byte !== BACKSLASH) this.#fail();
      if (SHORT_ESCAPES.has(this.#byte())) this.at++;
      else this.#unicodeEscape();
    }
  }

  #unicodeEscape(): void {
    this.#expect(0x75);
    for (const end = this.at + 4; this.at < end; this.at++) {
      const byte = this.#byte();
      const letter = byte | LOWER_CASE_BIT;
      if (!(byte >= ZERO && byte <= NINE) && !(letter >= 0x61 && letter <= 0x66)) this.#fail();
    }
  }

  #number(): void {
    this.#skip(MINUS);
    if (!this.#skip(ZERO)) this.#digits();
    if (this.#skip(POINT)) this.#digits();
    if (this.#skip(LOWER_E) || this.#skip(LOWER_E - LOWER_CASE_BIT)) {
      if (!this.#skip(PLUS)) this.#skip(MINUS);
      this.#digits();
    }
  }

  #digits(): void {
    const start = this.at;
    while (this.#byte() >= ZERO && this.#byte() <= NINE) this.at++;
    if (this.at === start) this.#fail();
  }

  #byte(): number {
    return this.bytes[this.at] ?? END;
  }

  #skip(byte: number): boolean {
    const isThere = this.#byte() === byte;
    if (isThere) this.at++;
    return isThere;
  }

  #expect(byte: number): void {
    if (!this.#skip(byte)) this.#fail();
  }

  #fail(): never {
    throw new SyntaxError(`Not valid JSON near byte ${this.at}`);
  }
}
