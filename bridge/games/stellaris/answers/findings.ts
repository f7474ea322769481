// analyze_situation: what needs the player's attention, worked out from what the player can see.
import type { Contact, Planet, Research, Resource } from "../model.ts";
import { type Answer, show } from "./page.ts";
import type { Reading } from "./reading.ts";
import { describeWar, enemiesAmong } from "./views.ts";

const URGENT_MONTHS = 12;
const LOW_STABILITY = 40;
const REVOLT_STABILITY = 25;
const HIGH_CRIME = 30;

const LEVELS = ["urgent", "warning", "info"] as const;

type Finding = readonly [level: (typeof LEVELS)[number], text: string];

function deficit({ key, stockpile, balance = 0 }: Resource): Finding[] {
  if (balance > -0.005) return [];
  const lead = `Deficit: ${key} at ${show(balance)} a month`;
  if (stockpile === undefined) return [["warning", `${lead}; the stockpile is unknown.`]];
  if (stockpile <= 0) return [["urgent", `${lead}, and the stockpile is empty.`]];
  const months = Math.floor(stockpile / -balance + 1e-9);
  return [
    [months < URGENT_MONTHS ? "urgent" : "warning", `${lead}; stockpile ${show(stockpile)}, months left: ${months}.`],
  ];
}

function idleResearch({ area, queue, options }: Research["areas"][number]): Finding[] {
  return queue.length > 0
    ? []
    : [["warning", `Idle research: nothing is chosen in ${area}. Options: ${show(options)}.`]];
}

function troubles(planet: Planet): Finding[] {
  const { name, stability = LOW_STABILITY, freeHousing = 0, freeAmenities = 0, crime = 0, unemployed = 0 } = planet;
  const faults = [
    stability < LOW_STABILITY && `unstable, at stability ${show(stability)}`,
    freeHousing < 0 && `overcrowded, ${show(-freeHousing)} housing short`,
    freeAmenities < 0 && `${show(-freeAmenities)} amenities short`,
    crime >= HIGH_CRIME && `crime ${show(crime)}`,
  ].filter(Boolean);
  const level = stability < REVOLT_STABILITY ? "urgent" : faults.length > 0 ? "warning" : "info";
  if (unemployed > 0) faults.push(`${show(unemployed)} unemployed`);
  return faults.length > 0 ? [[level, `Planet ${name}: ${faults.join("; ")}.`]] : [];
}

function comparison({ name, isEmpire, strength, atWar, ties, opinion = 0 }: Contact): Finding[] {
  const isUnfriendly = atWar || ties.some((tie) => /rival|hostile/.test(tie)) || opinion < 0;
  if (!isEmpire || (!strength && !isUnfriendly)) return [];
  const standing = atWar ? "at war with us" : isUnfriendly ? "unfriendly" : "at peace";
  const verdict = strength ? `${strength}, against ours` : "unknown, for lack of intel";
  const level = isUnfriendly && strength?.endsWith("stronger") ? "warning" : "info";
  return [[level, `Fleet power of ${name} (${standing}): ${verdict}.`]];
}

function wars(reading: Reading): Finding[] | undefined {
  return reading.from("wars", (empire) => {
    const lines = empire.wars?.map((war) => `War: ${describeWar(war)}`);
    return (lines ?? enemiesAmong(empire.contacts)?.map((name) => `War with ${name}.`))?.map(
      (line): Finding => ["urgent", line],
    );
  });
}

export function analysis(reading: Reading): Answer {
  const { navyUsed = 0, navyCapacity = navyUsed, fleetPower } = reading.totals();
  const rated = reading.from("relative fleet power", ({ contacts }) =>
    contacts?.every(({ id }) => id !== undefined) ? contacts : undefined,
  );
  const resources = reading.get("resources");
  // The log has no relative fleet power, and an older save's wars may have ended.
  const enemies = enemiesAmong(reading.best.empire.contacts);
  const current = (contact: Contact): Contact => ({ ...contact, atWar: enemies?.includes(contact.name) });
  const checks: Record<string, readonly Finding[] | undefined> = {
    wars: wars(reading),
    resources: resources?.some(({ balance }) => balance !== undefined) ? resources.flatMap(deficit) : undefined,
    research: reading.get("research")?.areas.flatMap(idleResearch),
    planets: reading.get("planets")?.flatMap(troubles),
    "relative fleet power": (reading.best.kind === "log" ? rated?.map(current) : rated)?.flatMap(comparison),
  };
  const findings = Object.values(checks).flatMap((found) => found ?? []);
  if (navyUsed > navyCapacity) findings.push(["warning", `Over naval capacity: ${navyUsed} of ${navyCapacity}.`]);
  const topics = (test: (found: readonly Finding[] | undefined) => boolean) =>
    Object.keys(checks).filter((topic) => test(checks[topic]));
  const clear = topics((found) => found?.length === 0);
  const unchecked = topics((found) => !found);
  const groups = LEVELS.map((level) => findings.filter(([one]) => one === level));
  return {
    head: [
      `Findings: ${LEVELS.map((level, index) => `${groups[index]?.length} ${level}`).join(", ")}. Our fleet power: ${show(fleetPower)}.`,
      ...(clear.length > 0 ? [`Nothing to report on: ${show(clear)}.`] : []),
      ...(unchecked.length > 0 ? [`Not checked, as the source does not hold it: ${show(unchecked)}.`] : []),
    ],
    rows: groups.flat().map(([level, text]) => `[${level}] ${text}`),
  };
}
