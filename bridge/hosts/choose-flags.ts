// Which flags an entry gets: those given, those it had, and what leads the bridge to the right project.
import { findProjects } from "../files/projects.ts";
import { DEFAULT_GAME, URL_GAME } from "../games/index.ts";
import { UsageError } from "../settings.ts";
import { commandLine, type Flag, flag, givenFlags, holdsSecret, withoutSecret, wordsOf } from "./arguments.ts";
import { hasOwnFolder, type Request } from "./request.ts";

// biome-ignore lint/suspicious/noTemplateCurlyInString: the host fills it in.
export const WORKSPACE_VARIABLE = "${workspaceFolder}";

/** The hosts' spellings of a variable. */
export const VARIABLE = /\$\{|\$[A-Z_]|\{(env|file):/;

export function gameFlags(game: string): Flag[] {
  return game === DEFAULT_GAME || game === URL_GAME ? [] : [flag("--game", game)];
}

/** A project file is shared, and its place names the project, so one `--project` is not written into it. */
function namedProjects({ settings, game, scope }: Request): readonly string[] {
  const isNamed = scope === "user" || settings.projects.length > 1 || hasOwnFolder(game);
  return isNamed && game.flags.includes("project") ? settings.projects : [];
}

/** For a host that will not tell the bridge where the project is. `--user` asks for an entry that serves any. */
function impliedProjects({ host, game, system, options, scope }: Request): readonly string[] {
  const markers = game.projectMarkers;
  if (options.user || !markers) return [];
  if (scope === "project") return host.needsWorkspaceFlag ? [WORKSPACE_VARIABLE] : [];
  return findProjects([{ paths: [system.cwd], from: "the working folder" }], markers)?.paths ?? [];
}

export function checkNoSecrets({ settings, scope }: Request): void {
  const secret = scope === "project" && givenFlags(settings).find(holdsSecret);
  if (!secret) return;
  const what = secret.name === "--url" ? "The query of --url" : "The value of --header";
  throw new UsageError(`${what} may be a secret, and a project's file gets shared. Add --user to keep it in your own.`);
}

/** `former` is undefined for a new entry. */
export function chooseFlags(request: Request, former: readonly Flag[] | undefined): Flag[] {
  const given = givenFlags(request.settings);
  const named = namedProjects(request);
  const kept = (former ?? []).filter(({ name }) => (name === "--project" ? named.length === 0 : given.length === 0));
  const has = (wanted: string): boolean => kept.some(({ name }) => name === wanted);
  const implied = has("--project") || (former && given.length === 0) ? [] : impliedProjects(request);
  return [
    ...(has("--game") ? [] : gameFlags(request.settings.game)),
    ...given,
    ...kept,
    ...(named.length > 0 ? named : implied).map((path) => flag("--project", path)),
  ];
}

/** Losing a flag such as `--port` sends the entry to another game, so it never goes unsaid. */
export function notesOnDropped(former: readonly Flag[], flags: readonly Flag[]): string[] {
  const dropped = former.filter(({ name }) => !flags.some((kept) => kept.name === name));
  if (dropped.length === 0) return [];
  const words = commandLine(wordsOf(dropped.map(withoutSecret)));
  return [`The flags given take the place of the entry's own. To keep these, give them too: ${words}`];
}

export function notesOnFlags({ host, settings, game, scope }: Request, flags: readonly Flag[]): string[] {
  const projects = flags.flatMap(({ name, value }) => (name === "--project" ? [value] : []));
  const isWorkspace = game.projectMarkers !== undefined;
  const notes: string[] = [];
  if (scope === "user" && isWorkspace && projects.length > 0) {
    notes.push(`The entry serves ${projects.join(" and ")}, whatever is open. To move it, install with --project DIR.`);
  }
  if (isWorkspace && projects.length === 0 && host.projectFiles.length === 0) {
    notes.push(`${host.title} may not tell the bridge where your project is. To name it, install with --project DIR.`);
  }
  if (hasOwnFolder(game) && settings.projects.length > 0) {
    notes.push(`For this game --project names the game's user folder, so the entry reads ${projects[0]}.`);
  }
  const variable = givenFlags(settings).find(({ value = "" }) => VARIABLE.test(value));
  if (variable) notes.push(`${host.title} may read part of the value of ${variable.name} as a variable.`);
  return notes;
}
