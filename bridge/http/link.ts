import { unlessAborted, waitAtMost } from "../calls/deadline.ts";
import type { Tool } from "../catalog/manifest.ts";
import { Failure, messageOf, noSuchToolFailure } from "../failure.ts";
import type { Call, Context } from "../link.ts";
import type { ToolResult } from "../result.ts";
import { Rejected, SessionLost, Unreachable } from "./failures.ts";
import { listTools } from "./listing.ts";
import { callHeaders } from "./revision.ts";
import type { Session } from "./session.ts";

/** The first call waits this long for the tool list, which then goes on loading without it. */
const LEARNING_WAIT_MS = 500;
const MAX_SESSIONS_PER_CALL = 3;
/** Time enough for a person to close one server and start another on its port. */
const RECHECK_AFTER_IDLE_MS = 5000;

interface Connected {
  readonly session: Session;
  learning: Promise<void>;
  tools?: readonly Tool[];
  usedAt: number;
}

type Wrapper = (session: Session, send: () => Promise<ToolResult>) => Promise<ToolResult>;

/** Calls over Streamable HTTP. It connects when a call needs it, and resends only what provably did not run. */
export class HttpLink {
  /** Shared, so that calls that arrive together make one handshake. */
  #connecting: Promise<Connected> | undefined;
  #connected: Connected | undefined;

  /**
   * `connect` finds the server and shakes hands, or rejects with a Failure. `isStillThere` is asked after a pause,
   * because a server without sessions would take a call that was meant for the one before it. Both end in bounded time.
   */
  constructor(
    private readonly context: Context,
    private readonly connect: () => Promise<Session>,
    private readonly isStillThere?: (session: Session) => Promise<boolean>,
  ) {}

  get session(): Session | undefined {
    return this.#connected?.session;
  }

  /** `wrap` sees which session each try goes to. */
  call(call: Call, wrap: Wrapper = (_session, send) => send()): Promise<ToolResult> {
    return this.use(call.deadline, (connected) => wrap(connected.session, () => this.#callOn(connected, call)));
  }

  /** Runs a request on a live session, and on a new one if that session turns out to be gone. */
  async use<T>(deadline: AbortSignal, request: (connected: Connected) => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const connected = this.#usable() ?? (await this.#join(deadline));
      try {
        return await request(connected);
      } catch (error) {
        const isGone = error instanceof SessionLost || error instanceof Unreachable;
        // After an HTTP error the port may have changed hands, so the next call checks.
        const isDoubtful = error instanceof Rejected && error.status !== 200 && error.error?.code !== -32700;
        if ((isGone || isDoubtful) && connected === this.#connected) this.forget();
        if (!isGone || attempt === MAX_SESSIONS_PER_CALL || deadline.aborted) throw error;
        this.context.trace(`${connected.session.endpoint.name} is gone; connecting again`);
      } finally {
        connected.usedAt = performance.now();
      }
    }
  }

  async learn(): Promise<void> {
    await (this.#usable() ?? (await this.#connection())).learning;
  }

  /** Asks a connected server for its list again. Rejects if it gives none. */
  async relearn(connected: Connected): Promise<void> {
    connected.tools = await listTools(connected.session, this.context.trace);
    if (connected === this.#connected) this.context.learned(connected.tools);
  }

  /** Makes the next call look for the server again. */
  forget(): void {
    this.#connecting = this.#connected = undefined;
  }

  async close(): Promise<void> {
    await this.session?.end();
  }

  #usable(): Connected | undefined {
    const connected = this.#connecting ? undefined : this.#connected;
    const isStale = connected && this.isStillThere && performance.now() - connected.usedAt > RECHECK_AFTER_IDLE_MS;
    return isStale ? undefined : connected;
  }

  #join(deadline: AbortSignal): Promise<Connected> {
    return unlessAborted(this.#connection(), deadline, () => {
      const cause = `Connecting timed out. ${messageOf(deadline.reason)}`;
      return new Failure("never-sent", cause, "The server may be frozen or busy; call game_status to see.");
    });
  }

  #connection(): Promise<Connected> {
    if (this.#connecting) return this.#connecting;
    const isWanted = (): boolean => this.#connecting === connecting;
    const connecting: Promise<Connected> = this.#establish(isWanted).finally(() => {
      if (isWanted()) this.#connecting = undefined;
    });
    this.#connecting = connecting;
    return connecting;
  }

  /** `isWanted` turns false if the link is told to forget meanwhile. */
  async #establish(isWanted: () => boolean): Promise<Connected> {
    const before = this.#connected;
    if (before && (await this.isStillThere?.(before.session)))
      return Object.assign(before, { usedAt: performance.now() });
    if (before === this.#connected) this.#connected = undefined;
    const session = await this.connect().catch((error) => {
      this.context.trace(`not connected: ${messageOf(error)}`);
      throw error;
    });
    this.context.trace(`connected to ${session.endpoint.name}`);
    const connected: Connected = { session, learning: Promise.resolve(), usedAt: performance.now() };
    if (isWanted()) this.#connected = connected;
    session.onToolsChanged = () => {
      connected.learning = this.relearn(connected).catch((error) => {
        const cause = error instanceof Rejected ? `HTTP ${error.status}, error ${error.error?.code}` : messageOf(error);
        this.context.trace(`the tool list was not learned: ${cause}`);
      });
    };
    session.onToolsChanged();
    await waitAtMost(LEARNING_WAIT_MS, connected.learning);
    return connected;
  }

  async #callOn(connected: Connected, call: Call): Promise<ToolResult> {
    const { name, arguments: args } = call;
    const find = (): Tool | undefined => connected.tools?.find((tool) => tool.name === name);
    const headers = connected.session.isStateless ? callHeaders(name, find(), args.parse()) : undefined;
    try {
      return await connected.session.request("tools/call", { name, arguments: args }, { ...call, headers });
    } catch (error) {
      if (!(error instanceof Rejected) || error.error?.code !== -32602 || !connected.tools || find()) throw error;
      throw noSuchToolFailure(name, connected.tools, this.context.settings.hiddenTools);
    }
  }
}
