// A TOML file as a flat list of its tables and pairs, each with its full key.
import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import { messageOf } from "../failure.ts";
import { MAX_JSON_DEPTH } from "../limits.ts";
import { FileError, lineAt } from "./text.ts";

const TOO_DEEP = `nested more than ${MAX_JSON_DEPTH} levels deep`;

export type Keys = readonly (string | number)[];

export interface Item {
  readonly node: AST.TOMLTable | AST.TOMLKeyValue;
  readonly keys: Keys;
  /** The full key of the table that it is written in. */
  readonly base: Keys;
}

export interface Toml {
  readonly items: readonly Item[];
  readonly comments: readonly AST.Comment[];
}

export function startsWith(keys: Keys, prefix: Keys): boolean {
  return prefix.every((key, index) => keys[index] === key);
}

/** Pairs inside arrays are not listed. Offsets count from the start of `text`, BOM included. */
export function parseToml(path: string, text: string): Toml {
  const items: Item[] = [];
  const list = (node: Item["node"], base: Keys): void => {
    const isTable = node.type === "TOMLTable";
    const own = isTable ? node.resolvedKey : node.key.keys.map((key) => ("name" in key ? key.name : key.value));
    const keys = [...base, ...own];
    if (keys.length > MAX_JSON_DEPTH) {
      throw new FileError(path, TOO_DEEP, node.loc.start.line);
    }
    items.push({ node, keys, base });
    for (const child of isTable ? node.body : "body" in node.value ? node.value.body : []) list(child, keys);
  };
  const program = parseProgram(path, text);
  for (const node of program.body[0].body) list(node, []);
  return { items, comments: program.comments };
}

function parseProgram(path: string, text: string): AST.TOMLProgram {
  // The parser lets some of these pass, which TOML forbids.
  const loneReturn = text.search(/\r(?!\n)/);
  if (loneReturn >= 0) throw new FileError(path, "not valid TOML (a line ends in CR alone)", lineAt(text, loneReturn));
  try {
    return parseTOML(text.replace(/^\uFEFF/, " "), { tomlVersion: "1.1" });
  } catch (error) {
    // The parser recurses into arrays and inline tables, and spreads each string over the stack.
    if (error instanceof RangeError) throw new FileError(path, `${TOO_DEEP}, or a string in it is too long to read`);
    const line = error instanceof ParseError ? lineAt(text, error.index) : undefined;
    const cause = text.includes("\0") ? "it holds NUL bytes; save it as UTF-8" : messageOf(error).replace(/\.$/, "");
    throw new FileError(path, `not valid TOML (${cause})`, line);
  }
}

/** An array's own arrays and tables read as undefined. */
export function leafOf(node: AST.TOMLContentNode): unknown {
  if (node.type !== "TOMLArray") return "value" in node ? node.value : undefined;
  return node.elements.map((element) => ("value" in element ? element.value : undefined));
}

/** The table under `keys`. The parser's own getStaticTOMLValue would let a key named __proto__ reach Object. */
export function tableAt({ items }: Toml, keys: Keys): Record<string, unknown> | undefined {
  const holder: Record<string, unknown> = Object.create(null);
  for (const { node, keys: full } of items.filter((item) => startsWith(item.keys, keys))) {
    const isTable = node.type === "TOMLTable" || node.value.type === "TOMLInlineTable";
    const steps = ["table", ...full.slice(keys.length)];
    let table = holder;
    for (const step of isTable ? steps : steps.slice(0, -1)) {
      table[step] ??= Object.create(null);
      table = table[step] as Record<string, unknown>;
    }
    if (!isTable) table[steps.at(-1) as string] = leafOf(node.value);
  }
  return holder.table as Record<string, unknown> | undefined;
}
