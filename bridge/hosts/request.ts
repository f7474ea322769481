import type { Invocation } from "../cli/command.ts";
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

export function requestFor(invocation: HostInvocation, editor: string): Request {
  const { settings, system, options, game } = invocation;
  const host = hostNamed(editor);
  const scope = options.user || host.projectFiles.length === 0 ? "user" : "project";
  const project = scope === "user" ? undefined : (settings.projects[0] ?? system.cwd);
  return { ...invocation, host, name: entryName(host, game.serverName), scope, project };
}
