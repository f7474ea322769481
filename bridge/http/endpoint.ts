import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { addressesOf, dial, secure } from "../dial.ts";
import { CHECK_BEFORE_REPEATING, cancelledFailure, Failure, messageOf } from "../failure.ts";
import { toBytes } from "../json/raw.ts";
import { Stranger, Unreachable } from "./failures.ts";
import { type Listener, type Reply, replyReader } from "./reply.ts";

export interface Outgoing {
  /** A JSON-RPC message without its `jsonrpc` member. With none, the request is a DELETE. */
  readonly message?: { readonly id?: unknown; readonly [member: string]: unknown };
  readonly headers: Record<string, string>;
  readonly deadline: AbortSignal;
  /** Keeps the message unsent. Once it is sent, this ends the wait only with `hangUpOnCancel`. */
  readonly cancelled?: AbortSignal;
  readonly hangUpOnCancel?: boolean;
  readonly listener?: Listener;
}

const MIN_RETRY_MS = 10;

let exchangeModule: typeof import("./exchange.ts") | undefined;

/** A URL that messages are posted to, each once and on a fresh connection. */
export class Endpoint {
  /** The URL for messages and logs, without its query, which may hold a secret. */
  readonly name: string;
  readonly #origin: URL;
  /** Narrowed to one by the first connection: `localhost`'s two addresses may belong to two programs. */
  #addresses: readonly string[];

  constructor(
    readonly url: URL,
    private readonly userHeaders: Record<string, string> = {},
    private readonly candidates: readonly string[] = addressesOf(url),
  ) {
    this.name = url.origin + url.pathname;
    this.#origin = new URL(url.origin);
    this.#addresses = candidates;
  }

  /** The address and port that answered. */
  get reached(): string {
    return `${this.#addresses} ${this.url.port}`;
  }

  /** The same URL on the addresses that this one did not settle on, if any. */
  alternative(): Endpoint | undefined {
    const rest = this.candidates.filter((address) => !this.#addresses.includes(address));
    return rest.length > 0 ? new Endpoint(this.url, this.userHeaders, rest) : undefined;
  }

  /** Rejects with a Failure: Unreachable or Stranger before anything is sent, and one of unknown fate after. */
  async send(outgoing: Outgoing): Promise<Reply> {
    let reply = await this.#exchange(outgoing);
    // A stream that names a retry time may be picked up again with a GET, which runs nothing.
    let { lastEventId, retryMs } = reply;
    while (!reply.message && lastEventId && retryMs !== undefined) {
      try {
        await sleep(Math.max(retryMs, MIN_RETRY_MS), undefined, { signal: outgoing.deadline });
        reply = await this.#exchange(outgoing, lastEventId);
        if (reply.status !== 200) throw new Error(`HTTP ${reply.status} on resuming`);
      } catch (error) {
        throw this.#failureAfterSending(error, outgoing.deadline);
      }
      lastEventId = reply.lastEventId ?? lastEventId;
      retryMs = reply.retryMs ?? retryMs;
    }
    return reply;
  }

  async #exchange(outgoing: Outgoing, lastEventId?: string): Promise<Reply> {
    const { message, headers, deadline, cancelled, hangUpOnCancel, listener } = outgoing;
    const socket = await this.#connect(deadline);
    // undici loads only now, so that neither start-up nor "the game is off" pays for it.
    exchangeModule ??= await import("./exchange.ts");
    if (cancelled?.aborted) {
      socket.destroy();
      throw cancelledFailure();
    }
    const request = {
      origin: this.#origin,
      path: this.url.pathname + this.url.search,
      method: lastEventId ? "GET" : message ? "POST" : "DELETE",
      headers: { ...this.userHeaders, ...headers, ...(lastEventId && { "last-event-id": lastEventId }) },
      body: message && !lastEventId ? toBytes({ jsonrpc: "2.0", ...message }) : undefined,
    } as const;
    const id = message?.method && typeof message.id === "number" ? message.id : undefined;
    const stopOn = cancelled && hangUpOnCancel ? [deadline, cancelled] : [deadline];
    try {
      return await exchangeModule.exchange(socket, request, stopOn, replyReader(id, listener ?? (() => {})));
    } catch (error) {
      throw this.#failureAfterSending(error, deadline);
    }
  }

  async #connect(deadline: AbortSignal): Promise<Socket> {
    const isSecure = this.url.protocol === "https:";
    const port = Number(this.url.port || (isSecure ? 443 : 80));
    const { socket, address } = await dial(this.#addresses, port, deadline).catch((error) => {
      throw new Unreachable(this.name, messageOf(error));
    });
    this.#addresses = [address];
    if (!isSecure) return socket;
    return secure(socket, this.url, deadline).catch(({ code }: NodeJS.ErrnoException) => {
      const advice = "a certificate of your own goes in NODE_EXTRA_CA_CERTS, and a plain server needs http://";
      throw new Stranger(this.name, `TLS failed with ${code} (${advice})`, deadline.aborted);
    });
  }

  #failureAfterSending(error: unknown, deadline: AbortSignal): Failure {
    if (error instanceof Failure && error.fate !== "never-sent") return error;
    if (error instanceof RangeError) return new Failure("ran", `${error.message} in the reply.`, "Ask for less.");
    if (deadline.aborted) {
      const remedy = `${CHECK_BEFORE_REPEATING} For slow work, raise --timeout.`;
      return new Failure("unknown", `The call to ${this.name} timed out. ${messageOf(deadline.reason)}`, remedy);
    }
    const cause = `The connection to ${this.name} broke before the whole reply came (${messageOf(error)}).`;
    return new Failure("unknown", cause, CHECK_BEFORE_REPEATING);
  }
}
