// What each tool that reads shows.
import { type Contact, FLEET_KINDS, type Fleet, type Resource, type Technology, type War } from "../model.ts";
import { sum } from "../values.ts";
import { type Answer, show, signed, table } from "./page.ts";
import type { Reading } from "./reading.ts";

const WARS_SHOWN = 5;
const MORE_IN_SAVE = 'The log holds less detail than a save; ask with source "save" for more.';

const OPINIONS = {
  save: "Opinion is the score of the relation as a whole, which both sides share.",
  log: "Opinion is theirs of us.",
};

function unknown(what: string): Answer {
  return { head: [`${what}: unknown, as this source does not hold them.`] };
}

function hint({ best }: Reading, part: "planets" | "fleets" | "contacts"): string[] {
  return best.kind === "log" && best.empire[part] ? [MORE_IN_SAVE] : [];
}

function resourceTable(head: string[], resources: readonly Resource[] | undefined): Answer {
  if (!resources) return { head: [...head, ...unknown("Resources").head] };
  return table(head, resources, {
    resource: ({ key }) => key,
    stockpile: ({ stockpile }) => stockpile,
    "monthly balance": ({ balance }) => signed(balance),
  });
}

function fleetTotals({ best }: Reading, fleets: readonly Fleet[]): string {
  const kinds = FLEET_KINDS.map((kind) => [kind, fleets.filter((fleet) => fleet.kind === kind).length] as const);
  const counts = kinds.filter(([, count]) => count > 0).map(([kind, count]) => `${count} ${kind}`);
  const total = counts.length > 0 ? `${fleets.length} (${show(counts)})` : "0";
  return best.kind === "log" && best.empire.fleets ? `${total}, as the log lists only military ones` : total;
}

function navy(reading: Reading): string {
  const { fleetPower, navyUsed, navyCapacity } = reading.totals();
  return `Fleet power: ${show(fleetPower)}. Naval capacity used: ${show(navyUsed)}. Naval capacity: ${show(navyCapacity)}.`;
}

function titled({ key, name }: Technology): string {
  return name ? `${key} (${name})` : key;
}

export function describeWar({ name, since, side, allies, enemies, ourExhaustion, theirExhaustion }: War): string {
  const exhaustion = `War exhaustion in per cent: ours ${show(ourExhaustion)}, theirs ${show(theirExhaustion)}`;
  return `${name}, since ${show(since)}, as ${side}. ${exhaustion}. Enemies: ${show(enemies)}. Allies: ${show(allies)}.`;
}

export function enemiesAmong(contacts: readonly Contact[] | undefined): string[] | undefined {
  if (!contacts || contacts.some(({ atWar }) => atWar === undefined)) return undefined;
  return contacts.filter(({ atWar }) => atWar).map(({ name }) => name);
}

export function overview(reading: Reading): Answer {
  const { empire, save } = reading.best;
  const fleets = reading.get("fleets");
  const research = reading.get("research");
  const contacts = reading.get("contacts");
  const current = research?.areas.map(({ area, queue }) => `${area} ${queue[0] ? titled(queue[0]) : "idle"}`);
  const head = [
    ...(save ? [`Version: ${save.header.version}. Ironman: ${show(save.header.ironman)}.`] : []),
    `Planets: ${show(empire.planetCount)}. Pops: ${show(empire.pops)}.`,
    `Fleets: ${show(fleets && fleetTotals(reading, fleets))}. ${navy(reading)}`,
    `Finished technologies: ${show(research?.finished.length)}. Researching: ${show(current)}.`,
    `Empires met: ${show(contacts?.filter(({ isEmpire }) => isEmpire).length)}. At war with: ${show(enemiesAmong(contacts))}.`,
  ];
  return resourceTable(head, reading.get("resources"));
}

export function resources(reading: Reading): Answer {
  return resourceTable([], reading.get("resources"));
}

export function planets(reading: Reading): Answer {
  const all = reading.get("planets");
  if (!all) return unknown("Planets");
  const totals = `Planets: ${all.length}. Pops: ${show(sum(all.map(({ pops }) => pops)))}.`;
  return table([totals, ...hint(reading, "planets")], all, {
    id: (planet) => planet.id,
    name: (planet) => planet.name,
    class: (planet) => planet.class,
    size: (planet) => planet.size,
    designation: (planet) => planet.designation,
    pops: (planet) => planet.pops,
    stability: (planet) => planet.stability,
    crime: (planet) => planet.crime,
    amenities: (planet) => planet.amenities,
    "free amenities": (planet) => planet.freeAmenities,
    housing: (planet) => planet.housing,
    "free housing": (planet) => planet.freeHousing,
    "filled jobs": (planet) => planet.filledJobs,
    "open jobs": (planet) => planet.openJobs,
    unemployed: (planet) => planet.unemployed,
    districts: (planet) => planet.districts,
    buildings: (planet) => planet.buildings,
  });
}

export function fleets(reading: Reading): Answer {
  const all = reading.get("fleets");
  if (!all) return unknown("Fleets");
  const rank = ({ kind }: Fleet): number => FLEET_KINDS.indexOf(kind);
  const sorted = all.toSorted((a, b) => rank(a) - rank(b) || (b.power ?? 0) - (a.power ?? 0));
  return table([`Fleets: ${fleetTotals(reading, all)}. ${navy(reading)}`, ...hint(reading, "fleets")], sorted, {
    id: (fleet) => fleet.id,
    name: (fleet) => fleet.name,
    kind: (fleet) => fleet.kind,
    ships: (fleet) => fleet.ships,
    power: (fleet) => fleet.power,
    location: (fleet) => fleet.location,
    ...(all.some(({ size }) => size !== undefined)
      ? { "fleet size": (fleet) => fleet.size }
      : { "make-up": (fleet) => fleet.makeup }),
  });
}

export function technologies(reading: Reading): Answer {
  const research = reading.get("research");
  if (!research) return { head: ["Technologies: unknown. Only a save holds them; ask the player to save."] };
  const areas = research.areas.map(({ area, queue, options }) => {
    const current = queue.map((one) => `${titled(one)}, progress ${show(one.progress)}`).join("; then ");
    return `${area}: ${current || "idle"}. Options: ${show(options)}.`;
  });
  return {
    head: [...areas, `Finished technologies: ${research.finished.length}.`],
    rows: research.finished.map((one) => titled(one) + ((one.level ?? 1) > 1 ? `, level ${one.level}` : "")),
  };
}

export function diplomacy(reading: Reading): Answer {
  const contacts = reading.get("contacts");
  if (!contacts) return unknown("Relations");
  const empires = contacts.filter(({ isEmpire }) => isEmpire);
  // An older save's wars may have ended since the log's report.
  const { wars } = reading.best.empire;
  const head = [
    `Contacts: ${contacts.length}, of which empires: ${empires.length}. At war with: ${show(enemiesAmong(contacts))}.`,
    ...(wars?.slice(0, WARS_SHOWN).map((war) => `War: ${describeWar(war)}`) ?? []),
    ...(wars && wars.length > WARS_SHOWN ? [`analyze_situation lists all ${wars.length} wars.`] : []),
    OPINIONS[reading.best.empire.contacts ? reading.best.kind : "save"],
    ...hint(reading, "contacts"),
  ];
  return table(head, [...empires, ...contacts.filter(({ isEmpire }) => !isEmpire)], {
    id: (contact) => contact.id,
    name: (contact) => contact.name,
    type: (contact) => contact.type,
    opinion: (contact) => contact.opinion,
    "at war with us": (contact) => contact.atWar,
    ties: (contact) => contact.ties,
    intel: (contact) => contact.intel,
    "their fleets against ours": (contact) => contact.strength,
  });
}
