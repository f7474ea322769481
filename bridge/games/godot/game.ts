import manifest from "../../../manifests/godot.json";
import type { Tool } from "../../catalog/manifest.ts";
import type { Game } from "../../link.ts";
import { GodotLink } from "./link.ts";
import { PROJECT_FILE } from "./locate.ts";

const tools = manifest.tools as Tool[];

export const game: Game = {
  serverName: "godot_runtime",
  flags: ["project", "session"],
  projectMarkers: [PROJECT_FILE],
  manifest: () => ({ instructions: manifest.instructions, tools }),
  open: (context) => new GodotLink(context, tools),
  setup: async (context) => (await import("./setup.ts")).setup(context),
};
