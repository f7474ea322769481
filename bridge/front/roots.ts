import { fileURLToPath } from "node:url";
import type { Server } from "@modelcontextprotocol/server";
import type { Bridge } from "../bridge.ts";
import { messageOf } from "../failure.ts";

function localPath(uri: string): string[] {
  try {
    return [fileURLToPath(uri)];
  } catch {
    return [];
  }
}

/** Asks a host that has roots for them, and again when they change. Nothing waits: some hosts never answer. */
export function followRoots(server: Server, bridge: Bridge): void {
  const { settings, trace } = bridge.context;
  if (!bridge.game.projectMarkers || settings.projects.length > 0) return;
  const ask = (): void => {
    if (!server.getClientCapabilities()?.roots) return;
    server
      .listRoots()
      .then(({ roots }) => bridge.setRoots(roots.flatMap(({ uri }) => localPath(uri))))
      .catch((error) => trace(`roots/list failed: ${messageOf(error)}`));
  };
  server.oninitialized = ask;
  server.setNotificationHandler("notifications/roots/list_changed", ask);
}
