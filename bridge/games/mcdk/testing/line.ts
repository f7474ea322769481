// Reads one result line, and the error in it.
import { isObject } from "../../../json/values.ts";
import { mebibytes } from "../../../limits.ts";
import { MAX_LINE_BYTES } from "./limits.ts";

export const MARKER = "[MCDK_TEST]";

/** Python's json module writes these numbers, which JSON lacks. Strings are matched only to be skipped. */
const STRING_OR_NOT_A_NUMBER = /("[^"\\]*(?:\\.[^"\\]*)*"?)|NaN|-?Infinity/gs;

export interface Result {
  readonly name: string;
  readonly ok: boolean;
  readonly durationMs?: number;
  readonly stage?: string;
  readonly error?: string;
  readonly metrics: readonly (readonly [name: string, value: number])[];
}

function textOf(value: unknown): string | undefined {
  return (typeof value === "string" || value == null ? value : JSON.stringify(value)) || undefined;
}

function readResult(value: unknown): Result | string {
  if (!isObject(value)) return "it is not a JSON object";
  const { case: name, ok, duration_ms: duration, stage, error, metrics } = value;
  if (typeof name !== "string" || name === "") return '"case" must be a name';
  // Names that lost their bytes in decoding could merge into one case.
  if (name.includes("\uFFFD")) return '"case" must be UTF-8 text';
  if (typeof ok !== "boolean") return '"ok" must be true or false';
  const durationMs = typeof duration === "number" && Number.isFinite(duration) && duration >= 0 ? duration : undefined;
  if (duration != null && durationMs === undefined) return '"duration_ms" must be a number, 0 or more';
  if (metrics != null && !isObject(metrics)) return '"metrics" must be an object';
  const numbers = Object.entries(metrics ?? {}).filter((entry): entry is [string, number] => Number.isFinite(entry[1]));
  return { name, ok, durationMs, stage: textOf(stage), error: textOf(error), metrics: numbers };
}

/** Takes a line that starts with the marker. Gives its result, or a clause that says why it is malformed. */
export function readLine(line: string): Result | string {
  if (Buffer.byteLength(line) > MAX_LINE_BYTES) return `it is longer than the limit of ${mebibytes(MAX_LINE_BYTES)}`;
  const json = line.slice(MARKER.length).replace(STRING_OR_NOT_A_NUMBER, (_all, quoted?: string) => quoted ?? "null");
  try {
    return readResult(JSON.parse(json));
  } catch {
    return "it is not JSON; print it with json.dumps";
  }
}

/** The line of a traceback that names the exception, or the first line of any other error. */
export function headlineOf(error: string): string {
  const lines = error.split(/\r?\n/).filter((line) => line.trim() !== "");
  const lastFrame = lines.findLastIndex((line) => line.startsWith('  File "'));
  return (lines.slice(lastFrame + 1).find((line) => !line.startsWith(" ")) ?? lines[0] ?? "").trim();
}
