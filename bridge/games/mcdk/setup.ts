// Turns MCP on in a project's .mcdev.json.
import { readFileSync } from "node:fs";
import { openJsonc } from "../../files/jsonc-edit.ts";
import { searched } from "../../files/projects.ts";
import { writeAtomically } from "../../files/write.ts";
import type { Context, SetupReport } from "../../link.ts";
import { UsageError } from "../../settings.ts";
import { PROGRAM } from "../../version.ts";
import { CONFIG_DIALECT, CONFIG_FILE, type Config, readConfig } from "./config.ts";
import { endpointUrl, projectsOf } from "./survey.ts";

function noConfig(place: string): UsageError {
  const remedy = "Run mcdk once in the mod's folder, which makes the file, or name that folder with --project.";
  return new UsageError(`There is no ${CONFIG_FILE} in ${place}. ${remedy}`);
}

function usableConfig(folder: string): Config {
  const config = readConfig(folder);
  if (!config) throw noConfig(folder);
  if (config.fault) throw new UsageError(`${config.fault} Nothing was changed.`);
  return config;
}

/** mcdk reads bytes, and so takes comments in GBK. One character a byte keeps them, whatever they are in. */
function enabledBytes(path: string): Buffer {
  const text = readFileSync(path, "latin1");
  const bom = /^\xEF\xBB\xBF/.exec(text)?.[0] ?? "";
  const section = openJsonc(path, text.slice(bom.length), CONFIG_DIALECT, ["mcp_server_config"]);
  return Buffer.from(bom + section.patched({ enabled: true }), "latin1");
}

function summaryOf({ path, enabled, address }: Config): string {
  return `MCP is ${enabled ? "already" : "now"} enabled in ${path}${address ? `, at ${endpointUrl(address)}` : ""}.`;
}

export async function setup(context: Context): Promise<SetupReport> {
  const projects = projectsOf(context);
  if (!projects) throw noConfig(searched(context.folders()));
  const configs = projects.paths.map(usableConfig);
  // Every file is edited before any is written, so that a fault in one leaves them all alone.
  const edits = configs.filter(({ enabled }) => !enabled).map(({ path }) => ({ path, bytes: enabledBytes(path) }));
  for (const { path, bytes } of edits) writeAtomically(path, bytes);
  const start = "Start the game with mcdk, or restart it: mcdk reads the file only at launch.";
  return {
    changed: edits.map(({ path }) => path),
    summary: configs.map(summaryOf).join(" "),
    next: `${start} Then run \`${PROGRAM} doctor\`.`,
  };
}
