import { isDeepStrictEqual } from "node:util";
import { withDeadline } from "./calls/deadline.ts";
import { Lane } from "./calls/lane.ts";
import { awaitReady, describeStatus, statusTool } from "./calls/status.ts";
import { checkArguments } from "./catalog/arguments.ts";
import { Catalog } from "./catalog/catalog.ts";
import { type Tool, uniqueByName } from "./catalog/manifest.ts";
import { asFailure, Failure } from "./failure.ts";
import { folderSources } from "./folders.ts";
import { RawJson } from "./json/raw.ts";
import type { Call, Context, Folders, Game, Link, Turn } from "./link.ts";
import { type ToolResult, textResult } from "./result.ts";
import { DEFAULT_TIMEOUT_SECONDS, type Settings } from "./settings.ts";
import type { System } from "./system.ts";
import { openTrace } from "./trace.ts";

/** With one changing call beside them, these fit a listen backlog of 5 and leave a game workers for other clients. */
const PARALLEL_READS = 4;
const PARALLEL_STATUS_CALLS = 8;

export type Request = Omit<Call, "deadline" | "queuedAt">;

/** One game's tools and the order of calls to it. The MCP server and the command line both go through here. */
export class Bridge {
  readonly context: Context;
  readonly link: Link;
  readonly catalog: Catalog;
  readonly instructions: string | undefined;
  /** Called when the tools differ from those last listed. */
  onToolsChanged: (() => void) | undefined;
  readonly #reads = new Lane(PARALLEL_READS);
  readonly #changes = new Lane(1);
  readonly #statusCalls = new Lane(PARALLEL_STATUS_CALLS);
  readonly #statusTool: Tool;
  readonly #hidden: ReadonlySet<string>;
  #folders: readonly Folders[];
  #listed: readonly Tool[] | undefined;
  #pendingSwitches = 0;

  constructor(
    readonly game: Game,
    settings: Settings,
    system: System,
  ) {
    const manifest = game.manifest(settings);
    const trace = openTrace(settings, system);
    const learned = (tools: readonly Tool[]): void => this.#announce(() => this.catalog.learn(tools));
    this.#folders = folderSources(settings, system);
    this.context = { settings, system, trace, learned, folders: () => this.#folders };
    this.link = game.open(this.context);
    this.catalog = new Catalog(manifest.tools, this.link, system.cacheFolder, trace);
    this.instructions = manifest.instructions;
    this.#statusTool = statusTool(this.link);
    const dependents = game.ownTools?.filter(({ uses }) => uses?.some((name) => settings.hiddenTools.includes(name)));
    this.#hidden = new Set([...settings.hiddenTools, ...(dependents ?? []).map(({ definition }) => definition.name)]);
  }

  tools(): readonly Tool[] {
    this.catalog.refresh();
    this.#listed = this.#offered();
    return this.#listed;
  }

  setRoots(roots: readonly string[]): void {
    this.#announce(() => {
      this.#folders = folderSources(this.context.settings, this.context.system, roots);
      this.catalog.refresh();
    });
  }

  /** Takes its place in the call order before it returns. Rejects only with a Failure. */
  async call(request: Request): Promise<ToolResult> {
    try {
      return await this.#route(request);
    } catch (error) {
      const failure = asFailure(error);
      this.context.trace(`${request.name} failed: ${failure.fate}`);
      throw failure;
    }
  }

  /** Gives `work` one turn among the calls that change the game. */
  turn<T>(work: (turn: Turn) => Promise<T>, { cancelled, progress }: Omit<Request, "name" | "arguments">, bytes = 0) {
    const queuedAt = performance.now();
    const call: Turn["call"] = (name, args) =>
      this.#send({ name, arguments: RawJson.of(args), cancelled: new AbortController().signal }, queuedAt);
    const turn: Turn = { link: this.link, cancelled, progress: (update) => progress?.(update), call };
    return this.#changes.run(bytes, cancelled, () => work(turn));
  }

  #route(request: Request): Promise<ToolResult> {
    const { name, cancelled } = request;
    const bytes = request.arguments.bytes.length;
    this.#refuseIfHidden(name);
    if (!this.#listed) this.tools();
    const tool = this.catalog.tools.find((candidate) => candidate.name === name);
    // A game's own tool of the same name goes before one of ours.
    if (!tool && name === this.#statusTool.name) return this.#status(request);
    const own = tool ? undefined : this.game.ownTools?.find(({ definition }) => definition.name === name);
    if (own) {
      const args = checkArguments(own.definition, request.arguments.parse());
      return this.turn((turn) => own.run(args, turn), request, bytes);
    }
    const isRead = tool?.annotations?.readOnlyHint === true && !this.game.neverReadOnly?.includes(name);
    const lane = isRead && this.#pendingSwitches === 0 ? this.#reads : this.#changes;
    const queuedAt = performance.now();
    return lane.run(bytes, cancelled, () => this.#send(request, queuedAt));
  }

  async #send(request: Request, queuedAt: number): Promise<ToolResult> {
    this.#refuseIfHidden(request.name);
    const limitMs = (this.context.settings.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000;
    return withDeadline(limitMs, (deadline) => this.link.call({ ...request, queuedAt, deadline }));
  }

  async #status({ arguments: raw, cancelled, progress }: Request): Promise<ToolResult> {
    const { wait_seconds = 0, use_session } = checkArguments(this.#statusTool, raw.parse());
    if (typeof use_session === "string") {
      // In its turn, so that each call goes to the game that it was meant for. Until then, reads queue behind it.
      this.#pendingSwitches++;
      const pick = async (): Promise<void> => this.link.useSession?.(use_session);
      await this.#changes.run(raw.bytes.length, cancelled, pick).finally(() => this.#pendingSwitches--);
    }
    const wait = () => awaitReady(this.link, Number(wait_seconds), cancelled, progress);
    return textResult(describeStatus(await this.#statusCalls.run(raw.bytes.length, cancelled, wait)));
  }

  #refuseIfHidden(name: string): void {
    if (!this.#hidden.has(name)) return;
    throw new Failure("refused", `The tool ${name} is turned off by --hide-tool.`, "Do without it, or ask the user.");
  }

  #offered(): Tool[] {
    const own = this.game.ownTools?.map(({ definition }) => definition) ?? [];
    return uniqueByName([...this.catalog.tools, this.#statusTool, ...own]).filter(
      ({ name }) => !this.#hidden.has(name),
    );
  }

  #announce(change: () => void): void {
    const before = this.#listed;
    change();
    this.#listed = this.#offered();
    if (before && !isDeepStrictEqual(before, this.#listed)) this.onToolsChanged?.();
  }
}
