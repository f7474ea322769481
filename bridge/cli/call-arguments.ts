// A tool's arguments from the command line: one JSON object, name=value pairs, or standard input.
import type { Schema, Tool } from "../catalog/manifest.ts";
import { messageOf } from "../failure.ts";
import { type Members, RawJson, split } from "../json/raw.ts";
import { UsageError } from "../settings.ts";
import type { System } from "../system.ts";
import { inputArrives, readInput } from "./input.ts";

/** Scripts often leave a pipe open that they never write to. */
const UNASKED_INPUT_WAIT_MS = 1000;

function objectIn(text: string): Members {
  try {
    return split(Buffer.from(text));
  } catch (error) {
    const advice = "If the shell took the quotes, use name=value pairs or standard input.";
    throw new UsageError(`The arguments are not a JSON object (${messageOf(error)}). ${advice}`);
  }
}

/** Text stays text where the tool takes it, so `code=1+1` and `code=42` need no quotes. */
function valueIn(name: string, text: string, schema: Schema | undefined): RawJson {
  const types = [schema?.type ?? []].flat();
  if (types.includes("string")) return RawJson.of(text);
  try {
    JSON.parse(text);
    return RawJson.of(split(Buffer.from(`{"value":${text}}`)).value);
  } catch {
    if (types.length === 0) return RawJson.of(text);
    throw new UsageError(
      `${name} must be of type ${types.join(" or ")}, written as JSON, not ${JSON.stringify(text)}.`,
    );
  }
}

/** With no arguments given, a pipe supplies them, unless it stays silent and the tool can do without. */
async function wantsInput(system: System, tool: Tool | undefined): Promise<boolean> {
  if (system.stdin.isTTY || (tool && Object.keys(tool.inputSchema.properties ?? {}).length === 0)) return false;
  if (await inputArrives(system, UNASKED_INPUT_WAIT_MS)) return true;
  if (tool?.inputSchema.required?.length) {
    throw new UsageError(
      `${tool.name} needs ${tool.inputSchema.required.join(", ")}. Give - to wait for standard input.`,
    );
  }
  return false;
}

export async function readArguments(
  words: readonly string[],
  tool: Tool | undefined,
  system: System,
): Promise<RawJson> {
  const args: Members = Object.create(null);
  for (const word of words.length === 0 && (await wantsInput(system, tool)) ? ["-"] : words) {
    const [, name, text] = /^([^\s={'"]+)=(.*)$/s.exec(word) ?? [];
    if (name === undefined || text === undefined) {
      Object.assign(args, objectIn(word === "-" ? (await readInput(system)).trim() || "{}" : word));
    } else {
      args[name] = valueIn(name, text === "-" ? await readInput(system) : text, tool?.inputSchema.properties?.[name]);
    }
  }
  return RawJson.of(args);
}
