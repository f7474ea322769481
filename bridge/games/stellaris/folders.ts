// Where the game keeps the player's files, and where it is installed.
import { join, resolve } from "node:path";
import { entriesIn, statOf } from "../../files/disk.ts";
import { findProjects } from "../../files/projects.ts";
import { readText } from "../../files/text.ts";
import type { Context, Diagnosis } from "../../link.ts";
import type { System } from "../../system.ts";
import type { Localisation } from "./names/localisation.ts";

export const SAVES = "save games";
export const LOG = join("logs", "game.log");

const FLATPAK = ".var/app/com.valvesoftware.Steam";
const STEAM_HOMES = [
  ".steam/steam",
  ".local/share/Steam",
  `${FLATPAK}/data/Steam`,
  "Library/Application Support/Steam",
];

export interface UserFolder {
  readonly path: string;
  readonly source: string;
  readonly exists: boolean;
}

/** A variable's value. Users of cmd.exe often leave quotes in it. */
export function variable({ env }: System, name: string): string | undefined {
  return env[name]?.trim().replace(/^"(.*)"$/, "$1") || undefined;
}

function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() === true;
}

/** OneDrive names its Documents folder in the user's language, so each folder in it is tried. */
function usualFolders({ home, env, platform }: System): string[] {
  const inside = (folder: string): string[] => entriesIn(folder).map(({ name }) => join(folder, name));
  const drives = [env.OneDrive ?? [], inside(home).filter((path) => path.startsWith(join(home, "OneDrive")))].flat();
  const own = [join(home, "Documents"), env.XDG_DATA_HOME || join(home, ".local/share")];
  if (platform === "linux") own.reverse();
  const parents = [...own, join(home, FLATPAK, ".local/share"), ...drives.flatMap(inside)];
  return parents.map((parent) => join(parent, "Paradox Interactive", "Stellaris"));
}

export function userFolder({ settings, system }: Context): UserFolder {
  const at = (path: string, source: string): UserFolder => ({ path, source, exists: isFolder(path) });
  const [project] = settings.projects;
  if (project !== undefined) {
    const above = findProjects([{ paths: [project], from: "--project" }], [SAVES]);
    return at(above?.paths[0] ?? project, "--project");
  }
  const named = variable(system, "STELLARIS_DOCUMENTS_PATH");
  if (named) return at(resolve(system.cwd, named), "STELLARIS_DOCUMENTS_PATH");
  // A move to OneDrive leaves the old folder behind. The game writes its log in the one that it uses.
  const lastUsed = (path: string): number => (statOf(join(path, LOG)) ?? statOf(join(path, SAVES)))?.mtimeMs ?? 0;
  const usual = usualFolders(system);
  const [found = usual[0] ?? ""] = usual.filter(isFolder).sort((a, b) => lastUsed(b) - lastUsed(a));
  return at(found, "the usual places");
}

export function missingFolder({ path, source }: UserFolder): Diagnosis {
  const summary = `The Stellaris user folder was not found: there is no folder ${path}.`;
  return {
    state: "no_folder",
    stuck: true,
    target: path,
    source,
    summary,
    next: `Start Stellaris once, or name the folder that holds "${SAVES}" with --project or STELLARIS_DOCUMENTS_PATH.`,
    checks: [{ name: "user folder", status: "failed", detail: summary }],
  };
}

function textIfReadable(path: string): string {
  try {
    return readText(path) ?? "";
  } catch {
    return "";
  }
}

function installFolders(system: System): string[] {
  const named = variable(system, "STELLARIS_INSTALL_PATH");
  if (named) return [resolve(system.cwd, named)];
  const steams =
    system.platform === "win32"
      ? [join(system.env["ProgramFiles(x86)"] ?? "C:\\Program Files (x86)", "Steam")]
      : STEAM_HOMES.map((path) => join(system.home, path));
  const libraries = steams.flatMap((steam) => {
    const listed = textIfReadable(join(steam, "steamapps", "libraryfolders.vdf")).matchAll(/"path"\s+"(.+)"/g);
    return [steam, ...Array.from(listed, ([, path = ""]) => path.replaceAll("\\\\", "\\"))];
  });
  return libraries.map((library) => join(library, "steamapps", "common", "Stellaris"));
}

export function findLocalisation(system: System, user: string): Localisation | undefined {
  const root = installFolders(system)
    .map((install) => join(install, "localisation"))
    .find(isFolder);
  if (!root) return undefined;
  const chosen = /^language="l_(\w+)"/m.exec(textIfReadable(join(user, "settings.txt")))?.[1];
  const language = [chosen ?? "english", "english"].find((one) => isFolder(join(root, one)));
  return language ? { folder: join(root, language), language } : undefined;
}
