import type { Game } from "../../link.ts";

export declare const game: Game;
