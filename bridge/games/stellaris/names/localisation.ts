import { join } from "node:path";
import { entriesIn } from "../../../files/disk.ts";
import { readText } from "../../../files/text.ts";

/** Where the game's own texts are, and the language that the player reads them in. */
export interface Localisation {
  readonly folder: string;
  readonly language: string;
}

/** These files look like YAML and are not: quotes inside a text are often left unescaped. */
export function parseLocalisation(source: string): [key: string, text: string][] {
  return Array.from(source.matchAll(/^[ \t]*([^\s:#"]+):\d*[ \t]*"(.*)/gm), ([, key = "", rest = ""]) => [
    key,
    rest.slice(0, /"[ \t]*(#[^"]*)?$/.exec(rest)?.index ?? rest.lastIndexOf('"')),
  ]);
}

/** Names are an aid, so a file that cannot be read costs only the names in it. */
export function loadLocalisation(where: Localisation | undefined): Map<string, string> {
  const texts = new Map<string, string>();
  const visit = (folder: string): void => {
    for (const entry of entriesIn(folder)) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) visit(path);
      else if (entry.name.endsWith(`_l_${where?.language}.yml`)) {
        try {
          for (const [key, text] of parseLocalisation(readText(path) ?? "")) texts.set(key, text);
        } catch {}
      }
    }
  };
  if (where) visit(where.folder);
  return texts;
}
