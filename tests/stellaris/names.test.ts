import assert from "node:assert/strict";
import { test } from "node:test";
import { Names } from "../../bridge/games/stellaris/names/names.ts";
import { scratch } from "../support/scratch.ts";
import { save } from "./support/saves.ts";
import { play, SAVE, writeAgo } from "./support/user.ts";

const name = (key, parts = {}) => ({
  key,
  variables: Object.entries(parts).map(([id, value]) => ({
    key: id,
    value: typeof value === "string" ? { key: value } : value,
  })),
});

const ENGLISH = `\uFEFFl_english:\r
 # NAME_Tau_Ceti:0 "commented out"\r
 NAME_Tau_Ceti:0 "§YTau§! "Whale" Star" # a remark\r
 NEW_COLONY_NAME_1: "$NAME$ One"\r
 AVI1_FLEET:1 "$ORD$ Flock"\r
 SPEC_Vorus:0 "Vorus"\r
 adj_NNus:0 "*an $1$"\r
 tech_lasers_2:0 "$BLUE$ Lasers"\r
 BLUE:0 "Blue"\r
`;

test("names come from the game's localisation, in the player's language", async (t) => {
  const install = scratch({
    "localisation/english/deep/names_l_english.yml": ENGLISH,
    "localisation/simp_chinese/names_l_simp_chinese.yml":
      'l_simp_chinese:\n NAME_Tau_Ceti:0 "天仓五"\n AVI1_FLEET:0 "第$ORD$舰队"',
  });
  const { user, ask } = await play(t, { [SAVE]: save() }, { env: { STELLARIS_INSTALL_PATH: install } });
  assert.match(await ask("get_planets"), /\| Tau "Whale" Star One \|/);
  assert.match(await ask("get_fleets"), /\| 2nd Flock \|/);
  assert.match(await ask("get_diplomacy"), /\| Voran Hegemony \|/);
  assert.match(await ask("get_technologies"), /tech_lasers_2 \(Blue Lasers\)/);
  writeAgo(user, 0, { "settings.txt": 'language="l_simp_chinese"\r\n' });
  assert.match(await ask("get_fleets"), /\| 第2舰队 \|.*\| 天仓五 \|/);
});

test("the game is found in any Steam library", async (t) => {
  const library = scratch({ "steamapps/common/Stellaris/localisation/english/a_l_english.yml": ENGLISH });
  const listing = `"libraryfolders" { "1" {\n\t"path"\t\t${JSON.stringify(library)}\n} }`;
  const home = scratch({
    ".steam/steam/steamapps/libraryfolders.vdf": listing,
    "Steam/steamapps/libraryfolders.vdf": listing,
  });
  const { ask } = await play(t, { [SAVE]: save() }, { home, env: { "ProgramFiles(x86)": home } });
  assert.match(await ask("get_fleets"), /\| 2nd Flock \|/);
});

test("without the localisation, templates are still filled in", () => {
  const empire = name("%ADJ%", {
    1: name("Holy", { 1: name("%ADJECTIVE%", { adjective: "SPEC_Oru", 1: "Star_Empire" }) }),
  });
  const planet = name("PLANET_NAME_FORMAT", { PARENT: name("STAR_NAME_2_OF_3", { NAME: "Mira" }), NUMERAL: "IV" });
  for (const [given, expected] of [
    [empire, "Holy Oru Star Empire"],
    [
      name("PREFIX_NAME_FORMAT", { NAME: "AVI1_SHIP_SwiftWing", PREFIX: name("%ACRONYM%", { base: empire }) }),
      "HOSE Swift Wing",
    ],
    [
      name("shipclass_mining_station_name", {
        PLANET: name("SUBPLANET_NAME_FORMAT", { PARENT: planet, NUMERAL: "a" }),
      }),
      "Mira B IVa mining station",
    ],
    [name("AofB", { 1: "Concord", 2: "Oru" }), "Concord of Oru"],
    [name("NAME_Some_Revolt", { "Root.GetName": "Mira" }), "Some Revolt Mira"],
    [{ key: "NAME_<as>_typed", literal: "yes" }, "NAME_<as>_typed"],
    ["Plain Text", "Plain Text"],
    [undefined, "unnamed"],
  ]) {
    assert.equal(new Names(new Map()).render(given), expected);
  }
});

test("numbered names, grammar marks and texts that refer to themselves come out readable", () => {
  const texts = { A: "$ORD$ Wing", B: "Wing $R$", C: "Unit $CCC$", D: "Realm&!fem|||gen:Realms", E: "x$E$$E$" };
  const names = new Names(new Map(Object.entries(texts)));
  const numbered = (fmt, num) => names.render(name("%SEQ%", { fmt, num }));
  assert.deepEqual(
    [numbered("A", "12"), numbered("A", "23"), numbered("B", "49"), numbered("C", "7"), numbered("D", "2")],
    ["12th Wing", "23rd Wing", "Wing XLIX", "Unit 007", "Realm 2"],
  );
  assert.match(names.render({ key: "E" }), /^x{1,100}$/);
});
