import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startGame } from "../support/game/game.ts";
import { startBridge } from "../support/host.ts";
import { BUILT } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";

/** Notes each part that the launcher compiles, and whether V8 took its stored bytecode. */
const SPY = `const vm = require("node:vm");
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    const entry = { file: options.filename, isStored: this.cachedDataRejected === false };
    require("node:fs").appendFileSync(__dirname + "/parts", JSON.stringify(entry) + "\\n");
  }
};`;

async function partsLoaded(t, act) {
  const folder = scratch({ "spy.cjs": SPY });
  const command = [process.execPath, "--require", join(folder, "spy.cjs"), BUILT];
  await act(await startBridge(t, { command, args: [`${(await startGame(t)).port}`] }));
  const parts = readFileSync(join(folder, "parts"), "utf8").trim().split("\n").map(JSON.parse);
  return { parts, code: parts.map(({ file }) => readFileSync(file, "utf8")).join() };
}

test("listing tools runs from stored bytecode, and without undici", async (t) => {
  const { parts, code } = await partsLoaded(t, (host) => host.toolNames());
  assert.deepEqual(
    parts.filter(({ isStored }) => !isStored),
    [],
  );
  assert.ok(!code.includes("llhttp"));
});

test("serving MCDK loads no other game, no subcommand and no test runner", async (t) => {
  const { code } = await partsLoaded(t, (host) => host.call("get_latest_logs"));
  assert.ok(code.includes("llhttp"));
  for (const words of ["project.godot", "save games", "mcpServers", "Next: restart", "<test runner>"]) {
    assert.ok(!code.includes(words), words);
  }
});
