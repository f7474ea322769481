import manifest from "../../../manifests/stellaris.json";
import type { Tool } from "../../catalog/manifest.ts";
import type { Game } from "../../link.ts";
import { StellarisLink } from "./link.ts";

const tools = manifest.tools as Tool[];

export const game: Game = {
  serverName: "stellaris",
  flags: ["project"],
  variablePrefix: "STELLARIS_",
  manifest: () => ({ instructions: manifest.instructions, tools }),
  open: (context) => new StellarisLink(context, tools),
  setup: async (context) => (await import("./setup.ts")).setup(context),
};
