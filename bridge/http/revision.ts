// What revision 2026-07-28 adds to each request in place of a handshake.
import type { Schema, Tool } from "../catalog/manifest.ts";
import { isObject } from "../json/values.ts";
import { VERSION } from "../version.ts";

export const STATELESS_REVISION = "2026-07-28";

export const CLIENT_INFO = { name: "stdio-bridge", version: VERSION };

export const ENVELOPE = {
  "io.modelcontextprotocol/protocolVersion": STATELESS_REVISION,
  "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
  "io.modelcontextprotocol/clientCapabilities": {},
};

/** Text that a header cannot carry as it is, or that looks encoded already, goes as Base64. */
function headerValue(text: string): string {
  const isPlain = /^[!-~]([ -~]*[!-~])?$/.test(text) && !text.startsWith("=?base64?");
  return isPlain ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

function parameterHeaders(schema: Schema | undefined, value: unknown): [string, string][] {
  if (!isObject(value)) {
    const name = schema?.["x-mcp-header"];
    const isSent = typeof name === "string" && /^[\w!#$%&'*+.^`|~-]+$/.test(name) && value != null;
    return isSent ? [[`mcp-param-${name}`, headerValue(String(value))]] : [];
  }
  return Object.entries(schema?.properties ?? {}).flatMap(([name, inner]) => parameterHeaders(inner, value[name]));
}

/** The headers that repeat a call's name, and those of its arguments that the tool marks with `x-mcp-header`. */
export function callHeaders(name: string, tool: Tool | undefined, args: unknown): Record<string, string> {
  return { "mcp-name": headerValue(name), ...Object.fromEntries(parameterHeaders(tool?.inputSchema, args)) };
}
