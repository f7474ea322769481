// Checks the mod against the lists that the game prints of its script language.
// STELLARIS_SCRIPT_DOCS names a folder with trigger_docs.log, scopes.log and localizations.log.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EVENT, fields, SCRIPTED } from "./support/mod.ts";

const folder = process.env.STELLARIS_SCRIPT_DOCS;
assert.ok(folder, "Set STELLARIS_SCRIPT_DOCS.");
const read = (name) => readFileSync(join(folder, name), "utf8").replaceAll("\r", "");

/** Each name with the scopes that support it. */
function entries(text) {
  const found = text.matchAll(/^(\w+) - .*?^Supported Scopes: ?([^\n]*)/gms);
  return new Map(Array.from(found, ([, name, scopes]) => [name, scopes.trim().split(" ")]));
}

const [triggers, effects] = read("trigger_docs.log").split("== EFFECT DOCUMENTATION ==").map(entries);
const links = entries(read("scopes.log"));
const properties = new Map(
  read("localizations.log")
    .split(/^--/m)
    .map((part) => [part.split("--")[0].toLowerCase(), part.split(/\s+/)]),
);
const INNER = { root: "country", every_owned_planet: "planet", every_owned_fleet: "fleet", every_relation: "country" };

function usesOf(script, scope, list) {
  return script.flatMap(([key, value]) => {
    if (key in SCRIPTED) return usesOf(SCRIPTED[key], scope, effects);
    if (key === "limit") return usesOf(value, scope, triggers);
    if (key === "root") return usesOf(value, INNER.root, list);
    const own = { name: key.toLowerCase(), scope, list };
    if (key === "log") return [own, ...Array.from(value.matchAll(/\[([\w.]+)\]/g), ([, path]) => ({ path, scope }))];
    if (key === "exists") return [own, { name: value, scope, list: links }];
    if (key in INNER || /^(if|else|NOT|OR)$/.test(key)) return [own, ...usesOf(value, INNER[key] ?? scope, list)];
    if (key !== "export_trigger_value_to_variable") return [own];
    const { trigger, parameters = [] } = fields(value);
    return [
      own,
      { name: trigger, scope, list: triggers },
      ...usesOf(fields(parameters).limit ?? [], "pop_group", triggers),
    ];
  });
}

const uses = [...usesOf(EVENT.trigger, "country", triggers), ...usesOf(EVENT.immediate, "country", effects)];

test("every trigger, effect and link is in the game's lists, for the scope that it is used in", () => {
  const named = uses.filter(({ name }) => name);
  assert.ok(new Set(named.map(({ name }) => name)).size > 30);
  const unlisted = named.filter(
    ({ name, scope, list }) => !list.get(name)?.some((one) => one === "all" || one === scope),
  );
  assert.deepEqual(
    unlisted.map(({ name, scope }) => `${name} in ${scope}`),
    [],
  );
});

test("every text property is in the game's list for its scope", () => {
  const paths = uses.filter(({ path }) => path && !/^(This|Root)\.mcp_bridge_\w+$/.test(path));
  assert.ok(paths.length > 10);
  for (const { path, scope } of paths) {
    const [start, ...steps] = path.split(".");
    if (steps.length === 0) assert.match(read("localizations.log"), new RegExp(`unscoped commands:.*\\b${start}\\b`));
    let current = start === "Root" ? "country" : scope;
    for (const step of steps) {
      assert.ok(properties.get(current).includes(step), `${path} in ${scope}`);
      current = step.toLowerCase();
    }
  }
});
