// A simulated Minecraft behind MCDK's endpoint.
import { setTimeout as sleep } from "node:timers/promises";
import manifest from "../../../manifests/mcdk.json";
import type { Message } from "../host.ts";
import { Endpoint, RpcFault } from "./endpoint.ts";
import { Logs } from "./logs.ts";

/** A JPEG of one grey pixel. */
const SCREENSHOT =
  "/9j/2wBDAAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQH/wAALCAABAAEBAREA/8QAFAABAAAAAAAAAAAAAAAAAAAAAP/EABQQAQAAAAAAAAAAAAAAAAAAAAD/2gAIAQEAAD8AP//Z";

const NO_WORLD = "Code execution failed. The player may not be in the game or the target is unavailable.";

/** What the game's Python gave back. */
export type Evaluation = { type: string; repr: string; value: unknown } | { error: string };

export function says(text: string, isError = false): object {
  return { content: [{ text, type: "text" }], isError };
}

/** Stands in for Python: `sleep(MS)` anywhere takes that long, a sum of whole numbers is added up, the rest is echoed. */
async function pretendPython(code: string): Promise<Evaluation> {
  const sleepMs = /sleep\((\d+)\)/.exec(code)?.[1];
  if (sleepMs) await sleep(Number(sleepMs), undefined, { ref: false });
  if (code.startsWith("raise ")) return { error: `${code.slice(6)}\nTraceback (most recent call last):` };
  if (!/^\d+( ?\+ ?\d+)*$/.test(code)) return { type: "str", repr: `'${code}'`, value: code };
  const sum = code.split("+").reduce((total, term) => total + Number(term), 0);
  return { type: "int", repr: String(sum), value: sum };
}

export class SimulatedGame extends Endpoint {
  tools: Message[] = manifest.tools;
  pageSize = Number.POSITIVE_INFINITY;
  inWorld = true;
  /** reload_game answers, leaves the world after the first delay, and is back after the second. */
  reloadMs: [number, number] = [50, 300];
  python: (code: string, isClient: boolean) => Promise<Evaluation> = pretendPython;
  pythonLimitMs = 10_000;
  readonly logs = new Logs();
  /** Tools by name, in place of the built-in behaviour. A string is taken as the result's JSON text. */
  readonly handlers: Record<string, (args: Message) => Promise<object | string> | object | string> = {};
  /** Every call that a tool began to run, in order. `overlapping` names those that were running then. */
  readonly ran: { name: string; args: Message; overlapping: string[] }[] = [];
  readonly #running = new Set<{ name: string }>();
  #pythonIdle: Promise<unknown> = Promise.resolve();

  /** The `code` of each execute_code that ran. */
  get codes(): string[] {
    return this.ran.filter(({ name }) => name === "execute_code").map(({ args }) => args.code);
  }

  protected listTools(cursor: string | undefined): object {
    const [start, end] = [Number(cursor ?? 0), Number(cursor ?? 0) + this.pageSize];
    return { tools: this.tools.slice(start, end), nextCursor: end < this.tools.length ? String(end) : undefined };
  }

  protected async callTool(name: string, args: Message): Promise<object | string> {
    if (!this.tools.some((tool) => tool.name === name)) throw new RpcFault(-32602, `Tool not found: ${name}`);
    if (args === undefined) return says("[json.exception.type_error.306] cannot use value() with array", true);
    const call = { name, args, overlapping: [...this.#running].map((other) => other.name) };
    this.ran.push(call);
    this.#running.add(call);
    try {
      return await (this.handlers[name]?.(args) ?? this.#builtIn(name, args));
    } finally {
      this.#running.delete(call);
    }
  }

  async #builtIn(name: string, args: Message): Promise<object> {
    const lines = (found: string[]): object => ({
      content: (args.order === "desc" ? found.reverse() : found).map((text) => ({ text, type: "text" })),
      isError: false,
    });
    const { all, errors } = this.logs;
    switch (name) {
      case "get_latest_logs":
        return lines(all.slice(-(args.max_count ?? 100)));
      case "get_latest_error_logs":
        return lines(errors.slice(-(args.max_count ?? 100)));
      case "get_log_range":
        return lines(
          args.end_index > all.length ? [] : all.slice(all.length - args.end_index, all.length - args.start_index),
        );
      case "capture_game_window":
        return { content: [{ data: SCREENSHOT, mimeType: "image/jpeg", type: "image" }], isError: false };
      case "execute_code":
        return this.#execute(args.code ?? "", args.is_client ?? true);
      case "reload_game":
        this.logs.clear();
        setTimeout(() => Object.assign(this, { inWorld: false }), this.reloadMs[0]).unref();
        setTimeout(() => Object.assign(this, { inWorld: true }), this.reloadMs[0] + this.reloadMs[1]).unref();
        return says("Reloading.");
      default:
        return says(`${name} ran.`);
    }
  }

  /** Python runs one request at a time, and the time limit counts the wait. Code that timed out still runs. */
  async #execute(code: string, isClient: boolean): Promise<object> {
    if (!this.inWorld) return says(NO_WORLD, true);
    const evaluation = this.#pythonIdle.then(() => this.python(code, isClient));
    this.#pythonIdle = evaluation.catch(() => {});
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise<Evaluation>((resolve) => {
      timer = setTimeout(resolve, this.pythonLimitMs, { error: "IPC JSON request timed out" }).unref();
    });
    const outcome = await Promise.race([evaluation, timeout]).finally(() => clearTimeout(timer));
    if ("error" in outcome) return says(`Code execution failed: ${outcome.error}`, true);
    return says(
      [
        `Code executed successfully on ${isClient ? "client" : "server"}.`,
        `Return type: ${outcome.type}`,
        `Return repr: ${outcome.repr}`,
        `Return value JSON: ${JSON.stringify(outcome.value, null, 2)}`,
      ].join("\n"),
    );
  }
}

/** Starts a game on a free port, and stops it after the test. */
export async function startGame(
  test: { after(tidy: () => unknown): void },
  where: { host?: string; port?: number } = {},
): Promise<SimulatedGame> {
  const game = new SimulatedGame();
  test.after(() => game.stop());
  return game.start(where);
}

/** A game that has a port and is not running yet. */
export async function stoppedGame(test: { after(tidy: () => unknown): void }): Promise<SimulatedGame> {
  const game = await startGame(test);
  await game.stop();
  return game;
}
