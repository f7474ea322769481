import { MAX_META_BYTES } from "../limits.ts";
import { date, plainName } from "../values.ts";
import { unpack } from "./archive.ts";
import { SaveError } from "./error.ts";

export interface Header {
  readonly date: string;
  /** The empire's name when the campaign began, without the number that tells namesakes apart. */
  readonly title: string;
  readonly version: string;
  readonly ironman: boolean;
}

/** What the game's load screen shows of a save. Four plain lines, so no parser is started for them. */
export async function readHeader(path: string): Promise<Header> {
  const meta = new TextDecoder().decode(await unpack(path, "meta", MAX_META_BYTES));
  const field = (key: string): string =>
    new RegExp(`^[ \\t]*${key} ?= ?(.*)`, "m")
      .exec(meta)?.[1]
      ?.trim()
      .replace(/^"|"$|\\(.)/g, "$1") ?? "";
  const day = date(field("date"));
  if (!day) throw new SaveError("not recognised", "its meta file holds no date as text");
  return {
    date: day,
    title: plainName(field("name")).replace(/ \d+$/, ""),
    version: plainName(field("version")) || "unknown",
    ironman: field("ironman") === "yes",
  };
}
