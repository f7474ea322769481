import { styleText } from "node:util";
import type { System } from "../system.ts";

type Style = "green" | "yellow" | "red" | "bold" | "dim";

/** Colours text for standard output, only on a terminal and unless NO_COLOR is set. */
export function paint({ stdout, env }: System, style: Style, text: string): string {
  return stdout.isTTY && !env.NO_COLOR ? styleText(style, text) : text;
}

/** Text from a game or a file must not steer the terminal: control characters other than tabs and line ends show as escapes. */
export function inert(text: string): string {
  return text.replace(/[^\P{Cc}\t\n\r]|\r(?!\n)/gu, (code) => `\\x${code.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function print({ stdout }: System, ...lines: string[]): void {
  stdout.write(`${lines.join("\n")}\n`);
}

export function printJson(system: System, value: unknown): void {
  print(system, JSON.stringify(value, null, 2));
}
