import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createServer } from "../front/server.ts";
import { StdioTransport } from "../front/stdio.ts";
import { EXIT, type Invocation } from "./command.ts";
import { withBridge } from "./with-bridge.ts";

export async function run(invocation: Invocation): Promise<number> {
  const { system } = invocation;
  if (system.stdin.isTTY) (await import("./greeting.ts")).greet(invocation);
  return withBridge(invocation, async (bridge) => {
    const transport = new StdioTransport(system.stdin, system.stdout, bridge.context.trace);
    const serving = serveStdio(({ era }) => createServer(bridge, era), { transport });
    await transport.finished;
    await serving.close();
    return EXIT.ok;
  });
}
