import { Jomini } from "jomini";
import { messageOf } from "../../../failure.ts";
import { mebibytes } from "../../../limits.ts";
import { MAX_ENTRY_BYTES } from "../limits.ts";
import { SaveError } from "./error.ts";
import { outline, type Span } from "./outline.ts";

const TABLES = [
  "country",
  "planets",
  "planets/planet",
  "colony",
  "buildings",
  "districts",
  "zones",
  "pop_jobs",
  "fleet",
  "ships",
  "ship_design",
  "galactic_object",
  "war",
] as const;

export type Table = (typeof TABLES)[number];

/** The members of an entry that were asked for, each by its name or by a path such as "budget/current_month". */
export type Fields<Names extends readonly string[]> = Readonly<Record<Names[number], unknown>>;

/** A gamestate whose entries are parsed when asked for. Every value stays text: the calendar has a 30 February. */
export class Gamestate {
  readonly #spans: ReadonlyMap<string, Span>;

  private constructor(
    private readonly bytes: Buffer,
    private readonly parser: Jomini,
  ) {
    this.#spans = outline(bytes, new Set(TABLES));
  }

  static async of(bytes: Buffer): Promise<Gamestate> {
    return new Gamestate(bytes, await Jomini.initialize());
  }

  has(table: Table): boolean {
    return this.#spans.has(table);
  }

  ids(table: Table): string[] {
    const prefix = `${table}/`;
    return [...this.#spans.keys()].flatMap((path) => (path.startsWith(prefix) ? [path.slice(prefix.length)] : []));
  }

  players(): unknown {
    return this.#parse("player", (read) => read("/player"));
  }

  /** Undefined for a dead entry. Only `fields` are built, as building costs far more than parsing. */
  entry<const Names extends readonly string[]>(table: Table, id: string | undefined, fields: Names) {
    return this.#parse(`${table}/${id}`, (read) => {
      return Object.fromEntries(fields.map((field) => [field, read(`/${id}/${field}`)])) as Fields<Names>;
    });
  }

  #parse<T>(path: string, pick: (read: (pointer: string) => unknown) => T): T | undefined {
    const span = this.#spans.get(path);
    if (!span) return undefined;
    const bytes = this.bytes.subarray(...span);
    if (bytes.length > MAX_ENTRY_BYTES) {
      throw new SaveError("too large", `its entry ${path} is over the limit of ${mebibytes(MAX_ENTRY_BYTES)}`);
    }
    try {
      return this.parser.parseText(bytes, { typeNarrowing: "none" }, (query) => pick((pointer) => query.at(pointer)));
    } catch (error) {
      throw new SaveError("damaged", `its entry ${path} does not parse: ${messageOf(error)}`);
    }
  }
}
