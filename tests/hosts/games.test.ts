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
  const { json } = place({ ".mcdev.json": {} });
  const flags = async (...words) =>
    flagsOf((await json(["install", ...words, "--game", "stellaris", "--dry-run"])).entry);
  const folder = scratch();
  assert.deepEqual(await flags("claude-desktop"), ["--game", "stellaris"]);
  assert.deepEqual(await flags("trae"), ["--game", "stellaris"]);
  assert.deepEqual(await flags("roo", "--user", "--project", folder), ["--game", "stellaris", "--project", folder]);
});

test("Stellaris's --project goes into the entry, and the editor's file stays out of the game's folder", async () => {
  const { project, json } = place();
  const folder = scratch();
  const flags = ["--game", "stellaris", "--project", folder];
  await json(["install", "cursor", ...flags]);
  assert.deepEqual(flagsOf(parseFile(project, ".cursor/mcp.json").mcpServers.stellaris), flags);
  assert.deepEqual(snapshot(folder), []);
  await json(["uninstall", "cursor", ...flags]);
  assert.deepEqual(snapshot(project), []);
});

test("the game's variables that only this shell has are named, without their values", async () => {
  const { json } = place({ ".roo/mcp.json": { mcpServers: { stellaris: { env: { STELLARIS_SAVE_PROFILE: "a" } } } } });
  const env = { STELLARIS_INSTALL_PATH: "elsewhere", STELLARIS_SAVE_PROFILE: "b", MCDEV_PLUGINS: "[]" };
  const { notes } = await json(["install", "roo", "--game", "stellaris", "--dry-run"], { env });
  assert.match(notes.at(-1), /may not pass on .* env: STELLARIS_INSTALL_PATH\.$/);
});
