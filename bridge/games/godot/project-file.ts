// project.godot: sections of key=value, where a value may run over lines, inside quotes or brackets.
import { FileError, lineAt } from "../../files/text.ts";

export interface Statement {
  readonly section: string;
  /** Absent on a section's heading. */
  readonly key?: string;
  readonly value?: string;
  /** Where its line starts, and where it ends: before any comment and the line break. */
  readonly start: number;
  readonly end: number;
}

/** The index after the string that opens at `open`, or -1. */
function stringEnd(text: string, open: number): number {
  for (let at = open + 1; at < text.length; at += text[at] === "\\" ? 2 : 1) if (text[at] === '"') return at + 1;
  return -1;
}

/** Where the statement at `start` ends, and where the next line starts. */
function extentOf(path: string, text: string, start: number): { end: number; next: number } {
  const marks = /;.*|["\n()[\]{}]/g;
  marks.lastIndex = start;
  let depth = 0;
  let comment: number | undefined;
  for (let found = marks.exec(text); found && depth >= 0; found = marks.exec(text)) {
    const mark = found[0].charAt(0);
    if (mark === "\n" && depth === 0) return { end: comment ?? found.index, next: marks.lastIndex };
    if (mark === ";" && depth === 0) comment ??= found.index;
    else if ("([{".includes(mark)) depth++;
    else if (")]}".includes(mark)) depth--;
    else if (mark === '"') {
      const end = stringEnd(text, found.index);
      if (end === -1) throw new FileError(path, "a string does not end", lineAt(text, found.index));
      marks.lastIndex = end;
    }
  }
  if (depth !== 0) throw new FileError(path, "its brackets do not match", lineAt(text, start));
  return { end: comment ?? text.length, next: text.length };
}

export function readStatements(path: string, text: string): Statement[] {
  if (text.includes("\0")) throw new FileError(path, "it holds NUL bytes, as UTF-16 does; save it as UTF-8");
  if (text.includes("\r") && !text.includes("\n")) {
    throw new FileError(path, "its lines end in CR alone, which Godot misreads; save it with LF or CRLF");
  }
  const statements: Statement[] = [];
  let section = "";
  for (let start = 0; start < text.length; ) {
    const { end, next } = extentOf(path, text, start);
    const line = text.slice(start, end).trim();
    const equals = line.indexOf("=");
    if (line.startsWith("[") && line.endsWith("]")) {
      section = line.slice(1, -1).trim();
      statements.push({ section, start, end });
    } else if (equals > 0) {
      const key = line.slice(0, equals).trim().replace(/^"|"$/g, "");
      statements.push({ section, key, value: line.slice(equals + 1).trim(), start, end });
    } else if (line !== "") throw new FileError(path, "this is neither a [section] nor key=value", lineAt(text, start));
    start = next;
  }
  return statements;
}

/** Where a key repeats, the last one counts. */
export function settingIn(statements: readonly Statement[], section: string, key: string): string | undefined {
  return statements.findLast((statement) => statement.section === section && statement.key === key)?.value;
}

/** The text with `line` as the first entry of `section`, and every other byte as it was. */
export function withEntry(text: string, statements: readonly Statement[], section: string, line: string): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const first = statements.find((statement) => statement.section === section && statement.key !== undefined);
  if (first) return `${text.slice(0, first.start)}${line}${eol}${text.slice(first.start)}`;
  const heading = statements.find((statement) => statement.section === section);
  const at = heading ? text.indexOf("\n", heading.end) + 1 || text.length : text.length;
  const before = at === 0 || text[at - 1] === "\n" ? "" : eol;
  return `${text.slice(0, at)}${before}${heading ? "" : `${eol}[${section}]${eol}`}${eol}${line}${eol}${text.slice(at)}`;
}
