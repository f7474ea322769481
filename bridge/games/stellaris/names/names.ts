// A name in a save is a key with variables, which are names in their turn.
import { at, block, list, number, plainName, text } from "../values.ts";
import { fallbackTemplate } from "./fallback.ts";
import { numeral } from "./numerals.ts";

/** Texts can refer to one another in a circle, so a name gets only so many look-ups. */
const MAX_LOOKUPS = 64;
const MAX_TEMPLATE_CHARACTERS = 400;

const PLACEHOLDER = /\$([\w.-]+)(?:\|[^$]*)?\$|<([\w.]+)>|\[([\w.]+)\]/g;

export class Names {
  #lookups = 0;

  constructor(private readonly texts: ReadonlyMap<string, string>) {}

  render(name: unknown): string {
    this.#lookups = 0;
    return plainName(this.#render(name)) || "unnamed";
  }

  /** Undefined where the localisation lacks the key. */
  translate(key: string): string | undefined {
    return this.texts.has(key) ? this.render({ key }) : undefined;
  }

  #render(name: unknown, count?: number): string {
    if (typeof name === "string") return name.slice(0, MAX_TEMPLATE_CHARACTERS);
    const { key: given, literal, variables } = block(name);
    const key = (text(given) ?? "").slice(0, MAX_TEMPLATE_CHARACTERS);
    if (literal === "yes") return key;
    if (++this.#lookups > MAX_LOOKUPS) return "";
    const parts = new Map(list(variables).map((part) => [text(at(part, "key")) ?? "", at(part, "value")]));
    const part = (id: string): string => this.#render(parts.get(id));
    switch (key) {
      case "%ADJ%":
        return part("1");
      case "%ADJECTIVE%":
        return `${this.#adjective(parts.get("adjective"))} ${part("1")}`.trim();
      case "%ACRONYM%":
        return (part("base").match(/(?<!\S)\S/gu) ?? []).join("").toUpperCase();
      case "%SEQ%": {
        const serial = part("num");
        const format = this.#render(parts.get("fmt"), number(serial));
        const isPlaced = /\$[A-Z]+0?\$/.test(this.texts.get(text(at(parts.get("fmt"), "key")) ?? "") ?? "");
        return isPlaced ? format : `${format} ${serial}`;
      }
      default:
        return this.#fill(key, parts, count);
    }
  }

  #fill(key: string, parts: ReadonlyMap<string, unknown>, count: number | undefined): string {
    // Grammar follows the text itself: tags after "&!", and other cases after "|||".
    const translated = this.texts.get(key)?.split(/&!|\|\|\|/)[0];
    const template = (translated ?? fallbackTemplate(key)).slice(0, MAX_TEMPLATE_CHARACTERS);
    const placed = new Set<string>();
    const filled = template.replace(/\\n/g, " ").replace(PLACEHOLDER, (whole, dollar, angle, square) => {
      const id: string = dollar ?? angle ?? square;
      placed.add(id);
      if (parts.has(id)) return this.#render(parts.get(id));
      if (dollar === undefined) return /^[A-Z\d]+$|\.Get/.test(id) ? "" : whole;
      const counted = count === undefined ? undefined : numeral(id, count, /^[ -~]*$/.test(template));
      return counted ?? (this.texts.has(id) ? this.#render({ key: id }) : "");
    });
    // A word such as "Holy" carries the rest of the name in its variable 1. An unknown key may need all of them.
    const isGuess = translated === undefined && placed.size === 0;
    const rest = [...parts].filter(([id]) => !placed.has(id) && (isGuess || id === "1"));
    return [filled.replaceAll('\\"', '"'), ...rest.map(([, value]) => this.#render(value))].join(" ").trim();
  }

  /** The localisation forms adjectives by a noun's ending: adj_NNus is "*an". */
  #adjective(name: unknown): string {
    const noun = this.#render(name);
    for (let length = 3; length > 0; length--) {
      const ending = /^\*(\p{L}*)/u.exec(this.texts.get(`adj_NN${noun.slice(-length)}`) ?? "")?.[1];
      if (ending !== undefined) return noun.slice(0, -length) + ending;
    }
    return noun;
  }
}
