import { MEBIBYTE } from "../../limits.ts";

/** One file inside a save, packed or unpacked. A gamestate is about 60 MB, and a few times that late in a huge galaxy. */
export const MAX_GAMESTATE_BYTES = 512 * MEBIBYTE;
export const MAX_META_BYTES = MEBIBYTE;

/** One country, planet or fleet. A country, the largest, takes under 1 MiB. */
export const MAX_ENTRY_BYTES = 16 * MEBIBYTE;

/** Entries in the tables that we read, together. */
export const MAX_ENTRIES = 1_000_000;

/** Blocks inside one another. The parser recurses. */
export const MAX_SAVE_DEPTH = 256;

export const MAX_PARSE_SECONDS = 60;
export const MAX_PARSE_HEAP_MEBIBYTES = 1024;

/** How many of a campaign's saves are tried, newest first, when they are damaged. */
export const MAX_SAVES_TRIED = 3;

/** Only this much of the end of the log is read. */
export const LOG_TAIL_BYTES = 16 * MEBIBYTE;

export const MAX_NAME_CHARACTERS = 100;

/** The rows of one page. With the lines above them, an answer stays under about 10,000 tokens. */
export const PAGE_BYTES = 16_000;
export const MAX_LINE_CHARACTERS = 1500;

export const MAX_COMMAND_CHARACTERS = 4000;
export const MAX_BATCH_COMMANDS = 200;
export const MAX_PENDING_BATCHES = 20;
