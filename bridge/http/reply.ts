// Finds the JSON-RPC reply in an HTTP response, which is plain JSON or an event stream.
import { createParser } from "eventsource-parser";
import { tooLargeFailure } from "../failure.ts";
import { decode, type Members, split } from "../json/raw.ts";
import { MAX_RESULT_BYTES } from "../limits.ts";
import type { BodyReader, Headers } from "./exchange.ts";

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  /** The message that answers our request, with `result` opened, if the body held one. */
  readonly message?: Members;
  /** For an event stream that ended without one: where and when the server said to pick it up, if it did. */
  readonly lastEventId?: string;
  readonly retryMs?: number;
}

/** Takes a request or notification that the server sends ahead of its reply. */
export type Listener = (message: Members) => void;

function messageIn(bytes: Buffer): Members | undefined {
  try {
    return split(bytes, { result: { _meta: {} } });
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** A server that could not read our id answers with an error that has none. */
function answers(message: Members | undefined, id: number | undefined): boolean {
  if (!message || message.method) return false;
  const given = decode(message.id) ?? null;
  return given === id || (given === null && message.error !== undefined);
}

function plainReader(head: Reply, id: number | undefined): BodyReader<Reply> {
  const chunks: Buffer[] = [];
  const announcedBytes = Number(head.headers["content-length"]);
  let bytes = 0;
  const end = (): Reply => {
    const message = chunks[0] && messageIn(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks, bytes));
    return answers(message, id) ? { ...head, message } : head;
  };
  return {
    data(chunk) {
      bytes += chunk.length;
      if (bytes > MAX_RESULT_BYTES) throw tooLargeFailure();
      chunks.push(chunk);
      return bytes === announcedBytes ? end() : undefined;
    },
    end,
  };
}

/** Ends at the reply, since a server may keep the stream open after it. */
function eventReader(head: Reply, id: number | undefined, listener: Listener): BodyReader<Reply> {
  let reply: Reply | undefined;
  let unfinishedBytes = 0;
  let lastEventId: string | undefined;
  let retryMs: number | undefined;
  const parser = createParser({
    onRetry(delayMs) {
      retryMs = delayMs;
    },
    onEvent({ id: eventId, data }) {
      unfinishedBytes = 0;
      lastEventId = eventId ?? lastEventId;
      if (data.length > MAX_RESULT_BYTES) throw tooLargeFailure();
      const message = reply ? undefined : messageIn(Buffer.from(data, "latin1"));
      if (answers(message, id)) reply = { ...head, message };
      else if (message?.method) listener(message);
    },
  });
  return {
    data(chunk) {
      unfinishedBytes += chunk.length;
      // Latin-1 carries each byte through the parser unchanged, wherever the chunks cut a character.
      parser.feed(chunk.toString("latin1"));
      if (unfinishedBytes > MAX_RESULT_BYTES) throw tooLargeFailure();
      return reply;
    },
    end: () => ({ ...head, lastEventId, retryMs }),
  };
}

export function replyReader(id: number | undefined, listener: Listener) {
  return (status: number, headers: Headers): BodyReader<Reply> => {
    const isStream = /^text\/event-stream/i.test(String(headers["content-type"]));
    return isStream ? eventReader({ status, headers }, id, listener) : plainReader({ status, headers }, id);
  };
}
