// Edits TOML in place, however the table is spelled: with a header, with dotted keys, or inline.
import { isDeepStrictEqual } from "node:util";
import type { AST } from "toml-eslint-parser";
import {
  arrayText,
  beforeBlanks,
  beforeLineEnd,
  cut,
  indentAt,
  insertion,
  isPatch,
  lineEndOf,
  type Patch,
  type Section,
  type Splice,
  spliced,
  type Value,
} from "./edit.ts";
import { FileError } from "./text.ts";
import { type Item, type Keys, leafOf, parseToml, startsWith, type Toml, tableAt } from "./toml.ts";

interface Source extends Toml {
  readonly text: string;
  readonly lineEnd: string;
}

type Leaf = readonly [keys: Keys, value: Value];

function leavesOf(patch: Patch, base: Keys): Leaf[] {
  return Object.entries(patch).flatMap(([name, value]): Leaf[] =>
    isPatch(value) ? leavesOf(value, [...base, name]) : [[[...base, name], value]],
  );
}

function scalarText(value: string | number | boolean): string {
  return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
}

function keyText(keys: Keys): string {
  return keys.map((key) => (/^[\w-]+$/.test(`${key}`) ? key : scalarText(key))).join(".");
}

function valueText(value: Value, comments: readonly string[] = [], lineEnd = ""): string {
  return typeof value === "object" ? arrayText(value.map(scalarText), comments, lineEnd, "  ") : scalarText(value);
}

/** Where the line that holds `offset` ends, before its line end. */
function endOfLine(text: string, offset: number): number {
  const lineEnd = /\r?\n|$/g;
  lineEnd.lastIndex = offset;
  return lineEnd.exec(text)?.index ?? text.length;
}

/** Each of TOML's spellings closes the table to the others, so new pairs follow the one in use. */
function additions({ text, items, lineEnd }: Source, keys: Keys, leaves: readonly Leaf[]): Splice {
  const pairs = (base: Keys): string[] =>
    leaves.map(([full, value]) => `${keyText(full.slice(base.length))} = ${valueText(value)}`);
  const lines = (base: Keys, indent = ""): string => ["", ...pairs(base)].join(lineEnd + indent);
  const inline = items.findLast((item) => item.node.type === "TOMLKeyValue" && startsWith(keys, item.keys));
  if (inline) {
    const table = (inline.node as AST.TOMLKeyValue).value as AST.TOMLInlineTable;
    const last = table.body.at(-1);
    const added = pairs(inline.keys).join(", ");
    return last ? insertion(last.range[1], `, ${added}`) : insertion(table.range[0] + 1, ` ${added} `);
  }
  const neighbour = items.findLast(({ node, keys: full, base }) =>
    node.type === "TOMLTable"
      ? isDeepStrictEqual(full, keys)
      : startsWith(full, keys) && base.length <= keys.length && node.parent.type !== "TOMLInlineTable",
  );
  if (neighbour) {
    const { type, range } = neighbour.node;
    const base = type === "TOMLTable" ? keys : neighbour.base;
    return insertion(endOfLine(text, range[1]), lines(base, indentAt(text, range[0])));
  }
  const table = `[${keyText(keys)}]${lines(keys)}`;
  if (/^\uFEFF?$/.test(text)) return insertion(text.length, table + lineEnd);
  return insertion(beforeLineEnd(text, text.length), lineEnd + lineEnd + table);
}

function changes(source: Source, keys: Keys, patch: Patch): Splice[] {
  const splices: Splice[] = [];
  const missing: Leaf[] = [];
  for (const [full, value] of leavesOf(patch, keys)) {
    const pair = source.items.find((item) => item.keys.length === full.length && startsWith(item.keys, full))?.node;
    if (pair?.type !== "TOMLKeyValue") missing.push([full, value]);
    else if (!isDeepStrictEqual(leafOf(pair.value), value)) {
      const [start, end] = pair.value.range;
      const inside = source.comments.filter(({ range }) => range[0] > start && range[0] < end);
      const comments = inside.map((comment) => `#${comment.value}`);
      splices.push({ start, end, text: valueText(value, comments, source.lineEnd) });
    }
  }
  return missing.length > 0 ? [...splices, additions(source, keys, missing)] : splices;
}

/** A pair's line, or a table's lines and the blank one above. Comments after its last pair belong to what follows. */
function lineCut(text: string, { type, range }: Item["node"]): Splice {
  const lineStart = beforeBlanks(text, range[0]);
  const start = beforeLineEnd(text, lineStart);
  const end = endOfLine(text, range[1]);
  if (start < lineStart) return cut(type === "TOMLTable" ? beforeLineEnd(text, start) : start, end);
  return cut(start, text.indexOf("\n", end) + 1 || end);
}

function inlineCuts(text: string, { body }: AST.TOMLInlineTable, doomed: ReadonlySet<AST.TOMLNode>): Splice[] {
  const comma = (pair: AST.TOMLKeyValue | undefined): Splice[] => {
    const next = /(?:\s|#[^\n]*\n)*,/y;
    next.lastIndex = pair?.range[1] ?? text.length;
    return next.test(text) ? [cut(next.lastIndex - 1, next.lastIndex)] : [];
  };
  const cuts = body.flatMap((pair) =>
    doomed.has(pair) ? [cut(beforeBlanks(text, pair.range[0]), pair.range[1]), ...comma(pair)] : [],
  );
  const hasTrailingComma = comma(body.at(-1)).length > 0;
  return hasTrailingComma ? cuts : [...cuts, ...comma(body.findLast((pair) => !doomed.has(pair)))];
}

function removals({ text, items }: Source, keys: Keys): Splice[] {
  const outermost = items.filter((item) => startsWith(item.keys, keys) && item.base.length < keys.length);
  const doomed = new Set<AST.TOMLNode>(outermost.map(({ node }) => node));
  const parent = outermost[0]?.node.parent;
  if (parent?.type === "TOMLInlineTable") return inlineCuts(text, parent, doomed);
  return outermost.map(({ node }) => lineCut(text, node));
}

/** Throws a FileError that names the line of a fault. */
export function openToml(path: string, text: string, keys: readonly string[]): Section {
  const source: Source = { ...parseToml(path, text), text, lineEnd: lineEndOf(text) };
  for (const { node, keys: full } of source.items) {
    const named = full.findIndex((key) => typeof key === "number");
    const own = named < 0 ? full : full.slice(0, named);
    const isTable = node.type === "TOMLTable" ? named < 0 : node.value.type === "TOMLInlineTable";
    if (!isTable && startsWith(keys, own)) {
      throw new FileError(path, `${keyText(own)} must be a table`, node.loc.start.line);
    }
  }
  return {
    value: tableAt(source, keys),
    patched: (patch) => spliced(text, changes(source, keys, patch)),
    removed: () => spliced(text, removals(source, keys)),
  };
}
