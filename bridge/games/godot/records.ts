// The files in which running games name their port and secrets. addons/godot/net/record.gd writes them.
import { join } from "node:path";
import { jsonFilesIn } from "../../files/disk.ts";
import { readText } from "../../files/text.ts";
import { isPort } from "../../settings.ts";
import type { System } from "../../system.ts";

const MAX_RECORD_BYTES = 4096;

/** It names no host: a project's files can lead only to 127.0.0.1. */
export interface GameRecord {
  readonly path: string;
  readonly project: string;
  readonly session: string;
  readonly pid: number;
  readonly port: number;
  readonly token: string;
  readonly proof: string;
}

function userFolder({ env, home, platform }: System): string {
  const base = env.LOCALAPPDATA || join(home, platform === "win32" ? "AppData/Local" : ".cache");
  return join(base, "mcdk_stdio_bridge", "godot");
}

/** Hex alone, so that a record cannot put words of its own into another program's port. */
function isSecret(value: unknown): value is string {
  return typeof value === "string" && /^[\da-f]{64}$/.test(value);
}

function readRecord(project: string, folder: string, name: string, system: System): GameRecord[] {
  const read = (from: string): Record<string, unknown> =>
    JSON.parse(readText(join(from, name), MAX_RECORD_BYTES) ?? "");
  try {
    const record = read(folder);
    const { session, pid, port } = record;
    // Where the project's folder cannot be made private, as on Windows, the secrets are in the user's own.
    const { token, proof } = "token" in record ? record : read(userFolder(system));
    const isPid = typeof pid === "number" && Number.isInteger(pid) && pid > 0;
    if (typeof session !== "string" || !isPid || !isPort(port)) return [];
    if (!isSecret(token) || !isSecret(proof)) return [];
    return [{ path: join(folder, name), project, session, pid, port, token, proof }];
  } catch {
    return [];
  }
}

/** Files that are not whole records are passed over. */
export function readRecords(project: string, system: System): GameRecord[] {
  const folder = join(project, ".godot", "mcdk_bridge");
  return jsonFilesIn(folder).flatMap((name) => readRecord(project, folder, name, system));
}
