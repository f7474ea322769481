// A project's .mcdev.json, read as mcdk reads it.
import { join } from "node:path";
import { getNodeValue, type Node } from "jsonc-parser";
import { type Dialect, memberOf, parseObjectTree } from "../../files/jsonc.ts";
import { FileError, lineAt, readText } from "../../files/text.ts";
import { isHost, isPort } from "../../settings.ts";
import { firstWrongType } from "./config-types.ts";

export const CONFIG_FILE = ".mcdev.json";
export const CONFIG_DIALECT: Dialect = { comments: true, trailingCommas: false };
export const DEFAULT_ADDRESS: Address = { host: "localhost", port: 19133 };

export interface Address {
  readonly host: string;
  readonly port: number;
}

export interface Config {
  readonly path: string;
  readonly project: string;
  /** Absent when the file cannot be read far enough to know it. */
  readonly address?: Address;
  readonly enabled: boolean;
  /** Why we cannot use the file, or why mcdk would not start with it. */
  readonly fault?: string;
  readonly plugins?: unknown;
}

function interpret(project: string, path: string, text: string): Config {
  const root = parseObjectTree(path, text, CONFIG_DIALECT);
  const errorAt = (node: Node, cause: string): FileError => new FileError(path, cause, lineAt(text, node.offset));
  const section = memberOf(root, "mcp_server_config");
  const setting = <T>(name: string, fallback: T, isValid: (value: unknown) => value is T, wanted: string): T => {
    const node = memberOf(section, name);
    if (node && !isValid(node.value)) throw errorAt(node, `mcp_server_config.${name} must be ${wanted}`);
    return node ? node.value : fallback;
  };
  const enabled = setting("enabled", false, (value) => typeof value === "boolean", "true or false, without quotes");
  const host = setting("server_ip", DEFAULT_ADDRESS.host, isHost, "a host name or IP address in quotes");
  const port = setting("server_port", DEFAULT_ADDRESS.port, isPort, "a whole number from 1 to 65535, without quotes");
  const wrong = firstWrongType(root);
  const plugins = memberOf(root, "plugins");
  return {
    path,
    project,
    address: { host, port },
    enabled,
    fault: wrong && errorAt(wrong.node, wrong.cause).message,
    plugins: plugins && getNodeValue(plugins),
  };
}

/** Undefined if the folder has no such file. */
export function readConfig(project: string): Config | undefined {
  const path = join(project, CONFIG_FILE);
  try {
    const text = readText(path);
    return text === undefined ? undefined : interpret(project, path, text);
  } catch (error) {
    if (error instanceof FileError) return { path, project, enabled: false, fault: error.message };
    throw error;
  }
}
