import {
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

type Era = "legacy" | "modern";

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

/** Before revision 2026-07-28 structured content is an object. The SDK lists any other schema inside `result`. */
function forOlderHost(bridge: Bridge, name: string, result: ToolResult): ToolResult {
  const structured = result.structuredContent;
  if (!(structured instanceof RawJson)) return result;
  const schema = bridge.catalog.tools.find((tool) => tool.name === name)?.outputSchema;
  const isListedWrapped = isObject(schema) && schema.type !== "object";
  if (structured.isObject && !isListedWrapped) return result;
  return {
    ...result,
    structuredContent: isListedWrapped || structured.parse() !== null ? { result: structured } : undefined,
  };
}

async function callTool(era: Era, bridge: Bridge, { params }: JSONRPCRequest, { mcpReq }: ServerContext) {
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
    return era === "legacy" ? forOlderHost(bridge, name, result) : result;
  } catch (error) {
    // Prose only: some hosts check structured content against the output schema, or show it instead of the text.
    return textResult(explain(asFailure(error)), true);
  } finally {
    reporter?.stop();
  }
}

/** The MCP server for one era of the protocol. The SDK owns the handshake, versions and cancellation. */
export function createServer(bridge: Bridge, era: Era): Server {
  const server = new Server(
    { name: bridge.game.serverName, version: VERSION },
    { capabilities: { tools: { listChanged: true } }, instructions: bridge.instructions },
  );
  // A registered tools/call handler would have its results parsed again, losing whatever the SDK does not know.
  server.fallbackRequestHandler = async (request, context) => {
    if (request.method === "tools/call") return callTool(era, bridge, request, context);
    const list = request.method === "tools/list" ? { tools: bridge.tools() } : EMPTY_LISTS.get(request.method);
    if (!list) throw new ProtocolError(ProtocolErrorCode.MethodNotFound, "Method not found");
    return list;
  };
  bridge.onToolsChanged = () => void server.sendToolListChanged().catch(() => {});
  followRoots(server, bridge);
  return server;
}
