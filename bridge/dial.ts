import { once } from "node:events";
import { connect, isIP, type Socket } from "node:net";
import { onAbort } from "./calls/deadline.ts";

/** A local listener accepts at once, but Windows takes 2 s to refuse a closed port. */
const LOOPBACK_LIMIT_MS = 500;
const REMOTE_LIMIT_MS = 10_000;
const HEAD_START_MS = 2;

const LOOPBACK = new Map<string, readonly string[]>([
  ["localhost", ["127.0.0.1", "::1"]],
  ["0.0.0.0", ["127.0.0.1", "::1"]],
  ["::", ["::1", "127.0.0.1"]],
]);

/** Without the brackets that a URL puts round an IPv6 address. */
function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

/** What to dial for a URL's host. `localhost` is not looked up: a server that binds it may be on either address. */
export function addressesOf(url: URL): readonly string[] {
  const host = hostOf(url);
  return LOOPBACK.get(host) ?? [host];
}

export function isLoopback(address: string): boolean {
  return address === "::1" || /^127\.\d+\.\d+\.\d+$/.test(address);
}

export interface Connection {
  readonly socket: Socket;
  readonly address: string;
}

/**
 * Dials the addresses in quick succession and keeps the first to connect.
 * Rejects with an Error whose message is a few words.
 */
export function dial(addresses: readonly string[], port: number, signal: AbortSignal): Promise<Connection> {
  return new Promise((resolve, reject) => {
    const sockets: Socket[] = [];
    let failures = 0;
    let reason: string | undefined;
    let settled = false;
    let stopListening: (() => void) | undefined;
    const finish = (winner?: Connection): void => {
      if (settled) return;
      settled = true;
      clearTimeout(timer);
      stopListening?.();
      for (const socket of sockets) if (socket !== winner?.socket) socket.destroy();
      if (winner) resolve(winner);
      else reject(new Error(failures < addresses.length ? "the connection was not accepted in time" : reason));
    };
    const dialNext = (): void => {
      const address = addresses[sockets.length];
      if (settled || address === undefined) return;
      const socket = connect({ host: address, port, noDelay: true });
      socket.once("connect", () => finish({ socket, address }));
      socket.on("error", ({ code }: NodeJS.ErrnoException) => {
        reason = code === "ECONNREFUSED" ? "connection refused" : (reason ?? code);
        if (++failures === addresses.length) finish();
        else dialNext();
      });
      if (sockets.push(socket) < addresses.length) after(HEAD_START_MS, dialNext);
    };
    const timer = after(addresses.every(isLoopback) ? LOOPBACK_LIMIT_MS : REMOTE_LIMIT_MS, finish);
    dialNext();
    stopListening = onAbort(signal, () => finish());
  });
}

/** If we were too busy to see a connection succeed, the extra turn of the event loop shows it first. */
function after(delayMs: number, action: () => void): NodeJS.Timeout {
  return setTimeout(() => setImmediate(action), delayMs);
}

/** Starts TLS on a connection. */
export async function secure(socket: Socket, url: URL, signal: AbortSignal): Promise<Socket> {
  const tls = await import("node:tls");
  const host = hostOf(url);
  const secured = tls.connect({ socket, host, servername: isIP(host) ? undefined : host }).on("error", () => {});
  try {
    await once(secured, "secureConnect", { signal });
    return secured;
  } catch (error) {
    secured.destroy();
    throw error;
  }
}
