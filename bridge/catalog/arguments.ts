import { Failure } from "../failure.ts";
import { isObject } from "../json/values.ts";
import type { Schema, Tool } from "./manifest.ts";

function hasType(value: unknown, type: string): boolean {
  if (type === "integer") return Number.isInteger(value);
  if (type === "array") return Array.isArray(value);
  if (type === "object") return isObject(value);
  return type === "null" ? value === null : typeof value === type;
}

function faultIn(value: unknown, { type, enum: choices, minimum, maximum }: Schema): string | undefined {
  const types = [type ?? []].flat();
  if (types.length > 0 && !types.some((one) => hasType(value, one))) return `must be of type ${types.join(" or ")}`;
  if (choices && !choices.includes(value)) return `must be one of ${choices.join(", ")}`;
  if (typeof value === "number" && value < (minimum ?? value)) return `must be at least ${minimum}`;
  if (typeof value === "number" && value > (maximum ?? value)) return `must be at most ${maximum}`;
  return undefined;
}

/**
 * For tools that no game checks for us: throws a Failure unless the names, types, choices and ranges of the
 * arguments fit the tool. Models send null for "not given", so a null argument is dropped.
 */
export function checkArguments(tool: Tool, given: unknown): Record<string, unknown> {
  const { properties = {}, required = [] } = tool.inputSchema;
  const names = Object.keys(properties);
  const refuse = (cause: string): Failure =>
    new Failure("refused", cause, `${tool.name} takes ${names.join(", ") || "no arguments"}.`);
  const args = Object.fromEntries(Object.entries(isObject(given) ? given : {}).filter(([, value]) => value !== null));
  for (const [name, value] of Object.entries(args)) {
    const schema = names.includes(name) ? properties[name] : undefined;
    const fault = schema ? faultIn(value, schema) : "is unknown";
    if (fault) throw refuse(`The argument ${name} ${fault}.`);
  }
  const missing = required.find((name) => args[name] === undefined);
  if (missing) throw refuse(`The argument ${missing} is missing.`);
  return args;
}
