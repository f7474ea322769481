// Other countries, as far as the player knows them. A save holds far more, and none of that leaves this file.
import { type Contact, STRENGTHS, type War } from "../model.ts";
import { at, type Block, block, date, ids, list, number, text } from "../values.ts";
import type { Player } from "./player.ts";

/** The intel, out of 100, from which we take the player to see another's relative fleet power. */
const STRENGTH_INTEL = 40;
/** Their power over ours, at the borders between STRENGTHS. */
const STRENGTH_RATIOS = [1 / 2.5, 1 / 1.5, 1.5, 2.5];

const TIES: Readonly<Record<string, string>> = {
  is_rival: "rival",
  hostile: "hostile",
  defensive_pact: "defensive pact",
  non_aggression_pledge: "non-aggression pact",
  commercial_pact: "commercial pact",
  research_agreement: "research agreement",
  migration_access: "migration treaty",
  guarantee: "guarantee",
  embassy: "embassy",
  closed_borders: "our borders closed",
};

const THEIR_TIES: Readonly<Record<string, string>> = { is_rival: "rivals us", closed_borders: "their borders closed" };

const OTHER_FIELDS = ["name", "type", "military_power", "overlord", "federation", "relations_manager"] as const;

const WAR_FIELDS = [
  "name",
  "start_date",
  "attackers",
  "defenders",
  "attacker_war_exhaustion",
  "defender_war_exhaustion",
];

function relationsOf(country: Block): Block[] {
  return list(at(country, "relations_manager", "relation")).map(block);
}

function tiesOf({ id, country }: Player, relation: Block, other: Block): string[] {
  const set = (words: typeof TIES, flags: Block = {}) => Object.entries(words).filter(([key]) => flags[key] === "yes");
  const theirs = relationsOf(other).find((entry) => entry.country === id);
  const [federation] = ids(country.federation);
  return [
    ...(other.overlord === id ? ["our subject"] : []),
    ...(country.overlord === relation.country ? ["our overlord"] : []),
    ...(federation !== undefined && federation === other.federation ? ["in our federation"] : []),
    ...[...set(TIES, relation), ...set(THEIR_TIES, theirs)].map(([, words]) => words),
  ];
}

function strengthOf(ours: number | undefined, theirs: number | undefined): Contact["strength"] {
  if (ours === undefined || theirs === undefined) return undefined;
  const ratio = ours === theirs ? 1 : theirs / ours;
  return STRENGTHS[STRENGTH_RATIOS.filter((border) => ratio > border).length];
}

function contactsOf(player: Player, enemies: ReadonlySet<string> | undefined): Contact[] | undefined {
  const { country, state, names } = player;
  if (country.relations_manager === undefined) return undefined;
  const levels = list(country["intel_manager/intel"]).map(list);
  const intelOn = new Map(levels.map(([id, level]) => [id, number(at(level, "intel"))]));
  return relationsOf(country).flatMap((relation) => {
    const id = text(relation.country);
    const other = relation.communications === "yes" && state.entry("country", id, OTHER_FIELDS);
    if (!id || !other) return [];
    const type = text(other.type);
    const isEmpire = /^default$|empire/.test(type ?? "default");
    const intel = intelOn.get(id);
    const strength = strengthOf(number(country.military_power), number(other.military_power));
    return {
      id,
      name: names.render(other.name),
      type,
      isEmpire,
      opinion: number(relation.relation_current),
      atWar: enemies?.has(id),
      ties: tiesOf(player, relation, other),
      intel,
      strength: isEmpire && (intel ?? 0) >= STRENGTH_INTEL ? strength : undefined,
    };
  });
}

/** The player's wars, with countries as ids. */
function warsOf({ id, state, names }: Player): War[] | undefined {
  if (!state.has("war")) return undefined;
  return state.ids("war").flatMap((warId) => {
    const war = block(state.entry("war", warId, WAR_FIELDS));
    const members = (side: string) => list(war[`${side}s`]).flatMap((member) => ids(at(member, "country")));
    const exhaustion = (side: string) => {
      const share = number(war[`${side}_war_exhaustion`]);
      return share && share * 100;
    };
    const side = (["attacker", "defender"] as const).find((one) => members(one).includes(id));
    if (!side) return [];
    const otherSide = side === "attacker" ? "defender" : "attacker";
    return {
      name: names.render(war.name),
      since: date(war.start_date),
      side,
      allies: members(side).filter((member) => member !== id),
      enemies: members(otherSide),
      ourExhaustion: exhaustion(side),
      theirExhaustion: exhaustion(otherSide),
    };
  });
}

export function diplomacyOf(player: Player): { contacts?: Contact[]; wars?: War[] } {
  const wars = warsOf(player);
  const contacts = contactsOf(player, wars && new Set(wars.flatMap(({ enemies }) => enemies)));
  const known = new Map(contacts?.map(({ id, name }) => [id, name]));
  const named = (id: string): string => known.get(id) ?? "an empire not yet met";
  return {
    contacts,
    wars: wars?.map((war) => ({ ...war, allies: war.allies.map(named), enemies: war.enemies.map(named) })),
  };
}
