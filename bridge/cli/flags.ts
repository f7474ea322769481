// The connection flags: how they are spelled and checked.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { DEFAULT_GAME, GAMES, URL_GAME } from "../games/index.ts";
import type { Game, TargetFlag } from "../link.ts";
import { DEFAULT_TIMEOUT_SECONDS, isHost, isPort, type Settings, UsageError } from "../settings.ts";

const MAX_TIMEOUT_SECONDS = 86_400;
/** The bridge sets these itself. */
const OWN_HEADERS =
  /^(host|connection|keep-alive|upgrade|expect|transfer-encoding|content-length|content-type|accept|mcp-.*)$/;

/** Every flag is collected as a list, so that two that conflict are an error and not a silent choice. */
export type Flags = Partial<Record<TargetFlag | "game" | "timeout" | "hideTool" | "logFile", string[]>> & {
  verbose?: boolean;
};

export function addConnectionFlags(program: Command): void {
  const add = (spelling: string, help: string): Command =>
    program.addOption(new Option(spelling, help).argParser((value, before: string[] = []) => [...before, value]));
  add("--game <name>", `${Object.keys(GAMES).join(", ")} (default: ${DEFAULT_GAME})`);
  add("-h, --host <host>", "the game's host, in place of the project's");
  add("-p, --port <port>", "the game's port, in place of the project's");
  add("--project <dir>", "the project's folder (repeatable; default: the editor's, or here)");
  add("--session <name>", "which game to use when several are running");
  add("--url <url>", "bridge any Streamable HTTP server instead of a game");
  add("--manifest <file>", "with --url: the tools to list until the server is reached");
  add("--header <header>", 'with --url: a "Name: value" header to send (repeatable)');
  add("--timeout <seconds>", `the longest that one call may take (default: ${DEFAULT_TIMEOUT_SECONDS})`);
  add("--hide-tool <name>", "leave a tool out of the list and refuse calls to it (repeatable)");
  add("--log-file <file>", "append a trace to a file");
  program.option("--verbose", "trace methods, timings and failures on stderr");
}

function single<T>(flag: string, values: string[] | undefined, read: (text: string) => T | undefined, wanted: string) {
  const [text, other] = new Set(values);
  if (text === undefined) return undefined;
  // A URL may hold a secret, so it is never repeated.
  const shown = (value: string): string => (flag === "--url" ? "this one" : JSON.stringify(value));
  if (other !== undefined) throw new UsageError(`${flag} is given twice: ${shown(text)} and ${shown(other)}.`);
  const value = text === "" || text.startsWith("--") ? undefined : read(text);
  if (value === undefined) throw new UsageError(`${flag} must be ${wanted}, not ${shown(text)}.`);
  return value;
}

function readPort(text: string): number | undefined {
  return /^\d+$/.test(text) && isPort(Number(text)) ? Number(text) : undefined;
}

function readSeconds(text: string): number | undefined {
  return /^[\d.]+$/.test(text) && Number(text) > 0 && Number(text) <= MAX_TIMEOUT_SECONDS ? Number(text) : undefined;
}

function readUrl(text: string): URL | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

/** The message never repeats the text, which may be a secret. */
function readHeader(text: string): [string, string] {
  const [, name, value] = /^([\w!#$%&'*+.^`|~-]+):[ \t]*([\t -~]*)$/.exec(text) ?? [];
  if (name === undefined || value === undefined) {
    throw new UsageError('--header must be "Name: value", in ASCII and on one line.');
  }
  if (OWN_HEADERS.test(name.toLowerCase())) throw new UsageError(`--header cannot set ${name}: the bridge sets it.`);
  return [name, value.trimEnd()];
}

function readFolder(cwd: string, text: string): string {
  const path = resolve(cwd, text);
  try {
    if (text !== "" && statSync(path).isDirectory()) return path;
  } catch {
    // Reported below, whatever kept us from seeing a folder.
  }
  throw new UsageError(`--project must be a folder, and ${JSON.stringify(text)} is not one.`);
}

export function settingsOf(flags: Flags, cwd: string): Settings {
  const path = (text: string): string => resolve(cwd, text);
  const names = Object.keys(GAMES);
  const game = single(
    "--game",
    flags.game,
    (text) => names.find((name) => name === text),
    `one of ${names.join(", ")}`,
  );
  const url = single("--url", flags.url, readUrl, "an http or https address without a password (use --header)");
  if (flags.session && (flags.host || flags.port)) {
    throw new UsageError("--session cannot go with --host or --port: each names the target.");
  }
  const headers = flags.header?.map(readHeader) ?? [];
  if (new Set(headers.map(([name]) => name.toLowerCase())).size < headers.length) {
    throw new UsageError("--header gives one name twice.");
  }
  return {
    game: game ?? (url ? URL_GAME : DEFAULT_GAME),
    host: single("--host", flags.host, (text) => (isHost(text) ? text : undefined), "a host name or IP address alone"),
    port: single("--port", flags.port, readPort, "a whole number from 1 to 65535"),
    url,
    manifest: single("--manifest", flags.manifest, path, "a file"),
    headers,
    projects: flags.project?.map((text) => readFolder(cwd, text)) ?? [],
    session: single("--session", flags.session, String, "a name"),
    timeoutSeconds: single(
      "--timeout",
      flags.timeout,
      readSeconds,
      `seconds, above 0 and at most ${MAX_TIMEOUT_SECONDS}`,
    ),
    hiddenTools: flags.hideTool?.flatMap((name) => single("--hide-tool", [name], String, "a tool's name") ?? []) ?? [],
    verbose: flags.verbose === true,
    logFile: single("--log-file", flags.logFile, path, "a file"),
  };
}

/** A flag that would be ignored is refused, since the user believes that it picks the target. */
export function checkFlagsApply(
  flags: Flags,
  settings: Settings,
  game: Game,
  alsoAllowed: readonly TargetFlag[],
): void {
  const all: TargetFlag[] = ["host", "port", "url", "manifest", "header", "project", "session"];
  const stray = all.find((flag) => flags[flag] && !game.flags.includes(flag) && !alsoAllowed.includes(flag));
  if (!stray) return;
  if (!settings.url && (stray === "manifest" || stray === "header")) throw new UsageError(`--${stray} needs --url.`);
  throw new UsageError(
    `--${stray} cannot go with ${settings.game === URL_GAME ? "--url" : `--game ${settings.game}`}.`,
  );
}
