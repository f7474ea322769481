import pLimit, { type LimitFunction } from "p-limit";
import { cancelledFailure, Failure } from "../failure.ts";
import { MAX_WAITING_BYTES, MAX_WAITING_CALLS, mebibytes } from "../limits.ts";

/** Calls that start in the order they came, at most `width` at a time. */
export class Lane {
  readonly #limit: LimitFunction;
  #waitingBytes = 0;

  constructor(width: number) {
    this.#limit = pLimit(width);
  }

  /** Takes its place in the order before it returns. Work that is cancelled while it waits never starts. */
  async run<T>(bytes: number, cancelled: AbortSignal, work: () => Promise<T>): Promise<T> {
    if (this.#limit.pendingCount >= MAX_WAITING_CALLS || this.#waitingBytes + bytes > MAX_WAITING_BYTES) {
      throw new Failure(
        "refused",
        `Too many calls are waiting: the limit is ${MAX_WAITING_CALLS} calls and ${mebibytes(MAX_WAITING_BYTES)}.`,
        "Wait for earlier calls to finish, then send it again.",
      );
    }
    this.#waitingBytes += bytes;
    return this.#limit(() => {
      this.#waitingBytes -= bytes;
      if (cancelled.aborted) throw cancelledFailure();
      return work();
    });
  }
}
