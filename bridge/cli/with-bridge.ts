import { Bridge } from "../bridge.ts";
import type { Invocation } from "./command.ts";

/** Opens the bridge for one command, and closes it however the command ends. */
export async function withBridge<T>(
  { game, settings, system }: Invocation,
  work: (bridge: Bridge) => Promise<T>,
): Promise<T> {
  const bridge = new Bridge(game, settings, system);
  try {
    return await work(bridge);
  } finally {
    await bridge.link.close?.();
  }
}
