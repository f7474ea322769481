import type { Game } from "../link.ts";

/** The only place where the core meets a game. Each is loaded only when it is the one being served. */
export const GAMES: Readonly<Record<string, () => Promise<{ game: Game }>>> = {
  mcdk: () => import("./mcdk/game.ts"),
  godot: () => import("./godot/game.ts"),
  stellaris: () => import("./stellaris/game.ts"),
};

export const DEFAULT_GAME = "mcdk";

/** What `--url` serves. It has no `--game` name. */
export const URL_GAME = "url";

export async function loadGame(name: string): Promise<Game> {
  return (await (GAMES[name]?.() ?? import("./url/game.ts"))).game;
}
