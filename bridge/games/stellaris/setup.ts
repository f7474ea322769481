import addon from "embed:addons/stellaris";
import { join } from "node:path";
import { statOf } from "../../files/disk.ts";
import { readText } from "../../files/text.ts";
import { writeAtomically } from "../../files/write.ts";
import type { Context, SetupReport } from "../../link.ts";
import { UsageError } from "../../settings.ts";
import { PROGRAM } from "../../version.ts";
import { missingFolder, userFolder } from "./folders.ts";

const MOD = `mod/${PROGRAM}`;

/** The files that are missing or differ. The launcher rewrites the outer descriptor in its own way, so any will do. */
function outdated(user: string): (readonly [path: string, text: string])[] {
  const files = Object.entries(addon).map(([name, text]) => [join(user, MOD, name), text] as const);
  const outer = [join(user, `${MOD}.mod`), `${addon["descriptor.mod"]}path="${MOD}"\n`] as const;
  const changed = files.filter(([path, text]) => !statOf(path)?.isFile() || readText(path) !== text);
  return changed.length > 0 || !statOf(outer[0]) ? [...changed, outer] : [];
}

export function modState(user: string): "current" | "out of date" | "not installed" {
  if (!statOf(join(user, `${MOD}.mod`))) return "not installed";
  try {
    return outdated(user).length === 0 ? "current" : "out of date";
  } catch {
    return "out of date";
  }
}

export async function setup(context: Context): Promise<SetupReport> {
  const folder = userFolder(context);
  if (!folder.exists) {
    const { summary, next } = missingFolder(folder);
    throw new UsageError(`${summary} ${next}`);
  }
  const files = outdated(folder.path);
  for (const [path, text] of files) writeAtomically(path, text);
  return {
    changed: files.map(([path]) => path),
    summary: `The mod is ${files.length > 0 ? "now" : "already"} installed in ${join(folder.path, MOD)}.`,
    next:
      'Add "MCP Bridge Reports" to your playset in the Paradox launcher, load a game, let a month pass and save once. ' +
      "The mod changes the game's checksum, which turns achievements off; saves are read without it.",
  };
}
