// The words with which a host can start this same program.
import { readFileSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, resolve } from "node:path";
import which from "which";
import { UsageError } from "../settings.ts";
import type { System } from "../system.ts";
import { PROGRAM } from "../version.ts";

const MAX_SHIM_BYTES = 16 * 1024;

/** Folders that npx, npm run and their like put on PATH for one command or one shell. A host will not have them. */
export const PASSING_FOLDER =
  /[\\/](node_modules[\\/]\.bin|_npx|node-gyp-bin|fnm_multishells|dlx(-\w+)?|xfs-\w+)([\\/]|$)/;

/** The script in a package manager's .cmd or shell shim, relative to the shim. */
const SHIM_TARGET = /"(?:%dp0%|%~dp0|\$basedir)[\\/]([^"]+)"\s+(?:%\*|"\$@")/;

type Program = Pick<System, "command" | "env" | "platform">;

export function lastingPath({ env }: Pick<System, "env">): string[] {
  const folders = (env.PATH ?? "").split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
  return folders.filter((folder) => isAbsolute(folder) && !PASSING_FOLDER.test(folder));
}

/** What a host would start for a bare name. */
function onPath(name: string, program: Program, workingFolder: string | undefined): string | undefined {
  const first = (folders: readonly string[]): string | undefined =>
    which
      .sync(name, { path: folders.join(delimiter), pathExt: program.env.PATHEXT, all: true, nothrow: true })
      // On Windows `which` adds our own working folder, which is not the host's.
      ?.find((file) => folders.some((folder) => resolve(folder) === resolve(dirname(file))));
  const isShadowed = program.platform === "win32" && workingFolder !== undefined && first([workingFolder]);
  return isShadowed ? undefined : first(lastingPath(program));
}

function isSameFile(a: string, b: string): boolean {
  return realpathSync.native(a) === realpathSync.native(b);
}

/** Judges by the file and never by running it: MCDK's own bridge has the same name. */
export function startsThisProgram(file: string, [executable, script]: System["command"]): boolean {
  try {
    if (isSameFile(file, script ?? executable)) return true;
    const { size } = statSync(file);
    if (script === undefined) {
      return size === statSync(executable).size && readFileSync(file).equals(readFileSync(executable));
    }
    const target = size <= MAX_SHIM_BYTES ? SHIM_TARGET.exec(readFileSync(file, "utf8"))?.[1] : undefined;
    return target !== undefined && isSameFile(resolve(dirname(file), target.replaceAll("\\", "/")), script);
  } catch {
    return false;
  }
}

/** The bare command if it leads here, else absolute words. `workingFolder` is the host's, where it is known. */
export function launcherOf(program: Program, workingFolder?: string): readonly [string, ...string[]] {
  const found = onPath(PROGRAM, program, workingFolder);
  return found && startsThisProgram(found, program.command) ? [PROGRAM] : program.command;
}

/**
 * For a host that splits `command` at spaces: hands the path to a system program as an argument.
 * `args` are the words that will follow, which that program must pass on as they are.
 */
export function withoutSpaces(launcher: readonly string[], args: readonly string[], { platform, env }: Program) {
  const [command = ""] = launcher;
  if (!/\s/.test(command)) return launcher;
  const isWindows = platform === "win32";
  const isPassedOn = isWindows
    ? ![...launcher, ...args].some((word) => /[&|<>^%!"]/.test(word))
    : !command.includes("=");
  if (!isPassedOn) {
    const remedy = "Move it to a folder with no space in its path, or put its folder on PATH.";
    throw new UsageError(`This editor cannot start ${command}, which has a space in it. ${remedy}`);
  }
  if (!isWindows) return ["/usr/bin/env", ...launcher];
  // Without `call`, cmd would strip the quotes from the path.
  return [`${env.SYSTEMROOT || "C:\\Windows"}\\System32\\cmd.exe`, "/d", "/c", "call", ...launcher];
}
