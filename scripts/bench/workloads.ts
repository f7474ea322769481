// What a connected bridge is timed on. The code is real Python, so that a real game can serve as the endpoint.
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Host } from "../../tests/support/host.ts";
import type { Program } from "./suite.ts";

export const MCP_REMOTE: Program = {
  name: "mcp-remote",
  command: [process.execPath, fileURLToPath(import.meta.resolve("mcp-remote/dist/proxy.js")), "{url}"],
};

/** A row stops sampling after this long, so that a slow bridge does not take all day. */
const ROW_LIMIT_MS = 1500;

/** From writing the request to the last byte of the reply. A failed call would be a false figure, so it throws. */
export async function timed(host: Host, name: string, args: object): Promise<number> {
  const start = performance.now();
  const { isError, text } = await host.call(name, args);
  if (isError) throw new Error(`${name} failed: ${text}`);
  return host.receivedAt - start;
}

async function repeat(times: number, sample: () => Promise<number>, pauseMs = 0): Promise<number[]> {
  const samples: number[] = [];
  for (const end = performance.now() + ROW_LIMIT_MS; samples.length < times && performance.now() < end; ) {
    if (pauseMs > 0) await sleep(pauseMs);
    samples.push(await sample());
  }
  return samples;
}

const execute = (host: Host, code: string): Promise<number> => timed(host, "execute_code", { code });

/** Back to back, MCDK holds back each reply on a kept-alive connection. A pause keeps that out of the other rows. */
const PAUSE_MS = 50;

export const WORKLOADS: Record<string, (host: Host) => Promise<number[]>> = {
  "Small calls, back to back": (host) => repeat(1000, () => execute(host, "1")),
  "Small calls, 50 ms apart": (host) => repeat(25, () => execute(host, "1"), PAUSE_MS),
  "A small call after a 6 s pause": (host) => repeat(1, () => execute(host, "1"), 6000),
  "900 log lines": (host) => repeat(25, () => timed(host, "get_latest_logs", { max_count: 900 }), PAUSE_MS),
  "A screenshot": (host) => repeat(25, () => timed(host, "capture_game_window", {}), PAUSE_MS),
  // The reply holds the value twice: as its repr and as JSON.
  "A 4 MB result": (host) => repeat(10, () => execute(host, "'x' * 2000000"), PAUSE_MS),
  "A 1 MB argument": (host) =>
    repeat(10, () => timed(host, "get_latest_logs", { max_count: 1, pad: "x".repeat(1e6) }), PAUSE_MS),
  "32 reads at once": (host) =>
    repeat(10, async () => {
      const reads = Array.from({ length: 32 }, () => timed(host, "get_latest_logs", { max_count: 10 }));
      return Math.max(...(await Promise.all(reads)));
    }),
  "A log read during a 2 s call": async (host) => {
    const slow = execute(host, "__import__('time').sleep(2.0)");
    await sleep(PAUSE_MS);
    const ms = await timed(host, "get_latest_logs", { max_count: 10 });
    await slow;
    return [ms];
  },
};
