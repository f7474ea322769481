// The conformance suite wants a URL, so this puts the bridge's stdio behind one: a new bridge for each session.
import { randomUUID } from "node:crypto";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { launchOf } from "../support/program.ts";
import { startHttp } from "../support/setups.ts";

export async function startAdapter(t, launch) {
  const sessions = new Map();
  const { port } = await startHttp(t, async (request, response) => {
    const known = sessions.get(request.headers["mcp-session-id"]);
    if (known) return known.handleRequest(request, response);
    const http = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => sessions.set(id, http),
    });
    const bridge = new StdioClientTransport(launchOf(launch));
    t.after(() => bridge.close());
    const requestOfToken = new Map();
    http.onmessage = (message) => {
      const token = message.params?._meta?.progressToken;
      if (token !== undefined) requestOfToken.set(token, message.id);
      bridge.send(message);
    };
    bridge.onmessage = (message) =>
      http.send(message, { relatedRequestId: requestOfToken.get(message.params?.progressToken) });
    await bridge.start();
    return http.handleRequest(request, response);
  });
  return `http://127.0.0.1:${port}/mcp`;
}
