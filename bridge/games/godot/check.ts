// Checks a call before the game is dialled. The add-on relies on it: a fault there would stop a debugged game.
import { checkArguments } from "../../catalog/arguments.ts";
import type { Schema, Tool } from "../../catalog/manifest.ts";
import { Failure, noSuchToolFailure } from "../../failure.ts";
import { isObject } from "../../json/values.ts";

function itemsOf(tool: Tool, name: string, args: Record<string, unknown>): Record<string, unknown>[] {
  const list = tool.inputSchema.properties?.[name] as { items: Schema; maxItems: number };
  const { items, maxItems } = list;
  const given = args[name] as unknown[];
  if (given.length === 0 || given.length > maxItems || !given.every(isObject)) {
    throw new Failure("refused", `The argument ${name} must hold 1 to ${maxItems} objects.`, "Send such a list.");
  }
  return given.map((item) => checkArguments({ name: `Each of ${name}`, inputSchema: items }, item));
}

function checkEvent(event: Record<string, unknown>, index: number): void {
  const kind = ["key", "action", "x", "y", "button"].filter((name) => name in event).join();
  if (["key", "action", "x,y", "x,y,button"].includes(kind)) return;
  throw new Failure("refused", `Event ${index + 1} is not one kind of input.`, "Give it a key, an action, or x and y.");
}

/** Throws a Failure unless the call, and each call inside a batch, is one that may be sent. */
export function checkCall(name: string, given: unknown, tools: readonly Tool[], hidden: readonly string[]): void {
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) throw noSuchToolFailure(name, tools, hidden);
  if (hidden.includes(name)) {
    throw new Failure("refused", `--hide-tool turns ${name} off, in a batch too.`, "Do without it, or ask the user.");
  }
  // Elsewhere null means "not given", but a property can be set to it.
  const setsNull = name === "set_property" && isObject(given) && given.value === null;
  const args = checkArguments(tool, setsNull ? { ...given, value: 0 } : given);
  if (name === "send_input") itemsOf(tool, "events", args).forEach(checkEvent);
  if (name !== "batch") return;
  const others = tools.filter((other) => other !== tool);
  for (const call of itemsOf(tool, "calls", args)) checkCall(String(call.tool), call.arguments, others, hidden);
}
