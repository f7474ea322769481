import { Affinity } from "../../calls/affinity.ts";
import { unlessAborted, withDeadline } from "../../calls/deadline.ts";
import type { Tool } from "../../catalog/manifest.ts";
import { asFailure, CHECK_BEFORE_REPEATING, cancelledFailure, DiagnosedFailure, Failure } from "../../failure.ts";
import { decode, type Members, opened, RawJson } from "../../json/raw.ts";
import { isObject } from "../../json/values.ts";
import type { Call, Context, Diagnosis, Link } from "../../link.ts";
import { readResult, type ToolResult } from "../../result.ts";
import { type Channel, exchange } from "./channel.ts";
import { checkCall } from "./check.ts";
import { busy, diagnosisOf, halted, obstacleIn, ready } from "./diagnosis.ts";
import { Locator, type Search } from "./locate.ts";
import { requestLine } from "./request.ts";

/** Longer than the add-on takes to be sure of a halt. */
const PROBE_LIMIT_MS = 3000;

function resultOf(reply: Members): ToolResult {
  const result = opened(reply.result);
  if (result) return result;
  if (reply.halt) {
    const { summary, next } = halted(String(decode(reply.halt)));
    if (decode(reply.began) === false) throw new Failure("never-sent", summary, next);
    throw new Failure("unknown", summary, `${next} The call goes on from there. ${CHECK_BEFORE_REPEATING}`);
  }
  const failure = decode(reply.failure);
  if (isObject(failure) && (failure.fate === "refused" || failure.fate === "ran")) {
    throw new Failure(failure.fate, String(failure.cause), String(failure.remedy));
  }
  throw new Failure("unknown", "The game's answer holds no result.", CHECK_BEFORE_REPEATING);
}

function release({ hits }: Search): void {
  for (const { socket } of hits) socket.destroy();
}

/** Finds the game afresh for each call, so it holds nothing while idle and has no state for a restart to spoil. */
export class GodotLink implements Link {
  readonly #locator: Locator;
  #affinity = new Affinity();
  #chosen: string | undefined;

  constructor(
    private readonly context: Context,
    private readonly tools: readonly Tool[],
  ) {
    this.#locator = new Locator(context);
    this.#chosen = context.settings.session;
  }

  async call(call: Call): Promise<ToolResult> {
    const { name, arguments: args, deadline, cancelled } = call;
    const affinity = this.#affinity;
    const line = requestLine(name, args);
    checkCall(name, args.parse(), this.tools, this.context.settings.hiddenTools);
    const searching = this.#locator.search(this.#chosen);
    try {
      const late = (): Failure => new Failure("never-sent", deadline.reason.message, "Call game_status to see why.");
      const search = await unlessAborted(searching, deadline, late);
      if (cancelled.aborted) throw cancelledFailure();
      const { socket, record } = this.#only(search);
      this.context.trace(`${name} goes to session ${record.session}, port ${record.port}`);
      const game = `the session ${record.session} in ${record.project}`;
      return await affinity.send(game, call, async () => resultOf(await exchange(socket, line, deadline)));
    } finally {
      // The add-on drops a call that it has not begun when its connection closes.
      searching.then(release, () => {});
    }
  }

  async diagnose(): Promise<Diagnosis> {
    const search = await this.#locator.search(this.#chosen);
    try {
      const { socket, greeting } = this.#only(search);
      const ping = requestLine("ping", RawJson.of({}));
      const finding = await withDeadline(PROBE_LIMIT_MS, async (limit) => {
        const reply = await exchange(socket, ping, limit).catch(() => undefined);
        if (!reply) return busy(greeting);
        return reply.halt ? halted(String(decode(reply.halt))) : ready(greeting, readResult(resultOf(reply)).text);
      });
      return diagnosisOf(this.context, search, finding);
    } catch (error) {
      if (error instanceof DiagnosedFailure) return error.diagnosis;
      const { message, remedy } = asFailure(error);
      return diagnosisOf(this.context, search, { state: "not_responding", summary: message, next: remedy });
    } finally {
      release(search);
    }
  }

  useSession(name: string): void {
    this.#chosen = name || undefined;
    this.#affinity = new Affinity();
  }

  #only(search: Search): Channel {
    const obstacle = obstacleIn(this.context, search);
    if (obstacle) throw new DiagnosedFailure(diagnosisOf(this.context, search, obstacle));
    return search.hits[0] as Channel;
  }
}
