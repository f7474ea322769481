// The add-on that this program carries, and how a project's copy of it stands.
import files from "embed:addons/godot";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../failure.ts";
import { FileError, readExactText, readText } from "../../files/text.ts";
import { PROJECT_FILE } from "./locate.ts";
import { readStatements, type Statement, settingIn } from "./project-file.ts";

const FOLDER = "addons/mcdk_bridge";
const ENTRY = `${FOLDER}/bridge.gd`;
const AUTOLOAD_NAME = "McdkBridge";
export const AUTOLOAD_LINE = `${AUTOLOAD_NAME}="*res://${ENTRY}"`;
/** Godot 4.5 brought the Logger class, without which no script fault can be seen. */
const MIN_MINOR_VERSION = 5;

export interface ProjectFile {
  readonly path: string;
  readonly text: string;
  readonly statements: readonly Statement[];
  readonly isRegistered: boolean;
  /** A sentence, if the project was last saved by an engine that is too old. */
  readonly oldEngine?: string;
}

/** Throws a FileError for a project that the add-on cannot be added to. */
export function readProject(project: string): ProjectFile {
  const path = join(project, PROJECT_FILE);
  const text = readExactText(path) ?? "";
  const statements = readStatements(path, text);
  if (Number(settingIn(statements, "", "config_version")) < 5) {
    throw new FileError(path, `it is a Godot 3 project, and the add-on needs Godot 4.${MIN_MINOR_VERSION} or later`);
  }
  // The editor may save an autoload by its script's id, and the user may have renamed it.
  const ours = [`res://${ENTRY}`, readText(join(project, `${ENTRY}.uid`))?.trim()];
  const autoloads = statements.filter(({ section }) => section === "autoload");
  const isRegistered = autoloads.some(({ value }) => value && ours.includes(value.replace(/^"\*?|"$/g, "")));
  const taken = settingIn(statements, "autoload", AUTOLOAD_NAME);
  if (taken !== undefined && !isRegistered) {
    throw new FileError(path, `the autoload name ${AUTOLOAD_NAME} is taken by ${taken}; rename or remove that one`);
  }
  const minor = /"4\.(\d+)"/.exec(settingIn(statements, "application", "config/features") ?? "")?.[1];
  const oldEngine =
    Number(minor) < MIN_MINOR_VERSION
      ? `The project was saved by Godot 4.${minor}, and the add-on stays off before 4.${MIN_MINOR_VERSION}.`
      : undefined;
  return { path, text, statements, isRegistered, oldEngine };
}

/** The add-on's files that the project lacks or has in another version. Git may have changed their line ends. */
export function outdatedFiles(project: string): [path: string, text: string][] {
  return Object.entries(files)
    .map(([name, text]): [string, string] => [join(project, FOLDER, name), text])
    .filter(([path, text]) => readText(path)?.replaceAll("\r\n", "\n") !== text);
}

/** `fault` says why the add-on cannot start in this project. */
export function inspectAddon(project: string): { fault?: string; isCurrent?: boolean; oldEngine?: string } {
  try {
    const { path, isRegistered, oldEngine } = readProject(project);
    if (!existsSync(join(project, ENTRY))) return { fault: `The add-on is not installed in ${project}.`, oldEngine };
    if (!isRegistered) return { fault: `The add-on is not an autoload in ${path}.`, oldEngine };
    return { isCurrent: outdatedFiles(project).length === 0, oldEngine };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}
