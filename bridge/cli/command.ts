import type { Failure } from "../failure.ts";
import type { Game } from "../link.ts";
import type { Settings } from "../settings.ts";
import type { System } from "../system.ts";

/** What each subcommand's `run` is given. It resolves with an exit code, or throws a UsageError or a Failure. */
export interface Invocation<Options = object> {
  readonly system: System;
  readonly settings: Settings;
  readonly game: Game;
  readonly operands: readonly string[];
  readonly options: Options & { readonly json?: boolean };
}

export const EXIT = {
  ok: 0,
  /** The game answered, with an error or a failing test; or a check failed. */
  failed: 1,
  usage: 2,
  /** The game could not be reached, or is not ready. Nothing ran. */
  unreachable: 3,
  /** A call was sent and no result came. It may have run. */
  unknown: 4,
  interrupted: 130,
} as const;

export function exitCodeOf({ fate }: Failure): number {
  return { "never-sent": EXIT.unreachable, refused: EXIT.failed, unknown: EXIT.unknown, ran: EXIT.failed }[fate];
}
