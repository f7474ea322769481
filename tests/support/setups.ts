import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { startGame } from "./game/game.ts";
import { startBridge } from "./host.ts";
import type { Launch } from "./program.ts";

type Test = { after(tidy: () => unknown): void };

/** A running game, and a bridge that is given its port. */
export async function gameAndBridge(test: Test, launch: Launch = {}) {
  const game = await startGame(test);
  const host = await startBridge(test, { ...launch, args: ["--port", `${game.port}`, ...(launch.args ?? [])] });
  return { game, host };
}

/** A plain HTTP server on loopback, stopped after the test. */
export async function startHttp(test: Test, listener: RequestListener, { host = "127.0.0.1", port = 0 } = {}) {
  const server = createServer(listener);
  const stop = (): Promise<unknown> => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  test.after(stop);
  await once(server.listen(port, host), "listening");
  return { server, stop, port: (server.address() as AddressInfo).port };
}

export function tool(name: string, more: object = {}): object {
  return { name, description: `The tool ${name}.`, inputSchema: { type: "object", properties: {} }, ...more };
}
