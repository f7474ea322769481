// An editor's view of the bridge: a real SDK client, the built program, and a simulated game.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { readResult } from "../bridge/result.ts";
import { SimulatedGame } from "../tests/support/game/game.ts";
import { launchOf } from "../tests/support/program.ts";
import { scratch } from "../tests/support/scratch.ts";
import { showTestRun } from "./demo-tests.ts";

const client = new Client({ name: "demo", version: "1" });

function step(title: string): void {
  console.log(`\n== ${title}`);
}

async function show(name: string, args: Record<string, unknown> = {}, shouldFail = false): Promise<void> {
  const { isError, content } = readResult(await client.callTool({ name, arguments: args }));
  console.log(`> ${name} ${JSON.stringify(args)}`);
  for (const { text, mimeType, data = "" } of content) {
    console.log(text ?? `[${mimeType}, ${Buffer.from(data, "base64").length} bytes]`);
  }
  assert.equal(isError, shouldFail);
}

// A free port, so that the demo cannot reach a real game.
const game = await new SimulatedGame().start();
await game.stop();
const project = scratch({ ".mcdev.json": { mcp_server_config: { enabled: true, server_port: game.port } } });

try {
  step("The editor starts the bridge in a mod's folder, with no arguments. The game is off.");
  await client.connect(new StdioClientTransport(launchOf({ cwd: project })));
  console.log((await client.listTools()).tools.map(({ name }) => name).join(", "));

  step("A call says what is wrong.");
  await show("get_latest_logs", {}, true);

  step("A simulated game starts. The same bridge reads logs, runs code and takes a screenshot.");
  await game.start();
  game.logs.stdout("[Python] [MyMod] 模组已加载");
  game.logs.stdout("[Python] [MyMod] 3 blocks registered");
  await show("game_status", { wait_seconds: 5 });
  await show("get_latest_logs", { max_count: 5 });
  await show("execute_code", { code: "40 + 2" });
  await show("capture_game_window");

  step("The game restarts. The next call shakes hands again, and runs once.");
  await game.restart();
  await show("execute_code", { code: "1 + 2" });
  assert.equal(game.codes.filter((code) => code === "1 + 2").length, 1);

  step("A mod's tests run for many rounds, in one call.");
  await showTestRun(client, game);
} finally {
  await client.close();
  await game.stop();
}
