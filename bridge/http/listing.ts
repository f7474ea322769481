import { withDeadline } from "../calls/deadline.ts";
import { type Tool, toolOf, uniqueByName } from "../catalog/manifest.ts";
import { decode, RawJson } from "../json/raw.ts";
import { MAX_RESULT_BYTES } from "../limits.ts";
import type { Trace } from "../trace.ts";
import type { Session } from "./session.ts";

const LISTING_LIMIT_MS = 10_000;
const MAX_PAGES = 1000;

/** The server's whole tool list. It has to fit one line to the host, as a result does. */
export function listTools(session: Session, trace: Trace): Promise<Tool[]> {
  return withDeadline(LISTING_LIMIT_MS, async (deadline) => {
    const pages: unknown[][] = [];
    const cursors = new Set<unknown>();
    let bytes = 0;
    for (let cursor: unknown; !cursors.has(cursor) && cursors.add(cursor).size <= MAX_PAGES; ) {
      const result = await session.request("tools/list", { cursor }, { deadline });
      const page = RawJson.of(result.tools ?? null);
      const tools = page.parse();
      bytes += page.bytes.length;
      if (!Array.isArray(tools) || bytes > MAX_RESULT_BYTES) break;
      pages.push(tools);
      cursor = decode(result.nextCursor);
      if (cursor) continue;
      const usable = uniqueByName(pages.flat().flatMap((entry) => toolOf(entry) ?? []));
      const dropped = pages.flat().length - usable.length;
      if (dropped > 0) trace(`${dropped} tools are left out of the list, as malformed or repeated`);
      return usable;
    }
    throw new Error("the list is malformed, too large or endless");
  });
}
