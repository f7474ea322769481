// Works out what install will write, and writes nothing.
import { findProjects } from "../files/projects.ts";
import { FileError } from "../files/text.ts";
import { PROGRAM } from "../version.ts";
import { type Flag, flagsIn, givenFlags, withoutSecret, wordsOf } from "./arguments.ts";
import { checkNoSecrets, chooseFlags, notesOnDropped, notesOnFlags } from "./choose-flags.ts";
import { type ConfigFile, openConfig, openEntry, pathsOf } from "./config-file.ts";
import { type Entry, isRemote, isTurnedOff, type Launch, launchOf, launchPatch, timeoutFor } from "./entry.ts";
import { launcherOf, PASSING_FOLDER, withoutSpaces } from "./launcher.ts";
import type { Request } from "./request.ts";

export interface Plan {
  readonly file: ConfigFile;
  readonly text: string;
  /** For a new entry: what taking it out of `text` will leave. */
  readonly bare: string | undefined;
  /** The entry as read back from `text`: `launcher`, then `flags`. */
  readonly launch: Launch;
  readonly launcher: readonly string[];
  readonly flags: readonly Flag[];
  /** The members that are set, fit to print. */
  readonly shown: object;
  readonly notes: readonly string[];
}

async function chooseFile({ host, system, project, name }: Request): Promise<ConfigFile> {
  const files = await Promise.all(pathsOf(host, system, project).map((path) => openConfig(host, path, name)));
  const existing = files.findLast(({ entry }) => entry.value) ?? files.find(({ text }) => text !== undefined);
  return existing ?? (files[0] as ConfigFile);
}

function formerFlags({ host, settings, name }: Request, path: string, entry: Entry): Flag[] {
  if (isRemote(entry)) {
    const remedy = `take its url and type out, or run \`${PROGRAM} uninstall ${host.id}\`, and install again`;
    throw new FileError(path, `${name} connects to a URL and starts no command; ${remedy}`);
  }
  const flags = flagsIn(launchOf(host, path, entry).words.slice(1));
  if (flags || givenFlags(settings).length > 0) return flags ?? [];
  throw new FileError(path, `${name} has arguments that are not the bridge's flags; correct them, or give new flags`);
}

function notesOnEntry({ system, scope }: Request, entry: Entry, launcher: readonly string[]): string[] {
  const notes = isTurnedOff(entry) ? ["The entry is turned off in the file, and stays so until you turn it on."] : [];
  if (launcher[0] === PROGRAM) return notes;
  if (PASSING_FOLDER.test(system.command.at(-1) ?? "")) {
    notes.push("This copy of the bridge is in a package manager's cache, which gets cleared. Install it for good.");
  } else if (scope === "project") {
    notes.push(`The entry holds a path on this machine. To share the file, put ${PROGRAM} on PATH and install again.`);
  }
  return notes;
}

/** A new terminal opens in the home folder, and a download lies in another that no editor has open. */
function notesOnPlace({ host, system, game: { projectMarkers }, project }: Request, { path }: ConfigFile): string[] {
  if (project === undefined || pathsOf(host, system, undefined).includes(path)) return [];
  const isStray = projectMarkers
    ? !findProjects([{ paths: [project], from: "--project" }], projectMarkers)
    : project === system.home;
  const reach = `${host.title} reads this file only while ${project} is open`;
  return isStray
    ? [`${reach}, and no project of the game was found there. If it is the wrong folder, install with --user.`]
    : [];
}

/** A variable that makes `doctor` work in this shell is one that most editors do not pass on. */
function notesOnVariables({ host, system, game: { variablePrefix } }: Request, { env }: Launch): string[] {
  const isLost = (name: string): boolean => !!variablePrefix && name.startsWith(variablePrefix) && !(name in env);
  const names = Object.keys(system.env).filter((name) => system.env[name] && isLost(name));
  if (names.length === 0) return [];
  const member = host.commandIsArray ? "environment" : "env";
  return [
    `${host.title} may not pass on what is set in this shell. Add to the entry's ${member}: ${names.join(", ")}.`,
  ];
}

export async function planInstall(request: Request): Promise<Plan> {
  const { host, system, project, name } = request;
  checkNoSecrets(request);
  const file = await chooseFile(request);
  const before = file.entry.value;
  const former = before && formerFlags(request, file.path, before);
  const flags = chooseFlags(request, former);
  const direct = launcherOf(system, project);
  const launcher = host.noSpaceInCommand ? withoutSpaces(direct, [...wordsOf(flags), project ?? ""], system) : direct;
  const timeout = timeoutFor(host, before, flags, former ?? []);
  const patchWith = (chosen: readonly Flag[]) => ({
    ...launchPatch(host, before, [...launcher, ...wordsOf(chosen)]),
    ...timeout.patch,
  });
  const text = file.entry.patched(patchWith(flags));
  // Read back, so that a file which the host could not parse is never written.
  const after = text === file.text ? file.entry : await openEntry(host, file.path, text, name);
  const entry = after.value ?? {};
  const launch = launchOf(host, file.path, entry);
  return {
    file,
    text,
    bare: before ? undefined : after.removed(),
    launch,
    launcher,
    flags,
    shown: patchWith(flags.map(withoutSecret)),
    notes: [
      ...notesOnPlace(request, file),
      ...notesOnDropped(former ?? [], flags),
      ...notesOnFlags(request, flags),
      ...timeout.notes,
      ...notesOnEntry(request, entry, launcher),
      ...notesOnVariables(request, launch),
    ],
  };
}
