export const MEBIBYTE = 1024 * 1024;

/** One line from the host. */
export const MAX_REQUEST_BYTES = 16 * MEBIBYTE;

/** One reply from a game. Hosts drop the connection on a line over 10 MiB; the margin is for our envelope. */
export const MAX_RESULT_BYTES = 10 * MEBIBYTE - 128 * 1024;

/** Objects and arrays inside one another, in any JSON. Games parse JSON by recursion, and crash far above this. */
export const MAX_JSON_DEPTH = 256;

/** Calls that wait their turn, among those that read and again among those that change the game. */
export const MAX_WAITING_CALLS = 1024;

/** The arguments of those waiting calls together. */
export const MAX_WAITING_BYTES = 64 * MEBIBYTE;

/** A configuration file or manifest. */
export const MAX_FILE_BYTES = 16 * MEBIBYTE;

export function mebibytes(bytes: number): string {
  return `${Number((bytes / MEBIBYTE).toFixed(2))} MiB`;
}
