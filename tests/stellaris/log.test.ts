import assert from "node:assert/strict";
import { test } from "node:test";
import { save } from "./support/saves.ts";
import { LOG, logLine, play, report, rowsOf, SAVE, writeAgo } from "./support/user.ts";

const FROM_SAVE = /^[^\n]*Source: the save/;
const FROM_LOG = /^[^\n]*Source: the game's log/;

async function withLog(t, lines, options = { campaign: 42 }) {
  const game = await play(t, { [SAVE]: save(options) });
  writeAgo(game.user, 0, { [LOG]: lines.join("") });
  return game;
}

test("a newer report is used, names with | included, and the save fills in what it lacks", async (t) => {
  const { ask } = await withLog(t, report({ name: "Tidal|Union|7" }));
  const resources = await ask("get_resources");
  assert.match(resources, /^Tidal\|Union\|7, game date 2250\.06\.01\. Source: the game's log, on the campaign tide_1,/);
  assert.match(resources, /\nenergy \| 999 \| -3\.5\nfood \| unknown \| \+2$/);
  const planets = await ask("get_planets");
  assert.match(planets, /Unknown for every row: .*crime/);
  assert.match(planets, /\nNew\\\|Haven\\\|9 \| Ocean World \| 16 \| 25 \| 61 \| 1 \| 2 \| 3 \| 5 \| 4$/);
  assert.match(await ask("get_fleets"), /\nFirst\\\|1\\\|yes \| military \| 9 \| 1500 \| Tau\\\|Ceti \| 12$/);
  assert.deepEqual(rowsOf(await ask("get_diplomacy")), [
    { name: "Vorus AI_STATE_END\\|Hegemony", opinion: "-80", "at war with us": "no", ties: "rival" },
  ]);
  assert.match(await ask("get_technologies"), /^Tidal Union, game date 2250\.02\.30\. Source: the save/);
  const findings = await ask("analyze_situation");
  assert.match(findings, /\nOlder, for relative fleet power, research, game date 2250\.02\.30\. Source: the save/);
  assert.match(findings, /Over naval capacity: 30 of 20/);
  assert.doesNotMatch(findings, /Border War|at war with us/, "the war has ended since the save");
  assert.match(await ask("get_game_state", { source: "save" }), FROM_SAVE);
});

test("a report with no end marker, or with a line missing, gives way to the one before it", async (t) => {
  const { user, ask } = await withLog(t, report().slice(0, -1));
  assert.match(await ask("get_resources"), FROM_SAVE);
  assert.match(await ask("get_resources", { source: "log" }), /no whole monthly report/);
  const next = report({ date: "2250.07.01", energy: 1 });
  for (const partial of [next.slice(0, -1), next.toSpliced(4, 1), next.slice(1), [next.join("").slice(0, -8)]]) {
    writeAgo(user, 0, { [LOG]: [...report(), ...partial].join("") });
    assert.match(await ask("get_resources"), /game date 2250\.06\.01[\s\S]*energy \| 999/);
  }
});

test("the source written last wins, even with an earlier game date", async (t) => {
  const { user, ask } = await withLog(t, report({ date: "2240.01.01" }));
  assert.match(await ask("get_resources"), /game date 2240\.01\.01.*log.*\nNote: An earlier save was loaded/);
  assert.match(await ask("get_technologies"), /Technologies: unknown/);

  writeAgo(user, 600, { [LOG]: report().join("") });
  writeAgo(user, 60, { "save games/tide_1/0.sav": save({ campaign: 42, date: "2230.01.01" }) });
  assert.match(await ask("get_resources"), /game date 2230\.01\.01\. Source: the save 0\.sav/);

  // The file is newer than the save only through a line that came ten minutes after the report, past midnight.
  writeAgo(user, 0, { [LOG]: [...report({ clock: "23:55:00" }), logLine("other", "00:05:00")].join("") });
  assert.match(await ask("get_resources"), FROM_SAVE);
});

test("files written within seconds go by game date, and on the same date the save wins", async (t) => {
  const { user, ask } = await play(t, { [SAVE]: save({ campaign: 42, date: "2250.06.01" }) });
  for (const [age, date, source] of [
    [3597, "2250.05.01", FROM_SAVE],
    [3603, "2250.07.01", FROM_LOG],
    [0, "2250.06.01", FROM_SAVE],
  ]) {
    writeAgo(user, age, { [LOG]: report({ date }).join("") });
    assert.match(await ask("get_resources"), source, date);
  }
});

test("a report is dropped once later lines show that another save was loaded", async (t) => {
  const { user, ask } = await withLog(t, []);
  for (const later of [report({ date: "2250.03.01" }), report({ date: "2300.01.01", campaign: 5 })]) {
    writeAgo(user, 0, { [LOG]: [...report(), later[1]].join("") });
    assert.match(await ask("get_resources"), FROM_SAVE);
  }
});

test("a report of another campaign never describes this one, even under the same name", async (t) => {
  for (const options of [{ campaign: 41 }, {}]) {
    const { ask } = await withLog(t, report(), options);
    const text = await ask("get_resources");
    assert.match(text, FROM_SAVE);
    assert.match(text, /cannot be tied to this campaign[\s\S]*energy \| 120/);
    assert.match(await ask("get_resources", { source: "log", save_profile: "tide_1" }), /cannot be tied.*did not run/);
    assert.match(await ask("get_resources", { source: "log" }), /on whichever campaign was played last[\s\S]*999/);
  }
});

test("another mod's report counts only if its name fits the newest campaign and no other", async (t) => {
  const plain = (options) =>
    report({ campaign: null, ...options }).toSpliced(1, 0, logLine("AI_TECH_OUTPUT|2250.06.01|1|2|3"));
  const { user, ask } = await withLog(t, plain(), {});
  assert.match(
    await ask("get_resources"),
    /going by the empire's name.*\nNote: Another mod[\s\S]*society_research \| unknown \| \+2/,
  );
  for (const lines of [plain({ name: "Others" }), plain({ date: "2200.02.01" })]) {
    writeAgo(user, 0, { [LOG]: lines.join("") });
    assert.match(await ask("get_resources"), FROM_SAVE);
  }
  writeAgo(user, 0, { [LOG]: plain().join("") });
  writeAgo(user, 9000, { "save games/tide_2/a.sav": save({ title: "Tidal Union 2" }) });
  assert.match(await ask("get_resources"), FROM_SAVE);
  assert.match(await ask("get_resources", { save_profile: "tide_2" }), FROM_SAVE);
});

test("with no save at all the log serves alone", async (t) => {
  const { ask } = await play(t, { [LOG]: `\uFEFF${report().join("")}` });
  assert.match(await ask("get_game_state"), /log[\s\S]*Planets: 1\. Pops: 25\.[\s\S]*Naval capacity: 20\./);
  assert.match(await ask("analyze_situation"), /Not checked.*research/);
});

test("diplomacy says which opinion it gives, as a save's and the log's are different figures", async (t) => {
  const { ask } = await play(t, { [SAVE]: save(), [LOG]: report().join("") });
  assert.match(await ask("get_diplomacy", { source: "save" }), /^Opinion is the score of the relation as a whole/m);
  assert.match(await ask("get_diplomacy", { source: "log" }), /^Opinion is theirs of us/m);
});
