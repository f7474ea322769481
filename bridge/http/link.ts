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

interface Connected {
  readonly session: Session;
  learning: Promise<void>;
  tools?: readonly Tool[];
}

/** Calls over Streamable HTTP. It connects when a call needs it, and resends only what provably did not run. */
export class HttpLink {
  /** Shared, so that calls that arrive together make one handshake. */
  #current: Promise<Connected> | undefined;
  #connected: Connected | undefined;

  /** `connect` finds the server and shakes hands, in bounded time, or rejects with a Failure. */
  constructor(
    private readonly context: Context,
    private readonly connect: () => Promise<Session>,
  ) {}

  call(call: Call): Promise<ToolResult> {
    return this.use(call.deadline, (connected) => this.#callOn(connected, call));
  }

  /** Runs a request on a live session, and on a new one if that session turns out to be gone. */
  async use<T>(deadline: AbortSignal, request: (connected: Connected) => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const connected = this.#connected ?? (await this.#join(deadline));
      try {
        return await request(connected);
      } catch (error) {
        const isGone = error instanceof SessionLost || error instanceof Unreachable;
        // After a reply that is not MCP's, the port may have changed hands; the next call checks.
        const isDoubtful =
          error instanceof Rejected && error.status !== 200 && !(error.status === 400 && error.error?.code === -32700);
        if ((isGone || isDoubtful) && connected === this.#connected) this.forget();
        if (!isGone || attempt === MAX_SESSIONS_PER_CALL || deadline.aborted) throw error;
        this.context.trace(`${connected.session.endpoint.name} is gone; connecting again`);
      }
    }
  }

  async learn(): Promise<void> {
    await (await this.#connection()).learning;
  }

  /** Makes the next call look for the server again. */
  forget(): void {
    this.#current = this.#connected = undefined;
  }

  async close(): Promise<void> {
    await this.#connected?.session.end();
  }

  #join(deadline: AbortSignal): Promise<Connected> {
    return unlessAborted(this.#connection(), deadline, () => {
      const cause = `Connecting timed out. ${messageOf(deadline.reason)}`;
      return new Failure("never-sent", cause, "The server may be frozen or busy; call game_status to see.");
    });
  }

  #connection(): Promise<Connected> {
    if (this.#current) return this.#current;
    const current: Promise<Connected> = this.connect().then(
      async (session) => {
        this.context.trace(`connected to ${session.endpoint.name}`);
        const connected: Connected = { session, learning: Promise.resolve() };
        session.onToolsChanged = () => {
          connected.learning = this.#learn(connected, current);
        };
        session.onToolsChanged();
        await waitAtMost(LEARNING_WAIT_MS, connected.learning);
        if (this.#current === current) this.#connected = connected;
        return connected;
      },
      (error) => {
        this.context.trace(`not connected: ${messageOf(error)}`);
        if (this.#current === current) this.forget();
        throw error;
      },
    );
    this.#current = current;
    return current;
  }

  async #learn(connected: Connected, connection: Promise<Connected>): Promise<void> {
    try {
      connected.tools = await listTools(connected.session);
      if (this.#current === connection) this.context.learned(connected.tools);
    } catch (error) {
      const cause = error instanceof Rejected ? `HTTP ${error.status}, error ${error.error?.code}` : messageOf(error);
      this.context.trace(`the tool list was not learned: ${cause}`);
    }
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
