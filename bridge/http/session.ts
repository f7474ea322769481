import { setTimeout as sleep } from "node:timers/promises";
import { withDeadline } from "../calls/deadline.ts";
import { Failure } from "../failure.ts";
import { decode, type Members } from "../json/raw.ts";
import { isObject } from "../json/values.ts";
import type { Call } from "../link.ts";
import type { Endpoint, Outgoing } from "./endpoint.ts";
import { Rejected, type RpcError } from "./failures.ts";
import { resultOf, withoutEnvelope } from "./outcome.ts";
import { ENVELOPE, STATELESS_REVISION } from "./revision.ts";

/** How one kind of server departs from the specification. */
export interface Habits {
  /** Whether the name in `serverInfo` is the server we want. */
  isExpected?(serverName: string): boolean;
  /** Whether an error means that the session is not ready yet, and the request has not run. */
  isTooEarly?(error: RpcError): boolean;
  /** A started tool runs to its end, so a cancelled call keeps its turn until the reply. */
  readonly ignoresCancellation?: boolean;
}

export const BASE_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };

const EARLY_RETRY_DELAYS_MS = [1, 4, 15, 30, 50, 100, 100, 200, 500, 1000];
const COURTESY_LIMIT_MS = 300;

export type RequestOptions = Pick<Call, "deadline" | "progress"> &
  Pick<Outgoing, "cancelled"> & { readonly headers?: Record<string, string> };

/** Requests to a server that has shaken hands. */
export class Session {
  onToolsChanged: (() => void) | undefined;
  readonly isStateless: boolean;
  readonly #headers: Record<string, string>;
  #nextId = 1;

  constructor(
    readonly endpoint: Endpoint,
    private readonly habits: Habits,
    revision: string,
    private readonly id?: string,
  ) {
    this.isStateless = revision === STATELESS_REVISION;
    this.#headers = { ...BASE_HEADERS, "mcp-protocol-version": revision, ...(id && { "mcp-session-id": id }) };
  }

  /** Sends again only what the server turned away as too early. Rejects with a Failure. */
  async request(method: string, params: object, options: RequestOptions): Promise<Members> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.#requestOnce(method, params, options);
      } catch (error) {
        const delayMs = EARLY_RETRY_DELAYS_MS[attempt];
        const isEarly = error instanceof Rejected && error.error && this.habits.isTooEarly?.(error.error);
        if (!isEarly) throw error;
        const refusal = new Failure("refused", error.message, "Send it again; if that fails too, restart the server.");
        if (delayMs === undefined) throw refusal;
        await sleep(delayMs, undefined, { signal: options.deadline }).catch(() => Promise.reject(refusal));
      }
    }
  }

  async notify(method: string, deadline: AbortSignal): Promise<void> {
    await this.endpoint.send({ message: { method }, headers: this.#headers, deadline });
  }

  /** Tells the server that the session is over, if it has one. Never rejects. */
  async end(): Promise<void> {
    if (this.id) await this.#courtesy(undefined);
  }

  async #requestOnce(method: string, params: object, options: RequestOptions): Promise<Members> {
    const id = this.#nextId++;
    const meta = { ...(this.isStateless && ENVELOPE), ...(options.progress && { progressToken: id }) };
    const message = { id, method, params: Object.keys(meta).length > 0 ? { ...params, _meta: meta } : params };
    const headers = this.isStateless ? { ...this.#headers, "mcp-method": method, ...options.headers } : this.#headers;
    const hangUpOnCancel = !this.habits.ignoresCancellation;
    const listener = (incoming: Members): void => this.#hear(incoming, options);
    const reply = await this.endpoint
      .send({ ...options, message, headers, hangUpOnCancel, listener })
      .catch(async (error) => {
        // Hanging up is the whole of a cancellation only where there is no session.
        if (this.id && hangUpOnCancel && error.fate === "unknown" && options.cancelled?.aborted) {
          await this.#courtesy({ method: "notifications/cancelled", params: { requestId: id } });
        }
        throw error;
      });
    const result = resultOf(reply, this.endpoint.name, this.id !== undefined);
    return this.isStateless ? withoutEnvelope(result) : result;
  }

  #hear(incoming: Members, { progress }: RequestOptions): void {
    const [method, params] = [decode(incoming.method), decode(incoming.params)];
    if (incoming.id) {
      // We declared no capabilities, but a server that asks anyway must not wait for ever.
      const answer = method === "ping" ? { result: {} } : { error: { code: -32601, message: "Method not found" } };
      void this.#courtesy({ id: incoming.id, ...answer });
    } else if (method === "notifications/tools/list_changed") this.onToolsChanged?.();
    else if (method === "notifications/progress" && isObject(params) && typeof params.progress === "number") {
      progress?.({
        progress: params.progress,
        total: typeof params.total === "number" ? params.total : undefined,
        message: typeof params.message === "string" ? params.message : undefined,
      });
    }
  }

  /** A message whose loss harms nothing. */
  async #courtesy(message: Outgoing["message"]): Promise<void> {
    const send = (deadline: AbortSignal) => this.endpoint.send({ message, headers: this.#headers, deadline });
    await withDeadline(COURTESY_LIMIT_MS, send).catch(() => {});
  }
}
