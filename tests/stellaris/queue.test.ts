import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startBridge } from "../support/host.ts";
import { save } from "./support/saves.ts";
import { LOG, logLine, play, SAVE, writeAgo } from "./support/user.ts";

const linesIn = (user, file) => readFileSync(join(user, file), "utf8").trimEnd().split("\n");
const batches = (user) =>
  readdirSync(user)
    .filter((name) => /^ai_commands.*\.txt$/.test(name))
    .sort();

/** Logs what the game would when the player runs these files. */
function run(user, ...files) {
  const markers = files.map((file) => /^effect log = "(\w+)"$/.exec(linesIn(user, file).at(-1))[1]);
  writeAgo(user, 0, { [LOG]: markers.map((marker) => logLine(marker)).join("") });
}

test("with only a user folder, each batch gets a file of its own and the reply gives the lines to type", async (t) => {
  const { user, ask } = await play(t);
  assert.match(await ask("execute_command", { command: " minerals 500 " }), /types: run ai_commands\.txt\n/);
  const first = linesIn(user, "ai_commands.txt");
  await ask("execute_effect", { effect: 'if = { # why\r\n\tset_name = "地球  #1"\n}' });
  const reply = await ask("queue_commands", { commands: ["energy 1", "unity 2"] });
  assert.match(reply, /\nrun ai_commands\.txt\n +minerals 500\nrun ai_commands_2\.txt\n.*\nrun ai_commands_3\.txt\n/);
  assert.deepEqual(linesIn(user, "ai_commands.txt"), first);
  assert.deepEqual(first.slice(0, -1), ["minerals 500"]);
  assert.deepEqual(linesIn(user, "ai_commands_2.txt").slice(0, -1), ['effect if = { set_name = "地球  #1" }']);
  assert.deepEqual(linesIn(user, "ai_commands_3.txt").slice(0, -1), ["energy 1", "unity 2"]);
  assert.deepEqual(readdirSync(user).sort(), batches(user), "nothing else is left behind");
});

test("a confirmed batch is removed, and its marker confirms no later one with the same name and text", async (t) => {
  const { user, ask } = await play(t, { [SAVE]: save() });
  await ask("execute_command", { command: "energy 1" });
  run(user, "ai_commands.txt");
  assert.match(await ask("execute_command", { command: "energy 1" }), /confirms, and removed: ai_commands\.txt/);
  assert.match(await ask("queue_commands"), /^Pending batches: 1/);
  await ask("execute_command", { command: "energy 2" });
  run(user, "ai_commands.txt");
  assert.match(await ask("get_resources"), /confirms, and removed: ai_commands\.txt/);
  await ask("execute_command", { command: "energy 3" });
  assert.deepEqual(batches(user), ["ai_commands_2.txt", "ai_commands_3.txt"], "the numbers keep the order");
});

test("a file that someone else wrote or changed is kept until the queue is cleared", async (t) => {
  const { user, ask } = await play(t, { "ai_commands.txt": "\uFEFFmine\r\rtoo\r\n", "ai_commands_old.txt": "notes" });
  assert.match(
    await ask("execute_command", { command: "energy 1" }),
    /someone else.*\n +mine\n +too\nrun ai_commands_2/,
  );
  run(user, "ai_commands_2.txt");
  writeAgo(user, 0, { "ai_commands_2.txt": `added\n${linesIn(user, "ai_commands_2.txt").join("\n")}` });
  assert.match(await ask("queue_commands"), /^Pending batches: 2/);
  assert.match(
    await ask("queue_commands", { clear: true }),
    /^Cleared: ai_commands\.txt, ai_commands_2\.txt\.\nNothing/,
  );
  assert.deepEqual(batches(user), ["ai_commands_old.txt"]);
});

test("a cleared name rests for a day, so the line given for it runs nothing", async (t) => {
  const { user, ask } = await play(t);
  await ask("execute_command", { command: "energy 1" });
  await ask("queue_commands", { clear: true, commands: ["energy 2"] });
  assert.deepEqual(batches(user), ["ai_commands_2.txt"]);
  await ask("queue_commands", { clear: true });
  assert.match(await ask("execute_command", { command: "energy 3" }), /^Queued in ai_commands_3\.txt/);
  run(user, "ai_commands_3.txt");
  utimesSync(join(user, "ai_commands.cleared"), 1e9, 1e9);
  assert.match(await ask("execute_command", { command: "energy 4" }), /^Queued in ai_commands\.txt/);
});

test("bridges that queue at once lose no batch, even as they remove a confirmed one", async (t) => {
  const { user, host, ask } = await play(t);
  const args = ["--game", "stellaris", "--project", user];
  const hosts = [host, await startBridge(t, { args }), await startBridge(t, { args })];
  await ask("execute_command", { command: "done" });
  run(user, "ai_commands.txt");
  const commands = Array.from({ length: 18 }, (_, index) => `energy ${index}`);
  const replies = await Promise.all(
    commands.map((command, index) => hosts[index % 3].call("execute_command", { command })),
  );
  assert.deepEqual(
    replies.map(({ text }) => linesIn(user, /^Queued in (\S+),/.exec(text)[1])[0]),
    commands,
  );
  assert.equal(batches(user).length, 18);
});

test("a call that waits for another bridge's lock writes nothing after its deadline, and a dead lock is taken", async (t) => {
  const { user, ask } = await play(t, {}, { args: ["--timeout", "1"] });
  mkdirSync(join(user, "ai_commands.lock"));
  assert.match(await ask("execute_command", { command: "late" }), /No answer came.*did not run/);
  utimesSync(join(user, "ai_commands.lock"), 1e9, 1e9);
  assert.match(await ask("execute_command", { command: "energy 1" }), /Pending batches: 1.*\n.*\n +energy 1\n/);
});

test("text cannot smuggle in a second command, and one bad command stops its whole batch", async (t) => {
  const { user, host } = await play(t);
  const breaks = ["\n", "\r", "\0", "\v", "\x85", "\u2028", ";"].map((mark) => `energy 1${mark}kill_country`);
  const calls = [
    ...[...breaks, "", "RUN other.txt", 'say "open', "effect if = {"].map((command) => [
      "execute_command",
      { command },
    ]),
    ...["} kill {", 'log = "a\nkill"', "# nothing", "effect", "a = b; kill"].map((effect) => [
      "execute_effect",
      { effect },
    ]),
    ...[7, null, breaks[0]].map((bad) => ["queue_commands", { commands: ["energy 1", bad], clear: true }]),
  ];
  for (const [tool, given] of calls) {
    const { isError, text } = await host.call(tool, given);
    assert.ok(isError && text.includes("Nothing was queued"), `${JSON.stringify(given)}: ${text}`);
  }
  assert.deepEqual(readdirSync(user), []);
  await host.call("execute_effect", { effect: "effect add = yes\nkill_country" });
  assert.deepEqual(linesIn(user, "ai_commands.txt").slice(0, -1), ["effect add = yes kill_country"]);
});

test("on an Ironman campaign the reply says that there is no console", async (t) => {
  const { ask } = await play(t, { [SAVE]: save({ ironman: true }) });
  assert.match(await ask("execute_command", { command: "energy 1" }), /^Warning: tide_1 is an Ironman .* no console/);
});
