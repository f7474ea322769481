import { homedir } from "node:os";
import { run } from "./cli/program.ts";
import type { System } from "./system.ts";
import { PROGRAM } from "./version.ts";

const FLUSH_LIMIT_MS = 500;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function catchInterrupt(): AbortSignal {
  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort());
  return interrupt.signal;
}

/** `script` is the file that Node was given; an executable has none. */
export async function main(script?: string): Promise<void> {
  // No stack is ever shown, and undici makes an error each time that it closes a connection.
  Error.stackTraceLimit = 0;
  // Hosts show stderr as an error, and Node warns there about its own settings, such as NODE_USE_ENV_PROXY.
  process.removeAllListeners("warning");
  // It reads the home folder as it loads, which must not happen while a start-up snapshot is made.
  const { default: envPaths } = await import("env-paths");
  const system: System = {
    args: process.argv.slice(2),
    env: process.env,
    cwd: process.cwd(),
    home: homedir(),
    cacheFolder: envPaths(PROGRAM, { suffix: "" }).cache,
    platform: process.platform,
    command: script ? [process.execPath, script] : [process.execPath],
    get stdin() {
      return process.stdin;
    },
    stdout: process.stdout,
    stderr: process.stderr,
    isAlive,
    catchInterrupt,
  };
  // A reader that has gone away is no fault of ours.
  for (const stream of [system.stdout, system.stderr]) stream.on("error", () => {});
  const { code, patient } = await run(system);
  // A game that hangs must not keep the process alive, and neither must a host that has stopped reading.
  if (!patient) setTimeout(() => process.exit(code), FLUSH_LIMIT_MS);
  system.stderr.write("", () => system.stdout.write("", () => process.exit(code)));
}
