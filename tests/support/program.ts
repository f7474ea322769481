import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { scratch } from "./scratch.ts";

export const BUILT = fileURLToPath(new URL("../../dist/mcdk_stdio_bridge.cjs", import.meta.url));

export interface Launch {
  args?: readonly string[];
  /** The words that start the program; by default this Node and the built script. */
  command?: readonly string[];
  /** Added to a short environment such as hosts give. */
  env?: Record<string, string>;
  /** By default a new, empty folder, as is `home`. Two launches with one home share a cache. */
  cwd?: string;
  home?: string;
}

/** What `spawn` and the SDKs' stdio transports need to start the program apart from the real user's files. */
export function launchOf({ args = [], command = [process.execPath, BUILT], env, cwd, home = scratch() }: Launch = {}) {
  const inherited = ["PATH", "SYSTEMROOT", "PATHEXT"].flatMap((name) => {
    const value = process.env[name];
    return value === undefined ? [] : [[name, value] as const];
  });
  const windows = { USERPROFILE: home, APPDATA: join(home, "Roaming"), LOCALAPPDATA: join(home, "Local") };
  const folders: Record<string, string> = { HOME: home, ...(process.platform === "win32" ? windows : {}) };
  return {
    command: command[0] as string,
    args: [...command.slice(1), ...args],
    cwd: cwd ?? home,
    env: { ...Object.fromEntries(inherited), ...folders, ...env },
  };
}

export function spawnProgram(launch: Launch = {}): ChildProcessWithoutNullStreams {
  const { command, args, cwd, env } = launchOf(launch);
  const child = spawn(command, args, { cwd, env });
  child.stdin.on("error", () => {});
  return child;
}

/** Runs a subcommand to its end. */
export async function runCli(args: readonly string[], launch: Launch & { input?: string | Buffer } = {}) {
  const child = spawnProgram({ ...launch, args });
  child.stdin.end(launch.input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code: code as number | null, stdout, stderr };
}
