import assert from "node:assert/strict";
import { test } from "node:test";
import { ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { startGame } from "../support/game/game.ts";
import { Host, textOf, until } from "../support/host.ts";
import { connectSdk1, connectSdk2 } from "../support/sdk.ts";
import { gameAndBridge, tool } from "../support/setups.ts";

for (const revision of ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]) {
  test(`a host that asks for ${revision} gets it, and can call`, async (t) => {
    const host = new Host({ args: [`${(await startGame(t)).port}`] });
    t.after(() => host.close());
    const { protocolVersion, capabilities, instructions } = await host.initialize(revision);
    assert.equal(protocolVersion, revision);
    assert.deepEqual(capabilities, { tools: { listChanged: true } });
    assert.match(instructions, /logs.*test functions first.*screenshots last/);
    assert.match((await host.call("execute_code", { code: "2 + 3" })).text, /JSON: 5$/);
  });
}

const eras = {
  "a 1.x SDK host": async (t, launch, changed) => {
    const client = await connectSdk1(t, launch);
    client.setNotificationHandler(ToolListChangedNotificationSchema, changed);
    return { client, call: (params, options) => client.callTool(params, undefined, options) };
  },
  "a host on 2026-07-28": async (t, launch, changed) => {
    const client = await connectSdk2(t, launch, { listChanged: { tools: { onChanged: changed, debounceMs: 0 } } });
    return { client, call: (params, options) => client.callTool(params, options) };
  },
};
const execute = (code) => ({ name: "execute_code", arguments: { code } });

for (const [era, connect] of Object.entries(eras)) {
  test(`${era} gets results, rising progress, cancellation and list changes`, async (t) => {
    const game = await startGame(t);
    game.tools = [tool("execute_code"), tool("novel")];
    let changes = 0;
    const { client, call } = await connect(t, { args: [`${game.port}`] }, () => changes++);
    assert.ok((await client.listTools()).tools.length > 12);

    const progress = [];
    const slow = call(execute("sleep(2500)"), { onprogress: (update) => progress.push(update.progress) });
    const cancel = new AbortController();
    const cancelled = call(execute("cancelled"), { signal: cancel.signal });
    await until(() => game.ran.length === 1);
    cancel.abort();
    await assert.rejects(cancelled);
    assert.match(textOf(await slow), /^Code executed successfully/);
    await call(execute("after"));
    assert.deepEqual(game.codes, ["sleep(2500)", "after"]);
    assert.ok(progress.length >= 2 && progress[1] > progress[0], `${progress}`);

    assert.equal(changes, 1);
    assert.deepEqual((await client.listTools()).tools.slice(0, 2), game.tools);
  });
}

test("progress comes while a call waits its turn, and only to a host that asked", async (t) => {
  const { host } = await gameAndBridge(t);
  await Promise.all([
    host.call("execute_code", { code: "sleep(1400)" }),
    host.request("tools/call", { ...execute("x"), _meta: { progressToken: 0 } }),
  ]);
  const tokens = host.notifications("notifications/progress").map(({ params }) => params.progressToken);
  assert.deepEqual([...new Set(tokens)], [0]);
});
