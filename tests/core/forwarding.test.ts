import assert from "node:assert/strict";
import { test } from "node:test";
import { stoppedGame } from "../support/game/game.ts";
import { startBridge } from "../support/host.ts";

test("with nothing listening a call fails at once with the remedy, and works once the game starts", async (t) => {
  const game = await stoppedGame(t);
  const host = await startBridge(t, { args: ["--port", `${game.port}`] });
  const start = Date.now();
  const down = await host.call("execute_code", { code: "1 + 1" });
  assert.ok(Date.now() - start < 1500);
  assert.equal(down.isError, true);
  for (const words of [`localhost:${game.port}`, "mcp_server_config", "with mcdk", "did not run"]) {
    assert.ok(down.text.includes(words), `${words} is missing from: ${down.text}`);
  }
  await game.start();
  assert.match((await host.call("execute_code", { code: "1 + 1" })).text, /Return value JSON: 2$/);
  assert.match((await host.call("game_status")).text, /^State: ready/);
  assert.deepEqual(game.codes, ["1 + 1", "1", "1"]);
  assert.equal(host.stderr, "");
});
