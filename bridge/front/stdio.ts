import type { Readable, Writable } from "node:stream";
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/server";
import { LineReader } from "../json/lines.ts";
import { isShort, RawJson, serialize } from "../json/raw.ts";
import { MAX_REQUEST_BYTES, MAX_WAITING_BYTES } from "../limits.ts";
import type { Trace } from "../trace.ts";
import { Refusal, readLine, refuseTooLong } from "./incoming.ts";

/** How long replies may still come after the input has ended. */
const GRACE_MS = 1000;

/** Unlike the SDK's transport, it outlives bad and huge lines, keeps payloads as bytes, and finishes its replies. */
export class StdioTransport implements Transport {
  onmessage: Transport["onmessage"];
  onclose: Transport["onclose"];
  onerror: Transport["onerror"];
  /** Resolves when the host is gone, or has ended its input and had the replies that could be given. */
  readonly finished: Promise<void>;
  #finish: () => void = () => {};
  readonly #unanswered = new Map<unknown, { what: string; since: number }>();
  #inputEnded = false;

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
    private readonly trace: Trace,
  ) {
    this.finished = new Promise((resolve) => {
      this.#finish = resolve;
    });
  }

  async start(): Promise<void> {
    const lines = new LineReader(MAX_REQUEST_BYTES, {
      line: (bytes) => {
        for (const message of readLine(bytes)) this.#receive(message);
      },
      tooLong: (head, tail) => this.#receive(refuseTooLong(head, tail)),
    });
    const endInput = (): void => {
      lines.end();
      this.#inputEnded = true;
      setTimeout(this.#finish, this.#unanswered.size > 0 ? GRACE_MS : 0);
    };
    this.input.on("data", (chunk: Buffer) => lines.push(chunk));
    this.input.on("end", endInput).on("error", endInput);
    this.output.on("error", this.#finish).on("drain", () => this.input.resume());
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#write(message);
    if (!("method" in message)) this.#settle(message.id, "error" in message ? "refused" : "answered");
  }

  async close(): Promise<void> {
    this.#finish();
    this.onclose?.();
  }

  #receive(message: JSONRPCMessage | Refusal): void {
    if (message instanceof Refusal) {
      const { id, ...error } = message;
      this.trace(`refused a line: ${error.message}`);
      if (id !== undefined) this.#write({ jsonrpc: "2.0", id: new RawJson(Buffer.from(id)), error });
      return;
    }
    if ("method" in message) {
      const { method, params } = message;
      if (method === "notifications/cancelled") this.#settle(params?.requestId, "cancelled");
      else if ("id" in message && method !== "subscriptions/listen") {
        const what = method === "tools/call" && typeof params?.name === "string" ? `${method} ${params.name}` : method;
        this.#unanswered.set(message.id, { what, since: performance.now() });
      }
    }
    this.onmessage?.(message);
  }

  #settle(id: unknown, outcome: string): void {
    const request = this.#unanswered.get(id);
    if (!request) return;
    this.#unanswered.delete(id);
    this.trace(`${request.what} ${outcome} in ${(performance.now() - request.since).toFixed(1)} ms`);
    if (this.#inputEnded && this.#unanswered.size === 0) this.#finish();
  }

  #write(message: object): void {
    const pieces = serialize(message);
    pieces.push("\n");
    if (isShort(pieces)) this.output.write(pieces.join(""));
    else {
      this.output.cork();
      for (const piece of pieces) this.output.write(piece);
      this.output.uncork();
    }
    // A host that sends and never reads would otherwise fill our memory with replies.
    if (this.output.writableLength > MAX_WAITING_BYTES) this.input.pause();
  }
}
