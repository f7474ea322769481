// What install has to know of each game. A game with no markers does not live in the editor's workspace.

export interface Workspace {
  /** Files that make a folder one of the game's projects. */
  readonly markers: readonly string[];
  /** The start of the names of the environment variables that the bridge reads for it. */
  readonly variablePrefix?: string;
}

const WORKSPACES: Readonly<Record<string, Workspace>> = {
  mcdk: { markers: [".mcdev.json", ".mcdev/sessions"], variablePrefix: "MCDEV_" },
  godot: { markers: ["project.godot"] },
  stellaris: { markers: [], variablePrefix: "STELLARIS_" },
};

export function workspaceOf(game: string): Workspace {
  return WORKSPACES[game] ?? { markers: [] };
}
