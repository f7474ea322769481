// Small saves in the game's layouts, made up for the tests.
import { zipSync } from "fflate";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");

export const literal = (text) => `{ key=${JSON.stringify(text)} literal=yes }`;

export function template(key, variables = {}) {
  const parts = Object.entries(variables).map(([name, value]) => `{ key="${name}" value=${value} }`);
  return `{ key="${key}" ${parts.length > 0 ? `variables={ ${parts.join(" ")} }` : ""} }`;
}

const LIFE = `owner=7 stability=22.5 crime=31 amenities=10 free_amenities=-2 total_housing=18 free_housing=-3
  num_sapient_pops=21 employable_pops=21 final_designation="col_capital"`;

const WORKS_3 = `buildings={ 1 2 3 } district="district_city" district="district_city" district="district_mining"
  jobs_cache={ { num_employed=12 max_employed=12 } { num_employed=7 max_employed=9 } }`;
const WORKS_4 = "districts={ 1 2 } pop_jobs={ 1 2 3 4 }";

const TABLES_4 = `
districts={ 1={ zones={ 1 2 } type="district_city" level=2 } 2={ zones={ 4294967295 } type="district_mining" level=1 } }
zones={ 1={ type="zone_default" buildings={ 1 } } 2={ type="zone_research" buildings={ 2 3 } } }
pop_jobs={
  1={ type="civilian" workforce=40 max_workforce=-1 workforce_limit=-1 }
  2={ type="worker_unemployment" workforce=2 max_workforce=-1 workforce_limit=-1 }
  3={ type="miner" workforce=12 max_workforce=30 workforce_limit=12 }
  4={ type="farmer" workforce=7 max_workforce=9 workforce_limit=9 }
}`;

function worlds(layout, count, name) {
  const body = (index) =>
    `name=${index === 0 ? name : literal(`殖民地 ${index}`)} planet_class="pc_ocean" planet_size=16`;
  if (layout !== "colony") {
    const works = layout === "3.x" ? WORKS_3 : WORKS_4;
    return `planets={ planet={ 0=none ${times(count, (index) => `${index + 1}={ ${body(index)} ${LIFE} ${works} }`)} } }`;
  }
  // Planet 1 is not the one that colony 1 is on.
  return `planets={ planet={ 1={ name=${literal("Decoy")} planet_class="pc_barren" planet_size=5 }
      ${times(count, (index) => `${index + 500}={ ${body(index)} }`)} } }
    colony={ ${times(count, (index) => `${index + 1}={ carrier={ type=planet reference=${index + 500} } ${LIFE} ${WORKS_4} }`)} }`;
}

function fleets(layout, stations) {
  const kind = (flag, shipClass) => (layout === "colony" ? `ship_class=shipclass_${shipClass}` : flag);
  const at = (system) => `movement_manager={ coordinate={ x=1 y=2 origin=${system} } }`;
  const design = (id) => (layout === "3.x" ? `ship_design=${id}` : `ship_design_implementation={ design=${id} }`);
  const hull = (size) => (layout === "3.x" ? `ship_size="${size}"` : `growth_stages={ { ship_size="${size}" } }`);
  const home = template("%SEQ%", { fmt: template("AVI1_FLEET"), num: template("2") });
  const station = `name=${literal("一座名字很长的采矿站")} ships={ 5 } ${kind("station=yes", "mining_station")} military_power=0 ${at(4)}`;
  return `ships={ ${[1, 1, 2, 3, 4].map((id, index) => `${index + 1}={ ${design(id)} }`).join(" ")} }
    ship_design={ ${["corvette", "transport", "science", "mining_station"].map((size, index) => `${index + 1}={ ${hull(size)} }`).join(" ")} }
    fleet={
      1={ name=${home} ships={ 1 2 } ${kind("", "military")} military_power=1000 ${at(4)} }
      2={ name=${literal("Troops")} ships={ 3 } ${kind("", "transport")} military_power=9 ${at(4)} }
      3={ name=${literal("Scout")} ships={ 4 } ${kind("civilian=yes", "science_ship")} military_power=0 ${at(4294967295)}
        mia_type=mia_emergency_ftl return_date="2251.02.30" }
      4=none
      5={ name=${literal("Secret Armada")} ships={ } military_power=77777 ${at(4)} }
      ${times(stations, (index) => `${index + 10}={ ${station} }`)}
    }`;
}

const OTHERS = `
  0={ name=${template("%ADJECTIVE%", { adjective: template("SPEC_Vorus"), 1: template("Hegemony") })} type="default" military_power=2000
    relations_manager={ relation={ owner=0 country=7 is_rival=yes relation_current=-1 } } }
  1={ name=${literal("Quiet League")} type="default" military_power=55555 overlord=7 }
  2={ name=${literal("Hidden Realm")} type="default" military_power=9 }
  3={ name=${template("NAME_Space_Whales")} type="tiyanki" military_power=5 }
  4=none`;

const WARS = `war={ 0=none
  1={ name=${literal("Border War")} start_date="2249.02.30" attackers={ { country=0 } { country=2 } }
    defenders={ { country=7 } { country=1 } } attacker_war_exhaustion=0.25 defender_war_exhaustion=0.5 }
  2={ name=${literal("Faraway War")} attackers={ { country=2 } } defenders={ { country=3 } } } }`;

export function gamestate({
  layout = "3.x",
  name = "Tidal Union",
  campaign = undefined,
  energy = 120,
  planets = 1,
  stations = 1,
  capital = template("NEW_COLONY_NAME_1", { NAME: template("NAME_Tau_Ceti") }),
} = {}) {
  return `version="Test v4.0.0"
player={ { name="me" country=7 } }
galactic_object={ 4={ name=${template("NAME_Tau_Ceti")} note="a } and a \\" in
  quotes {" } }
${worlds(layout, planets, capital)}
country={ ${OTHERS}
  7={
    name=${literal(name)} type="default" military_power=1000 used_naval_capacity=2
    ${campaign === undefined ? "" : `variables={ mcp_bridge_campaign=${campaign} }`}
    tech_status={
      technology="tech_lasers_1" level=1 technology="tech_repeatable_armor" level=3
      physics_queue={ { progress=12.5 technology="tech_lasers_2" } } society_queue={ { technology="tech_gene_crops" } }
      alternatives={ engineering={ "tech_destroyers" "tech_cruisers" } }
    }
    budget={ current_month={
      balance={ none={ } country_base={ energy=20 minerals=10.5 } ships={ energy=-45 alloys=-2 } }
      trade_balance={ monthly_trades={ energy=-5 minerals=5 } }
    } }
    owned_planets={ ${times(planets, (index) => index + 1)} }
    modules={ standard_economy_module={ resources={ energy=${energy} minerals=300.456 sr_zro=4 } } }
    relations_manager={
      relation={ country=0 communications=yes is_rival=yes relation_current=-250 }
      relation={ country=1 communications=yes defensive_pact=yes }
      relation={ country=2 contact=yes relation_current=5 }
      relation={ country=3 communications=yes relation_current=20 }
      relation={ country=4 communications=yes }
    }
    intel_manager={ intel={ { 0 { intel=40 stale_intel={ } } } { 1 { intel=39.5 } } { 3 { intel=100 } } } }
    fleets_manager={ owned_fleets={ ${times(4, (index) => `{ fleet=${index + 1} }`)} ${times(stations, (index) => `{ fleet=${index + 10} }`)} } }
  }
}
${fleets(layout, stations)}
buildings={ 1={ type="building_capital" } 2={ type="building_lab" } 3={ type="building_lab" } }
${layout === "3.x" ? "" : TABLES_4}
${WARS}
`;
}

/** `state` replaces the gamestate, as text or as a function of the usual one. */
export function save({ date = "2250.02.30", ironman = false, state = (text) => text, level = 6, ...options } = {}) {
  const title = JSON.stringify(options.title ?? options.name ?? "Tidal Union");
  const meta = `version="Test v4.0.0"\nname=${title}\ndate="${date}"\n${ironman ? "ironman=yes\n" : ""}`;
  const text = typeof state === "function" ? state(gamestate(options)) : state;
  return Buffer.from(zipSync({ gamestate: Buffer.from(text), meta: Buffer.from(meta) }, { level }));
}

/** The same archive, with its directory declaring another size for the gamestate. */
export function declaring(archive, size) {
  const copy = Buffer.from(archive);
  copy.writeUInt32LE(size, copy.readUInt32LE(copy.length - 6) + 24);
  return copy;
}
