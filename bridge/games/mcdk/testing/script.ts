// The Python that execute_code is sent: addons/mcdk/capture.py, and one call into it.
import files from "embed:addons/mcdk";
import { mebibytes } from "../../../limits.ts";
import { MAX_CODE_BYTES, MAX_ROUND_BYTES } from "./limits.ts";

/** A Python byte string in plain ASCII. Nothing in `text` can end it. */
function literal(text: string): string {
  const bytes = Buffer.from(text).toString("latin1");
  return `'${bytes.replace(/[^ -~]|['\\]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16).padStart(2, "0")}`)}'`;
}

/** The game's globals are shared with all other code, and `from re import *` is enough to shadow `compile` there. */
const LOAD = `eval(eval('compile', {})(${literal(files["capture.py"] as string)}, '<test runner>', 'exec'), names)`;

/** It leaves no name among the game's globals. */
function invoke(name: string, ...args: (string | number)[]): string {
  return `_result = (lambda names: ${LOAD} or\nnames['${name}'](globals(), ${args.join(", ")}))({})`;
}

/** The code travels as UTF-8 whatever its coding line says, and the BOM tells Python so. Line numbers stay. */
function asSource(code: string): string {
  const lines = code.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const isCodingLine = (line: string, index: number): boolean => index < 2 && /^\s*#.*coding[:=]/s.test(line);
  return `\uFEFF${lines.map((line, index) => (isCodingLine(line, index) ? "#" : line)).join("\n")}\n`;
}

/** Why the code cannot be run, as a sentence. */
export function faultInCode(code: string): string | undefined {
  if (code.trim() === "") return "The test code is empty.";
  const isTooLarge = Buffer.byteLength(code) > MAX_CODE_BYTES;
  return isTooLarge ? `The test code is larger than the limit of ${mebibytes(MAX_CODE_BYTES)}.` : undefined;
}

export interface Script {
  play(round: number): string;
  readonly collect: string;
}

export function scriptFor(code: string, waitSeconds: number): Script {
  const run = literal(crypto.randomUUID().slice(0, 8));
  const source = literal(asSource(code));
  return {
    play: (round) => invoke("play", run, round, waitSeconds, MAX_ROUND_BYTES, source),
    collect: invoke("collect", run),
  };
}
