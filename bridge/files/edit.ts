// What the editors of JSON and TOML files share. They splice the user's text and never print it anew.

export type Value = string | number | boolean | readonly string[];

/** Members to set. Members that it does not name stay, at every depth. */
export interface Patch {
  readonly [name: string]: Value | Patch;
}

/** One object within a file, found by its keys. */
export interface Section {
  /** Undefined if the file has no such object. */
  readonly value: Record<string, unknown> | undefined;
  /** The file's text with the patch applied, and with the object added if need be. */
  patched(patch: Patch): string;
  /** The file's text without the object. */
  removed(): string;
}

export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export function isPatch(value: Value | Patch): value is Patch {
  return typeof value === "object" && !Array.isArray(value);
}

/** `value` inside one object for each of `keys`. */
export function nested(keys: readonly string[], value: Value | Patch): Patch {
  return keys.reduceRight((inner, key) => ({ [key]: inner }), value) as Patch;
}

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

export function cut(start: number, end: number): Splice {
  return { start, end, text: "" };
}

/** Offsets are those of the original text. Cuts may overlap, and insertions at one place keep their order. */
export function spliced(text: string, splices: readonly Splice[]): string {
  let result = "";
  let done = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, splice.start) + splice.text;
    done = Math.max(done, splice.end);
  }
  return result + text.slice(done);
}

export function lineEndOf(text: string): string {
  return /\r\n|\n|\r/.exec(text)?.[0] ?? "\n";
}

/** Where the spaces and tabs that end at `offset` begin. */
export function beforeBlanks(text: string, offset: number): number {
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return start;
}

/** Where the line end that ends at `offset` begins; `offset` if there is none. */
export function beforeLineEnd(text: string, offset: number): number {
  if (text.endsWith("\r\n", offset)) return offset - 2;
  return text[offset - 1] === "\n" || text[offset - 1] === "\r" ? offset - 1 : offset;
}

/** The indentation of what starts at `offset`, or undefined if it is not the first thing on its line. */
export function indentAt(text: string, offset: number): string | undefined {
  const start = beforeBlanks(text, offset);
  return beforeLineEnd(text, start) < start ? text.slice(start, offset) : undefined;
}

/** An array that takes the place of another, with the comments that stood inside that one. */
export function arrayText(items: readonly string[], comments: readonly string[] = [], newLine = "", unit = ""): string {
  if (comments.length === 0) return `[${items.join(", ")}]`;
  const lines = items.length > 0 ? [...comments, items.join(", ")] : comments;
  return `[${lines.map((line) => newLine + unit + line).join("")}${newLine}]`;
}
