import assert from "node:assert/strict";
import { test } from "node:test";
import { zipSync } from "fflate";
import { declaring, save } from "./support/saves.ts";
import { LOG, play, report, SAVE, writeAgo } from "./support/user.ts";

const MEBIBYTE = 1024 * 1024;
const READ = /energy \| 120/;

/** Puts each save in place in turn, and checks the answer. */
async function check(t, cases) {
  const { user, ask } = await play(t);
  for (const [index, [archive, expected]] of cases.entries()) {
    writeAgo(user, 100 - index, { [SAVE]: archive });
    assert.match(await ask("get_resources"), expected);
  }
}

const adding = (more) => save({ level: 0, state: (text) => text + more });

test("an archive is refused by the size that it declares, and by its real size if it lies", (t) => {
  const bomb = save({ level: 1, state: " ".repeat(8 * MEBIBYTE) });
  const meta = (size) => zipSync({ meta: Buffer.from('date="2200.01.01"\n'.padEnd(size)) });
  return check(t, [
    [declaring(bomb, 512 * MEBIBYTE + 1), /too large: its gamestate is over the limit of 512 MiB/],
    [declaring(bomb, 2 ** 32 - 1), /too large/],
    [declaring(bomb, 1000), /damaged.*its gamestate is larger than it declares/],
    [declaring(bomb, 512 * MEBIBYTE), /damaged.*fails its checksum/],
    [meta(MEBIBYTE), /holds no gamestate/],
    [meta(8 * MEBIBYTE), /its meta is over the limit of 1 MiB/],
  ]);
});

test("a save may be nested 256 levels deep", (t) => {
  const nested = (depth) => "a={ ".repeat(depth) + "} ".repeat(depth);
  const inPlayer = (depth) =>
    save({ state: (text) => text.replace("tech_status=", `${nested(depth - 2)} tech_status=`) });
  return check(t, [
    [inPlayer(256), READ],
    [inPlayer(257), /nested over 256 levels/],
    [adding(nested(500_000)), /nested over 256 levels/],
  ]);
});

test("a save may have a million entries, of up to 16 MiB each", (t) => {
  const padded = (size) =>
    save({ level: 0, state: (text) => text.replace("tech_status=", `${" ".repeat(size)}tech_status=`) });
  return check(t, [
    [adding("a={}".repeat(999_900)), READ],
    [adding("a={}".repeat(5_000_000)), /over 1000000 entries/],
    [padded(16 * MEBIBYTE - 5000), READ],
    [padded(40 * MEBIBYTE), /country\/7 is over the limit of 16 MiB/],
  ]);
});

test("a report is found in the last 16 MiB of a log of any length", async (t) => {
  const { user, ask } = await play(t);
  const noise = (size) => `${"x".repeat(1023)}\n`.repeat(size / 1024);
  writeAgo(user, 9, { [LOG]: noise(32 * MEBIBYTE) + report().join("") + noise(16 * MEBIBYTE - 4096) });
  assert.match(await ask("get_resources", { source: "log" }), /energy \| 999/);
  writeAgo(user, 0, { [LOG]: report().join("") + noise(32 * MEBIBYTE) });
  assert.match(await ask("get_resources", { source: "log" }), /no whole monthly report/);
});

test("the queue takes 20 batches of 200 commands of 4,000 characters, and its reply stays short", async (t) => {
  const { ask } = await play(t);
  const commands = Array(200).fill("x".repeat(4000));
  assert.match(await ask("execute_command", { command: "x".repeat(4001) }), /over 4000 characters/);
  assert.match(await ask("execute_effect", { effect: '"\\'.repeat(2_000_000) }), /over 4000 characters/);
  assert.match(await ask("queue_commands", { commands: Array(100_000).fill("x") }), /over 200 commands/);
  for (let count = 1; count <= 20; count++) {
    const reply = await ask("queue_commands", { commands: count < 3 ? commands : commands.slice(0, 5) });
    assert.ok(reply.startsWith("Queued") && reply.length < 12_000);
  }
  assert.match(await ask("execute_command", { command: "x" }), /20 batches are pending already.*clear=true/);
  assert.match(await ask("queue_commands", { commands: ["x"], clear: true }), /Pending batches: 1\./);
});

test("a line of an answer is cut at 1,500 characters", async (t) => {
  const { user, ask } = await play(t);
  const lead = "engineering: idle. Options: tech_destroyers, ";
  for (const [age, length, ending] of [
    [9, 1500, "x."],
    [0, 100_000, "x…"],
  ]) {
    const option = "x".repeat(length - lead.length - 1);
    writeAgo(user, age, { [SAVE]: save({ state: (text) => text.replace("tech_cruisers", option) }) });
    const line = (await ask("get_technologies")).split("\n")[3];
    assert.deepEqual([line.length, line.slice(-2)], [1500, ending]);
  }
});
