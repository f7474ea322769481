import { messageOf } from "../failure.ts";
import type { Link } from "../link.ts";
import type { Trace } from "../trace.ts";
import { type Tool, uniqueByName } from "./manifest.ts";
import { loadTools, storeTools } from "./store.ts";

export type Origin = "built in" | "cached" | "live";

/** The game's tools as best known: heard from it in this process, else on an earlier day, else from the manifest. */
export class Catalog {
  origin: Origin = "built in";
  tools: readonly Tool[];
  #target: string | undefined;
  #learned: readonly Tool[] | undefined;

  constructor(
    private readonly builtIn: readonly Tool[],
    private readonly link: Link,
    private readonly cacheFolder: string,
    private readonly trace: Trace,
  ) {
    this.tools = builtIn;
  }

  /** Looks again at which target applies and at what its files declare. Touches no network. */
  refresh(): void {
    const offline = this.link.offline?.();
    if (!offline) return;
    if (offline.target !== this.#target) {
      this.#target = offline.target;
      this.#learned = loadTools(this.cacheFolder, offline.target);
      this.origin = this.#learned ? "cached" : "built in";
    }
    if (this.origin !== "live") this.tools = uniqueByName([...(this.#learned ?? this.builtIn), ...offline.declared]);
  }

  learn(tools: readonly Tool[]): void {
    this.refresh();
    const isNew = JSON.stringify(tools) !== JSON.stringify(this.#learned);
    this.origin = "live";
    this.tools = this.#learned = tools;
    if (!isNew || this.#target === undefined) return;
    storeTools(this.cacheFolder, this.#target, tools).catch((error) =>
      this.trace(`the tool list was not stored: ${messageOf(error)}`),
    );
  }
}
