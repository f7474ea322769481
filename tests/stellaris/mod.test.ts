// The game cannot run here. This runs the mod's script on a model of the few effects that it uses.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lastReport } from "../../bridge/games/stellaris/log/report.ts";
import { EVENT, fields, modFile, SCRIPTED } from "./support/mod.ts";
import { logLine } from "./support/user.ts";

function month(root, date) {
  const log = [];
  let drawn = Number(date.replaceAll(".", "")) % 900;
  const holds =
    (scope, previous) =>
    ([key, value]) => {
      if (key === "NOT") return !value.some(holds(scope));
      if (key === "OR") return value.some(holds(scope));
      if (key === "root") return value.every(holds(root, scope));
      if (key === "is_variable_set" || key === "exists") return scope[value] !== undefined;
      return value === "prev" ? scope[key].includes(previous.GetName) : scope[key] === value;
    };
  const print = (scope) => (_, path) => {
    const [start, ...keys] = path.split(".");
    return (
      keys.reduce(
        (inner, key) => inner[key === "System" ? "solar_system" : key],
        { GetDate: date, This: scope, Root: root }[start],
      ) ?? ""
    );
  };
  function run(script, scope, resource) {
    let taken = false;
    for (const [key, value] of script) {
      const given = Array.isArray(value) ? fields(value) : {};
      const admits = (one) => (given.limit ?? []).every(holds(one));
      if (key === "if") taken = admits(scope);
      if (key === "if" || key === "else") taken === (key === "if") && run(value, scope, resource);
      else if (key === "root") run(value, root);
      else if (key in SCRIPTED) run(SCRIPTED[key], scope, given.RESOURCE);
      else if (key.startsWith("every_")) for (const one of scope[key].filter(admits)) run(value, one);
      else if (key === "log") log.push(logLine(value.replace(/\[([\w.]+)\]/g, print(scope))));
      else if (key === "set_variable") scope[given.which] = Number(given.value);
      else if (key === "change_variable") scope[given.which] += Number(given.value);
      else if (key === "set_variable_to_random_value") scope[given.which] = ++drawn;
      else if (key === "clear_variable") delete scope[value];
      else if (key.startsWith("export_")) {
        const exported = resource ? scope[resource]?.[given.trigger ? 1 : 0] : scope[given.trigger];
        if (exported !== undefined) scope[given.variable] = exported;
      } else assert.equal(key, "limit");
    }
  }
  run(EVENT.immediate, root);
  return log;
}

function empire() {
  const met = { is_country_type: "default", has_communications: "root" };
  const navy = { is_ship_class: "shipclass_military", fleet_size: 6, fleet_power: 70, num_ships: 4 };
  const others = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => ({
    ...met,
    GetName: `E${bits}`,
    opinion: bits,
    has_defensive_pact: bits & 2 && "root",
    is_at_war_with: bits & 4 && "root",
  }));
  const planet = {
    GetName: "Twin",
    GetClassName: "Ocean",
    count_owned_pop_amount: 1,
    planet_size: 2,
    planet_stability: 3,
  };
  const more = {
    free_amenities: 4,
    free_housing: 5,
    free_jobs: 6,
    planet_crime: 7,
    num_buildings: 8,
    num_districts: 9,
  };
  return {
    GetName: "Us",
    num_owned_planets: 2,
    count_owned_pop_amount: 11,
    used_naval_capacity_integer: 12,
    max_naval_capacity: 13,
    fleet_power: 14,
    energy: [100, -2.5],
    is_rival: ["E1", "E3", "E5", "E7"],
    every_owned_planet: [
      { ...planet, ...more },
      { ...planet, ...more },
    ],
    every_owned_fleet: [
      { ...navy, GetName: "Home", solar_system: { GetName: "Sol" } },
      { ...navy, GetName: "Lost" },
      { GetName: "Mine" },
    ],
    every_relation: [...others, { is_country_type: "default", GetName: "Unmet" }],
  };
}

test("the mod parses, and runs monthly for a human player with no flag from the start of the game", () => {
  assert.deepEqual(modFile("common/on_actions/mcp_bridge_on_actions.txt"), [
    ["on_monthly_pulse_country", [["events", [EVENT.id]]]],
  ]);
  assert.deepEqual(fields(EVENT.trigger), { is_ai: "no", is_multiplayer: "no" });
  assert.equal(fields(modFile("descriptor.mod")).name, "MCP Bridge Reports");
});

test("the reader gets each value that the mod exports, under its right name", () => {
  const { resources, planets, fleets, contacts, ...totals } = JSON.parse(
    JSON.stringify(lastReport(month(empire(), "2250.01.01")).empire),
  );
  const navy = { navyUsed: 12, navyCapacity: 13, fleetPower: 14 };
  assert.deepEqual(totals, { date: "2250.01.01", name: "Us", campaignId: 102, planetCount: 2, pops: 11, ...navy });
  assert.deepEqual(resources.slice(0, 2), [{ key: "energy", stockpile: 100, balance: -2.5 }, { key: "minerals" }]);
  const life = { pops: 1, size: 2, stability: 3, freeAmenities: 4, freeHousing: 5, openJobs: 6, crime: 7 };
  assert.deepEqual(planets, Array(2).fill({ name: "Twin", class: "Ocean", ...life, buildings: 8, districts: 9 }));
  assert.deepEqual(fleets, [
    { name: "Home", kind: "military", ships: 4, size: 6, power: 70, location: "Sol" },
    { name: "Lost", kind: "military", size: 6, power: 70, location: "missing in action" },
  ]);
  const bits = ({ ties, atWar }) => ties.includes("rival") + 2 * ties.includes("defensive pact") + 4 * atWar;
  assert.deepEqual(
    contacts.map((one) => [one.name, one.opinion, bits(one)]),
    [0, 1, 2, 3, 4, 5, 6, 7].map((n) => [`E${n}`, n, n]),
  );
});

test("no line repeats, the campaign keeps its number, and planets are left with no variables", () => {
  const root = empire();
  const months = [month(root, "2250.01.01"), month(root, "2250.02.01")];
  assert.equal(new Set(months.flat()).size, months.flat().length);
  assert.deepEqual(
    months.map((lines) => lastReport(lines).empire.campaignId),
    [102, 102],
  );
  assert.deepEqual(root.every_owned_planet, empire().every_owned_planet);
});
