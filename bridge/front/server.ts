import {
  type CallToolResult,
  type JSONRPCRequest,
  ProtocolError,
  ProtocolErrorCode,
  type Result,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Bridge } from "../bridge.ts";
import { asFailure, explain } from "../failure.ts";
import { RawJson } from "../json/raw.ts";
import { isObject } from "../json/values.ts";
import { type ToolResult, textResult } from "../result.ts";
import { VERSION } from "../version.ts";
import { ProgressReporter } from "./progress.ts";
import { followRoots } from "./roots.ts";

/** Some hosts ask for these although we do not declare them. */
const EMPTY_LISTS = new Map<string, Result>([
  ["resources/list", { resources: [] }],
  ["resources/templates/list", { resourceTemplates: [] }],
  ["prompts/list", { prompts: [] }],
]);

const NO_ARGUMENTS = RawJson.of({});

function argumentsOf(given: unknown): RawJson {
  if (given instanceof RawJson && given.isObject) return given;
  if (!(given instanceof RawJson) || given.parse() === null) return NO_ARGUMENTS;
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, "The arguments of a tools/call must be an object.");
}

/** Only revision 2026-07-28 allows structured content that is no object; the SDK wraps it for older hosts. */
function project(server: Server, bridge: Bridge, name: string, result: ToolResult): ToolResult {
  const structured = result.structuredContent;
  if (!(structured instanceof RawJson)) return result;
  const listed = bridge.catalog.tools.find((tool) => tool.name === name)?.outputSchema;
  const schema = isObject(listed) ? listed : undefined;
  if (structured.isObject && (!schema || schema.type === "object")) return result;
  return server.projectCallToolResult(RawJson.of(result).parse() as CallToolResult, schema);
}

async function callTool(server: Server, bridge: Bridge, { params }: JSONRPCRequest, { mcpReq }: ServerContext) {
  const name = params?.name;
  if (typeof name !== "string") {
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, "A tools/call needs the name of a tool.");
  }
  const args = argumentsOf(params?.arguments);
  const progressToken = params?._meta?.progressToken;
  const reporter =
    progressToken === undefined
      ? undefined
      : new ProgressReporter((update) => {
          if (mcpReq.signal.aborted) return;
          mcpReq.notify({ method: "notifications/progress", params: { ...update, progressToken } }).catch(() => {});
        });
  try {
    const progress = reporter?.report.bind(reporter);
    const result = await bridge.call({ name, arguments: args, cancelled: mcpReq.signal, progress });
    return project(server, bridge, name, result);
  } catch (error) {
    // Prose only: some hosts check structured content against the output schema, or show it instead of the text.
    return textResult(explain(asFailure(error)), true);
  } finally {
    reporter?.stop();
  }
}

/** The MCP server for one era of the protocol. The SDK owns the handshake, versions and cancellation. */
export function createServer(bridge: Bridge): Server {
  const server = new Server(
    { name: bridge.game.serverName, version: VERSION },
    { capabilities: { tools: { listChanged: true } }, instructions: bridge.instructions },
  );
  // A registered tools/call handler would have its results parsed again, losing whatever the SDK does not know.
  server.fallbackRequestHandler = async (request, context) => {
    if (request.method === "tools/call") return callTool(server, bridge, request, context);
    const list = request.method === "tools/list" ? { tools: bridge.tools() } : EMPTY_LISTS.get(request.method);
    if (!list) throw new ProtocolError(ProtocolErrorCode.MethodNotFound, "Method not found");
    return list;
  };
  bridge.onToolsChanged = () => void server.sendToolListChanged().catch(() => {});
  followRoots(server, bridge);
  return server;
}
