// A report as lines of text, for a model or a terminal.
import { inert } from "../../../inert.ts";
import type { CaseReport, FailureGroup, Report } from "./report.ts";

const NAME_CHARACTERS = 80;
const LINE_CHARACTERS = 240;
const LISTED_NAMES = 8;

export interface Layout {
  readonly rows: number;
  readonly failures: number;
  readonly detailLines: number;
  paint(style: "green" | "yellow" | "red" | "bold", text: string): string;
}

export const FOR_A_MODEL: Layout = { rows: 30, failures: 6, detailLines: 12, paint: (_style, text) => text };

/** Text from the game on one line, with nothing that could steer a terminal or break a file's encoding. */
export function visible(text: string): string {
  const spelt = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const oneLine = text.replace(/[\t\n\r]/g, (space) => JSON.stringify(space).slice(1, -1));
  return inert(oneLine).replace(/[\p{Surrogate}\p{Bidi_Control}\u2028\u2029\uFFFE\uFFFF]/gu, spelt);
}

/** Keeps both ends, since long names tend to differ at the last. */
function clip(text: string, most: number): string {
  if (text.length <= most) return visible(text);
  const [head, tail] = [text.slice(0, most / 2), text.slice(-most / 2)];
  return visible(`${head}...${tail}`.replace(/\p{Surrogate}/gu, ""));
}

function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function figure(value: number | undefined): string {
  if (value === undefined) return "-";
  return String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
}

/** Rounded down, so that only a clean record reads 100%. */
function rate({ passed, runs }: CaseReport): string {
  return `${Math.floor((passed * 1000) / runs) / 10}%`;
}

function names(all: readonly string[]): string {
  const shown = all.slice(0, LISTED_NAMES).map((name) => clip(name, NAME_CHARACTERS));
  return shown.join(", ") + (all.length > shown.length ? ` and ${all.length - shown.length} more` : "");
}

function omitted(total: number, shown: number, noun: string): string[] {
  return total > shown ? [`... and ${plural(total - shown, `more ${noun}`)}; test --json gives all.`] : [];
}

/** Names stand last and are never padded, so columns line up however wide their characters are. */
function table(rows: readonly (readonly string[])[]): string[] {
  const widthOf = (column: number): number => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const widths = (rows[0] ?? []).slice(0, -1).map((_, column) => widthOf(column));
  return rows.map((row) => row.map((cell, column) => cell.padStart(widths[column] ?? 0)).join("  "));
}

function verdict({ verdict, rounds, side, seconds, stopped, uncounted }: Report, { paint }: Layout): string[] {
  const word = paint(verdict === "passed" ? "green" : "red", verdict.toUpperCase());
  const passed = `${rounds.passed} of ${plural(rounds.finished, stopped ? "finished round" : "round")} passed`;
  const why = stopped?.message.split("\n").map(visible).join("\n");
  return [
    `${word}: ${passed} on the ${side}, in ${figure(seconds)} s.`,
    ...(stopped ? [`Stopped at round ${rounds.finished + 1} of ${rounds.asked}. ${why}`] : []),
    ...(uncounted > 0 ? [`Not counted: ${plural(uncounted, "result")} from another round, run or thread.`] : []),
  ];
}

function caseTable({ cases }: Report, { rows, paint }: Layout): string[] {
  if (cases.length === 0) return [];
  const shown = cases.toSorted((a, b) => a.passed / a.runs - b.passed / b.runs).slice(0, rows);
  const cells = shown.map((one) => {
    const { min, median, p95, max } = one.duration_ms ?? {};
    const style = one.passed === one.runs ? "green" : one.flaky ? "yellow" : "red";
    const name = paint(style, clip(one.name, NAME_CHARACTERS));
    return [`${one.passed}/${one.runs}`, rate(one), ...[min, median, p95, max].map(figure), name];
  });
  const head = ["passed", "rate", "min ms", "median", "p95", "max", "case"];
  return [...table([head, ...cells]), ...omitted(cases.length, rows, "case")];
}

function flakyCases({ cases }: Report, { paint }: Layout): string[] {
  const flaky = cases.filter((one) => one.flaky).map(({ name }) => name);
  return flaky.length > 0 ? [`${paint("bold", "Flaky:")} ${names(flaky)}`] : [];
}

/** Of a long detail, the start and the end, where a traceback is most telling. */
export function describeFailure(group: FailureGroup, detailLines: number): string[] {
  const { count, cause, first_round, cases, stage, detail } = group;
  const where = [`first in round ${first_round}`];
  if (stage) where.push(`stage ${clip(stage, NAME_CHARACTERS)}`);
  if (cases.length > 0) where.push(`${cases.length === 1 ? "case" : "cases"} ${names(cases)}`);
  const lines = detail?.split(/\r?\n/) ?? [];
  if (lines.length > detailLines) lines.splice(1, lines.length - detailLines + 1, "  ...");
  return [
    `${count} x ${clip(cause, LINE_CHARACTERS)}`,
    `    ${where.join("; ")}`,
    ...lines.map((line) => `    | ${clip(line, LINE_CHARACTERS)}`),
  ];
}

function failureList({ failures }: Report, layout: Layout): string[] {
  if (failures.length === 0) return [];
  const shown = failures.slice(0, layout.failures).flatMap((group) => describeFailure(group, layout.detailLines));
  return [layout.paint("bold", "Failures:"), ...shown, ...omitted(failures.length, layout.failures, "cause")];
}

function metricTable({ metrics }: Report, { rows }: Layout): string[] {
  if (metrics.length === 0) return [];
  const cells = metrics.slice(0, rows).map(({ count, min, mean, max, ...named }) => {
    const name = [named.case, named.name].map((part) => clip(part, NAME_CHARACTERS)).join(": ");
    return [...[count, min, mean, max].map(figure), name];
  });
  return [...table([["count", "min", "mean", "max", "metric"], ...cells]), ...omitted(metrics.length, rows, "metric")];
}

export function renderReport(report: Report, layout: Layout): string[] {
  const sections = [caseTable, flakyCases, failureList, metricTable, verdict].map((part) => part(report, layout));
  return sections.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : [])).slice(1);
}
