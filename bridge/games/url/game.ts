// Any Streamable HTTP server, given by --url.
import { createHash } from "node:crypto";
import { unlessAborted, withDeadline } from "../../calls/deadline.ts";
import { readManifest } from "../../catalog/manifest-file.ts";
import { Failure } from "../../failure.ts";
import { Endpoint } from "../../http/endpoint.ts";
import { Stranger, Unreachable } from "../../http/failures.ts";
import { shakeHands } from "../../http/handshake.ts";
import { HttpLink } from "../../http/link.ts";
import type { Context, Diagnosis, Game, Link } from "../../link.ts";
import { UsageError } from "../../settings.ts";

const PROBE_LIMIT_MS = 3000;

const RESTART = "Check the server, or restart it.";

function stateOf(error: unknown): string {
  if (error instanceof Unreachable) return "not_started";
  if (error instanceof Stranger && (error.status === 401 || error.status === 403)) return "unauthorized";
  return error instanceof Stranger && !error.silent ? "port_taken" : "not_responding";
}

async function diagnose(http: HttpLink, target: string): Promise<Diagnosis> {
  const found = (state: string, summary: string, next: string): Diagnosis => {
    const check = { name: "Server", status: state === "ready" ? "ok" : "failed", detail: summary } as const;
    return { state, target, source: "--url", summary, next, checks: [check] };
  };
  try {
    // A ping would not show that the session is alive, and the list may have changed.
    await withDeadline(PROBE_LIMIT_MS, (deadline) =>
      http.use(deadline, (connected) => unlessAborted(http.relearn(connected), deadline)),
    );
    return found("ready", `The server at ${target} is answering.`, "Call its tools.");
  } catch (error) {
    if (!(error instanceof Failure))
      return found("not_responding", `The server at ${target} gives no tool list.`, RESTART);
    const { message, remedy, fate } = error;
    return found(stateOf(error), message, fate === "never-sent" ? remedy : RESTART);
  }
}

function open(context: Context): Link {
  const { url, headers } = context.settings;
  if (!url) throw new UsageError("--url is missing.");
  const endpoint = (): Endpoint => new Endpoint(url, Object.fromEntries(headers));
  const http = new HttpLink(context, () => shakeHands(endpoint(), {}));
  // A server may offer other tools to another token. The digest keeps the token out of the cache file.
  const target = createHash("sha256")
    .update(JSON.stringify([url.href, headers]))
    .digest("hex");
  return {
    call: (call) => http.call(call),
    diagnose: () => diagnose(http, endpoint().name),
    offline: () => ({ target, declared: [] }),
    learn: () => http.learn(),
    close: () => http.close(),
  };
}

export const game: Game = {
  serverName: "local_mcp",
  flags: ["url", "manifest", "header"],
  manifest: ({ manifest }) =>
    manifest
      ? readManifest(manifest)
      : { tools: [], instructions: "If the server's tools are not listed yet, call game_status to fetch them." },
  open,
};
