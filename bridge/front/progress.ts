import type { Progress } from "../link.ts";

const HEARTBEAT_INTERVAL_MS = 1000;
/** Progress must rise with each notice. A step this small leaves room for the game's own figures. */
const STEP = 0.001;

/** One call's progress toward the host: what the game reports, and a heartbeat while it reports nothing. */
export class ProgressReporter {
  readonly #start = performance.now();
  readonly #heartbeat = setInterval(() => this.#beat(), HEARTBEAT_INTERVAL_MS);
  #last: Progress | undefined;
  #stopped = false;

  constructor(private readonly send: (update: Progress) => void) {}

  report(update: Progress): void {
    if (this.#stopped) return;
    const last = this.#last?.progress ?? Number.NEGATIVE_INFINITY;
    this.#last = { ...update, progress: update.progress > last ? update.progress : Number((last + STEP).toFixed(6)) };
    this.#heartbeat.refresh();
    this.send(this.#last);
  }

  stop(): void {
    this.#stopped = true;
    clearInterval(this.#heartbeat);
  }

  #beat(): void {
    const seconds = Math.round((performance.now() - this.#start) / 1000);
    this.report({ progress: STEP, total: this.#last?.total, message: `Still waiting after ${seconds} s` });
  }
}
