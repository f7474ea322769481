import type { Empire } from "../model.ts";
import type { Picture, Source } from "../sources.ts";
import { time } from "./page.ts";

/** Takes each part of an answer from the best source that holds it, and remembers which gave what. */
export class Reading {
  readonly best: Source;
  readonly #given = new Map<Source, Set<string>>();

  constructor(private readonly picture: Picture) {
    this.best = picture.sources[0];
  }

  /** The best source, for its totals. These are never mixed with another's. */
  totals(): Empire {
    this.from("totals", (empire) => empire);
    return this.best.empire;
  }

  get<K extends keyof Empire>(part: K): Empire[K] {
    return this.from(part, (empire) => empire[part]) as Empire[K];
  }

  /** `part` names what is taken, in the answer's first lines. */
  from<T>(part: string, pick: (empire: Empire) => T | undefined): T | undefined {
    for (const source of this.picture.sources) {
      const value = pick(source.empire);
      if (value === undefined) continue;
      this.#given.set(source, (this.#given.get(source) ?? new Set<string>()).add(part));
      return value;
    }
    return undefined;
  }

  /** The first lines of the answer: each source that was used, with its game date. */
  provenance(): string[] {
    const used = this.picture.sources.filter((source) => this.#given.has(source));
    const lines = (used.length > 0 ? used : [this.best]).flatMap((source, index) => {
      const { empire, label, writtenMs } = source;
      const lead = index === 0 ? empire.name : `Older, for ${[...(this.#given.get(source) ?? [])].join(", ")}`;
      const origin = `${lead}, game date ${empire.date}. Source: ${label}, written ${time(writtenMs)}.`;
      return empire.caveat ? [origin, `Note: ${empire.caveat}`] : [origin];
    });
    return [...lines, ...this.picture.notes.map((note) => `Note: ${note}`)];
  }
}
