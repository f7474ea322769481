// The seam between the core and a game: what any game offers, and what it is given.
import type { Manifest, Tool } from "./catalog/manifest.ts";
import type { RawJson } from "./json/raw.ts";
import type { ToolResult } from "./result.ts";
import type { Settings } from "./settings.ts";
import type { System } from "./system.ts";

export interface Game {
  /** The server's name toward the host, and the name of its entry in an editor's configuration. */
  readonly serverName: string;
  /** Which of the flags that locate a game mean something here. Any other is a usage error. */
  readonly flags: readonly TargetFlag[];
  /** Files that make a folder one of its projects. A game without them does not live in the editor's workspace. */
  readonly projectMarkers?: readonly string[];
  /** How the names of the environment variables that it reads begin. */
  readonly variablePrefix?: string;
  manifest(settings: Settings): Manifest;
  /** Runs at start-up, so it has no side effects. */
  open(context: Context): Link;
  /** Tools that the bridge itself answers, beside `game_status`. */
  readonly ownTools?: readonly OwnTool[];
  /** Tools that change the game although the game marks them read-only. */
  readonly neverReadOnly?: readonly string[];
  /** Prepares the game or project for the bridge. Throws a UsageError when it cannot. */
  setup?(context: Context): Promise<SetupReport>;
}

export type TargetFlag = "host" | "port" | "url" | "manifest" | "header" | "project" | "session";

export interface Context {
  readonly settings: Settings;
  readonly system: System;
  /** Where the project may be, best source first. A new array whenever the host tells us more. See `findProjects`. */
  folders(): readonly Folders[];
  /** Reports the game's real tool list, for the target that `Link.offline` names now. */
  learned(tools: readonly Tool[]): void;
  /** One line for `--verbose` and `--log-file`. Never a payload or a header value. */
  trace(line: string): void;
}

export interface Folders {
  readonly paths: readonly string[];
  readonly from: "--project" | "the editor" | "the working folder";
}

/** The core orders calls and bounds their time. A link sends each call at most once, and never starts the game. */
export interface Link {
  /** Resolves with the game's result, or rejects with a Failure. Settles at once when the deadline passes. */
  call(call: Call): Promise<ToolResult>;
  /** Looks at the target afresh, changes nothing in it, and resolves within a few seconds, whatever it finds. */
  diagnose(): Promise<Diagnosis>;
  /** For a link that learns: names the target whose learned list applies, and the tools its files declare. */
  offline?(): { readonly target: string; readonly declared: readonly Tool[] };
  /** For a link that learns: reaches the game and resolves once it has tried to learn. Rejects with a Failure. */
  learn?(): Promise<void>;
  /** Picks one of several running games for all later calls. The empty name drops the choice. */
  useSession?(name: string): void;
  close?(): Promise<void>;
}

export interface Call {
  readonly name: string;
  /** Always an object, as the host wrote it. */
  readonly arguments: RawJson;
  /** When it reached the bridge, by `performance.now()`. */
  readonly queuedAt: number;
  /** Aborts when `--timeout` runs out. Its reason is an Error whose message is a sentence that says so. */
  readonly deadline: AbortSignal;
  /**
   * Aborts when the host gives up. A call not yet sent must then stay unsent. One that the game goes on running
   * should settle only when the game ends it, so that the next changing call does not overlap it.
   */
  readonly cancelled: AbortSignal;
  /** Present when the host asked for progress. */
  readonly progress?: (update: Progress) => void;
}

export interface Progress {
  readonly progress: number;
  readonly total?: number;
  readonly message?: string;
}

/** One account of a target, shared by tool errors, `game_status` and `doctor`. */
export interface Diagnosis {
  /** "ready", or a short name such as "not_started" for what is in the way. */
  readonly state: string;
  /** Waiting cannot help: a person or the agent has to act. */
  readonly stuck?: boolean;
  readonly target: string;
  /** Where the target came from. */
  readonly source: string;
  /** Whole sentences, as is `next`. */
  readonly summary: string;
  readonly next: string;
  readonly checks: readonly Check[];
}

/** What stands in the way, before it is tied to a target. */
export type Finding = Pick<Diagnosis, "state" | "stuck" | "summary" | "next">;

export interface Check {
  readonly name: string;
  readonly status: "ok" | "warning" | "failed";
  readonly detail: string;
}

/** It takes one turn in the call order as a whole, and `--timeout` covers each call that it makes. */
export interface OwnTool {
  readonly definition: Tool;
  /** Hiding one of these tools hides this one too. */
  readonly uses?: readonly string[];
  /** The arguments have been checked against the types, ranges and required names in `definition`. */
  run(args: Record<string, unknown>, turn: Turn): Promise<ToolResult>;
}

export interface Turn {
  readonly link: Link;
  readonly cancelled: AbortSignal;
  progress(update: Progress): void;
  /** Calls the game within this turn, even after cancellation, so that a tool can tidy up. Rejects with a Failure. */
  call(name: string, args: Record<string, unknown>): Promise<ToolResult>;
}

export interface SetupReport {
  /** Files written; empty when all was in place. */
  readonly changed: readonly string[];
  readonly summary: string;
  readonly next: string;
}
