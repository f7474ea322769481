/** The connection flags, checked. An absent flag is undefined or an empty list. */
export interface Settings {
  readonly game: string;
  readonly host?: string;
  readonly port?: number;
  readonly url?: URL;
  /** An absolute path, as are `projects` and `logFile`. */
  readonly manifest?: string;
  readonly headers: readonly (readonly [name: string, value: string])[];
  readonly projects: readonly string[];
  readonly session?: string;
  readonly timeoutSeconds?: number;
  readonly hiddenTools: readonly string[];
  readonly verbose: boolean;
  readonly logFile?: string;
}

/** Above MCDK's longest legal call, which takes 120 s. */
export const DEFAULT_TIMEOUT_SECONDS = 150;

/** The user asked for something that cannot be done as given. The message names the cause; the exit code is 2. */
export class UsageError extends Error {}
