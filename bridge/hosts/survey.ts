// Which hosts are on this machine, and which of them have the entry.
import { existsSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import type { Invocation } from "../cli/command.ts";
import { messageOf } from "../failure.ts";
import { findProjects, NETWORK_PATH } from "../files/projects.ts";
import type { Check } from "../link.ts";
import { PROGRAM } from "../version.ts";
import { commandLine, wordsOf } from "./arguments.ts";
import { gameFlags } from "./choose-flags.ts";
import { openEntry, pathsOf, readConfigText, type Scope } from "./config-file.ts";
import { isTurnedOff, launchOf } from "./entry.ts";
import { entryName, HOSTS, type Host, isPresent } from "./hosts.ts";
import { hasOwnFolder } from "./request.ts";

export interface Sighting {
  readonly file: string;
  readonly scope: Scope;
  /** False if the file could not be read, and so may or may not hold the entry. */
  readonly configured: boolean;
  /** A whole sentence that names the file. */
  readonly problem?: string;
}

export interface HostSurvey {
  readonly host: Host;
  readonly found: boolean;
  readonly sightings: readonly Sighting[];
}

async function look(host: Host, name: string, file: string, scope: Scope): Promise<Sighting[]> {
  try {
    const text = readConfigText(host, file);
    // A file that never names us is none of our business, and may be large.
    const entry = text?.includes(name) ? (await openEntry(host, file, text, name)).value : undefined;
    if (!entry) return [];
    const paths = launchOf(host, file, entry).words.filter((word, index) => index === 0 || word.endsWith(".cjs"));
    const gone = paths.find((path) => isAbsolute(path) && !NETWORK_PATH.test(path) && !existsSync(path));
    const problem = gone ? `${file} starts ${gone}, which is not there.` : `The entry in ${file} is turned off.`;
    return [{ file, scope, configured: true, problem: gone || isTurnedOff(entry) ? problem : undefined }];
  } catch (error) {
    return [{ file, scope, configured: false, problem: messageOf(error) }];
  }
}

/** Looks in the user's files, and in those of the project here or above, but for the files in `except`. */
export async function surveyHost(
  host: Host,
  invocation: Invocation,
  except: readonly string[] = [],
): Promise<HostSurvey> {
  const { system, settings, game } = invocation;
  const name = entryName(host, game.serverName);
  const starts = settings.projects.length > 0 && !hasOwnFolder(game) ? settings.projects : [system.cwd];
  const folders = findProjects([{ paths: starts, from: "the working folder" }], host.projectFiles)?.paths ?? [];
  const userFiles = pathsOf(host, system, undefined);
  const projectFiles = folders.flatMap((folder) => pathsOf(host, system, folder));
  const files = [...new Set([...projectFiles, ...userFiles])].filter((file) => !except.includes(file));
  const sightings = await Promise.all(
    files.map((file) => look(host, name, file, userFiles.includes(file) ? "user" : "project")),
  );
  const hasFolder = starts.some((start) =>
    pathsOf(host, system, start).some((file) => dirname(file) !== start && existsSync(dirname(file))),
  );
  return { host, found: folders.length > 0 || hasFolder || isPresent(host, system), sightings: sightings.flat() };
}

export function surveyHosts(invocation: Invocation): Promise<HostSurvey[]> {
  return Promise.all(HOSTS.map((host) => surveyHost(host, invocation)));
}

function checksOf(surveys: readonly HostSurvey[], game: string): Omit<Check, "name">[] {
  const checks = surveys.flatMap(({ host, sightings }) =>
    sightings.map(({ file, problem }) => ({
      status: problem ? ("warning" as const) : ("ok" as const),
      detail: `${host.title}: ${problem ?? file}`,
    })),
  );
  if (surveys.some(({ sightings }) => sightings.some(({ configured }) => configured))) return checks;
  const install = commandLine([PROGRAM, "install", ...wordsOf(gameFlags(game))]);
  return [...checks, { status: "warning", detail: `None is configured. Run \`${install}\`.` }];
}

/** For `doctor`. The game can be ready whatever the editors' files hold, so this never fails and never throws. */
export async function editorChecks(invocation: Invocation): Promise<Check[]> {
  const checks = await surveyHosts(invocation).then(
    (surveys) => checksOf(surveys, invocation.settings.game),
    (error) => [{ status: "warning", detail: `Not checked: ${messageOf(error)}` } as const],
  );
  return checks.map((check) => ({ name: "Editor", ...check }));
}
