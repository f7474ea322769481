// A host's entry for one server: reading how it starts, and the patch that makes it start the bridge.
import { nested, type Patch } from "../files/edit.ts";
import { FileError } from "../files/text.ts";
import { isObject } from "../json/values.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../settings.ts";
import type { Flag } from "./arguments.ts";
import type { CallTimeout, Host } from "./hosts.ts";

/** Time for our own error to reach the agent before the host gives up. */
const TIMEOUT_MARGIN_SECONDS = 30;

export type Entry = Record<string, unknown>;

export interface Launch {
  /** The command and its arguments. */
  readonly words: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly cwd?: string;
}

/** Newer releases of Cline move the launch into a `transport` object. */
function launchKeys(entry: Entry | undefined): string[] {
  return isObject(entry?.transport) ? ["transport"] : [];
}

function valueAt(entry: Entry | undefined, keys: readonly string[]): unknown {
  return keys.reduce<unknown>((value, key) => (isObject(value) ? value[key] : undefined), entry);
}

export function isRemote(entry: Entry): boolean {
  return ["url", "httpUrl", "serverUrl"].some((key) => valueAt(entry, [...launchKeys(entry), key]) !== undefined);
}

export function isTurnedOff(entry: Entry): boolean {
  return entry.disabled === true || entry.enabled === false;
}

/** A number counts as a word, since a port is easily written without quotes. */
export function launchOf(host: Host, path: string, entry: Entry): Launch {
  const { command = "", args = [], env, environment, cwd } = valueAt(entry, launchKeys(entry)) as Entry;
  const isWord = (word: unknown): boolean => typeof word === "string" || typeof word === "number";
  const words = host.commandIsArray ? [command].flat() : Array.isArray(args) ? [command, ...args] : [undefined];
  if (!words.every(isWord)) throw new FileError(path, "the entry's command or args is not made of words in quotes");
  const variables = host.commandIsArray ? environment : env;
  const pairs = Object.entries(isObject(variables) ? variables : {}).filter(([, value]) => isWord(value));
  return {
    words: words.map(String),
    env: Object.fromEntries(pairs.map(([name, value]) => [name, String(value)])),
    cwd: typeof cwd === "string" ? cwd : undefined,
  };
}

export function launchPatch(host: Host, entry: Entry | undefined, words: readonly string[]): Patch {
  const [command = "", ...args] = words;
  const launch: Patch = host.commandIsArray ? { command: words } : { command, args };
  return nested(launchKeys(entry), host.type ? { type: host.type, ...launch } : launch);
}

function secondsOf(flags: readonly Flag[]): number {
  return Number(flags.find(({ name }) => name === "--timeout")?.value) || DEFAULT_TIMEOUT_SECONDS;
}

function wantedUnits(timeout: CallTimeout, flags: readonly Flag[]): number {
  const { unitsPerSecond, leastSeconds = 0, mostSeconds = Number.POSITIVE_INFINITY } = timeout;
  const seconds = Math.max(Math.ceil(secondsOf(flags)) + TIMEOUT_MARGIN_SECONDS, leastSeconds);
  return Math.min(seconds, mostSeconds) * unitsPerSecond;
}

/** The user's own value stays. One that we wrote for the former flags follows `--timeout` up. */
export function timeoutFor(
  { timeout, title }: Host,
  entry: Entry | undefined,
  flags: readonly Flag[],
  former: readonly Flag[],
): { patch: Patch; notes: string[] } {
  if (!timeout) return { patch: {}, notes: [] };
  const { keys, unitsPerSecond } = timeout;
  const present = valueAt(entry, keys);
  const wanted = wantedUnits(timeout, flags);
  const isOurs =
    present === undefined || (Number(present) === wantedUnits(timeout, former) && Number(present) < wanted);
  const seconds = (isOurs ? wanted : Number(present)) / unitsPerSecond;
  const warning =
    `${title} gives up on a call after ${seconds} s (${keys.join(".")} in the entry), and the bridge after ` +
    `${secondsOf(flags)} s, so the agent would not hear why a slow call failed. Make the first the longer.`;
  return {
    patch: isOurs ? nested(keys, keys[0] === "env" ? `${wanted}` : wanted) : {},
    notes: seconds <= secondsOf(flags) ? [warning] : [],
  };
}
