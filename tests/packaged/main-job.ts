import assert from "node:assert/strict";
import { stoppedGame } from "../support/game/game.ts";
import { textOf } from "../support/host.ts";
import { scratch } from "../support/scratch.ts";
import { connectSdk1 } from "../support/sdk.ts";

/** What an editor does with the product, however it was installed. */
export async function runMainJob(t, launch) {
  const game = await stoppedGame(t);
  game.tools = game.tools.slice(1);
  const cwd = scratch({ ".mcdev.json": { mcp_server_config: { enabled: true, server_port: game.port } } });
  const client = await connectSdk1(t, { cwd, ...launch });
  const call = async (name, args = {}) => textOf(await client.callTool({ name, arguments: args }));
  const names = async (host) => (await host.listTools()).tools.map(({ name }) => name);

  assert.ok((await names(client)).includes("read_logs"));
  assert.match(await call("get_latest_logs"), /The game is not started.*did not run/);
  await game.start();
  game.logs.stdout("你好 🎮");
  assert.equal(await call("get_latest_logs"), "你好 🎮");
  game.handlers.mc_input = () => ({ content: [{ type: "text", text: "图".repeat(1e6) }], isError: true });
  assert.equal(await call("mc_input"), "图".repeat(1e6));
  await game.restart();
  assert.match(await call("execute_code", { code: "40 + 2" }), /JSON: 42$/);
  assert.deepEqual(game.codes, ["40 + 2"]);
  await Promise.all([client.close(), game.stop()]);
  assert.ok(
    !(await names(await connectSdk1(t, { cwd, ...launch }))).includes("read_logs"),
    "the learned list was kept",
  );
}
