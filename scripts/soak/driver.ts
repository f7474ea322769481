import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Host, type Message, textOf } from "../../tests/support/host.ts";
import { memoryOf } from "../bench/suite.ts";

const CALLS_IN_FLIGHT = 8;
const CANCEL_CHANCE = 0.05;
const TOOLS = ["execute_code", "execute_code", "jsonui_debugger", "get_latest_logs", "get_latest_logs"];

export interface Sent {
  readonly mark: string;
  readonly changes: boolean;
  readonly isCancelled: boolean;
  /** The start of each reply's text. */
  readonly replies: string[];
}

/** One bridge, kept busy, with a record of all that it was sent and answered. */
export class Driver {
  readonly sent: Sent[] = [];
  readonly strays: Message[] = [];
  readonly memory: number[] = [];
  readonly host: Host;

  constructor(
    private readonly name: string,
    args: string[],
    private readonly random: () => number,
  ) {
    this.host = new Host({ args });
    this.host.recording = false;
  }

  get handles(): number {
    return readdirSync(`/proc/${this.host.child.pid}/fd`).length;
  }

  async connect(): Promise<void> {
    await this.host.initialize();
    await this.host.call("get_latest_logs", { mark: `${this.name}:first`, padding: 0 });
    this.host.onMessage = (message) => {
      const call = this.sent[message.id];
      if (call && message.result) call.replies.push(textOf(message.result).slice(0, 400));
      else if (message.method !== "notifications/progress") this.strays.push(message);
    };
  }

  async run(calls: number): Promise<void> {
    const work = async (): Promise<void> => {
      while (this.sent.length < calls) {
        if (this.sent.length % Math.ceil(calls / 100) === 0) this.memory.push(memoryOf(this.host.child.pid));
        await this.#call();
      }
    };
    await Promise.all(Array.from({ length: CALLS_IN_FLIGHT }, work));
  }

  async #call(): Promise<void> {
    const { random, host } = this;
    const id = this.sent.length;
    const name = TOOLS[Math.floor(random() * TOOLS.length)];
    const call = {
      mark: `${this.name}:${id}`,
      changes: name !== "get_latest_logs",
      isCancelled: random() < CANCEL_CHANCE,
    };
    this.sent.push({ ...call, replies: [] });
    const args = { mark: call.mark, busyMs: random() < 0.02 ? 10 : 0, padding: random() < 0.01 ? 100_000 : 10 };
    const params = { name, arguments: args, _meta: random() < 0.3 ? { progressToken: id } : undefined };
    host.send({ id, method: "tools/call", params });
    if (call.isCancelled) {
      await sleep(random() * 8);
      host.cancel(id);
    } else if ((await host.reply(id)).result?.isError) {
      // Otherwise most calls would be spent, at speed, on a game that is off.
      await sleep(100);
    }
  }
}
