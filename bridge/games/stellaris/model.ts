// An empire as the tools see it, whichever source it came from. A missing member is unknown, never zero.

export interface Empire {
  /** Always YYYY.MM.DD, so that dates compare as text. */
  readonly date: string;
  readonly name: string;
  /** The number that the mod drew for this campaign and keeps in its saves. */
  readonly campaignId?: number;
  readonly planetCount?: number;
  readonly pops?: number;
  readonly navyUsed?: number;
  readonly navyCapacity?: number;
  readonly fleetPower?: number;
  readonly resources?: readonly Resource[];
  readonly planets?: readonly Planet[];
  readonly fleets?: readonly Fleet[];
  readonly research?: Research;
  readonly contacts?: readonly Contact[];
  /** The player's own wars. */
  readonly wars?: readonly War[];
  /** What a reader must know about this source. */
  readonly caveat?: string;
}

export interface Resource {
  readonly key: string;
  readonly stockpile?: number;
  readonly balance?: number;
}

/** How many there are of each type. */
export type Tally = Readonly<Record<string, number>>;

export interface Planet {
  readonly id?: string;
  readonly name: string;
  readonly class?: string;
  readonly size?: number;
  readonly designation?: string;
  readonly pops?: number;
  readonly stability?: number;
  readonly crime?: number;
  readonly amenities?: number;
  readonly freeAmenities?: number;
  readonly housing?: number;
  readonly freeHousing?: number;
  readonly filledJobs?: number;
  readonly openJobs?: number;
  readonly unemployed?: number;
  /** The log gives only a count. */
  readonly buildings?: Tally | number;
  readonly districts?: Tally | number;
}

export const FLEET_KINDS = ["military", "transport", "civilian", "station"] as const;

export interface Fleet {
  readonly id?: string;
  readonly name: string;
  readonly kind: (typeof FLEET_KINDS)[number];
  readonly ships?: number;
  readonly makeup?: Tally;
  readonly size?: number;
  readonly power?: number;
  readonly location?: string;
}

export const MISSING_IN_ACTION = "missing in action";

export const AREAS = ["physics", "society", "engineering"] as const;

export interface Technology {
  readonly key: string;
  /** Only where the localisation has one. */
  readonly name?: string;
  readonly level?: number;
  readonly progress?: number;
}

export interface Research {
  readonly areas: readonly { area: string; queue: readonly Technology[]; options: readonly string[] }[];
  readonly finished: readonly Technology[];
}

export const STRENGTHS = ["much weaker", "weaker", "about equal", "stronger", "much stronger"] as const;

export interface Contact {
  readonly id?: string;
  readonly name: string;
  readonly type?: string;
  /** False for enclaves, space fauna and the like. */
  readonly isEmpire: boolean;
  readonly opinion?: number;
  readonly atWar?: boolean;
  /** Rivalry, pacts and the like, in words. */
  readonly ties: readonly string[];
  readonly intel?: number;
  /** Its fleets against the player's, where the player has the intel to know. */
  readonly strength?: (typeof STRENGTHS)[number];
}

export interface War {
  readonly name: string;
  readonly since?: string;
  readonly side: "attacker" | "defender";
  readonly allies: readonly string[];
  readonly enemies: readonly string[];
  /** In per cent. */
  readonly ourExhaustion?: number;
  readonly theirExhaustion?: number;
}
