// Runs while the Linux executable is built. The executable starts from the memory that this leaves behind, with the
// SDK's schemas made and undici loaded. undici must stay unused: a snapshot cannot hold its WebAssembly parser.
import { PassThrough, Readable } from "node:stream";
import { startupSnapshot } from "node:v8";
import "undici/lib/dispatcher/client.js";
import { run } from "../../bridge/cli/program.ts";
import { main } from "../../bridge/main.ts";

const CLIENT = { name: "build", version: "1" };
const _meta = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {},
};
const OPENING = [
  { id: 1, method: "server/discover", params: { _meta } },
  { id: 2, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: CLIENT } },
  { method: "notifications/initialized" },
  { id: 3, method: "tools/list" },
];
const NOWHERE = "/nonexistent";

void run({
  args: [],
  env: {},
  cwd: NOWHERE,
  home: NOWHERE,
  cacheFolder: NOWHERE,
  platform: "linux",
  command: [NOWHERE],
  stdin: Readable.from(OPENING.map((message) => Buffer.from(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`))),
  stdout: new PassThrough().resume(),
  stderr: new PassThrough().resume(),
  isAlive: () => false,
  catchInterrupt: () => new AbortController().signal,
});

startupSnapshot.setDeserializeMainFunction(() => void main());
