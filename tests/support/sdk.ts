// The built bridge behind the real SDK clients that hosts use.
import { Client as ModernClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as ModernTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { type Launch, launchOf } from "./program.ts";

type Test = { after(tidy: () => unknown): void };

const IDENTITY = { name: "sdk-host", version: "1" };

export async function connectSdk1(test: Test, launch: Launch = {}): Promise<Client> {
  const client = new Client(IDENTITY);
  test.after(() => client.close());
  await client.connect(new StdioClientTransport(launchOf(launch)));
  return client;
}

/** Speaks revision 2026-07-28 and no other. */
export async function connectSdk2(test: Test, launch: Launch = {}, options: object = {}): Promise<ModernClient> {
  const client = new ModernClient(IDENTITY, { versionNegotiation: { mode: { pin: "2026-07-28" } }, ...options });
  test.after(() => client.close());
  await client.connect(new ModernTransport(launchOf(launch)));
  return client;
}
