import type { Names } from "../names/names.ts";
import type { Block } from "../values.ts";
import type { Gamestate } from "./gamestate.ts";

/** The player's country, with what is needed to follow the ids in it. */
export interface Player {
  readonly id: string;
  readonly country: Block;
  readonly state: Gamestate;
  readonly names: Names;
}
