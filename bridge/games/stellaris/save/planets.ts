import type { Planet } from "../model.ts";
import { type Block, block, ids, list, number, sum, tally, text, texts } from "../values.ts";
import { SaveError } from "./error.ts";
import type { Fields, Gamestate } from "./gamestate.ts";
import type { Player } from "./player.ts";

type Jobs = Pick<Planet, "filledJobs" | "openJobs" | "unemployed">;

/** What is read of a planet or a colony, and of the ship that carries one. */
const FIELDS = [
  "name",
  "owner",
  "carrier",
  "planet_class",
  "planet_size",
  "final_designation",
  "num_sapient_pops",
  "employable_pops",
  "stability",
  "crime",
  "amenities",
  "free_amenities",
  "total_housing",
  "free_housing",
  "pop_jobs",
  "jobs_cache",
  "buildings",
  "district",
  "districts",
] as const;

type World = Fields<typeof FIELDS>;

/** With a colony table, owned ids name colonies. Looked up as planets, they would give other planets without an error. */
function ownedWorld({ state, id: player }: Player, id: string): World {
  const unfit = (detail: string): SaveError => new SaveError("not recognised", detail);
  if (!state.has("colony")) {
    const planet = state.entry("planets/planet", id, FIELDS);
    const isOurs = planet?.owner === undefined ? planet?.stability !== undefined : planet.owner === player;
    if (!planet || !isOurs) throw unfit(`the player's planet ${id} is not a colony of theirs in the table of planets`);
    return planet;
  }
  const colony = state.entry("colony", id, FIELDS);
  if (!colony) throw unfit(`the player's colony ${id} is not in the table of colonies`);
  const { type = "planet", reference } = block(colony.carrier);
  const carrier = state.entry(type === "ship" ? "ships" : "planets/planet", text(reference), FIELDS);
  if (!carrier || (type !== "ship" && type !== "planet")) throw unfit(`colony ${id} is on no planet or ship`);
  const { name = colony.name, planet_class = type === "ship" ? type : undefined, planet_size } = carrier;
  return { ...colony, name, planet_class, planet_size };
}

function vacancies(places: number | undefined, filled: number | undefined): number | undefined {
  return places === undefined || filled === undefined ? undefined : Math.max(0, places - filled);
}

function jobsOf(state: Gamestate, world: World): Jobs {
  if (world.pop_jobs !== undefined) {
    const fields = ["type", "workforce", "max_workforce", "workforce_limit"] as const;
    const all = ids(world.pop_jobs).map((id) => state.entry("pop_jobs", id, fields));
    if (all.includes(undefined)) return {};
    const idle = all.filter((job) => text(job?.type)?.endsWith("unemployment"));
    // Civilians and other strata without a limit on their number hold no job.
    const jobs = all.filter((job) => !idle.includes(job) && job?.max_workforce !== "-1");
    // The limit is below the maximum where the player has closed jobs.
    const places = (job?: Block) => number(job?.workforce_limit ?? job?.max_workforce);
    const workers = (job?: Block) => vacancies(number(job?.workforce), 0);
    return {
      filledJobs: sum(jobs.map(workers)),
      openJobs: sum(jobs.map((job) => vacancies(places(job), workers(job)))),
      unemployed: sum(idle.map(workers)),
    };
  }
  if (world.jobs_cache === undefined) return {};
  const jobs = list(world.jobs_cache).map(block);
  const filledJobs = sum(jobs.map((job) => number(job.num_employed)));
  return {
    filledJobs,
    openJobs: sum(jobs.map((job) => vacancies(number(job.max_employed), number(job.num_employed)))),
    unemployed: vacancies(number(world.employable_pops), filledJobs),
  };
}

function structuresOf(state: Gamestate, world: World): Pick<Planet, "buildings" | "districts"> {
  const typeOf = (id: string) => text(state.entry("buildings", id, ["type"])?.type);
  const buildings = (built: string[]) => tally(built.map((id) => [typeOf(id), 1]));
  if (world.districts === undefined) {
    return {
      buildings: world.buildings === undefined ? undefined : buildings(ids(world.buildings)),
      districts: world.district === undefined ? undefined : tally(texts(world.district).map((type) => [type, 1])),
    };
  }
  const districts = ids(world.districts).map((id) => state.entry("districts", id, ["type", "level", "zones"]));
  const zones = districts
    .flatMap((district) => ids(district?.zones))
    .map((id) => state.entry("zones", id, ["buildings"]));
  if (districts.includes(undefined) || zones.includes(undefined)) return {};
  return {
    buildings: buildings(zones.flatMap((zone) => ids(zone?.buildings))),
    // A district's level is how many of its type are built.
    districts: tally(districts.map((district) => [text(district?.type), number(district?.level)])),
  };
}

export function planetsOf(player: Player): Planet[] | undefined {
  const { country, state, names } = player;
  if (country.owned_planets === undefined) return undefined;
  return ids(country.owned_planets).map((id) => {
    const world = ownedWorld(player, id);
    return {
      id,
      name: names.render(world.name),
      class: text(world.planet_class),
      size: number(world.planet_size),
      designation: text(world.final_designation),
      pops: number(world.num_sapient_pops),
      stability: number(world.stability),
      crime: number(world.crime),
      amenities: number(world.amenities),
      freeAmenities: number(world.free_amenities),
      housing: number(world.total_housing),
      freeHousing: number(world.free_housing),
      ...jobsOf(state, world),
      ...structuresOf(state, world),
    };
  });
}
