// The tools that a project's plugins declare, so that they can be listed while the game is off.
import { join, resolve, sep } from "node:path";
import { type Tool, toolOf } from "../../catalog/manifest.ts";
import { messageOf } from "../../failure.ts";
import { parseObject } from "../../files/jsonc.ts";
import { NETWORK_PATH } from "../../files/projects.ts";
import { readText } from "../../files/text.ts";
import { isObject } from "../../json/values.ts";
import type { Context } from "../../link.ts";
import { CONFIG_DIALECT } from "./config.ts";

type Declaration = Record<string, unknown>;

/** mcdk loads plugins by rising priority, and in the order written among equals. */
function enabledIn(list: unknown): Declaration[] {
  const priority = (declaration: Declaration): number => Number(declaration.priority) || 0;
  const declarations = Array.isArray(list) ? list.filter(isObject) : [];
  return declarations.filter(({ enable }) => enable === true).sort((a, b) => priority(a) - priority(b));
}

function toolsOf({ path, id }: Declaration, project: string, home: string): Tool[] {
  if (typeof path !== "string" || path === "") return [];
  const folder = /^~[/\\]/.test(path) ? join(home, path.slice(2)) : resolve(project, path);
  if (NETWORK_PATH.test(folder) && !folder.startsWith(project + sep)) return [];
  const file = join(folder, "plugin.json");
  const text = readText(file);
  const plugin = text === undefined ? {} : structuredClone(parseObject(file, text, CONFIG_DIALECT));
  if ((id && id !== plugin.id) || !Array.isArray(plugin.mcpTools)) return [];
  return plugin.mcpTools.flatMap((tool) => toolOf(tool) ?? []);
}

/** A plugin that cannot be read is left out, and named in the trace. */
export function declaredTools(project: string, plugins: unknown, { system, trace }: Context): Tool[] {
  const orNone = <T>(read: () => T[]): T[] => {
    try {
      return read();
    } catch (error) {
      trace(`plugin tools left out: ${messageOf(error)}`);
      return [];
    }
  };
  const external = orNone(() => enabledIn(JSON.parse(system.env.MCDEV_PLUGINS?.trim() || "[]")));
  return [...enabledIn(plugins), ...external].flatMap((one) => orNone(() => toolsOf(one, project, system.home)));
}
