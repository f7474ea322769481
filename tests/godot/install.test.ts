import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startBridge } from "../support/host.ts";
import { runCli } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";
import { StandIn } from "./stand-in.ts";

test("install adds an entry beside Minecraft's, which reaches the project's game and holds no secret", async (t) => {
  const minecraft = { command: "mine" };
  const files = {
    "我的 游戏/project.godot": "config_version=5\n",
    "我的 游戏/.cursor/mcp.json": { mcpServers: { minecraft_be_mcdk: minecraft } },
  };
  const project = join(scratch(files), "我的 游戏");
  const { record } = await new StandIn(t).start(project);
  const install = await runCli(["install", "cursor", "--game", "godot"], { cwd: project });
  assert.match(install.stdout, /lists 19 tools/, install.stderr);
  const text = readFileSync(join(project, ".cursor/mcp.json"), "utf8");
  const { godot_runtime: entry, ...others } = JSON.parse(text).mcpServers;
  assert.deepEqual(others, { minecraft_be_mcdk: minecraft });
  assert.ok(!`${text}${install.stdout}`.includes(record.token));
  const host = await startBridge(t, { command: [entry.command, ...entry.args], cwd: project });
  assert.equal((await host.call("get_logs")).text, "done");
});
