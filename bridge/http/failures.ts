// The failures that the HTTP link, or a game's diagnosis, acts on.
import { Failure } from "../failure.ts";

/** No connection was made. */
export class Unreachable extends Failure {
  constructor(
    address: string,
    readonly reason: string,
  ) {
    super("never-sent", `Nothing answers at ${address} (${reason}).`, "Start the server, then call again.");
  }
}

/** Something accepted the connection and did not shake hands as the server we want. */
export class Stranger extends Failure {
  constructor(
    address: string,
    /** What it did, as a clause: "it answered with HTTP 500". */
    readonly behaviour: string,
    /** It said nothing at all, as a frozen server would too. */
    readonly silent = false,
    readonly status?: number,
  ) {
    super(
      "never-sent",
      `The program at ${address} is not answering as the expected MCP server: ${behaviour}.`,
      "Check the address and any --header, and that no other program has taken the port.",
    );
  }
}

/** The server does not know our session, so it turned the request away unread. */
export class SessionLost extends Failure {
  constructor(address: string) {
    super(
      "refused",
      `The server at ${address} forgets each session that it opens, so the port may belong to another program.`,
      "Check the address, or restart the server.",
    );
  }
}

/** The server answered with an error in place of a result. */
export class Rejected extends Failure {
  constructor(
    fate: "refused" | "unknown",
    cause: string,
    remedy: string,
    readonly status: number,
    /** The JSON-RPC error, if there was one. */
    readonly error?: RpcError,
  ) {
    super(fate, cause, remedy);
  }
}

export interface RpcError {
  readonly code: number;
  readonly message: string;
}
