// The thread that reads one save, answers once and ends, which gives its memory back.
import { parentPort, workerData } from "node:worker_threads";
import { MAX_GAMESTATE_BYTES } from "../limits.ts";
import type { Empire } from "../model.ts";
import { type Localisation, loadLocalisation } from "../names/localisation.ts";
import { Names } from "../names/names.ts";
import { unpack } from "./archive.ts";
import { empireOf } from "./empire.ts";
import { SaveError, type SaveFault } from "./error.ts";
import { Gamestate } from "./gamestate.ts";
import type { Header } from "./header.ts";

export interface Job {
  readonly path: string;
  readonly header: Header;
  readonly localisation?: Localisation;
}

export type Reply = { readonly empire: Empire } | { readonly fault: SaveFault; readonly detail: string };

async function read({ path, header, localisation }: Job): Promise<Reply> {
  try {
    const state = await Gamestate.of(await unpack(path, "gamestate", MAX_GAMESTATE_BYTES));
    return { empire: empireOf(state, header, new Names(loadLocalisation(localisation))) };
  } catch (error) {
    if (error instanceof SaveError) return { fault: error.fault, detail: error.message };
    throw error;
  }
}

void read(workerData).then((reply) => parentPort?.postMessage(reply));
