import assert from "node:assert/strict";
import { test } from "node:test";
import { scratch } from "../support/scratch.ts";
import { flagsOf, NAME, parseFile, place, snapshot } from "./support.ts";

test("each game has its own entry, and they can be taken out in any order", async () => {
  const { project, json } = place();
  await json(["install", "roo"]);
  const { name, tools } = await json(["install", "roo", "--game", "stellaris"]);
  assert.ok(!tools.includes("execute_code") && tools.length > 1);
  const servers = parseFile(project, ".roo/mcp.json").mcpServers;
  assert.deepEqual([flagsOf(servers[NAME]), flagsOf(servers[name])], [[], ["--game", "stellaris"]]);
  await json(["uninstall", "roo"]);
  await json(["uninstall", "roo", "--game", "stellaris"]);
  assert.deepEqual(snapshot(project), []);
});

test("--game alone leaves an entry its own flags", async () => {
  const args = ["--timeout", "9", "--game=stellaris"];
  const { json } = place({ ".roo/mcp.json": { mcpServers: { stellaris: { args } } } });
  assert.deepEqual(flagsOf((await json(["install", "roo", "--game", "stellaris", "--dry-run"])).entry), args);
});

test("the workspace is never taken for Stellaris's user folder", async () => {
  const { project, json } = place({ ".mcdev.json": {} });
  const flags = async (...words) =>
    flagsOf((await json(["install", ...words, "--game", "stellaris", "--dry-run"])).entry);
  const folder = scratch();
  assert.deepEqual(await flags("claude-desktop"), ["--game", "stellaris"]);
  assert.deepEqual(await flags("trae", "--project", project), ["--game", "stellaris"]);
  assert.deepEqual(await flags("roo", "--user", "--project", folder), ["--game", "stellaris", "--project", folder]);
});
