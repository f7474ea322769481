// One of a host's files, and our entry in it.
import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import type { Section } from "../files/edit.ts";
import { openJsonc } from "../files/jsonc-edit.ts";
import { FileError, readExactText } from "../files/text.ts";
import { writeAtomically } from "../files/write.ts";
import { MEBIBYTE } from "../limits.ts";
import type { Host, Machine } from "./hosts.ts";

/** Claude Code keeps its history beside its servers. */
const MAX_JSON_CONFIG_BYTES = 128 * MEBIBYTE;
/** The TOML parser takes several hundred times a file's size in memory. */
const MAX_TOML_CONFIG_BYTES = MEBIBYTE;

export type Scope = "project" | "user";

export interface ConfigFile {
  readonly host: Host;
  readonly path: string;
  /** Undefined if there is no such file. */
  readonly text: string | undefined;
  readonly entry: Section;
}

/** `project` is undefined for the user's own files. */
export function pathsOf(host: Host, machine: Machine, project: string | undefined): readonly string[] {
  return project === undefined ? host.userFiles(machine) : host.projectFiles.map((file) => join(project, file));
}

export function readConfigText(host: Host, path: string): string | undefined {
  return readExactText(path, host.format === "toml" ? MAX_TOML_CONFIG_BYTES : MAX_JSON_CONFIG_BYTES);
}

export async function openEntry(host: Host, path: string, text: string, name: string): Promise<Section> {
  const keys = [host.section, name];
  if (host.format !== "toml") return openJsonc(path, text, host.format, keys);
  return (await import("../files/toml-edit.ts")).openToml(path, text, keys);
}

export async function openConfig(host: Host, path: string, name: string): Promise<ConfigFile> {
  const text = readConfigText(host, path);
  return { host, path, text, entry: await openEntry(host, path, text ?? "", name) };
}

/** Replacing a file would get round both a read-only mark and a change that a running host has just saved. */
export function checkReplaceable({ host, path, text }: ConfigFile): void {
  if (readConfigText(host, path) !== text) throw new FileError(path, "another program has just changed it; try again");
  try {
    if (text !== undefined) accessSync(path, constants.W_OK);
  } catch {
    throw new FileError(path, "it is read-only");
  }
}

/** A new file of the user's may come to hold secrets, so only its owner can read it. */
export function saveConfig(file: ConfigFile, text: string, scope: Scope): void {
  checkReplaceable(file);
  const options = { fsync: true, mode: file.text === undefined && scope === "user" ? 0o600 : undefined };
  writeAtomically(file.path, text, options);
}
