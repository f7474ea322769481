/** Runs `work` with a signal that aborts after `limitMs`. The reason's message is a sentence for the user. */
export async function withDeadline<T>(limitMs: number, work: (deadline: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(new Error(`No answer came within ${limitMs / 1000} s.`)), limitMs);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
  }
}

/** Calls `listener` when `signal` aborts, at once if it has. Returns the way to stop listening. */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  if (signal.aborted) listener();
  else signal.addEventListener("abort", listener);
  return () => signal.removeEventListener("abort", listener);
}

/** Waits for work that others may share, and rejects with `failure()`, by default the reason, as soon as `signal` aborts. */
export function unlessAborted<T>(
  work: Promise<T>,
  signal: AbortSignal,
  failure = (): Error => signal.reason,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = onAbort(signal, () => reject(failure()));
    work.then(resolve, reject).finally(stop);
  });
}

/** Waits for `work` to settle, either way, but no longer than `limitMs`. */
export async function waitAtMost(limitMs: number, work: Promise<unknown>): Promise<void> {
  await withDeadline(limitMs, (deadline) => unlessAborted(work, deadline)).catch(() => {});
}
