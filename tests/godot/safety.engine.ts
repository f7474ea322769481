import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { until } from "../support/host.ts";
import { runCli } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";
import { bridgeFor, driver, Engine, exampleProject, play, recordPaths, startEngine } from "./real-game.ts";
import { Listener } from "./stand-in.ts";

/** Sends bytes to the game that the test started, and gives what came back before it hung up. */
function converse(port: number, first: string | Uint8Array, second?: string | Uint8Array) {
  const start = Date.now();
  const socket = connect(port, "127.0.0.1").on("error", () => {});
  let heard = "";
  socket.write(first);
  socket.once("data", () => second && socket.write(second)).on("data", (chunk) => (heard += chunk));
  return new Promise<{ heard: string; ms: number }>((done) =>
    socket.on("close", () => done({ heard, ms: Date.now() - start })),
  );
}

test("a connection without the token is closed with nothing said, run or logged", async (t) => {
  const { engine, run } = await play(t);
  const { port, token } = engine.record;
  const call = '{"tool":"execute_code","arguments":{"code":"Score.coins = 9"}}\n';
  const openings = [
    `POST / HTTP/1.1\r\n\r\n${call}`,
    "G",
    call,
    `{"token":"${"0".repeat(64)}"}\n${call}`,
    `{"token":"${token.slice(1)}"}\n`,
    `{"token":"${"a".repeat(1e7)}`,
  ];
  const noise = fc.sample(fc.uint8Array({ minLength: 1, maxLength: 200 }), { seed: 6, numRuns: 100 });
  for (const opening of [...openings, ...noise]) {
    const { heard, ms } = await converse(port, opening);
    assert.deepEqual([heard, ms < 1500], ["", true]);
  }
  const idlers = [];
  while (idlers.push(converse(port, "{")) < 200) await sleep(2);
  assert.equal(await run("return Score.coins"), 0);
  assert.ok((await Promise.all(idlers)).every(({ heard }) => heard === ""));
  assert.doesNotMatch(engine.output, /ERROR|WARNING/);
});

test("after the token, a broken line gets a refusal and an endless one is cut off", async (t) => {
  const { engine, run } = await play(t, { args: ["--max-fps", "500"] });
  const { port, token } = engine.record;
  const hello = `{"token":"${token}"}\n`;
  const unit = fc.constantFrom("{", "}", "[", "]", '"', ":", ",", '"tool"', '"arguments"', '"\\u0001f1"', "1", "\\");
  for (const line of [...fc.sample(fc.string({ unit }), { seed: 6, numRuns: 200 }), "[".repeat(1e5)]) {
    assert.match((await converse(port, hello, `${line}\n`)).heard, /"fate":"refused"/);
  }
  assert.match((await converse(port, hello, "x".repeat(40 << 20))).heard, /^[^\n]*\n$/);
  assert.equal(await run("return 1"), 1);
});

test("the record is private, ignored by git, new for each run, and removed at exit", async (t) => {
  const { project, engine, ok } = await play(t);
  assert.equal(statSync(engine.recordPath).mode & 0o777, 0o600);
  assert.equal(statSync(dirname(engine.recordPath)).mode & 0o777, 0o700);
  execFileSync("git", ["init", "-q"], { cwd: project });
  assert.doesNotMatch(
    execFileSync("git", ["status", "--porcelain", "-uall"], { cwd: project }).toString(),
    /\.godot\//,
  );
  const listeners = readFileSync("/proc/net/tcp", "utf8")
    .split("\n")
    .filter((line) => line.includes(" 0A "));
  assert.ok(listeners.some((line) => line.includes(`0100007F:${engine.record.port.toString(16).toUpperCase()}`)));
  await engine.kill();
  const next = await startEngine(t, project);
  assert.notEqual(next.record.token, engine.record.token);
  assert.deepEqual(recordPaths(project), [next.recordPath]);
  await ok("execute_code", { code: "tree.quit()" });
  await next.exited;
  assert.deepEqual(recordPaths(project), []);
  assert.doesNotMatch(next.output, /ERROR|WARNING/);
});

test("where there is a Windows profile folder, the secrets go there and not into the project", async (t) => {
  const [project, env] = [await exampleProject(), { LOCALAPPDATA: scratch() }];
  const engine = await startEngine(t, project, { env });
  assert.deepEqual(Object.keys(engine.record), ["pid", "port", "session"]);
  await driver(await bridgeFor(t, project, [], { env })).run("tree.quit()");
  await engine.exited;
  assert.deepEqual(readdirSync(join(env.LOCALAPPDATA, "mcdk_stdio_bridge/godot")), []);
});

test("a project can name another port, and any free one is used while that is taken", async (t) => {
  const holder = new Listener(t);
  const port = await holder.listen(() => {});
  const project = await exampleProject({ "override.cfg": `[mcdk_bridge]\nport=${port}\n` });
  assert.notEqual((await startEngine(t, project)).record.port, port);
  await holder.stop();
  assert.equal((await startEngine(t, project)).record.port, port);
});

test("bursts of reads from many bridges at once are all answered", async (t) => {
  const { project } = await play(t);
  const bridges = await Promise.all(Array.from({ length: 8 }, async () => driver(await bridgeFor(t, project))));
  const reads = bridges.flatMap(({ ok }) => Array.from({ length: 16 }, () => ok("get_global_variables")));
  assert.ok((await Promise.all(reads)).every(({ autoloads }) => autoloads.Score.coins === 0));
});

test("two games of one project are never guessed between, and each serves several bridges", async (t) => {
  const project = await exampleProject();
  const first = await startEngine(t, project, { args: ["--", "--bridge-session=server"] });
  const second = await startEngine(t, project);
  const { fails, run, host } = driver(await bridgeFor(t, project));
  await fails("execute_code", { code: "return 1" }, /Several games run.*server.*did not run.*use_session/);
  await host.call("game_status", { use_session: `${second.child.pid}` });
  assert.equal(await run("return OS.get_process_id()"), second.child.pid);
  const others = await Promise.all(
    [1, 2, 3].map(async () => driver(await bridgeFor(t, project, ["--session", "server"]))),
  );
  const pids = await Promise.all(others.map((other) => other.run("return OS.get_process_id()")));
  assert.deepEqual(new Set(pids), new Set([first.child.pid]));
});

test("during a slow call the log is read at once, and a call that timed out unstarted never runs", async (t) => {
  const { project, run, ok, host } = await play(t);
  const hasty = driver(await bridgeFor(t, project, ["--timeout", "0.5"]));
  const slow = run('print("began")\nOS.delay_msec(5000)');
  await until(async () => (await ok("get_logs", { count: 1 })).entries[0]?.message === "began", 2000);
  const late = hasty.fails("execute_code", { code: "Score.coins = 9" }, /No answer came/);
  assert.match((await host.call("game_status")).text, /^State: not_responding/);
  await Promise.all([late, slow]);
  assert.equal(await run("return Score.coins"), 0);
});

test("install, doctor and call work from the project's folder", async (t) => {
  const { project } = await play(t);
  const install = await runCli(["install", "cursor", "--game", "godot"], { cwd: project });
  assert.equal(install.code, 0, install.stderr);
  assert.match(readFileSync(join(project, ".cursor/mcp.json"), "utf8"), /"godot_runtime"/);
  const doctor = await runCli(["doctor", "--game", "godot"], { cwd: project });
  assert.deepEqual([doctor.code, /warning|failed/.test(doctor.stdout)], [0, false], doctor.stdout);
  const call = await runCli(["call", "--game", "godot", "execute_code", "code=return 6 * 7"], { cwd: project });
  assert.equal(call.stdout, '{"value":42}\n');
});

const PRESET = `[preset.0]\nname="all"\nplatform="Linux"\nexport_filter="all_resources"\ninclude_filter="*"\nexclude_filter=""\n[preset.0.options]\n`;
const REPORT =
  'extends Node\nfunc _ready():\n\tprint("on: ", get_node("/root/McdkBridge")._half != null and get_node("/root/McdkBridge")._half._server != null)\n\tget_tree().quit()\n';

test("an export holds no secret, and the add-on stays off in it", async (t) => {
  const { project, engine } = await play(
    t,
    {},
    {
      "export_presets.cfg": PRESET,
      "report.gd": REPORT,
      "report.tscn":
        '[gd_scene format=3]\n[ext_resource type="Script" path="res://report.gd" id="1"]\n[node name="R" type="Node"]\nscript = ExtResource("1")\n',
    },
  );
  const report = async (folder, ...args) => {
    const game = new Engine(t, folder, { args: [...args, "res://report.tscn"] });
    await game.exited;
    return game.output;
  };
  const out = scratch();
  await new Engine(t, project, { args: ["--export-pack", "all", join(out, "game.pck")] }).exited;
  const pack = readFileSync(join(out, "game.pck"));
  assert.deepEqual([pack.includes("mcdk_bridge/bridge.gd"), pack.includes(engine.record.token)], [true, false]);
  assert.match(await report(out, "--main-pack", "game.pck"), /on: false/);
  assert.equal(existsSync(join(out, ".godot")), false);
  assert.match(await report(project), /on: true/);
  // Every export template, debug or release, has this feature.
  writeFileSync(join(project, "override.cfg"), '_custom_features="template"\n');
  assert.match(await report(project), /on: false/);
});

test("on an engine without the Logger class, the game runs and says why the add-on is off", async (t) => {
  const project = await exampleProject();
  const entry = join(project, "addons/mcdk_bridge/bridge.gd");
  writeFileSync(entry, readFileSync(entry, "utf8").replace('"Logger"', '"NoSuchClass"'));
  writeFileSync(join(dirname(entry), "journal.gd"), "extends NoSuchClass\n");
  const engine = new Engine(t, project, { args: ["--quit-after", "3"] });
  await engine.exited;
  assert.match(engine.output, /needs Godot 4.5 or later/);
  assert.match(engine.output, /Walk with the arrow keys/);
  assert.doesNotMatch(engine.output, /ERROR/);
});
