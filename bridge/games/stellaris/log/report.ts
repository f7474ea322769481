// The monthly report in the game's log. docs/stellaris.md gives its lines.
import { AREAS, type Contact, type Empire, type Fleet, MISSING_IN_ACTION, type Planet } from "../model.ts";
import { date, number, plainName } from "../values.ts";

/** For each line: how many fields come before the name, and how many after. Only a name can hold "|". */
const SHAPES: Readonly<Record<string, readonly [before: number, after: number]>> = {
  SUMMARY: [1, 5],
  RESOURCES: [1, 2],
  PLANET: [0, 10],
  FLEET: [0, 3],
  FLEET_AT: [1, 0],
  DIPLO: [0, 4],
  TECH_OUTPUT: [1, 2],
  STATE_END: [0, 0],
};

const TAG = new RegExp(`(?:^|\\s)AI_(${Object.keys(SHAPES).join("|")})\\|`);
/** Our mod ends each line with the campaign's number, the report's number, the date and a counter. */
const STAMP = /\|MCP\|(([^|]*)\|[^|]*\|([^|]*))\|(\d+)$/;

interface Line {
  readonly tag: string;
  readonly name: string;
  /** The fields other than the name. Undefined if there are too few. */
  readonly fields?: readonly string[];
  readonly date?: string;
  readonly stamp?: { readonly report: string; readonly campaign?: number; readonly counter: number };
}

function parseLine(source: string): Line | undefined {
  const found = TAG.exec(source);
  const [before, after] = SHAPES[found?.[1] ?? ""] ?? [];
  if (!found?.[1] || before === undefined || after === undefined) return undefined;
  const tag = found[1];
  const payload = source.slice(found.index + found[0].length).trimEnd();
  const [ending = "", report, campaign, day, counter] = STAMP.exec(payload) ?? [];
  const parts = payload.slice(0, payload.length - ending.length).split("|");
  const nameEnd = parts.length - after;
  return {
    tag,
    name: plainName(parts.slice(before, nameEnd).join("|")),
    fields: nameEnd > before ? [...parts.slice(0, before), ...parts.slice(nameEnd)] : undefined,
    date: date(day ?? (/SUMMARY|RESOURCES|STATE_END/.test(tag) ? parts[0] : undefined)),
    stamp: report === undefined ? undefined : { report, campaign: number(campaign), counter: Number(counter) },
  };
}

function flag(value: string | undefined): boolean | undefined {
  return /^(yes|no|1|0)$/.test(value ?? "") ? value === "yes" || value === "1" : undefined;
}

function planetOf({ name, fields = [] }: Line): Planet {
  const [, pops, size, stability, freeAmenities, freeHousing, openJobs, crime, buildings, districts] =
    fields.map(number);
  const kind = plainName(fields[0] ?? "") || undefined;
  return {
    name,
    class: kind,
    pops,
    size,
    stability,
    freeAmenities,
    freeHousing,
    openJobs,
    crime,
    buildings,
    districts,
  };
}

function fleetOf({ name, fields = [] }: Line, next: Line | undefined): Fleet {
  const [size, power] = fields.map(number);
  const place = next?.tag === "FLEET_AT" ? next : undefined;
  const location = flag(fields[2]) ? MISSING_IN_ACTION : place?.name || undefined;
  return { name, kind: "military", ships: number(place?.fields?.[0]), size, power, location };
}

function contactOf({ name, fields = [] }: Line): Contact {
  const [, rival, pact, atWar] = fields.map(flag);
  const ties = [...(rival ? ["rival"] : []), ...(pact ? ["defensive pact"] : [])];
  return { name, isEmpire: true, opinion: number(fields[0]), atWar, ties };
}

function empireOf(day: string, summary: Line, lines: readonly Line[]): Empire {
  const [, planetCount, pops, navyUsed, navyCapacity, fleetPower] = summary.fields?.map(number) ?? [];
  // Without counters, a list with no lines may be one whose lines the game dropped.
  const each = <T>(tag: string, read: (line: Line, next: Line | undefined) => T): T[] | undefined => {
    const items = lines.flatMap((line, index) => (line.tag === tag ? [read(line, lines[index + 1])] : []));
    return items.length > 0 || summary.stamp ? items : undefined;
  };
  const stocks = each("RESOURCES", ({ name, fields }) => ({
    key: name,
    stockpile: number(fields?.[1]),
    balance: number(fields?.[2]),
  }));
  const output = each("TECH_OUTPUT", ({ name, fields = [] }) => [name, ...fields.slice(1)].map(number))?.[0];
  const research = AREAS.map((area, index) => ({ key: `${area}_research`, balance: output?.[index] })).filter(
    ({ key }) => output && !stocks?.some((stock) => stock.key === key),
  );
  return {
    date: day,
    name: summary.name,
    campaignId: summary.stamp?.campaign,
    planetCount,
    pops,
    navyUsed,
    navyCapacity,
    fleetPower,
    resources: stocks && [...stocks.filter(({ stockpile, balance }) => stockpile !== 0 || balance !== 0), ...research],
    planets: each("PLANET", planetOf),
    fleets: each("FLEET", fleetOf),
    contacts: each("DIPLO", contactOf),
    caveat: summary.stamp
      ? undefined
      : "Another mod wrote this report, and its lists may lack lines that the game dropped.",
  };
}

/** Whether `lines`, from a summary to an end marker, are one report with nothing missing. */
function isWhole(lines: readonly Line[], { stamp, date: day }: Line): boolean {
  return lines.every(
    (line, index) =>
      line.fields &&
      (line.date ?? day) === day &&
      line.stamp?.report === stamp?.report &&
      (!stamp || line.stamp?.counter === index + 1),
  );
}

/** The last whole report and the index of its last line, unless what follows shows that the player has left it behind. */
export function lastReport(log: readonly string[]): { empire: Empire; endLine: number } | undefined {
  const later: Line[] = [];
  let end: { index: number; line: number } | undefined;
  for (let at = log.length - 1; at >= 0; at--) {
    const line = parseLine(log[at] ?? "");
    if (!line) continue;
    if (line.tag === "STATE_END") end = { index: later.length, line: at };
    later.push(line);
    if (line.tag !== "SUMMARY" || !end) continue;
    const { index, line: endLine } = end;
    const lines = later.slice(index).reverse();
    const { date: day, stamp } = line;
    end = undefined;
    if (!day || lines.at(-1)?.date !== day || !isWhole(lines, line)) continue;
    // Lines of an earlier date or another campaign mean that a save was loaded since.
    const isLeft = later
      .slice(0, index)
      .some(
        (next) => (next.date && next.date < day) || (stamp && next.stamp && next.stamp.campaign !== stamp.campaign),
      );
    return isLeft ? undefined : { empire: empireOf(day, line, lines), endLine };
  }
  return undefined;
}
