// What a reply means: a result, or a failure that says whether the request ran.
import { CHECK_BEFORE_REPEATING, Failure } from "../failure.ts";
import { decode, type Members, opened } from "../json/raw.ts";
import { isObject } from "../json/values.ts";
import { Rejected, type RpcError, SessionLost } from "./failures.ts";
import type { Reply } from "./reply.ts";

const MAX_QUOTED_CHARACTERS = 2000;
/** Parse error and method not found. Servers also give "invalid request" and "invalid params" after a tool has run. */
const NOT_STARTED = [-32700, -32601];
/** With HTTP 400, how servers built on the 1.x SDK turn away a session that they do not know. */
const NO_SUCH_SESSION = -32000;

function errorIn(message: Members | undefined): RpcError | undefined {
  const error = decode(message?.error);
  if (!isObject(error)) return undefined;
  return { code: Number(error.code), message: String(error.message).slice(0, MAX_QUOTED_CHARACTERS) };
}

/** The reply's result. Throws a Failure if it has none. */
export function resultOf({ status, message }: Reply, address: string, hasSession: boolean): Members {
  const result = opened(message?.result);
  if (result) return result;
  const error = errorIn(message);
  if (hasSession && (status === 404 || (status === 400 && error?.code === NO_SUCH_SESSION))) {
    throw new SessionLost(address);
  }
  const answer = error ? `error ${error.code}: ${error.message}` : `HTTP ${status} and no MCP reply`;
  const cause = `The server at ${address} answered with ${answer.replace(/\.$/, "")}.`;
  if ((status >= 300 && status < 500 && status !== 408) || (error && NOT_STARTED.includes(error.code))) {
    const remedy = status === 401 || status === 403 ? "Check --header." : "Correct the call, then send it again.";
    throw new Rejected("refused", cause, remedy, status, error);
  }
  throw new Rejected("unknown", cause, CHECK_BEFORE_REPEATING, status, error);
}

/** Removes what revision 2026-07-28 adds for one hop; the SDK adds our own for the next. */
export function withoutEnvelope({ resultType, _meta, ...result }: Members): Members {
  if ((decode(resultType) ?? "complete") !== "complete") {
    const cause = "The server asked for more input, which the bridge cannot pass on.";
    throw new Failure("unknown", cause, "Connect the editor to this server directly for this tool.");
  }
  const { "io.modelcontextprotocol/serverInfo": _server, ...meta } = opened(_meta) ?? {};
  return Object.keys(meta).length > 0 ? { ...result, _meta: meta } : result;
}
