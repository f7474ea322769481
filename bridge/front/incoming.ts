// From a line of bytes to the messages that the SDK is given, or to the refusals that it would never send.
import { isJSONRPCRequest, type JSONRPCMessage, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { messageOf } from "../failure.ts";
import { decode, elements, opened, split } from "../json/raw.ts";
import { MAX_REQUEST_BYTES, MAX_WAITING_CALLS, mebibytes } from "../limits.ts";
import { salvageId } from "./salvage.ts";

/** A line that cannot be served. `id` is JSON text; without one there is nobody to tell. */
export class Refusal {
  constructor(
    readonly id: string | undefined,
    readonly code: ProtocolErrorCode,
    readonly message: string,
  ) {}
}

function invalid(id: string | undefined, cause: string): Refusal {
  return new Refusal(id, ProtocolErrorCode.InvalidRequest, `${cause}. The request did not run.`);
}

export function refuseTooLong(head: Buffer, tail: Buffer): Refusal {
  return invalid(salvageId(head, tail), `The line is longer than the limit of ${mebibytes(MAX_REQUEST_BYTES)}`);
}

/** A message's `params.arguments` stays a RawJson. */
function readMessage(bytes: Buffer): JSONRPCMessage | Refusal {
  const message: Record<string, unknown> = {};
  try {
    const members = split(bytes, { params: {} });
    for (const name of ["jsonrpc", "id", "method", "result", "error"]) {
      if (members[name]) message[name] = decode(members[name]);
    }
    const params = opened(members.params);
    if (params) {
      const entries = Object.entries(params).map(([name, raw]) => [name, name === "arguments" ? raw : decode(raw)]);
      message.params = Object.fromEntries(entries);
    } else if (decode(members.params) != null) message.params = decode(members.params);
  } catch (error) {
    if (error instanceof RangeError) return invalid(salvageId(bytes, bytes.subarray(-4096)), messageOf(error));
    return new Refusal(salvageId(bytes), ProtocolErrorCode.ParseError, "The line is not a valid JSON object.");
  }
  const isRequest = "id" in message && ("method" in message || !("result" in message || "error" in message));
  if (isRequest && !isJSONRPCRequest(message)) return invalid(salvageId(bytes), "This is not a valid JSON-RPC request");
  return message as JSONRPCMessage;
}

function batchIn(line: Buffer): Buffer[] | undefined {
  try {
    return elements(line, MAX_WAITING_CALLS);
  } catch {
    return undefined;
  }
}

const BOM = Buffer.from("\uFEFF");

/** One entry a message; revision 2025-03-26 allows several on a line. PowerShell starts a pipe with a BOM. */
export function readLine(bytes: Buffer): (JSONRPCMessage | Refusal)[] {
  const line = bytes[0] === BOM[0] && bytes.indexOf(BOM) === 0 ? bytes.subarray(BOM.length) : bytes;
  return (batchIn(line) ?? [line]).map(readMessage);
}
