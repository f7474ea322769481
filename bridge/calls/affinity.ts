import { Failure } from "../failure.ts";
import type { Call } from "../link.ts";

const MAX_REMEMBERED_GAMES = 64;

/** Keeps a call that was queued behind calls to one game from going to another, when that one dies or is left. */
export class Affinity {
  /** When each game was last at work on a call. */
  readonly #busyUntil = new Map<string, number>();

  /** `game` names the game that the link has found for the call. */
  async send<T>(game: string, { queuedAt }: Call, send: () => Promise<T>): Promise<T> {
    for (const [other, busyUntil] of this.#busyUntil) {
      if (other === game || busyUntil < queuedAt) continue;
      const cause = `The call waited behind others for ${other}, and the target is now ${game}.`;
      throw new Failure("refused", cause, "Send it again if it is meant for this game too.");
    }
    let isSent = true;
    try {
      return await send();
    } catch (error) {
      isSent = !(error instanceof Failure) || error.fate === "unknown" || error.fate === "ran";
      throw error;
    } finally {
      if (isSent) this.#note(game);
    }
  }

  #note(game: string): void {
    this.#busyUntil.delete(game);
    this.#busyUntil.set(game, performance.now());
    const [oldest = game] = this.#busyUntil.keys();
    if (this.#busyUntil.size > MAX_REMEMBERED_GAMES) this.#busyUntil.delete(oldest);
  }
}
