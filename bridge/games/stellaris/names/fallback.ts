// Stand-ins for the game's texts, for where it is not installed or a mod supplied the key.

const TEMPLATES: readonly (readonly [RegExp, string])[] = [
  [/^PREFIX_NAME_FORMAT$/, "<PREFIX> <NAME>"],
  [/^SUFFIX_NAME_FORMAT$/, "<NAME> <SUFFIX>"],
  [/^PLANET_NAME_FORMAT$/, "<PARENT> <NUMERAL>"],
  [/^SUBPLANET_NAME_FORMAT$/, "<PARENT><NUMERAL>"],
  [/^NEW_COLONY_NAME_1$/, "<NAME> Prime"],
  [/^NEW_COLONY_NAME_(\d+)$/, "<NAME> colony $1"],
  [/^STAR_NAME_1_OF_1$/, "<NAME>"],
  [/^STAR_NAME_1_OF_\d$/, "<NAME> A"],
  [/^STAR_NAME_2_OF_\d$/, "<NAME> B"],
  [/^STAR_NAME_3_OF_\d$/, "<NAME> C"],
  [/^shipclass_(\w+)_name$/, "<PLANET> $1"],
  [/^TRANS_FLEET_NAME$/, "Transport Fleet <NUMBER>"],
  [/^AofB$/, "<1> of <2>"],
  [/^war_(name_)?vs_adj\w*$/, "<1>-<2> <3>"],
  [/^SPEC_(.+)_planet$/, "$1 homeworld"],
  [/^SPEC_(.+)_system$/, "$1 home system"],
  [/^EMPIRE_DESIGN_humans1$/, "United Nations of Earth"],
  [/^EMPIRE_DESIGN_humans2$/, "Commonwealth of Man"],
  [/^PRESCRIPTED_ship_prefix_.*/, ""],
  [/^[A-Z]+\d*_FLEET$/, "Fleet"],
];

/** Such as NAME_, SPEC_, EMPIRE_DESIGN_ and HUMAN1_SHIP_. */
const KEY_PREFIX =
  /^(?:PRESCRIPTED_[a-z_]+_|(?:NAME|SPEC|EMPIRE_DESIGN)_(?:ADJ_)?|[A-Z]+\d*_(?:SHIP|PLANET|FLEET|CHR)_)/;

export function fallbackTemplate(key: string): string {
  const known = TEMPLATES.find(([pattern]) => pattern.test(key));
  if (known) return key.replace(...known).replaceAll("_", " ");
  if (!key.includes("_")) return key;
  const words = key.replace(KEY_PREFIX, "").replace(/(?<=[a-z]{2})(?=[A-Z\d])|_/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
