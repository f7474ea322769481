import { readFileSync } from "node:fs";
import { Jomini } from "jomini";

const parser = await Jomini.initialize();

/** Script as nested [key, value] pairs, in their order. */
function pairs(node) {
  if (node?.type === "obj") return node.val.map(([key, value]) => [key, pairs(value)]);
  return node?.type === "array" ? node.val : node;
}

export function modFile(name) {
  const bytes = readFileSync(new URL(`../../../addons/stellaris/${name}`, import.meta.url));
  const json = parser.parseText(bytes, { typeNarrowing: "none" }, (query) =>
    query.json({ duplicateKeyMode: "key-value-pairs" }),
  );
  return pairs(JSON.parse(json));
}

export const fields = Object.fromEntries;
export const EVENT = fields(fields(modFile("events/mcp_bridge_events.txt")).country_event);
export const SCRIPTED = fields(modFile("common/scripted_effects/mcp_bridge_effects.txt"));
