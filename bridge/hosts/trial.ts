// How much of an entry is safe to start. The command is always ours, but the rest of a project's entry may have come
// with a cloned repository, and a variable such as NODE_OPTIONS or a log file would put its author in control.

import { delimiter, resolve } from "node:path";
import { NETWORK_PATH } from "../files/projects.ts";
import { type Flag, givenFlags, wordsOf } from "./arguments.ts";
import { VARIABLE, WORKSPACE_VARIABLE } from "./choose-flags.ts";
import { lastingPath } from "./launcher.ts";
import type { Plan } from "./plan.ts";
import type { Request } from "./request.ts";

export interface Trial {
  readonly command: string;
  readonly args: string[];
  readonly env: Record<string, string>;
  readonly cwd: string;
  /** The names of what was left out. */
  readonly without: readonly string[];
}

/** Undefined if a flag holds a variable that only the host can fill in. */
export function trialOf(request: Request, { launch, launcher, flags }: Plan): Trial | undefined {
  const { system, settings, game, scope, project, host } = request;
  const filled = (text: string): string => text.replaceAll(WORKSPACE_VARIABLE, () => project ?? system.cwd);
  const isOpen = (text: string): boolean => VARIABLE.test(text.replaceAll(WORKSPACE_VARIABLE, ""));
  const given = new Set([...givenFlags(settings).map(({ value }) => value), ...settings.projects]);
  const kept = flags.filter(({ value }) => !given.has(value));
  if (kept.some(({ name, value = "" }) => name !== "--header" && isOpen(value))) return undefined;

  const isOwn = scope === "user";
  const isRisky = ({ name, value = "" }: Flag): boolean => name === "--log-file" || NETWORK_PATH.test(value);
  const risky = new Set(isOwn ? [] : kept.filter(isRisky));
  const { variablePrefix } = game;
  const isHarmless = (name: string, value: string): boolean =>
    /^\w+$/.test(name) &&
    ((variablePrefix !== undefined && name.startsWith(variablePrefix)) || name === host.timeout?.keys[1]) &&
    !NETWORK_PATH.test(value);
  const variables = Object.entries(launch.env).filter(
    ([name, value]) => !isOpen(value) && (isOwn || isHarmless(name, value)),
  );
  const env = Object.fromEntries(variables.map(([name, value]) => [name, filled(value)]));
  const cwd = isOwn && launch.cwd !== undefined && !isOpen(launch.cwd) ? filled(launch.cwd) : undefined;
  const [command = "", ...args] = [...launcher, ...wordsOf(flags.filter((each) => !risky.has(each))).map(filled)];
  // An npm shim on Windows would otherwise take a `node` that lies in the project.
  const windows: Record<string, string> =
    system.platform === "win32" ? { NoDefaultCurrentDirectoryInExePath: "1" } : {};
  return {
    command,
    args,
    env: { PATH: lastingPath(system).join(delimiter), ...windows, ...env },
    cwd: resolve(project ?? system.home, cwd ?? ""),
    without: [
      ...[...risky].map(({ name }) => name),
      ...Object.keys(launch.env).filter((name) => !Object.hasOwn(env, name)),
      ...(launch.cwd !== undefined && cwd === undefined ? ["cwd"] : []),
    ],
  };
}
