import type { Invocation } from "../cli/command.ts";
import type { Game } from "../link.ts";
import type { Scope } from "./config-file.ts";
import { entryName, type Host, hostNamed } from "./hosts.ts";

export type HostInvocation = Invocation<{ user?: boolean; dryRun?: boolean }>;

/** Which entry of which host `install` or `uninstall` is about. */
export interface Request extends HostInvocation {
  readonly host: Host;
  readonly name: string;
  readonly scope: Scope;
  /** The folder that holds the project's file. Undefined for the user's. */
  readonly project: string | undefined;
}

/** Whether `--project` names a folder of the game's own, which no editor opens and no editor's file belongs in. */
export function hasOwnFolder(game: Game): boolean {
  return game.flags.includes("project") && game.projectMarkers === undefined;
}

export function requestFor(invocation: HostInvocation, editor: string): Request {
  const { settings, system, options, game } = invocation;
  const host = hostNamed(editor);
  const scope = options.user || host.projectFiles.length === 0 ? "user" : "project";
  const [workspace = system.cwd] = hasOwnFolder(game) ? [] : settings.projects;
  const project = scope === "user" ? undefined : workspace;
  return { ...invocation, host, name: entryName(host, game.serverName), scope, project };
}
