import { resolve } from "node:path";
import type { Folders } from "./link.ts";
import type { Settings } from "./settings.ts";
import type { System } from "./system.ts";

/** Where the project may be, best source first. The host's variables go before its roots, as they are known at start. */
export function folderSources(settings: Settings, { env, cwd }: System, roots: readonly string[] = []): Folders[] {
  if (settings.projects.length > 0) return [{ paths: settings.projects, from: "--project" }];
  const variables = [env.CLAUDE_PROJECT_DIR, ...(env.WORKSPACE_FOLDER_PATHS?.split(",") ?? [])];
  return [
    { paths: variables.flatMap((path) => (path?.trim() ? [resolve(cwd, path.trim())] : [])), from: "the editor" },
    { paths: roots, from: "the editor" },
    { paths: [cwd], from: "the working folder" },
  ];
}
