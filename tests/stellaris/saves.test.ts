import assert from "node:assert/strict";
import { test } from "node:test";
import { literal, save } from "./support/saves.ts";
import { pagesOf, play, rowsOf, SAVE, writeAgo } from "./support/user.ts";

const READS = ["game_state", "resources", "planets", "fleets", "technologies", "diplomacy"].map((one) => `get_${one}`);
READS.push("analyze_situation");

const values = (text) => rowsOf(text).map((row) => Object.values(row).join(" | "));

for (const layout of ["3.x", "4.0", "colony"]) {
  test(`planets and fleets read the same from the ${layout} layout`, async (t) => {
    const { ask } = await play(t, { [SAVE]: save({ layout }) });
    assert.deepEqual(rowsOf(await ask("get_planets")), [
      {
        id: "1",
        name: "Tau Ceti Prime",
        class: "pc_ocean",
        size: "16",
        designation: "col_capital",
        pops: "21",
        stability: "22.5",
        crime: "31",
        amenities: "10",
        "free amenities": "-2",
        housing: "18",
        "free housing": "-3",
        "filled jobs": "19",
        "open jobs": "2",
        unemployed: "2",
        districts: "district_city x2, district_mining x1",
        buildings: "building_capital x1, building_lab x2",
      },
    ]);
    assert.deepEqual(values(await ask("get_fleets")), [
      "1 | Fleet 2 | military | 2 | 1000 | Tau Ceti | corvette x2",
      "2 | Troops | transport | 1 | 9 | Tau Ceti | transport x1",
      "3 | Scout | civilian | 1 | 0 | missing in action until 2251.02.30 | science x1",
      "10 | 一座名字很长的采矿站 | station | 1 | 0 | Tau Ceti | mining_station x1",
    ]);
  });
}

test("the tools give the player's own figures, and each names its source and game date", async (t) => {
  const { ask } = await play(t, { [SAVE]: save() });
  assert.deepEqual(values(await ask("get_resources")), [
    "energy | 120 | -30",
    "minerals | 300.46 | +15.5",
    "sr_zro | 4 | 0",
    "alloys | 0 | -2",
  ]);
  assert.deepEqual((await ask("get_technologies")).split("\n").slice(1), [
    "physics: tech_lasers_2, progress 12.5. Options: none.",
    "society: tech_gene_crops, progress unknown. Options: none.",
    "engineering: idle. Options: tech_destroyers, tech_cruisers.",
    "Finished technologies: 2.",
    "",
    "tech_lasers_1",
    "tech_repeatable_armor, level 3",
  ]);
  assert.deepEqual(values(await ask("get_diplomacy")), [
    "0 | Vorus Hegemony | default | -250 | yes | rival, rivals us | 40 | stronger",
    "1 | Quiet League | default | unknown | no | our subject, defensive pact | 39.5 | unknown",
    "3 | Space Whales | tiyanki | 20 | no | none | 100 | unknown",
  ]);
  assert.match(await ask("get_game_state"), /Planets: 1\. Pops: 21\.\nFleets: 4 .* Naval capacity: unknown\./);
  for (const tool of READS) {
    const text = await ask(tool);
    assert.match(text, /^Tidal Union, game date 2250\.02\.30\. Source: the save a\.sav of the campaign tide_1/);
    assert.doesNotMatch(text, /Hidden Realm|Faraway|Secret Armada|55555|77777|2000/, `${tool} tells a secret`);
  }
});

test("analyze_situation computes its findings, most urgent first", async (t) => {
  const { ask } = await play(t, { [SAVE]: save() });
  assert.deepEqual((await ask("analyze_situation")).split("\n").slice(1), [
    "Findings: 4 urgent, 2 warning, 0 info. Our fleet power: 1000.",
    "",
    "[urgent] War: Border War, since 2249.02.30, as defender. War exhaustion in per cent: ours 50, theirs 25. Enemies: Vorus Hegemony, an empire not yet met. Allies: Quiet League.",
    "[urgent] Deficit: energy at -30 a month; stockpile 120, months left: 4.",
    "[urgent] Deficit: alloys at -2 a month, and the stockpile is empty.",
    "[urgent] Planet Tau Ceti Prime: unstable, at stability 22.5; overcrowded, 3 housing short; 2 amenities short; crime 31; 2 unemployed.",
    "[warning] Idle research: nothing is chosen in engineering. Options: tech_destroyers, tech_cruisers.",
    "[warning] Fleet power of Vorus Hegemony (at war with us): stronger, against ours.",
  ]);
});

test("what a save does not hold is unknown, never zero, and is not reported as fine", async (t) => {
  const gone = /\b(budget|tech_status|fleets_manager|relations_manager|war|crime|num_sapient_pops|jobs_cache)=/g;
  const { ask } = await play(t, { [SAVE]: save({ state: (text) => text.replace(gone, "other_$1=") }) });
  assert.equal(values(await ask("get_resources"))[0], "energy | 120 | unknown");
  assert.match(await ask("get_planets"), /Pops: unknown\.\nUnknown for every row: pops, crime, filled jobs, open jobs/);
  assert.match(await ask("get_fleets"), /Fleets: unknown/);
  assert.match(await ask("get_technologies"), /Technologies: unknown/);
  assert.match(await ask("get_game_state"), /Empires met: unknown\. At war with: unknown/);
  assert.match(await ask("analyze_situation"), /Not checked.*: wars, resources, research, relative fleet power\./);
});

test("a layout that is not recognised is an error, and no older save stands in for it", async (t) => {
  const { user, host } = await play(t, { "save games/tide_1/old.sav": save() });
  const cases = [
    ["colony", /\bcolony=/, "settlement=", /planet 1 is not a colony of theirs/],
    ["colony", /reference=500/, "reference=9", /colony 1 is on no planet/],
    ["3.x", /owner=7/, "owner=0", /planet 1 is not a colony of theirs/],
    ["3.x", /player=/, "humans=", /names no country as the player's/],
    ["3.x", /(owned_planets|modules|budget)=/g, "new_$1=", /neither planets nor resources/],
  ];
  for (const [index, [layout, from, to, cause]] of cases.entries()) {
    writeAgo(user, 100 - index, { [SAVE]: save({ layout, state: (text) => text.replace(from, to) }) });
    const { isError, text } = await host.call("get_planets");
    assert.equal(isError, true);
    assert.match(text, /a\.sav of tide_1 is not recognised/);
    assert.match(text, cause);
  }
});

test("a colony on a ship takes the ship's name, not that of the planet with its id", async (t) => {
  const aboard = (text) =>
    text
      .replace("type=planet reference=500", "type=ship reference=1")
      .replace("ships={ 1={", `ships={ 1={ name=${literal("Ark")}`);
  const { ask } = await play(t, { [SAVE]: save({ layout: "colony", state: aboard }) });
  assert.match(values(await ask("get_planets"))[0], /^1 \| Ark \| ship \| col_capital \| 21 /);
});

test("among several players the one whom the save is named after is read, with a note", async (t) => {
  const state = (text) => text.replace("player={", 'player={ { name="friend" country=1 }');
  const { ask } = await play(t, { [SAVE]: save({ state }) });
  assert.match(await ask("get_resources"), /^Tidal Union.*\nNote: This save has 2 players/);
});

test("a half-written autosave gives way to the one before it, until it is whole", async (t) => {
  const { user, ask, host } = await play(t, { [SAVE]: save() });
  const next = save({ date: "2250.07.01", energy: 5 });
  const flipped = Buffer.from(save({ level: 0 }).toString("latin1").replace("energy=120", "energy=920"), "latin1");
  const cut = save({ state: (text) => text.slice(0, 3000) });
  for (const broken of [Buffer.alloc(0), next.subarray(0, 900), next.subarray(0, -1), flipped, cut]) {
    writeAgo(user, 0, { "save games/tide_1/b.sav": broken });
    const text = await ask("get_resources");
    assert.match(
      text,
      /a\.sav.*\nNote: The save b\.sav of tide_1 is damaged or half-written.*The save before it is used/,
    );
    assert.match(text, /energy \| 120/);
  }
  writeAgo(user, 0, { "save games/tide_1/b.sav": next });
  assert.match(await ask("get_resources"), /game date 2250\.07\.01.*b\.sav[\s\S]*energy \| 5 /);
  writeAgo(user, -9, Object.fromEntries(["c", "d", "e"].map((name) => [`save games/tide_1/${name}.sav`, "x"])));
  assert.equal((await host.call("get_resources")).isError, true, "only three saves are tried");
});

test("calls that arrive together share one parse, and later ones need none", async (t) => {
  const { ask, host } = await play(t, { [SAVE]: save() }, { args: ["--verbose"] });
  for (const text of await Promise.all([...READS, ...READS].map((tool) => ask(tool)))) assert.match(text, /^Tidal/);
  await host.close();
  assert.equal(host.stderr.match(/parsing /g).length, 1);
});

test("a call ends at its deadline, and the parse that it began serves a later one", async (t) => {
  const { host } = await play(t, { [SAVE]: save({ stations: 20_000, level: 1 }) }, { args: ["--timeout", "0.05"] });
  assert.match((await host.call("get_resources")).text, /No answer came within 0\.05 s/);
  await host.call("game_status", { wait_seconds: 30 });
  assert.match((await host.call("get_resources")).text, /energy \| 120/);
});

test("an empire of 129 planets and 2,000 fleets comes as totals and then pages that lose no row", async (t) => {
  const { host, ask } = await play(t, { [SAVE]: save({ planets: 129, stations: 1997 }) });
  for (const tool of READS) {
    const pages = await pagesOf(host, tool);
    for (const page of pages) assert.ok(Buffer.byteLength(page) < 18_000, tool);
    const count = { get_planets: 129, get_fleets: 2000 }[tool];
    if (!count) continue;
    assert.match(pages[0].split("\n")[1], new RegExp(`^\\w+: ${count}\\b`));
    const ids = pages.flatMap(rowsOf).map(({ id }) => id);
    assert.deepEqual([ids.length, new Set(ids).size], [count, count]);
  }
  assert.match(await ask("get_fleets", { page: 99 }), /There is no page 99.*The last page is \d+/);
  assert.deepEqual(
    rowsOf(await ask("get_fleets", { filter: "SCOUT" })).map(({ id }) => id),
    ["3"],
  );
});

test("a name that a player chose stays inside its cell", async (t) => {
  const capital = `{ key="A | B\n[urgent] §Rred§! \\"C\\" $x$ ${"z".repeat(5000)}" literal=yes }`;
  const { ask } = await play(t, { [SAVE]: save({ capital }) });
  const [{ name, size }] = rowsOf(await ask("get_planets"));
  assert.equal(name, `A \\| B [urgent] red "C" $x$ ${"z".repeat(72)}…`);
  assert.equal(size, "16");
});
