import { type Fleet, MISSING_IN_ACTION, type Tally } from "../model.ts";
import { at, type Block, block, date, ids, list, number, tally, text } from "../values.ts";
import type { Player } from "./player.ts";

const FIELDS = [
  "name",
  "ships",
  "military_power",
  "ship_class",
  "station",
  "civilian",
  "mia_type",
  "return_date",
  "movement_manager/coordinate/origin",
] as const;

const NEVER = "9999.01.01";

function remembered<T>(find: (id: string | undefined) => T): (id: unknown) => T {
  const found = new Map<unknown, T>();
  return (id) => {
    if (!found.has(id)) found.set(id, find(text(id)));
    return found.get(id) as T;
  };
}

/** Later 4.x saves name a class in place of the flags. */
function kindOf(fleet: Block, makeup: Tally): Fleet["kind"] {
  const shipClass = text(fleet.ship_class);
  if (fleet.station === "yes" || /starbase|station/.test(shipClass ?? "")) return "station";
  if (shipClass?.includes("transport")) return "transport";
  if (shipClass) return /military|colossus/.test(shipClass) ? "military" : "civilian";
  if (fleet.civilian === "yes") return "civilian";
  return Object.keys(makeup).join() === "transport" ? "transport" : "military";
}

export function fleetsOf({ country, state, names }: Player): Fleet[] | undefined {
  if (country.fleets_manager === undefined || !state.has("fleet")) return undefined;
  const systemName = remembered((id) => {
    const system = state.entry("galactic_object", id, ["name"]);
    return system && names.render(system.name);
  });
  const hull = remembered((id) => {
    const design = state.entry("ship_design", id, ["ship_size", "growth_stages"]);
    return text(design?.ship_size ?? at(list(design?.growth_stages)[0], "ship_size"));
  });
  const hullOfShip = remembered((id) => {
    const ship = state.entry("ships", id, ["ship_design", "ship_design_implementation"]);
    return hull(ship?.ship_design ?? at(ship, "ship_design_implementation", "design"));
  });
  const owned = list(at(country, "fleets_manager", "owned_fleets")).flatMap((item) => ids(block(item).fleet));
  return owned.flatMap((id) => {
    const fleet = state.entry("fleet", id, FIELDS);
    if (!fleet) return [];
    const ships = ids(fleet.ships);
    const makeup = tally(ships.map((ship) => [hullOfShip(ship), 1]));
    const back = fleet.return_date === NEVER ? undefined : date(fleet.return_date);
    return {
      id,
      name: names.render(fleet.name),
      kind: kindOf(fleet, makeup),
      ships: fleet.ships === undefined ? undefined : ships.length,
      makeup: fleet.ships === undefined ? undefined : makeup,
      power: number(fleet.military_power),
      location:
        systemName(fleet["movement_manager/coordinate/origin"]) ??
        (fleet.mia_type === undefined ? undefined : MISSING_IN_ACTION + (back ? ` until ${back}` : "")),
    };
  });
}
