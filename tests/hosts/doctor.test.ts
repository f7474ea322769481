import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { stoppedGame } from "../support/game/game.ts";
import { scratch } from "../support/scratch.ts";
import { NAME, place, roo } from "./support.ts";

/** Against a ready game, so that `json` also shows that no editor's file makes doctor fail. */
async function editorChecks(t, { json }, launch = {}) {
  const game = await stoppedGame(t);
  await game.start();
  const { editors } = await json(["doctor", "--port", `${game.port}`], launch);
  return editors.map(({ status, detail }) => `${status} ${detail}`);
}

test("doctor says how to configure an editor when none is", async (t) => {
  assert.deepEqual(await editorChecks(t, place()), ["warning None is configured. Run `mcdk_stdio_bridge install`."]);
});

test("doctor lists the configured editors from within the project, and only warns of faults in their files", async (t) => {
  const here = place(
    {
      ...roo({ command: "mcdk_stdio_bridge" }),
      ".vscode/mcp.json": `{\n"${NAME}"`,
      ".mcp.json/folder": "",
      "pack/x": "",
    },
    {
      ".codex/config.toml": `[mcp_servers.${NAME}]\ncommand = '${join(scratch(), "moved.exe")}'`,
      ".gemini/settings.json": { mcpServers: { "minecraft-be-mcdk": { command: "x", disabled: true } } },
      ".cursor/mcp.json": { mcpServers: { other: { note: NAME } } },
    },
  );
  const checks = await editorChecks(t, here, { cwd: join(here.project, "pack") });
  const patterns = [
    /^ok Roo Code: .*mcp\.json$/,
    /^warning VS Code: .*line 2/,
    /^warning Claude Code: .*not a file/,
    /^warning Codex: .*moved\.exe, which is not there/,
    /^warning Gemini CLI: .*turned off/,
  ];
  assert.equal(checks.length, patterns.length, checks.join("\n"));
  for (const [index, pattern] of patterns.entries()) assert.match(checks[index], pattern);
});

test("doctor shows the editors in its list while the game is off", async (t) => {
  const { port } = await stoppedGame(t);
  const { stdout } = await place(roo({ command: "x" })).run(["doctor", "--port", `${port}`]);
  assert.match(stdout, /^ok +Editor +Roo Code: /m);
});
