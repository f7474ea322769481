// Starts an entry with the client that is inside Roo Code, Cline and Gemini CLI, and its short environment.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { unlessAborted, withDeadline } from "../calls/deadline.ts";
import { messageOf } from "../failure.ts";
import { PROGRAM, VERSION } from "../version.ts";
import type { Trial } from "./trial.ts";

/** A virus scanner can hold up the first start of a new executable for many seconds. */
const PROOF_LIMIT_MS = 20_000;
const MAX_STDERR_CHARACTERS = 1000;

export type Proof = { readonly tools: readonly string[] } | { readonly error: string };

export async function prove({ command, args, env, cwd }: Trial, limitMs = PROOF_LIMIT_MS): Promise<Proof> {
  const transport = new StdioClientTransport({ command, args, env, cwd, stderr: "pipe" });
  const client = new Client({ name: `${PROGRAM} install`, version: VERSION });
  let stderr = "";
  const decoder = new TextDecoder();
  transport.stderr?.on("data", (chunk: Buffer) => {
    if (stderr.length < MAX_STDERR_CHARACTERS) stderr += decoder.decode(chunk, { stream: true });
  });
  try {
    const listing = client.connect(transport).then(() => client.listTools());
    const { tools } = await withDeadline(limitMs, (deadline) => unlessAborted(listing, deadline));
    return { tools: tools.map(({ name }) => name) };
  } catch (error) {
    return { error: stderr.trim().slice(0, MAX_STDERR_CHARACTERS) || messageOf(error) };
  } finally {
    await client.close();
  }
}
