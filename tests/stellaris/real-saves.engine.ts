// Compares our answers on real saves with a whole parse of each, which shares no code with the product.
import assert from "node:assert/strict";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { Jomini } from "jomini";
import { realSaves } from "./support/real.ts";
import { pagesOf, play, rowsOf, SAVE } from "./support/user.ts";

const saves = realSaves();
assert.ok(saves.length > 0, "Set STELLARIS_REAL_SAVES to a folder with .sav files.");

const many = (value) => [value ?? []].flat();
const shown = (value) => (value === undefined ? "unknown" : `${Number(value.toFixed(2))}`);
const total = (values) => values.reduce((sum, value) => sum + (value ?? 0), 0);
const columns = (rows, ...names) => rows.map((row) => names.map((name) => row[name] ?? "unknown").join(" ")).sort();

for (const { name, bytes } of saves) {
  test(`${name} agrees with a whole parse`, async (t) => {
    const whole = (await Jomini.initialize()).parseText(unzipSync(bytes).gamestate, { typeNarrowing: "unquoted" });
    const country = whole.country[whole.player[0].country];
    const { host, ask } = await play(t, { [SAVE]: bytes });
    const rows = async (tool) => {
      const pages = await pagesOf(host, tool);
      for (const page of pages)
        assert.ok(page.includes(`game date ${whole.date}.`) && Buffer.byteLength(page) < 20_000);
      const found = pages.flatMap(rowsOf);
      for (const row of found) assert.doesNotMatch(`${row.name} ${row.location}`, /[%$<_]|unnamed/);
      return found;
    };

    const stock = country.modules.standard_economy_module.resources;
    const { balance, trade_balance = {} } = country.budget.current_month;
    const resources = await rows("get_resources");
    assert.deepEqual(
      Object.keys(stock).filter((key) => !resources.some(({ resource }) => resource === key)),
      [],
    );
    for (const { resource, stockpile, "monthly balance": monthly } of resources) {
      const flows = [...Object.values(balance), ...Object.values(trade_balance)].map((source) => source[resource]);
      assert.deepEqual([stockpile, monthly.replace("+", "")], [shown(stock[resource] ?? 0), shown(total(flows))]);
    }

    const planets = country.owned_planets.map((id) => {
      const world = (whole.colony ?? whole.planets.planet)[id];
      return [id, world.num_sapient_pops, world.stability, world.crime, world.free_housing].map(shown).join(" ");
    });
    assert.deepEqual(
      columns(await rows("get_planets"), "id", "pops", "stability", "crime", "free housing"),
      planets.sort(),
    );

    const fleets = await rows("get_fleets");
    const owned = country.fleets_manager.owned_fleets.map(({ fleet: id }) =>
      [id, whole.fleet[id].ships.length, whole.fleet[id].military_power].map(shown).join(" "),
    );
    assert.deepEqual(columns(fleets, "id", "ships", "power"), owned.sort());
    // The game leaves a juggernaut out of the empire's power.
    const counted = fleets.filter((fleet) => fleet.kind === "military" && fleet["make-up"] !== "juggernaut x1");
    const power = total(counted.map((fleet) => Number(fleet.power)));
    assert.ok(Math.abs(power - country.military_power) < 1, "the military fleets add up to the empire's power");

    const met = many(country.relations_manager.relation).filter(({ communications }) => communications);
    const opinions = met.map((relation) => `${relation.country} ${shown(relation.relation_current)}`);
    assert.deepEqual(columns(await rows("get_diplomacy"), "id", "opinion"), opinions.sort());

    const finished = many(country.tech_status.technology).length;
    assert.ok((await ask("get_technologies")).includes(`Finished technologies: ${finished}.`));
    assert.match(await ask("analyze_situation"), /\nFindings: /);
  });
}

for (const { name, bytes } of saves.filter((save) => save.name === "3.14-ironman.sav")) {
  test(`${name} gives its known figures`, async (t) => {
    const { ask } = await play(t, { [SAVE]: bytes });
    const text = await ask("get_game_state");
    for (const words of [
      "United Nations of Earth, game date 2250.11.15.",
      "energy | 65000 | +165.71\nminerals | 29562 | +162\n",
      "alloys | 567.76 | +24.09\n",
      "Planets: 3. Pops: 82.",
      "Fleets: 57 (2 military, 4 civilian, 51 station). Fleet power: 3040.55.",
      "Finished technologies: 67.",
      "physics tech_self_aware_logic, society tech_amoeba_strike_craft_1, engineering tech_ship_armor_4.",
    ]) {
      assert.ok(text.includes(words), `${words} is missing from: ${text}`);
    }
    assert.deepEqual(columns(rowsOf(await ask("get_planets")), "name"), [
      "Alpha Centauri Prime",
      "Earth",
      "Ipiescilia Prime",
    ]);
    assert.equal(rowsOf(await ask("get_diplomacy")).length, 16);
    assert.match(await ask("execute_command", { command: "energy 1" }), /Ironman.*no console/);
  });
}
