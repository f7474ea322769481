// The official scenarios that apply to a bridge of tools. Needs Node 22, and the suite's script in MCP_CONFORMANCE.
// The rest are about resources, prompts, logging, sampling, elicitation, OAuth and serving HTTP.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { BUILT, runCli } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";
import { startHttp, tool } from "../support/setups.ts";
import { startAdapter } from "./adapter.ts";

const text = { type: "text", text: "Some text." };
const image = { type: "image", mimeType: "image/png", data: "iVBORw0KGgo=" };
const resource = { type: "resource", resource: { uri: "test://one", mimeType: "text/plain", text: "Inside." } };
const RESULTS = {
  test_simple_text: { content: [text] },
  test_image_content: { content: [image] },
  test_audio_content: { content: [{ type: "audio", mimeType: "audio/wav", data: "UklGRg==" }] },
  test_embedded_resource: { content: [resource] },
  test_multiple_content_types: { content: [text, image, resource] },
  test_error_handling: { content: [text], isError: true },
  test_tool_with_progress: { content: [text] },
};
const inputSchema = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  type: "object",
  $defs: { address: { type: "object" } },
  properties: { address: { $ref: "#/$defs/address" } },
  additionalProperties: false,
};
const tools = [...Object.keys(RESULTS).map((name) => tool(name)), tool("json_schema_2020_12_tool", { inputSchema })];

function upstream() {
  const server = new Server({ name: "upstream", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({ tools }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const progressToken = params._meta?.progressToken;
    for (const progress of progressToken === undefined ? [] : [0, 50, 100]) {
      await mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress, total: 100 } });
      await sleep(50);
    }
    return RESULTS[params.name];
  });
  return server;
}

async function passes(...args) {
  assert.ok(process.env.MCP_CONFORMANCE, "MCP_CONFORMANCE must name the suite's script");
  const { code, stdout, stderr } = await runCli(args, { command: [process.execPath, process.env.MCP_CONFORMANCE] });
  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout + stderr, /Passed: [1-9]\d*\/\d+, 0 failed, 0 warnings/);
}

const AS_SERVER = `server-initialize ping tools-list tools-call-simple-text tools-call-image tools-call-audio
  tools-call-embedded-resource tools-call-mixed-content tools-call-error tools-call-with-progress json-schema-2020-12`;
for (const scenario of AS_SERVER.split(/\s+/)) {
  test(`as a server, the bridge passes ${scenario}`, async (t) => {
    const { port } = await startHttp(t, toNodeHandler(createMcpHandler(upstream)));
    const manifest = join(scratch({ "tools.json": { tools } }), "tools.json");
    const url = await startAdapter(t, { args: ["--url", `http://127.0.0.1:${port}/mcp`, "--manifest", manifest] });
    await passes("server", "--url", url, "--scenario", scenario);
  });
}

const AS_CLIENT = {
  initialize: "tools",
  tools_call: "call add_numbers a=1 b=2",
  "sse-retry": "call test_reconnection {}",
};
for (const [scenario, words] of Object.entries(AS_CLIENT)) {
  test(`as a client, the bridge passes ${scenario}`, () =>
    passes("client", "--command", `"${process.execPath}" "${BUILT}" ${words} --url`, "--scenario", scenario));
}
