import manifest from "../../../manifests/mcdk.json";
import type { Tool } from "../../catalog/manifest.ts";
import type { Game } from "../../link.ts";
import { McdkLink } from "./link.ts";
import { PROJECT_MARKERS } from "./survey.ts";
import { OWN_TOOLS } from "./testing/tool.ts";

export const game: Game = {
  serverName: "minecraft_be_mcdk",
  flags: ["host", "port", "project", "session"],
  projectMarkers: PROJECT_MARKERS,
  variablePrefix: "MCDEV_",
  manifest: () => ({ instructions: manifest.instructions, tools: manifest.tools as Tool[] }),
  open: (context) => new McdkLink(context),
  ownTools: OWN_TOOLS,
  // Its /reload-ui and /render --out change things.
  neverReadOnly: ["jsonui_debugger"],
  setup: async (context) => (await import("./setup.ts")).setup(context),
};
