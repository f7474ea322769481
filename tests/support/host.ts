import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Launch, spawnProgram } from "./program.ts";

// biome-ignore lint/suspicious/noExplicitAny: tests look at any part of a message
export type Message = any;

/** A host that speaks JSON-RPC lines itself, so that it can send and see what an SDK would not. */
export class Host {
  readonly child: ChildProcessWithoutNullStreams;
  readonly exited: Promise<number | null>;
  /** Every line of stdout, as text and parsed. Benchmarks turn `recording` off. */
  readonly lines: string[] = [];
  readonly messages: Message[] = [];
  recording = true;
  onMessage?: (message: Message) => void;
  /** When the last byte of the newest line arrived, before any parsing. */
  receivedAt = 0;
  stderr = "";
  #nextId = 1000;
  readonly #waiting = new Map<unknown, { resolve(message: Message): void; reject(error: Error): void }>();

  constructor(launch: Launch = {}) {
    this.child = spawnProgram(launch);
    this.child.stderr.on("data", (chunk) => {
      this.stderr += chunk;
    });
    const parts: Buffer[] = [];
    this.child.stdout.on("data", (chunk: Buffer) => {
      let start = 0;
      for (let end = chunk.indexOf(10); end !== -1; end = chunk.indexOf(10, start)) {
        this.receivedAt = performance.now();
        this.#receive(Buffer.concat([...parts.splice(0), chunk.subarray(start, end)]).toString());
        start = end + 1;
      }
      if (start < chunk.length) parts.push(chunk.subarray(start));
    });
    this.exited = once(this.child, "close").then(([code]) => {
      for (const { reject } of this.#waiting.values()) reject(new Error(`The bridge exited (${code}): ${this.stderr}`));
      return code;
    });
  }

  #receive(line: string): void {
    const message = JSON.parse(line);
    if (this.recording) {
      this.lines.push(line);
      this.messages.push(message);
    }
    this.onMessage?.(message);
    if (message.method) return;
    this.#waiting.get(message.id)?.resolve(message);
    this.#waiting.delete(message.id);
  }

  send(message: object): void {
    this.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  /** The next reply with this id. */
  reply(id: unknown): Promise<Message> {
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  request(method: string, params?: object, id: unknown = this.#nextId++): Promise<Message> {
    this.send({ id, method, params });
    return this.reply(id);
  }

  async initialize(protocolVersion = "2025-06-18", capabilities: object = {}): Promise<Message> {
    const clientInfo = { name: "test-host", version: "1" };
    const { result } = await this.request("initialize", { protocolVersion, capabilities, clientInfo });
    this.send({ method: "notifications/initialized" });
    return result;
  }

  /** The tool's result, with its text items joined as `text`. */
  async call(name: string, args: object = {}): Promise<Message> {
    const { result, error } = await this.request("tools/call", { name, arguments: args });
    if (error) throw new Error(`${name}: ${error.message}`);
    return { ...result, text: textOf(result) };
  }

  async toolNames(): Promise<string[]> {
    return (await this.request("tools/list")).result.tools.map((tool: Message) => tool.name);
  }

  cancel(requestId: unknown): void {
    this.send({ method: "notifications/cancelled", params: { requestId } });
  }

  notifications(method: string): Message[] {
    return this.messages.filter((message) => message.method === method);
  }

  /** Ends stdin, as hosts do, and resolves with the exit code. */
  close(): Promise<number | null> {
    this.#waiting.clear();
    this.child.stdin.end();
    return this.exited;
  }
}

export function textOf(result: Message): string {
  return (result.content ?? []).flatMap((item: Message) => (item.type === "text" ? [item.text] : [])).join("\n");
}

/** Starts the built bridge, shakes hands, and closes it after the test. */
export async function startBridge(test: { after(tidy: () => unknown): void }, launch: Launch = {}): Promise<Host> {
  const host = new Host(launch);
  test.after(() => host.close());
  await host.initialize();
  return host;
}

/** Polls until `condition` holds. */
export async function until(condition: () => unknown, limitMs = 10_000): Promise<void> {
  for (const end = Date.now() + limitMs; !(await condition()); await sleep(5)) {
    if (Date.now() > end) throw new Error(`Still false after ${limitMs} ms: ${condition}`);
  }
}
