// Greets the games that the projects' records name.
import { findProjects } from "../../files/projects.ts";
import type { Context, Folders } from "../../link.ts";
import { type Channel, greet, type Miss } from "./channel.ts";
import { type GameRecord, readRecords } from "./records.ts";

export const PROJECT_FILE = "project.godot";

export interface Search {
  readonly projects: Folders | undefined;
  readonly chosen: string | undefined;
  /** The games that answered. The caller destroys their sockets. */
  readonly hits: readonly Channel[];
  /** Games whose process lives and does not answer. Any of them may be the one that is meant. */
  readonly frozen: readonly GameRecord[];
  readonly misses: readonly Miss[];
  /** Records left out because another session is chosen. */
  readonly others: readonly GameRecord[];
}

export class Locator {
  /** Records of games that are gone. Windows is slow to refuse a port, so each is dialled only once. */
  readonly #gone = new Map<string, Miss>();

  constructor(private readonly context: Context) {}

  async search(chosen: string | undefined): Promise<Search> {
    const { system } = this.context;
    const projects = findProjects(this.context.folders(), [PROJECT_FILE]);
    const records = projects?.paths.flatMap((project) => readRecords(project, system)) ?? [];
    for (const token of this.#gone.keys()) if (!records.some((one) => one.token === token)) this.#gone.delete(token);
    const wanted = records.filter(({ session }) => chosen === undefined || session === chosen);
    const outcomes = await Promise.all(wanted.map((record) => this.#reach(record)));
    const misses = outcomes.filter((outcome) => "found" in outcome);
    return {
      projects,
      chosen,
      hits: outcomes.filter((outcome) => "socket" in outcome),
      frozen: misses.flatMap(({ found, record }) =>
        found === "silent" && !this.#gone.has(record.token) ? record : [],
      ),
      misses,
      others: records.filter((record) => !wanted.includes(record) && system.isAlive(record.pid)),
    };
  }

  async #reach(record: GameRecord): Promise<Channel | Miss> {
    const outcome = this.#gone.get(record.token) ?? (await greet(record));
    if ("socket" in outcome) return outcome;
    if (!this.context.system.isAlive(record.pid)) this.#gone.set(record.token, outcome);
    // The engine's listen backlog is 8, so a burst from several bridges can make a running game drop a connection.
    else if (outcome.found === "nothing" && !this.#gone.has(record.token)) return greet(record);
    return outcome;
  }
}
