import type { Names } from "../names/names.ts";
import type { Fields, Gamestate } from "./gamestate.ts";

export const COUNTRY_FIELDS = [
  "name",
  "variables/mcp_bridge_campaign",
  "modules/standard_economy_module/resources",
  "budget/current_month/balance",
  "budget/current_month/trade_balance",
  "tech_status",
  "owned_planets",
  "fleets_manager",
  "used_naval_capacity",
  "military_power",
  "relations_manager",
  "intel_manager/intel",
  "federation",
  "overlord",
] as const;

/** The player's country, with what is needed to follow the ids in it. */
export interface Player {
  readonly id: string;
  readonly country: Fields<typeof COUNTRY_FIELDS>;
  readonly state: Gamestate;
  readonly names: Names;
}
