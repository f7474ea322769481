// MCDK's MCP endpoint with each of its habits, since a kinder one would hide the bridge's faults.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import { text } from "node:stream/consumers";
import type { Message } from "../host.ts";

const WORKERS = 8;
const BACKLOG = 5;
const SESSION_IDLE_MS = 60 * 60 * 1000;
/** With the u flag a pair counts as one character, so this matches only half of one. */
const LONE_SURROGATE = /\p{Surrogate}/u;

export interface Exchange {
  readonly message: Message;
  /** The request's body as it came. */
  readonly body: string;
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
}

/** Headers and body leave in separate writes, with Nagle's algorithm on. */
export function respond(response: ServerResponse, status: number, body: string | object, headers: object = {}): void {
  const bytes = Buffer.from(typeof body === "string" ? body : JSON.stringify(body));
  response.writeHead(status, { "content-type": "application/json", "content-length": bytes.length, ...headers });
  response.flushHeaders();
  response.end(bytes);
}

export class RpcFault extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

function parseStrictly(body: string): Message {
  const check = (_name: string, value: unknown): unknown => {
    if (typeof value === "string" && LONE_SURROGATE.test(value)) throw new SyntaxError("lone surrogate");
    return value;
  };
  return JSON.parse(body, /\\ud/i.test(body) ? check : undefined);
}

export abstract class Endpoint {
  port = 0;
  serverName = "Minecraft(BE) MCP Server(MCDK)";
  /** How long after its 202 `notifications/initialized` takes effect. */
  readyDelayMs = 1;
  /** Sees each POST first. Returning true takes it over. */
  intercept: ((exchange: Exchange) => unknown) | undefined;
  /** Counts since construction, across restarts. */
  connections = 0;
  handshakes = 0;
  mostOpenConnections = 0;
  readonly sockets = new Set<Socket>();
  readonly #sessions = new Map<string, { isReady: boolean; usedAt: number }>();
  readonly #http = createHttpServer({ noDelay: false, requestTimeout: 0 }, (request, response) => {
    this.#serve(request, response).catch(() => response.destroy());
  });
  #listener: Server | undefined;

  protected abstract listTools(cursor: string | undefined): object;
  /** A result, or its JSON text. */
  protected abstract callTool(name: string, args: Message): Promise<object | string>;

  /** After a `stop`, it takes the same port again. */
  async start({ host = "localhost", port = this.port } = {}): Promise<this> {
    const waiting: Socket[] = [];
    let busy = 0;
    // A worker stays with its connection until that closes, whether or not a request is under way.
    const assignWorkers = (): void => {
      while (busy < WORKERS && waiting.length > 0) {
        const socket = waiting.shift() as Socket;
        if (socket.destroyed) continue;
        busy++;
        socket.on("close", () => {
          busy--;
          assignWorkers();
        });
        this.#http.emit("connection", socket);
        socket.resume();
      }
    };
    this.#listener = createServer({ pauseOnConnect: true, allowHalfOpen: true }, (socket) => {
      this.connections++;
      this.mostOpenConnections = Math.max(this.mostOpenConnections, this.sockets.add(socket).size);
      socket.on("close", () => this.sockets.delete(socket)).on("error", () => {});
      waiting.push(socket);
      assignWorkers();
    });
    await once(this.#listener.listen({ host, port, backlog: BACKLOG }), "listening");
    this.port = (this.#listener.address() as AddressInfo).port;
    return this;
  }

  /** As if the process died: connections break and sessions are lost. */
  async stop(): Promise<void> {
    const listener = this.#listener;
    this.#listener = undefined;
    this.#sessions.clear();
    const closed = listener && once(listener.close(), "close");
    for (const socket of this.sockets) socket.destroy();
    await closed;
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await text(request);
    const sessionId = String(request.headers["mcp-session-id"] ?? "");
    if (request.url !== "/mcp") return respond(response, 404, "");
    if (request.method === "GET")
      return response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    if (request.method === "DELETE") return respond(response, this.#sessions.delete(sessionId) ? 200 : 404, "");
    let message: Message;
    try {
      message = parseStrictly(body);
    } catch {
      return respond(response, 400, { jsonrpc: "2.0", error: { code: -32700, message: "Parse error" } });
    }
    if ((await this.intercept?.({ message, body, request, response })) !== true) {
      await this.#answer(message, sessionId, response);
    }
  }

  async #answer({ id, method, params }: Message, sessionId: string, response: ServerResponse): Promise<void> {
    const succeed = (result: object | string, headers?: object): void => {
      const json = typeof result === "string" ? result : JSON.stringify(result);
      respond(response, 200, `{"id":${JSON.stringify(id)},"jsonrpc":"2.0","result":${json}}`, headers);
    };
    const fail = (status: number, code: number, message: string): void =>
      respond(response, status, { error: { code, message }, id: id ?? null, jsonrpc: "2.0" });
    if (method === "ping") return succeed({});
    if (method === "initialize") {
      const opened = randomUUID();
      this.handshakes++;
      this.#sessions.set(opened, { isReady: false, usedAt: Date.now() });
      const serverInfo = { name: this.serverName, version: "0.1.0" };
      return succeed(
        { capabilities: { tools: {} }, protocolVersion: "2025-03-26", serverInfo },
        { "mcp-session-id": opened },
      );
    }
    if (!sessionId) return fail(400, -32600, "Missing Mcp-Session-Id header");
    const session = this.#sessions.get(sessionId);
    if (!session || Date.now() - session.usedAt > SESSION_IDLE_MS) return fail(404, -32600, "Session not found");
    session.usedAt = Date.now();
    if (id === undefined) {
      // Cancellations, like all other notifications, are accepted and ignored.
      if (method === "notifications/initialized")
        setTimeout(() => Object.assign(session, { isReady: true }), this.readyDelayMs);
      return respond(response, 202, "");
    }
    if (!session.isReady) return fail(200, -32600, "Session not initialized");
    try {
      if (method === "tools/list") return succeed(this.listTools(params?.cursor));
      if (method === "tools/call") return succeed(await this.callTool(params.name, params.arguments));
      throw new RpcFault(-32601, `Method not found: ${method}`);
    } catch (error) {
      fail(200, error instanceof RpcFault ? error.code : -32603, (error as Error).message);
    }
  }
}
