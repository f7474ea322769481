import type { Progress } from "../../../link.ts";
import type { System } from "../../../system.ts";

const BAR_COLUMNS = 24;
const ERASE_LINE = "\r\x1b[K";

/** Draws over the last bar, or with no update erases it. It is ASCII, which every console shows one column wide. */
export function drawProgress({ stderr, env }: System, update?: Progress): void {
  if (!stderr.isTTY || env.TERM === "dumb") return;
  let line = "";
  if (update) {
    const { progress, total = 1, message = "" } = update;
    const bar = "#".repeat(Math.floor((BAR_COLUMNS * progress) / total)).padEnd(BAR_COLUMNS, "-");
    line = `[${bar}] ${progress}/${total}  ${message}`;
  }
  // A line that wrapped could not be drawn over.
  stderr.write(ERASE_LINE + line.slice(0, (stderr.columns || 80) - 1));
}
