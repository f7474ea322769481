// One round's calls to the game: one to run the code and, with a wait, one to collect. None is sent twice.
import { setTimeout as sleep } from "node:timers/promises";
import { asFailure, cancelledFailure, Failure } from "../../../failure.ts";
import type { Turn } from "../../../link.ts";
import { readResult } from "../../../result.ts";
import { MAX_BUSY_SECONDS } from "./limits.ts";
import { type Printed, type Reply, readReply, unexpectedAnswer } from "./reply.ts";
import { type Script, scriptFor } from "./script.ts";

const BUSY_POLL_SECONDS = 0.2;

export interface Plan {
  readonly code: string;
  readonly isClient: boolean;
  readonly rounds: number;
  readonly waitSeconds: number;
}

/** Its methods reject with a Failure when the run cannot go on. */
export class Player {
  readonly #script: Script;

  constructor(
    private readonly plan: Plan,
    private readonly turn: Turn,
  ) {
    this.#script = scriptFor(plan.code, plan.waitSeconds);
  }

  /** After "timed-out" the code may still be running: `settle` before the next round. */
  async play(round: number): Promise<Printed | "timed-out"> {
    const reply = await this.#start(round);
    if (reply.state === "done") return reply;
    if (reply.state === "timed-out") return reply.state;
    if (reply.state !== "listening") throw unexpectedAnswer(reply.state);
    await this.#pause(this.plan.waitSeconds);
    const collected = await this.#collect();
    if (this.turn.cancelled.aborted) throw cancelledFailure();
    if (collected.state === "done") return collected;
    const cause =
      collected.state === "timed-out"
        ? "The game stopped answering before the round's results were collected."
        : "The round's results are gone: the world was reloaded, or the game restarted.";
    throw new Failure("ran", cause, "Run the tests again when the game is ready.");
  }

  /** A side runs its calls in order, so an answer to this one shows that the code before it has ended. */
  async settle(): Promise<void> {
    // The pause lets that code's late results go by while nothing listens.
    if ((await this.#collect()).state !== "timed-out") return this.#pause(this.plan.waitSeconds);
    const cause = "The code that timed out is still running, or the game is paused or frozen.";
    throw new Failure("ran", cause, "No more rounds were sent. Wait for it to end, or restart the game.");
  }

  /** "busy" means that the code did not run, so asking again repeats nothing. */
  async #start(round: number): Promise<Reply> {
    const giveUpAt = performance.now() + MAX_BUSY_SECONDS * 1000;
    while (performance.now() < giveUpAt) {
      if (this.turn.cancelled.aborted) throw cancelledFailure();
      const reply = await this.#send(this.#script.play(round));
      if (reply.state !== "busy") return reply;
      this.turn.progress({ progress: round - 1, total: this.plan.rounds, message: "Waiting for another test run" });
      await this.#pause(BUSY_POLL_SECONDS);
    }
    const cause = `Another test run has been waiting for results in this game for ${MAX_BUSY_SECONDS} s.`;
    throw new Failure("never-sent", cause, "Run the tests when it has ended.");
  }

  async #collect(): Promise<Reply> {
    try {
      return await this.#send(this.#script.collect);
    } catch (error) {
      const { message } = asFailure(error);
      throw new Failure("ran", `The game went away after the code was sent. ${message}`, "Run the tests again.");
    }
  }

  async #send(code: string): Promise<Reply> {
    return readReply(readResult(await this.turn.call("execute_code", { code, is_client: this.plan.isClient })));
  }

  /** Ends early on cancellation. */
  async #pause(seconds: number): Promise<void> {
    await sleep(seconds * 1000, undefined, { signal: this.turn.cancelled }).catch(() => {});
  }
}
