// Saves and log lines hold only text. Whatever is not of the kind asked for reads as unknown.
import { isObject } from "../../json/values.ts";
import { MAX_NAME_CHARACTERS } from "./limits.ts";
import type { Tally } from "./model.ts";

export type Block = Readonly<Record<string, unknown>>;

const NULL_ID = "4294967295";

/** The member that `keys` lead to. */
export function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (isObject(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), value);
}

export function block(value: unknown): Block {
  return isObject(value) ? value : {};
}

/** A repeated key parses as an array, a single one as its value, and an empty list as an empty object. */
export function list(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return value === undefined || (isObject(value) && Object.keys(value).length === 0) ? [] : [value];
}

export function text(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function texts(value: unknown): string[] {
  return list(value).flatMap((item) => text(item) ?? []);
}

export function ids(value: unknown): string[] {
  return texts(value).filter((id) => id !== NULL_ID);
}

export function number(value: unknown): number | undefined {
  return typeof value === "string" && /^[-+]?\d{1,18}(\.\d+)?$/.test(value) ? Number(value) : undefined;
}

export function date(value: unknown): string | undefined {
  const [, year, month, day] = /^(\d{1,4})\.(\d\d?)\.(\d\d?)$/.exec(text(value) ?? "") ?? [];
  return year && `${year.padStart(4, "0")}.${month?.padStart(2, "0")}.${day?.padStart(2, "0")}`;
}

/** Unknown if any part is. */
export function sum(parts: readonly (number | undefined)[]): number | undefined {
  return parts.includes(undefined) ? undefined : parts.reduce((total: number, part) => total + (part ?? 0), 0);
}

export function tally(items: readonly (readonly [type: string | undefined, count: number | undefined])[]): Tally {
  const counts = new Map<string, number>();
  for (const [type = "unknown", count = 1] of items) counts.set(type, (counts.get(type) ?? 0) + count);
  return Object.fromEntries(counts);
}

export function clip(line: string, characters: number): string {
  return line.length > characters ? `${line.slice(0, characters - 1).replace(/\p{Cs}$/u, "")}…` : line;
}

/** A name on one line, without the game's colour and icon codes. */
export function plainName(name: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: saves write the colour code § as byte 0x11
  const bare = name.replace(/[§\x11].|£\w+(\|\w+)?£/g, "");
  return clip(bare.replace(/[\s\p{Cc}]+/gu, " ").trim(), MAX_NAME_CHARACTERS);
}
