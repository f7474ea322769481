import { AREAS, type Empire, type Research, type Resource, type Technology } from "../model.ts";
import type { Names } from "../names/names.ts";
import { at, block, ids, list, number, sum, text, texts } from "../values.ts";
import { diplomacyOf } from "./diplomacy.ts";
import { SaveError } from "./error.ts";
import { fleetsOf } from "./fleets.ts";
import type { Gamestate } from "./gamestate.ts";
import type { Header } from "./header.ts";
import { planetsOf } from "./planets.ts";
import { COUNTRY_FIELDS, type Player } from "./player.ts";

/** The game leaves a resource at zero out of a table, so only a missing table means unknown. */
function resourcesOf({ country }: Player): Resource[] | undefined {
  const stock = country["modules/standard_economy_module/resources"];
  const balance = country["budget/current_month/balance"];
  if (stock === undefined && balance === undefined) return undefined;
  // Later versions book the market's monthly orders apart, and the game's top bar adds them in.
  const sources = Object.values({ ...block(country["budget/current_month/trade_balance"]), ...block(balance) }).map(
    block,
  );
  const keys = new Set([block(stock), ...sources].flatMap(Object.keys));
  const amount = (table: unknown, key: string) => number(at(table, key) ?? "0");
  return [...keys].map((key) => ({
    key,
    stockpile: stock === undefined ? undefined : amount(stock, key),
    balance: balance === undefined ? undefined : sum(sources.map((source) => amount(source, key))),
  }));
}

function researchOf({ country, names }: Player): Research | undefined {
  if (country.tech_status === undefined) return undefined;
  const status = block(country.tech_status);
  const levels = list(status.level);
  const technology = (key: string): Technology => ({ key, name: names.translate(key) });
  return {
    areas: AREAS.map((area) => ({
      area,
      queue: list(status[`${area}_queue`]).map((item) => ({
        ...technology(text(at(item, "technology")) ?? "unknown"),
        progress: number(at(item, "progress")),
      })),
      options: texts(at(status, "alternatives", area)),
    })),
    finished: texts(status.technology).map((key, index) => ({ ...technology(key), level: number(levels[index]) })),
  };
}

export function empireOf(state: Gamestate, header: Header, names: Names): Empire {
  const humans = [...new Set(list(state.players()).flatMap((entry) => ids(at(entry, "country"))))];
  const nameOf = (id: string) => state.entry("country", id, ["name"])?.name;
  const id = humans.find((one) => humans.length > 1 && names.render(nameOf(one)) === header.title) ?? humans[0];
  const country = state.entry("country", id, COUNTRY_FIELDS);
  if (id === undefined || !country) throw new SaveError("not recognised", "it names no country as the player's");
  const player: Player = { id, country, state, names };
  const planets = planetsOf(player);
  const resources = resourcesOf(player);
  if (!planets && !resources)
    throw new SaveError("not recognised", "the player has neither planets nor resources in it");
  // The key of a ready-made empire says little, and without the localisation only the save's title spells it out.
  const key = text(at(country.name, "key")) ?? "";
  const isUnspelt = humans.length === 1 && key.startsWith("EMPIRE_DESIGN_") && !names.translate(key);
  return {
    date: header.date,
    name: (isUnspelt && header.title) || names.render(country.name),
    campaignId: number(country["variables/mcp_bridge_campaign"]),
    planetCount: planets?.length,
    pops: planets && sum(planets.map(({ pops }) => pops)),
    navyUsed: number(country.used_naval_capacity),
    fleetPower: number(country.military_power),
    resources,
    planets,
    fleets: fleetsOf(player),
    research: researchOf(player),
    ...diplomacyOf(player),
    caveat: humans.length > 1 ? `This save has ${humans.length} players and does not say which one is you.` : undefined,
  };
}
