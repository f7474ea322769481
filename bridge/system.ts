import type { Readable, Writable } from "node:stream";

export type Output = Writable & { readonly isTTY?: boolean; readonly columns?: number };

/** The process, as the rest of the program sees it. */
export interface System {
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly cwd: string;
  readonly home: string;
  readonly cacheFolder: string;
  readonly platform: NodeJS.Platform;
  /** The absolute words that start this same program: an executable, or Node and a script. */
  readonly command: readonly [string, ...string[]];
  readonly stdin: Readable & { readonly isTTY?: boolean };
  readonly stdout: Output;
  readonly stderr: Output;
  isAlive(pid: number): boolean;
  /** From now on the first Ctrl+C aborts the returned signal, and only a second one ends the process. */
  catchInterrupt(): AbortSignal;
}
