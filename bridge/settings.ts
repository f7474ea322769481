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

export function isPort(value: unknown): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= 65535;
}

export function urlOf(host: string, port: number): string {
  return `http://${host.includes(":") && !host.startsWith("[") ? `[${host}]` : host}:${port}`;
}

/** A name or an IP address, and nothing that would turn into another part of a URL. */
export function isHost(value: unknown): value is string {
  return (
    typeof value === "string" &&
    /^(\w[\w.-]*|\[?[\da-f.]*:[\da-f:.]+\]?)$/i.test(value) &&
    URL.canParse(urlOf(value, 1))
  );
}
