/** Why a save cannot be read. Only a damaged one gives way to an earlier save. */
export type SaveFault = "damaged" | "too large" | "not recognised";

export class SaveError extends Error {
  /** `detail` is a clause, such as "its checksum is wrong". */
  constructor(
    readonly fault: SaveFault,
    detail: string,
  ) {
    super(detail);
  }
}
