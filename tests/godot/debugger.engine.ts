import assert from "node:assert/strict";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { test } from "node:test";
import { until } from "../support/host.ts";
import { writeFiles } from "../support/scratch.ts";
import { bridgeFor, driver, Engine, exampleProject, play, startEngine } from "./real-game.ts";

const FAULT = { code: "var a = []\nreturn a[3]" };
const SLOW = "OS.delay_msec(3000)\nreturn 1";

/** A debugger that attaches and never lets the game go on. */
async function muteDebugger(t) {
  const server = createServer((socket) => socket.on("error", () => {}).resume());
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return { server, address: `tcp://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

async function expectHalt({ fails, ok, host }) {
  const start = Date.now();
  await fails("execute_code", FAULT, /stopped in the debugger.*line 2 of the code.*may have run/);
  assert.ok(Date.now() - start < 6000);
  await fails(
    "execute_code",
    { code: "Score.coins = 9" },
    /line 2 of the code.*did not run.*F12.*--ignore-error-breaks/,
  );
  assert.match((await host.call("game_status", { wait_seconds: 60 })).text, /^State: debugger_break/);
  assert.match((await ok("get_logs", { level: "error", count: 1 })).entries[0].message, /Invalid access of index/);
}

test("with -d, a parse fault does not stop the game; a runtime fault is reported, and c resumes", async (t) => {
  const game = await play(t, { args: ["-d"] });
  await game.fails("execute_code", { code: "return 1 +" }, /not compile.*line 1 of the code/);
  assert.equal(await game.run(SLOW), 1);
  await expectHalt(game);
  game.engine.child.stdin.write("c\n");
  await until(async () => (await game.host.call("game_status")).text.startsWith("State: ready"));
  assert.equal(await game.run("return Score.coins"), 0, "the refused call must not run later");
  await game.fails("execute_code", { code: "breakpoint" }, /stopped in the debugger, at: a breakpoint.*may have run/);
});

test("with another remote debugger, a slow call is waited for and a halt is reported", async (t) => {
  const game = await play(t, { args: ["--remote-debug", (await muteDebugger(t)).address] });
  await game.fails("execute_code", { code: "return nope" }, /not compile/);
  assert.equal(await game.run('return preload("res://coin.tscn").resource_path'), "res://coin.tscn");
  assert.equal(await game.run(SLOW), 1);
  await expectHalt(game);
});

test("with --ignore-error-breaks, a fault is an ordinary error and a later slow call is no halt", async (t) => {
  const { fails, run } = await play(t, { args: ["-d", "--ignore-error-breaks"] });
  await fails("execute_code", FAULT, /reported a fault.*line 2 of the code/);
  assert.equal(await run(SLOW), 1);
});

test("under the real editor, a call's fault does not stop the game, and the game's own still does", async (t) => {
  const project = await exampleProject({ "enemy.gd": "class_name Enemy\nextends Node2D\nvar friend: Enemy\n" });
  const importer = new Engine(t, project, { args: ["--import"] });
  await importer.exited;
  assert.doesNotMatch(importer.output, /ERROR|WARNING/);
  const { server, address } = await muteDebugger(t);
  await once(server.close(), "close");
  const editor = new Engine(t, project, { args: ["--editor", "--debug-server", address] });
  await until(() => /DONE.*loading_editor_layout/.test(editor.output), 90_000);
  const first = await startEngine(t, project, { args: ["--remote-debug", address] });
  const { ok, fails, run, host } = driver(await bridgeFor(t, project));
  await fails("execute_code", { code: "breakpoint" }, /stopped in the debugger, at: a breakpoint/);
  await first.kill();
  await startEngine(t, project, { args: ["--remote-debug", address] });
  await fails("execute_code", FAULT, /reported a fault.*line 2 of the code.*The call ran/s);
  await fails("execute_code", { code: `await tree.process_frame\n${FAULT.code}` }, /reported a fault.*line 3/);

  writeFiles(project, { "bad.gd": "extends Node\nvar a = (" });
  for (const _use of ["first", "later"]) {
    await fails("get_resource_info", { resource_path: "res://bad.gd" }, /does not compile.*bad.gd:2/);
  }

  await ok("create_node", { parent_path: ".", node_type: "Enemy", node_name: "Orc" });
  assert.equal((await ok("find_nodes", { type: "Enemy" })).total, 1);
  await ok("set_property", { node_path: "Orc", property_name: "friend", value: "Orc" });
  await fails("set_property", { node_path: "Orc", property_name: "friend", value: "Player" }, /takes Enemy/);

  await run('var p = load("res://probe.gd").new()\nnode.add_child(p)\ntree.create_timer(0.1).timeout.connect(p.crash)');
  await until(async () => /debugger_break.*probe.gd:43/.test((await host.call("game_status")).text), 20_000);
  // The editor opens the script that the game stopped in, and so reports bad.gd too.
  assert.doesNotMatch(editor.output, /SCRIPT ERROR(?!.*\n.*bad.gd)|mcdk_bridge/);
});
