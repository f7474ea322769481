// One connection to the add-on. It carries the exchange of secrets and then at most one call.
import type { Socket } from "node:net";
import { onAbort, withDeadline } from "../../calls/deadline.ts";
import { dial } from "../../dial.ts";
import { CHECK_BEFORE_REPEATING, Failure, messageOf, tooLargeFailure } from "../../failure.ts";
import { LineReader } from "../../json/lines.ts";
import { decode, type Members, split } from "../../json/raw.ts";
import { MAX_RESULT_BYTES } from "../../limits.ts";
import type { GameRecord } from "./records.ts";

/** The add-on greets from a thread of its own, however busy the game is. */
const GREETING_LIMIT_MS = 2000;

export interface Greeting {
  readonly protocol: unknown;
  readonly engine: unknown;
  readonly debugger: unknown;
}

export interface Channel {
  readonly record: GameRecord;
  readonly socket: Socket;
  readonly greeting: Greeting;
}

/** The record's game was not there. `silent` is a listener that said nothing, as a suspended game would. */
export interface Miss {
  readonly record: GameRecord;
  readonly found: "nothing" | "stranger" | "silent";
}

/** Sends a line and resolves with the line that answers it. Rejects with a Failure that assumes a call was sent. */
export function exchange(socket: Socket, line: Buffer | string, deadline: AbortSignal): Promise<Members> {
  let stop: (() => void) | undefined;
  return new Promise<Members>((resolve, reject) => {
    const lose = (cause: string): void => reject(new Failure("unknown", cause, CHECK_BEFORE_REPEATING));
    const reader = new LineReader(MAX_RESULT_BYTES, {
      tooLong: () => reject(tooLargeFailure()),
      line(bytes) {
        try {
          resolve(split(bytes, { result: {} }));
        } catch (error) {
          lose(`The game's answer cannot be read (${messageOf(error)}).`);
        }
      },
    });
    const onData = (chunk: Buffer): void => reader.push(chunk);
    const onClose = (): void => lose("The connection closed during the call: the game has quit, crashed or restarted.");
    socket.on("data", onData).on("close", onClose).write(line);
    const stopListening = onAbort(deadline, () => lose(messageOf(deadline.reason)));
    stop = () => {
      stopListening();
      socket.off("data", onData).off("close", onClose);
    };
  }).finally(() => stop?.());
}

/** A channel is returned only for a listener that knows the record's proof. The caller destroys its socket. */
export function greet(record: GameRecord): Promise<Channel | Miss> {
  return withDeadline(GREETING_LIMIT_MS, async (limit): Promise<Channel | Miss> => {
    const connection = await dial(["127.0.0.1"], record.port, limit).catch(() => undefined);
    if (!connection) return { record, found: "nothing" };
    const { socket } = connection;
    const answer = await exchange(socket, `{"token":"${record.token}"}\n`, limit).catch(() => undefined);
    if (decode(answer?.proof) === record.proof) return { record, socket, greeting: decode(answer) as Greeting };
    socket.destroy();
    return { record, found: limit.aborted && socket.bytesRead === 0 ? "silent" : "stranger" };
  });
}
