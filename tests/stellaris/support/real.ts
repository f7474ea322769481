import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The saves in the folder that STELLARIS_REAL_SAVES names. They are other people's, and no part of this project. */
export function realSaves(): { name: string; path: string; bytes: Buffer }[] {
  const folder = process.env.STELLARIS_REAL_SAVES;
  if (!folder) return [];
  return readdirSync(folder)
    .filter((name) => name.endsWith(".sav"))
    .map((name) => ({ name, path: join(folder, name), bytes: readFileSync(join(folder, name)) }));
}
