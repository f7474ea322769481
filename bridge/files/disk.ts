// Games rename and remove their files while we look, so one that is gone or shut is simply not there.
import { type Dirent, readdirSync, type Stats, statSync } from "node:fs";

export function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The names of a folder's JSON files. */
export function jsonFilesIn(folder: string): string[] {
  return entriesIn(folder).flatMap(({ name }) => (name.endsWith(".json") ? [name] : []));
}
