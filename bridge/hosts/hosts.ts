// The editors that can start the bridge: where each keeps its servers, and how it spells one.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Dialect } from "../files/jsonc.ts";
import { UsageError } from "../settings.ts";
import type { System } from "../system.ts";

export type Machine = Pick<System, "env" | "home" | "platform">;

export interface CallTimeout {
  /** Its place within the entry. Under `env` it is written as text. */
  readonly keys: readonly string[];
  readonly unitsPerSecond: 1 | 1000;
  /** What the host allows anyway, where that is long; we do not shorten it. */
  readonly leastSeconds?: number;
  /** The host rejects more. */
  readonly mostSeconds?: number;
}

export interface Host {
  readonly id: string;
  readonly title: string;
  /** Relative to the project. Where there are several, the host reads them all, and a new file takes the first name. */
  readonly projectFiles: readonly string[];
  userFiles(machine: Machine): readonly [string, ...string[]];
  /** A folder that shows the host to be installed, where that of its user file does not. */
  ownFolder?(machine: Machine): string;
  readonly format: Dialect | "toml";
  /** The key that holds the servers. */
  readonly section: string;
  /** The entry's `type`, where the host wants one. */
  readonly type?: string;
  readonly timeout?: CallTimeout;
  /** `command` is an array that holds the arguments too, and the variables are under `environment`. */
  readonly commandIsArray?: boolean;
  readonly noUnderscoreInName?: boolean;
  readonly noSpaceInCommand?: boolean;
  /** Its working folder cannot be counted on, so a project file passes the workspace by the host's variable. */
  readonly needsWorkspaceFlag?: boolean;
  /** What the user does before a project file takes effect, beyond a restart. */
  readonly projectHint?: string;
}

const STRICT: Dialect = { comments: false, trailingCommas: false };
const COMMENTS: Dialect = { comments: true, trailingCommas: false };
const LOOSE: Dialect = { comments: true, trailingCommas: true };
const UP_TO_AN_HOUR: CallTimeout = { keys: ["timeout"], unitsPerSecond: 1, mostSeconds: 3600 };
const MILLISECONDS: CallTimeout = { keys: ["timeout"], unitsPerSecond: 1000 };

function configHome({ env, home }: Machine): string {
  return resolve(env.XDG_CONFIG_HOME || join(home, ".config"));
}

function appData(machine: Machine, path: string): string {
  const { env, home, platform } = machine;
  if (platform === "win32") return join(env.APPDATA || join(home, "AppData/Roaming"), path);
  return join(platform === "darwin" ? join(home, "Library/Application Support") : configHome(machine), path);
}

/** The file in use among `files`, which are in the order that the host tries them. */
function inUse(...files: [...string[], string]): [string] {
  return [files.find((file) => existsSync(file)) ?? files[0]];
}

function claudeDesktopFile(machine: Machine): [string] {
  const file = "Claude/claude_desktop_config.json";
  const packages = join(machine.env.LOCALAPPDATA || join(machine.home, "AppData/Local"), "Packages");
  // A Microsoft Store install sees its private copy of AppData laid over the real one.
  const names = machine.platform === "win32" && existsSync(packages) ? readdirSync(packages) : [];
  const stores = names.filter((name) => name.startsWith("Claude_"));
  return inUse(...stores.map((name) => join(packages, name, "LocalCache/Roaming", file)), appData(machine, file));
}

function clineFile(machine: Machine): [string] {
  const { CLINE_MCP_SETTINGS_PATH, CLINE_DATA_DIR, CLINE_DIR } = machine.env;
  const file = "settings/cline_mcp_settings.json";
  const shared = join(CLINE_DATA_DIR || join(CLINE_DIR || join(machine.home, ".cline"), "data"), file);
  if (CLINE_MCP_SETTINGS_PATH || CLINE_DATA_DIR || CLINE_DIR) return [resolve(CLINE_MCP_SETTINGS_PATH || shared)];
  // Older releases of the extension keep their own file.
  return inUse(shared, appData(machine, `Code/User/globalStorage/saoudrizwan.claude-dev/${file}`));
}

function trae(id: string, title: string): Host {
  return {
    id,
    title,
    projectFiles: [".trae/mcp.json"],
    userFiles: (machine) => [appData(machine, `${title}/User/mcp.json`)],
    format: COMMENTS,
    section: "mcpServers",
    timeout: { keys: ["env", "RUN_MCP_TIMEOUT_MS"], unitsPerSecond: 1000 },
    noSpaceInCommand: true,
    needsWorkspaceFlag: true,
    projectHint: "Turn on project-level MCP under Settings > MCP.",
  };
}

const ROO_FOLDER = "Code/User/globalStorage/rooveterinaryinc.roo-cline";

export const HOSTS: readonly Host[] = [
  {
    id: "roo",
    title: "Roo Code",
    projectFiles: [".roo/mcp.json"],
    userFiles: (machine) => [appData(machine, `${ROO_FOLDER}/settings/mcp_settings.json`)],
    ownFolder: (machine) => appData(machine, ROO_FOLDER),
    format: STRICT,
    section: "mcpServers",
    timeout: UP_TO_AN_HOUR,
  },
  {
    id: "vscode",
    title: "VS Code",
    projectFiles: [".vscode/mcp.json"],
    userFiles: (machine) => [appData(machine, "Code/User/mcp.json")],
    format: LOOSE,
    section: "servers",
    type: "stdio",
  },
  {
    id: "cursor",
    title: "Cursor",
    projectFiles: [".cursor/mcp.json"],
    userFiles: ({ home }) => [join(home, ".cursor/mcp.json")],
    format: COMMENTS,
    section: "mcpServers",
  },
  {
    id: "cline",
    title: "Cline",
    projectFiles: [],
    userFiles: clineFile,
    ownFolder: ({ home }) => join(home, ".cline"),
    format: STRICT,
    section: "mcpServers",
    timeout: UP_TO_AN_HOUR,
  },
  {
    id: "claude-code",
    title: "Claude Code",
    projectFiles: [".mcp.json"],
    userFiles: ({ env, home }) => [resolve(env.CLAUDE_CONFIG_DIR || home, ".claude.json")],
    ownFolder: ({ home }) => join(home, ".claude"),
    format: STRICT,
    section: "mcpServers",
    timeout: { ...MILLISECONDS, leastSeconds: 1800 },
    projectHint: "Approve the server when asked.",
  },
  {
    id: "claude-desktop",
    title: "Claude Desktop",
    projectFiles: [],
    userFiles: claudeDesktopFile,
    format: STRICT,
    section: "mcpServers",
  },
  {
    id: "codex",
    title: "Codex",
    projectFiles: [".codex/config.toml"],
    userFiles: ({ env, home }) => [resolve(env.CODEX_HOME || join(home, ".codex"), "config.toml")],
    format: "toml",
    section: "mcp_servers",
    timeout: { keys: ["tool_timeout_sec"], unitsPerSecond: 1 },
    projectHint: "Trust the project when asked.",
  },
  {
    id: "gemini",
    title: "Gemini CLI",
    projectFiles: [".gemini/settings.json"],
    userFiles: ({ env, home }) => [resolve(env.GEMINI_CLI_HOME || home, ".gemini/settings.json")],
    format: COMMENTS,
    section: "mcpServers",
    timeout: { ...MILLISECONDS, leastSeconds: 600 },
    noUnderscoreInName: true,
    projectHint: "Trust the folder when asked.",
  },
  trae("trae", "Trae"),
  trae("trae-cn", "Trae CN"),
  {
    id: "opencode",
    title: "opencode",
    projectFiles: ["opencode.json", "opencode.jsonc"],
    userFiles: (machine) => [
      join(configHome(machine), "opencode/opencode.json"),
      join(configHome(machine), "opencode/opencode.jsonc"),
    ],
    format: LOOSE,
    section: "mcp",
    type: "local",
    timeout: MILLISECONDS,
    commandIsArray: true,
  },
];

export function hostNamed(name: string): Host {
  const host = HOSTS.find(({ id }) => id === name.toLowerCase());
  if (host) return host;
  throw new UsageError(`There is no editor ${name}. The editors are ${HOSTS.map(({ id }) => id).join(", ")}.`);
}

export function entryName(host: Host, serverName: string): string {
  return host.noUnderscoreInName ? serverName.replaceAll("_", "-") : serverName;
}

/** Whether the host has left a trace for this user. */
export function isPresent(host: Host, machine: Machine): boolean {
  const [file] = host.userFiles(machine);
  return existsSync(file) || existsSync(host.ownFolder?.(machine) ?? dirname(file));
}
