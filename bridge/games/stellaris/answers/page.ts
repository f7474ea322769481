// The shape of every answer: totals first, then one page of rows.
import { Failure } from "../../../failure.ts";
import { MAX_LINE_CHARACTERS, PAGE_BYTES } from "../limits.ts";
import type { Tally } from "../model.ts";
import { clip } from "../values.ts";

export interface Answer {
  /** A few lines, whatever the size of the empire. They come on every page. */
  readonly head: readonly string[];
  readonly columns?: string;
  readonly rows?: readonly string[];
}

export interface Paging {
  readonly page?: number;
  readonly filter?: string;
}

type Cell = string | number | boolean | Tally | readonly string[] | undefined;

export function show(value: Cell): string {
  if (value === undefined) return "unknown";
  if (typeof value === "string") return value;
  if (typeof value === "number") return `${Number.isInteger(value) ? value : Number(value.toFixed(2))}`;
  if (typeof value === "boolean") return value ? "yes" : "no";
  const items = Array.isArray(value) ? value : Object.entries(value).map(([type, count]) => `${type} x${count}`);
  return items.join(", ") || "none";
}

export function signed(value: number | undefined): string {
  return value !== undefined && value >= 0.005 ? `+${show(value)}` : show(value);
}

export function time(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(/T(\d\d:\d\d).*/, " $1 UTC");
}

/** A column that the source holds for no row is named once, not filled with "unknown". */
export function table<T>(head: string[], items: readonly T[], cells: Record<string, (item: T) => Cell>): Answer {
  if (items.length === 0) return { head };
  const all = Object.entries(cells);
  const known = all.filter(([, cell]) => items.some((item) => cell(item) !== undefined));
  const unknown = all.filter((column) => !known.includes(column)).map(([title]) => title);
  return {
    head: unknown.length > 0 ? [...head, `Unknown for every row: ${show(unknown)}.`] : head,
    columns: known.map(([title]) => title).join(" | "),
    rows: items.map((item) => known.map(([, cell]) => show(cell(item)).replaceAll("|", "\\|")).join(" | ")),
  };
}

/** Text from a save or a file name cannot start a line of its own. */
function oneLine(line: string): string {
  return clip(line, MAX_LINE_CHARACTERS).replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ");
}

function paginate(rows: readonly string[]): string[][] {
  const pages: string[][] = [[]];
  let bytes = 0;
  for (const row of rows) {
    const size = Buffer.byteLength(row) + 1;
    bytes += size;
    if (bytes > PAGE_BYTES) {
      pages.push([]);
      bytes = size;
    }
    pages.at(-1)?.push(row);
  }
  return pages;
}

export function render({ head, columns, rows = [] }: Answer, { page = 1, filter }: Paging = {}): string {
  const kept = filter ? rows.filter((row) => row.toLowerCase().includes(filter.toLowerCase())) : rows;
  const pages = paginate(kept.map(oneLine));
  const shown = pages[page - 1];
  if (!shown) throw new Failure("refused", `There is no page ${page}.`, `The last page is ${pages.length}.`);
  const next = page < pages.length ? ` For more, call again with page=${page + 1}, or narrow it with filter.` : "";
  return [
    ...head.map(oneLine),
    ...(filter ? [`${kept.length} of ${rows.length} rows match the filter.`] : []),
    ...(shown.length > 0 ? ["", ...(columns ? [columns] : []), ...shown] : []),
    ...(pages.length > 1
      ? ["", `Page ${page} of ${pages.length}: ${shown.length} of ${kept.length} rows.${next}`]
      : []),
  ].join("\n");
}
