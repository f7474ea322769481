import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import type { Bench } from "./suite.ts";

/** The endpoint that was given, or else a simulated game's. */
export async function endpointFor({ endpoint }: Bench): Promise<{ url: URL; close(): void }> {
  if (endpoint) return { url: endpoint, close: () => {} };
  const game = spawn(process.execPath, ["--import", "tsx", fileURLToPath(new URL("./game.ts", import.meta.url))]);
  const [port] = await once(game.stdout, "data");
  return { url: new URL(`http://localhost:${Number(port)}/mcp`), close: () => game.stdin.end() };
}
