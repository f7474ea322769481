// Turns what an agent sent into console lines. One text gives one command, or is refused.
import { Failure } from "../../../failure.ts";
import { MAX_BATCH_COMMANDS, MAX_COMMAND_CHARACTERS } from "../limits.ts";

const QUOTED = /"(?:[^"\\]|\\.)*"/gs;

function faultIn(line: string): string | undefined {
  if (line === "") return "is empty";
  if (/[\p{Cc}\p{Zl}\p{Zp}\p{Cs}]/u.test(line)) return "holds a line break or another control character";
  if (line.includes(";")) return "holds a semicolon, which could start a second command";
  if (/^\W*run\b/i.test(line)) return "runs another file";
  const bare = line.replace(QUOTED, "");
  if (bare.includes('"')) return "has a quote that is not closed";
  let depth = 0;
  for (const [brace] of bare.matchAll(/[{}]/g)) if (depth >= 0) depth += brace === "{" ? 1 : -1;
  return depth === 0 ? undefined : "has braces that do not match";
}

function refuse(what: string, fault: string): Failure {
  return new Failure("refused", `${what} ${fault}.`, "Nothing was queued. Send each command as one line of its own.");
}

function checked(what: string, given: unknown, prepare: (text: string) => string = (text) => text): string {
  if (typeof given !== "string") throw refuse(what, "is not a string");
  if (given.length > MAX_COMMAND_CHARACTERS) throw refuse(what, `is over ${MAX_COMMAND_CHARACTERS} characters long`);
  const line = prepare(given).replaceAll("\t", " ").trim();
  const fault = faultIn(line);
  if (fault) throw refuse(what, fault);
  return line;
}

export function commandLines(commands: readonly unknown[]): string[] {
  if (commands.length > MAX_BATCH_COMMANDS) throw refuse("The batch", `has over ${MAX_BATCH_COMMANDS} commands`);
  return commands.map((one, index) => checked(commands.length > 1 ? `Command ${index + 1}` : "The command", one));
}

/** Script may span lines. Its comments go, as on one line they would swallow all that follows. */
export function effectLine(effect: unknown): string {
  const gaps = new RegExp(`${QUOTED.source}|(?:#[^\\r\\n]*|[ \\t\\r\\n])+`, "gs");
  return checked("The effect", effect, (script) => {
    const flat = script.replace(gaps, (part) => (part.startsWith('"') ? part : " ")).trim();
    const body = flat.replace(/^effect( (?!=)|$)/, "");
    return body && `effect ${body}`;
  });
}
