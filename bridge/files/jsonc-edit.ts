// Edits JSON in place. jsonc-parser's own modify() reformats neighbours and drops their comments.
import { isDeepStrictEqual } from "node:util";
import { createScanner, getNodeValue, type Node } from "jsonc-parser";
import {
  arrayText,
  beforeBlanks,
  beforeLineEnd,
  cut,
  indentAt,
  insertion,
  isPatch,
  lineEndOf,
  nested,
  type Patch,
  type Section,
  type Splice,
  spliced,
  type Value,
} from "./edit.ts";
import { type Dialect, memberOf } from "./jsonc.ts";
import { parseOutline } from "./jsonc-outline.ts";
import { FileError, lineAt } from "./text.ts";

/** The text being edited, and the habits that new lines follow. */
interface Source {
  readonly path: string;
  readonly text: string;
  readonly lineEnd: string;
  readonly unit: string;
}

/** The indentation of the line that a value starts on; undefined where members do not get lines of their own. */
type Indent = string | undefined;

function endOf(node: Node): number {
  return node.offset + node.length;
}

/** Everything but white space between two offsets. */
function tokensIn(text: string, start: number, end: number): Splice[] {
  const scanner = createScanner(text);
  const tokens: Splice[] = [];
  scanner.setPosition(start);
  for (let at = start; at < end; at = scanner.getPosition()) {
    scanner.scan();
    const token = text.slice(at, scanner.getPosition());
    if (token.trim()) tokens.push({ start: at, end: at + token.length, text: token });
  }
  return tokens;
}

function membersText(source: Source, patch: Patch, indent: Indent): string {
  return Object.entries(patch)
    .map(([name, value]) => `${JSON.stringify(name)}: ${valueText(source, value, indent)}`)
    .join(indent === undefined ? ", " : `,${source.lineEnd}${indent}`);
}

function valueText(source: Source, value: Value | Patch, indent: Indent, comments: readonly string[] = []): string {
  const { lineEnd, unit } = source;
  if (typeof value !== "object") return JSON.stringify(value);
  if (!isPatch(value)) {
    const items = value.map((item) => JSON.stringify(item));
    return arrayText(items, comments, lineEnd + (indent ?? ""), unit);
  }
  if (indent === undefined) return `{${membersText(source, value, indent)}}`;
  return `{${lineEnd}${indent}${unit}${membersText(source, value, indent + unit)}${lineEnd}${indent}}`;
}

/** New members go last, after any comments, so that each comment stays beside what it speaks of. */
function additions(source: Source, object: Node, patch: Patch, outer: Indent): Splice[] {
  const { text, lineEnd, unit } = source;
  const last = object.children?.at(-1);
  const tail = tokensIn(text, last ? endOf(last) : object.offset + 1, endOf(object) - 1);
  const onNewLine = (indent: string): string => lineEnd + indent + membersText(source, patch, indent);
  const tailEnd = tail.at(-1)?.end;
  if (!last) {
    if (tailEnd !== undefined) return [insertion(tailEnd, onNewLine((outer ?? "") + unit))];
    return [{ start: object.offset, end: endOf(object), text: valueText(source, patch, outer) }];
  }
  const indent = indentAt(text, last.offset);
  const comma = tail.find((token) => token.text === ",");
  if (indent === undefined) {
    const members = membersText(source, patch, indent);
    return [comma ? insertion(comma.end, ` ${members},`) : insertion(endOf(last), `, ${members}`)];
  }
  const at = tailEnd ?? endOf(last);
  if (comma) return [insertion(at, `${onNewLine(indent)},`)];
  return [insertion(endOf(last), ","), insertion(at, onNewLine(indent))];
}

/** Null counts as no object yet. Anything else is the user's, and is not ours to overwrite. */
function objectIn({ path, text }: Source, parent: Node | undefined, name: string): Node | undefined {
  const node = memberOf(parent, name);
  if (!node || node.type === "null") return undefined;
  if (node.type !== "object") throw new FileError(path, `${name} must be an object`, lineAt(text, node.offset));
  return node;
}

function changes(source: Source, object: Node, patch: Patch, outer: Indent): Splice[] {
  const missing = Object.entries(patch).filter(([name]) => !memberOf(object, name));
  const replacements = Object.entries(patch).flatMap(([name, value]): Splice[] => {
    const node = memberOf(object, name);
    if (!node) return [];
    const indent = indentAt(source.text, (node.parent ?? node).offset);
    if (isPatch(value) && objectIn(source, object, name)) return changes(source, node, value, indent);
    if (isDeepStrictEqual(getNodeValue(node), value)) return [];
    const tokens = tokensIn(source.text, node.offset, endOf(node));
    const comments = tokens.map(({ text }) => text).filter((text) => text.startsWith("/"));
    return [{ start: node.offset, end: endOf(node), text: valueText(source, value, indent, comments) }];
  });
  if (missing.length === 0) return replacements;
  return [...replacements, ...additions(source, object, Object.fromEntries(missing), outer)];
}

/** Where a member's cut begins. It takes its line along, unless that would join a neighbour to the line above. */
function startOfCut(text: string, member: Node, isAfterLineComment: boolean): number {
  const start = beforeBlanks(text, member.offset);
  if (indentAt(text, member.offset) === undefined) return start;
  const rest = isAfterLineComment ? /[ \t,]*[\r\n]/y : /[ \t,]*[\r\n}]/y;
  rest.lastIndex = endOf(member);
  return rest.test(text) ? beforeLineEnd(text, start) : member.offset;
}

/** Cuts every member of that name, each with one comma. */
function removals(text: string, object: Node, name: string): Splice[] {
  const members = object.children ?? [];
  const [open, close] = [object.offset + 1, endOf(object) - 1];
  const isDoomed = (member: Node): boolean => member.children?.[0]?.value === name;
  const after = (index: number): Splice[] => {
    const member = members[index];
    return tokensIn(text, member ? endOf(member) : open, members[index + 1]?.offset ?? close);
  };
  const comma = (index: number): Splice[] =>
    after(index).flatMap((token) => (token.text === "," ? [cut(token.start, token.end)] : []));
  const isAlone = members.length === 1 && after(-1).length === 0 && after(0).length === comma(0).length;
  if (isAlone) return [cut(open, close)];
  const cuts = members.flatMap((member, index) => {
    if (!isDoomed(member)) return [];
    const isAfterLineComment =
      after(index - 1)
        .at(-1)
        ?.text.startsWith("//") === true;
    return [cut(startOfCut(text, member, isAfterLineComment), endOf(member)), ...comma(index)];
  });
  const hasTrailingComma = comma(members.length - 1).length > 0;
  return hasTrailingComma ? cuts : [...cuts, ...comma(members.findLastIndex((member) => !isDoomed(member)))];
}

/** A text that is only white space counts as an empty object. Throws a FileError that names the line of a fault. */
export function openJsonc(path: string, original: string, dialect: Dialect, keys: readonly string[]): Section {
  const lineEnd = lineEndOf(original);
  const text = /^\uFEFF?[ \t\r\n]*$/.test(original) ? `${original.replace(/[^\uFEFF]/g, "")}{}${lineEnd}` : original;
  const root = parseOutline(path, text, dialect, keys[0]);
  const first = root.children?.[0];
  const source: Source = { path, text, lineEnd, unit: (first && indentAt(text, first.offset)) || "  " };
  const node = keys.reduce<Node | undefined>((parent, key) => objectIn(source, parent, key), root);
  const parent = node?.parent?.parent;
  return {
    value: node && getNodeValue(node),
    patched: (patch) => spliced(text, changes(source, root, nested(keys, patch), "")),
    removed: () => (parent ? spliced(text, removals(text, parent, keys.at(-1) as string)) : original),
  };
}
