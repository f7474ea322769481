import type { Socket } from "node:net";
import { setFlagsFromString } from "node:v8";
import Client from "undici/lib/dispatcher/client.js";
import { onAbort } from "../calls/deadline.ts";

// Optimising undici's WebAssembly parser, and growing the heap for sockets that live a millisecond, would each cost
// about 30 MB and gain nothing. Set only now, as V8 rejects stored bytecode once its flags have changed.
setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up --semi-space-growth-factor=1");

export type Headers = Record<string, string | string[] | undefined>;

export interface HttpRequest {
  readonly origin: URL;
  readonly path: string;
  readonly method: "POST" | "GET" | "DELETE";
  readonly headers: Record<string, string>;
  readonly body?: Buffer;
}

/** Takes a response's body. Either method may throw; `data` returns a value to end the exchange early with it. */
export interface BodyReader<T> {
  data(chunk: Buffer): T | undefined;
  end(): T;
}

/**
 * One request on a connection of its own, which is closed afterwards. undici is given that one socket and no way to
 * dial, so it cannot send twice, and no redirect or proxy can lead it elsewhere.
 */
export function exchange<T>(
  socket: Socket,
  { origin, path, method, headers, body }: HttpRequest,
  stopOn: readonly AbortSignal[],
  read: (status: number, headers: Headers) => BodyReader<T>,
): Promise<T> {
  return new Promise((resolve, reject) => {
    let stops: (() => void)[] = [];
    let settled = false;
    const settle = (outcome: () => void): void => {
      if (settled) return;
      settled = true;
      for (const stop of stops) stop();
      outcome();
      // Later, so that the reply is on its way to the host first.
      setImmediate(() => socket.destroy());
    };
    const fail = (error: unknown): void => settle(() => reject(error));
    const take = (step: () => T | undefined): void => {
      try {
        const value = settled ? undefined : step();
        if (value !== undefined) settle(() => resolve(value));
      } catch (error) {
        fail(error);
      }
    };
    let unused = true;
    const client = new Client(origin, {
      connect: (_options, connected) => {
        const isOpen = unused && !socket.destroyed;
        unused = false;
        queueMicrotask(() => (isOpen ? connected(null, socket) : connected(new Error("the connection closed"), null)));
      },
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    let reader: BodyReader<T> | undefined;
    stops = stopOn.map((signal) => onAbort(signal, () => fail(signal.reason)));
    if (settled) return;
    client.dispatch(
      { path, method, headers, body, reset: true, idempotent: false },
      {
        onRequestStart: () => {},
        onResponseStart: (_controller, status, responseHeaders) => {
          reader = read(status, responseHeaders);
        },
        onResponseData: (controller, chunk) => {
          take(() => reader?.data(chunk));
          // undici would now close the connection, ahead of our reply to the host.
          if (settled) controller.pause();
        },
        onResponseEnd: () => take(() => reader?.end()),
        onResponseError: (_controller, error) => fail(error),
      },
    );
  });
}
