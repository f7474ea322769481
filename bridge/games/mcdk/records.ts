// The records that `mcdk run` keeps in .mcdev/sessions.
import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { jsonFilesIn } from "../../files/disk.ts";
import { readText } from "../../files/text.ts";
import { isHost, isPort } from "../../settings.ts";
import type { System } from "../../system.ts";
import { type Address, DEFAULT_ADDRESS } from "./config.ts";

export const RECORDS_FOLDER = join(".mcdev", "sessions");

/** The port opens about 2 s after launch. */
const STARTING_LIMIT_MS = 15_000;

export interface SessionRecord {
  readonly name: string;
  readonly path: string;
  readonly project: string;
  /** Written moments ago, by a launcher that may not have opened its port yet. */
  readonly isStarting: boolean;
  /** Absent when that game runs with MCP off. */
  readonly address?: Address;
}

/** A record that cannot be read names no game, so it counts as dead. */
function liveRecord(project: string, path: string, system: System): SessionRecord[] {
  try {
    const { name, state, mcdkPid, mcpHost, mcpPort } = JSON.parse(readText(path) ?? "");
    if (state === "exited" || !Number.isInteger(mcdkPid) || mcdkPid <= 0 || !system.isAlive(mcdkPid)) return [];
    const host = mcpHost || DEFAULT_ADDRESS.host;
    const address = isHost(host) && isPort(mcpPort) ? { host, port: mcpPort } : undefined;
    const isStarting = state === "process_started" && Date.now() - statSync(path).mtimeMs < STARTING_LIMIT_MS;
    return [
      { name: typeof name === "string" && name ? name : basename(path, ".json"), path, project, address, isStarting },
    ];
  } catch {
    return [];
  }
}

/** Records whose launcher still seems to run. Windows reuses process ids, so only a handshake settles it. */
export function liveRecords(project: string, system: System): SessionRecord[] {
  const folder = join(project, RECORDS_FOLDER);
  return jsonFilesIn(folder)
    .sort()
    .flatMap((name) => liveRecord(project, join(folder, name), system));
}
