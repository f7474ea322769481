import { utimesSync } from "node:fs";
import { join } from "node:path";
import { startBridge } from "../../support/host.ts";
import { scratch, writeFiles } from "../../support/scratch.ts";

export const SAVE = "save games/tide_1/a.sav";
export const LOG = "logs/game.log";

/** Writes files as if so many seconds ago. */
export function writeAgo(user, seconds, files) {
  writeFiles(user, files);
  const time = Date.now() / 1000 - seconds;
  for (const name of Object.keys(files)) utimesSync(join(user, name), time, time);
}

/** A user folder whose files are an hour old, and a bridge that serves it. `ask` gives a tool's text. */
export async function play(test, files = {}, { args = [], ...launch } = {}) {
  const user = scratch();
  writeAgo(user, 3600, files);
  const host = await startBridge(test, { ...launch, args: ["--game", "stellaris", "--project", user, ...args] });
  return { user, host, ask: async (tool, given) => (await host.call(tool, given)).text };
}

export function logLine(payload, clock = "12:00:00") {
  return `[${clock}][effect_impl.cpp:1]: [2250.1.1] Log effect, file: events/any.txt line: 9. ${payload}\r\n`;
}

/** A monthly report as our mod writes it or, with `campaign` null, without the ending on each line. */
export function report({ date = "2250.06.01", campaign = 42, name = "Tidal Union", energy = 999, clock } = {}) {
  return [
    `AI_SUMMARY|${date}|${name}|1|25|30|20|1500`,
    `AI_RESOURCES|${date}|energy|${energy}|-3.5`,
    `AI_RESOURCES|${date}|food||2`,
    `AI_RESOURCES|${date}|nanites|0|0`,
    "AI_PLANET|New|Haven|9|Ocean World|25|16|61|1|2|3||4|5",
    "AI_FLEET|First|1|yes|12|1500|no",
    "AI_FLEET_AT|9|Tau|Ceti",
    "AI_DIPLO|Vorus AI_STATE_END|Hegemony|-80|yes|no|no",
    `AI_STATE_END|${date}`,
  ].map((line, index) => logLine(campaign === null ? line : `${line}|MCP|${campaign}|7|${date}|${index + 1}`, clock));
}

/** The rows of an answer's table, by column. */
export function rowsOf(text) {
  const [columns, ...rows] = (text.split("\n\n")[1] ?? "").split("\n").map((line) => line.split(" | "));
  return rows.map((cells) => Object.fromEntries(columns.map((column, index) => [column, cells[index]])));
}

/** The text of every page of a tool's answer. */
export async function pagesOf(host, tool, given = {}) {
  const pages = [];
  do pages.push((await host.call(tool, { ...given, page: pages.length + 1 })).text);
  while (pages.at(-1).includes("call again with page="));
  return pages;
}
