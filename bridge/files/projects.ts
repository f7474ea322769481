import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Folders } from "../link.ts";

/** Merely looking at such a path makes Windows sign in to another machine. */
export const NETWORK_PATH = /^[\\/]{2}/;

function nearest(folder: string, markers: readonly string[]): string[] {
  if (markers.some((marker) => existsSync(join(folder, marker)))) return [folder];
  return dirname(folder) === folder ? [] : nearest(dirname(folder), markers);
}

/** The projects that the first useful source points at or into. A project is a folder that holds one of `markers`. */
export function findProjects(sources: readonly Folders[], markers: readonly string[]): Folders | undefined {
  for (const { paths, from } of sources) {
    const projects = new Set(paths.flatMap((path) => nearest(path, markers)));
    if (projects.size > 0) return { paths: [...projects], from };
  }
  return undefined;
}

/** Where `findProjects` looks, in words. */
export function searched(sources: readonly Folders[]): string {
  return `${[...new Set(sources.flatMap(({ paths }) => paths))].join(", ")} or a folder above`;
}
