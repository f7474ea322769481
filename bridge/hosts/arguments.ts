// The bridge's flags as words in an entry.
import { Command } from "commander";
import { addConnectionFlags } from "../cli/flags.ts";
import type { Settings } from "../settings.ts";

export interface Flag {
  /** The long name, however the words spell it. */
  readonly name: string;
  readonly value?: string;
  readonly words: readonly string[];
}

export function flag(name: string, value?: string): Flag {
  return { name, value, words: value === undefined ? [name] : [name, value] };
}

export function wordsOf(flags: readonly Flag[]): string[] {
  return flags.flatMap(({ words }) => words);
}

/** The connection flags that were given. `--game` and `--project` are not among them: they choose the entry and file. */
export function givenFlags(settings: Settings): Flag[] {
  const each = (name: string, ...values: (string | number | undefined)[]): Flag[] =>
    values.flatMap((value) => (value === undefined ? [] : flag(name, `${value}`)));
  return [
    ...each("--host", settings.host),
    ...each("--port", settings.port),
    ...each("--session", settings.session),
    ...each("--url", settings.url?.href),
    ...each("--manifest", settings.manifest),
    ...each("--header", ...settings.headers.map(([name, value]) => `${name}: ${value}`)),
    ...each("--timeout", settings.timeoutSeconds),
    ...each("--hide-tool", ...settings.hiddenTools),
    ...each("--log-file", settings.logFile),
    ...(settings.verbose ? [flag("--verbose")] : []),
  ];
}

function flagAt(grammar: Command, args: readonly string[], index: number): Flag | undefined {
  const [word = "", next] = args.slice(index, index + 2);
  if (/^\d+$/.test(word)) return { name: "--port", value: word, words: [word] };
  for (const { long: name = "", short, required } of grammar.options) {
    if (word === name || word === short) {
      if (!required) return flag(name);
      return next === undefined ? undefined : { name, value: next, words: [word, next] };
    }
    const joined = [`${name}=`, short].find((prefix) => prefix && word.startsWith(prefix));
    if (required && joined) return { name, value: word.slice(joined.length), words: [word] };
  }
  return undefined;
}

/**
 * The flags among an existing entry's arguments. Words before the first one belong to a launcher, such as Node or npx.
 * Undefined if a later word is no flag of ours: it could be a subcommand, and must never be run.
 */
export function flagsIn(args: readonly string[]): Flag[] | undefined {
  const grammar = new Command();
  addConnectionFlags(grammar);
  const flags: Flag[] = [];
  for (let index = 0; index < args.length; ) {
    const found = flagAt(grammar, args, index);
    // npx has a -p of its own, which names a package.
    const isLaunchers = flags.length === 0 && (!found || (args[index] === "-p" && !/^[\d${]/.test(found.value ?? "")));
    if (!isLaunchers) {
      if (!found) return undefined;
      flags.push(found);
    }
    index += found?.words.length ?? 1;
  }
  return flags;
}

/** A header's value and a URL's query may be secrets. */
export function withoutSecret(original: Flag): Flag {
  const { name, value = "" } = original;
  if (name === "--header") return flag(name, `${/^[\w-]+:/.exec(value)?.[0] ?? ""} ***`.trim());
  const open = name === "--url" ? value.replace(/([?#]).*/s, "$1***").replace(/\/\/[^/]*@/, "//***@") : value;
  return open === value ? original : flag(name, open);
}

export function holdsSecret(candidate: Flag): boolean {
  return withoutSecret(candidate) !== candidate;
}

/** Words for a person to read. */
export function commandLine(words: readonly string[]): string {
  return words.map((word) => (/^[\p{L}\p{N}_./\\:=@,+-]+$/u.test(word) ? word : `"${word}"`)).join(" ");
}
