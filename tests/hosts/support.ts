import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { parse } from "jsonc-parser";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { BUILT, runCli } from "../support/program.ts";
import { scratch } from "../support/scratch.ts";

export const NAME = "minecraft_be_mcdk";
export const NODE = process.execPath;
export const APP_DATA = { win32: "Roaming", darwin: "Library/Application Support" }[process.platform] ?? ".config";

/** A path as a host spells one of its variables. */
export const variable = (name) => `\${${name}}`;

/** A project and a home, with no bridge on PATH. */
export function place(projectFiles = {}, homeFiles = {}) {
  const project = scratch(projectFiles);
  const home = scratch(homeFiles);
  const run = (args, launch = {}) =>
    runCli(args, { cwd: project, home, ...launch, env: { PATH: scratch(), ...launch.env } });
  const json = async (args, launch = {}) => {
    const { code, stdout, stderr } = await run([...args, "--json"], launch);
    assert.equal(code, 0, stdout + stderr);
    return JSON.parse(stdout);
  };
  return { project, home, run, json, text: (name) => readFileSync(join(project, name), "utf8") };
}

export function parseText(text, isToml) {
  const source = text.replace(/^\uFEFF/, "");
  const errors = [];
  const value = isToml
    ? getStaticTOMLValue(parseTOML(source, { tomlVersion: "1.1" }))
    : parse(source, errors, { allowTrailingComma: true });
  assert.deepEqual(errors, [], text);
  return value;
}

export function parseFile(...path) {
  const file = join(...path);
  return parseText(readFileSync(file, "utf8"), file.endsWith(".toml"));
}

/** The words after those that start the program. */
export function flagsOf(entry) {
  const words = [entry.command, entry.args ?? []].flat();
  assert.ok(words.includes(BUILT), JSON.stringify(entry));
  return words.slice(words.indexOf(BUILT) + 1);
}

/** Every file and folder, but the bridge's cache. */
export function snapshot(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const isCache = (name) => /^(\.cache|Local|Library\/Caches)(\/|$)/.test(name.replaceAll(sep, "/"));
  const isOnlyForCache = (name) =>
    name === "Library" && names.every((other) => dirname(other) !== name || isCache(other));
  return names
    .filter((name) => !isCache(name) && !isOnlyForCache(name))
    .map((name) => [name, statSync(join(folder, name)).isFile() && readFileSync(join(folder, name), "latin1")]);
}

export function roo(entry) {
  return { ".roo/mcp.json": { mcpServers: { [NAME]: entry } } };
}
