// --url against a server that answers with event streams, beside mcp-remote.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { Host } from "../../../tests/support/host.ts";
import { type Bench, median } from "../suite.ts";
import { MCP_REMOTE, timed } from "../workloads.ts";

const SIZES = { "A small result": [10, 300], "A 4 MB result": [4e6, 15] } as const;

function sdkServer(): Server {
  const server = new Server({ name: "bench", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({ tools: [{ name: "fill", inputSchema: { type: "object" } }] }));
  server.setRequestHandler("tools/call", ({ params }) => ({
    content: [{ type: "text", text: "x".repeat(Number(params.arguments?.bytes)) }],
  }));
  return server;
}

export async function run(bench: Bench): Promise<void> {
  const server = createServer(toNodeHandler(createMcpHandler(sdkServer)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
  const hosts = [
    ...bench.ours.map(({ name, command }) => ({ name, host: new Host({ command, args: ["--url", url] }) })),
    {
      name: MCP_REMOTE.name,
      host: new Host({ command: MCP_REMOTE.command.map((word) => word.replace("{url}", url)) }),
    },
  ];
  for (const { host } of hosts) await Object.assign(host, { recording: false }).initialize();
  for (const [work, [bytes, rounds]] of Object.entries(SIZES)) {
    const samples = hosts.map((): number[] => []);
    for (let round = 0; round < rounds; round++) {
      for (const [index, { host }] of hosts.entries()) samples[index]?.push(await timed(host, "fill", { bytes }));
    }
    bench.report(work, "ms", Object.fromEntries(hosts.map(({ name }, index) => [name, median(samples[index] ?? [])])));
  }
  await Promise.all(hosts.map(({ host }) => host.close()));
  server.close().closeAllConnections();
}
