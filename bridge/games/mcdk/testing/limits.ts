import { MEBIBYTE } from "../../../limits.ts";

export const MAX_ROUNDS = 10_000;
export const MAX_WAIT_SECONDS = 300;
export const MAX_CODE_BYTES = MEBIBYTE;

/** One result line, from its marker on. */
export const MAX_LINE_BYTES = MEBIBYTE / 4;

/** The result lines of a round. In Base64, and with the round's tracebacks, they fit one reply. */
export const MAX_ROUND_BYTES = 6 * MEBIBYTE;

/** The result lines and tracebacks of a run. */
export const MAX_RUN_BYTES = 128 * MEBIBYTE;

/** The different cases, metrics and failures of a run, together. */
export const MAX_NAMES = 100_000;

/** How long a round waits for another run to stop listening. */
export const MAX_BUSY_SECONDS = 30;
