import { withDeadline } from "../calls/deadline.ts";
import { decode } from "../json/raw.ts";
import { isObject } from "../json/values.ts";
import type { Endpoint } from "./endpoint.ts";
import { Rejected, Stranger, Unreachable } from "./failures.ts";
import { resultOf } from "./outcome.ts";
import { CLIENT_INFO, STATELESS_REVISION } from "./revision.ts";
import { BASE_HEADERS, type Habits, Session } from "./session.ts";

const NEWEST_SESSION_REVISION = "2025-11-25";

const TIDY_DELAY_MS = 50;

/** Long enough for a server whose workers are all held by other clients. */
export const HANDSHAKE_LIMIT_MS = 10_000;

/** The first half of a handshake, which shows who is there. */
async function initialize(endpoint: Endpoint, habits: Habits, deadline: AbortSignal): Promise<Session> {
  const params = { protocolVersion: NEWEST_SESSION_REVISION, capabilities: {}, clientInfo: CLIENT_INFO };
  const message = { id: 0, method: "initialize", params };
  const reply = await endpoint.send({ message, headers: BASE_HEADERS, deadline });
  const result = resultOf(reply, endpoint.name, false);
  const [revision, server] = [decode(result.protocolVersion), decode(result.serverInfo)];
  if (typeof revision !== "string" || !/^[\w.-]+$/.test(revision)) {
    throw new Stranger(endpoint.name, "its answer to initialize names no protocol revision");
  }
  const name = String(isObject(server) ? server.name : "").slice(0, 100);
  const id = reply.headers["mcp-session-id"];
  const session = new Session(endpoint, habits, revision, typeof id === "string" ? id : undefined);
  if (habits.isExpected?.(name) === false) {
    await session.end();
    throw new Stranger(endpoint.name, `it is the MCP server ${JSON.stringify(name)}`);
  }
  return session;
}

/** Most servers take `initialize`, so the stateless revision is tried only when that is turned down. */
async function negotiate(endpoint: Endpoint, habits: Habits, deadline: AbortSignal): Promise<Session> {
  try {
    const session = await initialize(endpoint, habits, deadline);
    await session.notify("notifications/initialized", deadline);
    return session;
  } catch (error) {
    if (!(error instanceof Rejected) || habits.isExpected) throw error;
    const session = new Session(endpoint, habits, STATELESS_REVISION);
    await session.request("server/discover", {}, { deadline }).catch(() => Promise.reject(error));
    return session;
  }
}

/** Whatever goes wrong in a handshake, no call has been sent. */
function beforeAnyCall(error: unknown, { name }: Endpoint, deadline: AbortSignal): Unreachable | Stranger {
  if (error instanceof Unreachable || error instanceof Stranger) return error;
  if (deadline.aborted) return new Stranger(name, "it accepts connections and says nothing", true);
  if (!(error instanceof Rejected)) return new Stranger(name, "it broke off the handshake, or does not speak HTTP");
  // Not the server's own words: they go into the trace, and may repeat a header.
  const detail = error.error ? `error ${error.error.code}` : "no MCP reply";
  return new Stranger(name, `it answered with HTTP ${error.status} and ${detail}`, false, error.status);
}

/** Rejects with an Unreachable or a Stranger. A stranger on one of localhost's addresses does not hide the other. */
export async function shakeHands(endpoint: Endpoint, habits: Habits, limitMs = HANDSHAKE_LIMIT_MS): Promise<Session> {
  try {
    return await withDeadline(limitMs, (deadline) =>
      negotiate(endpoint, habits, deadline).catch((error) => Promise.reject(beforeAnyCall(error, endpoint, deadline))),
    );
  } catch (error) {
    const alternative = error instanceof Stranger ? endpoint.alternative() : undefined;
    if (!alternative) throw error;
    return shakeHands(alternative, habits, limitMs).catch(() => Promise.reject(error));
  }
}

/** Whether the expected server is still at a session's address. Silence counts as yes: a busy one must not be left. */
export function isStillThere({ endpoint }: Session, habits: Habits, limitMs: number): Promise<boolean> {
  return withDeadline(limitMs, async (deadline) => {
    const spare = await initialize(endpoint, habits, deadline).catch(() => undefined);
    // Later, so that it does not compete with the call that is waiting.
    if (spare) setTimeout(() => spare.end(), TIDY_DELAY_MS).unref();
    return spare !== undefined || deadline.aborted;
  });
}
