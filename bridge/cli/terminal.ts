import { styleText } from "node:util";
import type { System } from "../system.ts";

type Style = "green" | "yellow" | "red" | "bold" | "dim";

/** Colours text for standard output, only on a terminal and unless NO_COLOR is set. */
export function paint({ stdout, env }: System, style: Style, text: string): string {
  return stdout.isTTY && !env.NO_COLOR ? styleText(style, text) : text;
}

export function print({ stdout }: System, ...lines: string[]): void {
  stdout.write(`${lines.join("\n")}\n`);
}

/** JSON would leave some control characters as they are, and some terminals obey them. */
export function printJson(system: System, value: unknown): void {
  print(
    system,
    JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, (code) => `\\u00${code.charCodeAt(0).toString(16)}`),
  );
}
