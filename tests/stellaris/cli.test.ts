import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startBridge } from "../support/host.ts";
import { runCli } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";
import { save } from "./support/saves.ts";
import { LOG, play, report, rowsOf, SAVE, writeAgo } from "./support/user.ts";

const GAME = ["--game", "stellaris"];
const cli = (words, launch) => runCli([...GAME, ...words], launch);

test("the eleven tools are listed with no game folder, and a call says where it looked", async (t) => {
  const home = scratch();
  const host = await startBridge(t, { args: GAME, home });
  const { tools } = (await host.request("tools/list")).result;
  assert.equal(
    tools.map(({ name }) => name).join(" "),
    "get_game_state get_resources get_planets get_fleets get_technologies get_diplomacy analyze_situation list_save_profiles execute_command execute_effect queue_commands game_status",
  );
  assert.ok(tools.map(({ description }) => description).join("").length < 4000);
  assert.match((await host.call("execute_command", { command: "a" })).text, /not found.*STELLARIS_DOCUMENTS_PATH/);
  assert.match((await host.call("game_status", { wait_seconds: 600 })).text, /^State: no_folder/);
  assert.match((await host.call("get_planet")).text, /no tool named get_planet here/);
  assert.match((await host.call("get_planets", { source: "web" })).text, /must be one of auto, save, log/);
  assert.deepEqual(readdirSync(home), []);
});

test("with nothing configured the user folder in use is found, and a variable or --project overrides it", async () => {
  const home = scratch();
  const empire = async (words = [], env = {}) =>
    (await cli(["call", "get_resources", ...words], { home, env })).stdout.split(",")[0];
  for (const [index, parent] of ["Documents", ".local/share", "OneDrive - 公司/文档"].entries()) {
    writeAgo(join(home, parent, "Paradox Interactive/Stellaris"), 900 - index, {
      [SAVE]: save({ name: parent }),
      [LOG]: "",
    });
    assert.equal(await empire(), parent);
  }
  const env = { STELLARIS_DOCUMENTS_PATH: `"${scratch({ [SAVE]: save({ name: "Variable" }) })}"` };
  assert.equal(await empire([], env), "Variable");
  assert.equal(
    await empire(["--project", join(scratch({ [SAVE]: save({ name: "Flag" }) }), "save games")], env),
    "Flag",
  );
  const typo = { STELLARIS_DOCUMENTS_PATH: join(home, "typo") };
  assert.equal((await cli(["call", "get_resources"], { home, env: typo })).code, 3);
});

test("the campaign saved last is the default, and a profile cannot reach outside the save games", async (t) => {
  const { user, ask, host } = await play(t, {
    [SAVE]: save({ ironman: true }),
    "outside/a.sav": save({ name: "Outside" }),
  });
  writeAgo(user, 60, {
    "save games/新的_2/x.sav": save({ name: "Newer", date: "2201.01.01" }),
    "save games/none/a.txt": "",
  });
  symlinkSync(join(user, "outside"), join(user, "save games/link"), "junction");
  assert.match(await ask("get_resources"), /^Newer/);
  assert.match(await ask("get_resources", { save_profile: "tide_1" }), /^Tidal Union/);
  assert.deepEqual(
    rowsOf(await ask("list_save_profiles")).map((row) => [
      row.save_profile,
      row.empire,
      row["game date"],
      row.ironman,
      row["latest saves"],
    ]),
    [
      ["新的_2", "Newer", "2201.01.01", "no", "x.sav"],
      ["tide_1", "Tidal Union", "2250.02.30", "yes", "a.sav"],
    ],
  );
  for (const save_profile of [
    "../outside",
    "..\\outside",
    join(user, "outside"),
    "link",
    ".",
    "tide_1/../../outside",
  ]) {
    assert.match((await host.call("get_resources", { save_profile })).text, /^There is no campaign/, save_profile);
  }
  const env = { STELLARIS_SAVE_PROFILE: "tide_1" };
  assert.match((await cli(["call", "get_resources", "--project", user], { env })).stdout, /^Tidal Union/);
});

test("doctor follows a folder from empty to ready, and changes nothing", async () => {
  const user = scratch();
  const doctor = async () => {
    const { code, stdout } = await cli(["doctor", "--json", "--project", user]);
    const { state, checks } = JSON.parse(stdout);
    return [code, state, ...checks.filter(({ status }) => status !== "ok").map(({ name }) => name)].join(" ");
  };
  assert.equal(await doctor(), "3 no_saves save names mod");
  assert.deepEqual(readdirSync(user), []);
  writeAgo(user, 70, { [SAVE]: "not a save" });
  assert.equal(await doctor(), "3 no_readable_save save names mod");
  writeAgo(user, 60, { [SAVE]: save({ ironman: true, campaign: 42 }), "ai_commands.txt": "a" });
  assert.equal(await doctor(), "0 ready console names mod queue");
  await cli(["setup", "--project", user]);
  writeAgo(user, 0, { [LOG]: report().join("") });
  assert.equal(await doctor(), "0 ready console names queue");
});

test("setup installs the mod with its descriptor, once, and mends it", async () => {
  const user = scratch();
  const setup = async () => JSON.parse((await cli(["setup", "--json", "--project", user])).stdout).changed.length;
  assert.deepEqual([await setup(), await setup()], [5, 0]);
  const [, path] = /^name=.*\npath="(.*)"\n$/s.exec(readFileSync(join(user, "mod/mcdk_stdio_bridge.mod"), "utf8"));
  const events = "events/mcp_bridge_events.txt";
  writeAgo(join(user, path), 0, { [events]: "old" });
  assert.equal(await setup(), 2);
  assert.deepEqual(
    readFileSync(join(user, path, events)),
    readFileSync(new URL(`../../addons/stellaris/${events}`, import.meta.url)),
  );
  assert.equal((await cli(["setup"], { env: { STELLARIS_DOCUMENTS_PATH: join(user, "typo") } })).code, 2);
  assert.equal(existsSync(join(user, "typo")), false);
});

test("tools and call work from the command line, and flags of other games are refused", async () => {
  const user = scratch();
  assert.match((await cli(["tools"])).stdout, /analyze_situation/);
  assert.equal((await cli(["call", "queue_commands", 'commands=["energy 1"]', "--project", user])).code, 0);
  assert.deepEqual(readdirSync(user), ["ai_commands.txt"]);
  assert.equal((await cli(["doctor", "--port", "1234"])).code, 2);
});
