import { cancelledFailure, Failure } from "../failure.ts";
import { MAX_WAITING_BYTES, MAX_WAITING_CALLS, mebibytes } from "../limits.ts";
import { onAbort } from "./deadline.ts";

/** Calls that start in the order they came, a set number at a time. A cancelled one gives up its place at once. */
export class Lane {
  /** A Set keeps its order, and lets a member leave from the middle. */
  readonly #waiting = new Set<() => void>();
  #waitingBytes = 0;

  constructor(private free: number) {}

  /** Takes its place in the order before it returns. Work that is cancelled while it waits never starts. */
  async run<T>(bytes: number, cancelled: AbortSignal, work: () => Promise<T>): Promise<T> {
    if (cancelled.aborted) throw cancelledFailure();
    if (this.free > 0) this.free--;
    else await this.#wait(bytes, cancelled);
    try {
      return await work();
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.free++;
    }
  }

  #wait(bytes: number, cancelled: AbortSignal): Promise<void> {
    if (this.#waiting.size >= MAX_WAITING_CALLS || this.#waitingBytes + bytes > MAX_WAITING_BYTES) {
      throw new Failure(
        "refused",
        `Too many calls are waiting: the limit is ${MAX_WAITING_CALLS} calls and ${mebibytes(MAX_WAITING_BYTES)}.`,
        "Wait for earlier calls to finish, then send it again.",
      );
    }
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.delete(leave);
        this.#waitingBytes -= bytes;
        stopListening();
        if (cancelled.aborted) reject(cancelledFailure());
        else resolve();
      };
      const stopListening = onAbort(cancelled, leave);
      this.#waiting.add(leave);
      this.#waitingBytes += bytes;
    });
  }
}
