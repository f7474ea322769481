// Real SDK servers with the same tools, in each way that they can be set up.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { McpServer as McpServer1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler, McpServer as McpServer2 } from "@modelcontextprotocol/server";
import { z } from "zod";

const says = (text) => ({ content: [{ type: "text", text }] });

/** `events` records what the tools did. `requestOf` evens out the two SDKs' handler contexts. */
function withTools(server, events, requestOf) {
  const text = z.string().meta({ "x-mcp-header": "Text" });
  server.registerTool("echo", { inputSchema: z.object({ text }) }, ({ text }) => {
    events.push(text);
    return says(text);
  });
  server.registerTool("steps", { inputSchema: z.object({}) }, async (_args, context) => {
    const { _meta, notify } = requestOf(context);
    for (const progress of [1, 2]) {
      const params = { progressToken: _meta.progressToken, progress, total: 2, message: `step ${progress}` };
      await notify({ method: "notifications/progress", params });
      await sleep(20);
    }
    return says("done");
  });
  server.registerTool("wait", { inputSchema: z.object({}) }, async (_args, context) => {
    events.push("waiting");
    await once(requestOf(context).signal, "abort");
    events.push("aborted");
    return says("aborted");
  });
  return server;
}

const IDENTITY = { name: "engine", version: "1" };

function sdk1({ sessions, enableJsonResponse }) {
  return (events) => {
    const open = new Map();
    return async (request, response) => {
      const id = request.headers["mcp-session-id"];
      if (open.has(id)) return open.get(id).handleRequest(request, response);
      const transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: sessions ? randomUUID : undefined,
        onsessioninitialized: (opened) => open.set(opened, transport),
        enableJsonResponse,
      });
      const requestOf = ({ _meta, signal, sendNotification }) => ({ _meta, signal, notify: sendNotification });
      const server = withTools(new McpServer1(IDENTITY), events, requestOf);
      if (!sessions) response.on("close", () => server.close());
      await server.connect(transport);
      return transport.handleRequest(request, response);
    };
  };
}

export function sdk2(options, extend = (server) => server) {
  return (events) =>
    toNodeHandler(
      createMcpHandler(() => extend(withTools(new McpServer2(IDENTITY), events, ({ mcpReq }) => mcpReq)), options),
    );
}

export const SERVERS = {
  "a 1.x server with sessions and event streams": { listener: sdk1({ sessions: true }), streams: true },
  "a 1.x server with sessions and plain JSON": { listener: sdk1({ sessions: true, enableJsonResponse: true }) },
  "a 1.x server without sessions": { listener: sdk1({ sessions: false }), streams: true },
  "a 2.x server of both eras": { listener: sdk2({}), streams: true },
  "a 2.x server of 2026-07-28 only": { listener: sdk2({ legacy: "reject" }), streams: true },
};
