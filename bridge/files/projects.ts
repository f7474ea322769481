import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Folders } from "../link.ts";

function nearest(folder: string, markers: readonly string[], climb: boolean): string[] {
  if (markers.some((marker) => existsSync(join(folder, marker)))) return [folder];
  return climb && dirname(folder) !== folder ? nearest(dirname(folder), markers, climb) : [];
}

/** The folders that hold one of `markers`. `--project` names a folder exactly; any other may be inside a project. */
export function findProjects({ paths, from }: Folders, markers: readonly string[]): string[] {
  return [...new Set(paths.flatMap((path) => nearest(path, markers, from !== "--project")))];
}
