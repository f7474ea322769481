// Reads what execute_code says about a call into capture.py.
import { CHECK_BEFORE_REPEATING, Failure } from "../../../failure.ts";
import { isObject } from "../../../json/values.ts";

const VALUE_LABEL = "\nReturn value JSON: ";
const TIMED_OUT = /^Code execution failed: (IPC JSON request|(Client|Server) thread task) timed out/;
const NO_WORLD =
  /^Code execution failed(\. The player may not|: No IPC client|: (Client|Server) game component is not initialized)/;
const QUOTED_CHARACTERS = 1000;

/** What the game printed during a round. */
export interface Printed {
  readonly state: "done";
  /** Lines that start with the marker. */
  readonly results: readonly string[];
  /** Such lines from an earlier round, or from a thread that the round was not listening to. */
  readonly strays: readonly string[];
  readonly exceptions: readonly string[];
  /** Streams that were replaced, so that lines may have gone unseen. */
  readonly bypassed: readonly string[];
  /** How many result lines another run's code printed. */
  readonly foreign: number;
  readonly overflowed: boolean;
}

export type Reply = Printed | { readonly state: "listening" | "busy" | "lost" | "timed-out" };

/** Drops the run and round from the code's file name, so that the same traceback reads the same each time. */
function unpack(base64: unknown): string {
  if (typeof base64 !== "string") throw new TypeError("not a string");
  return Buffer.from(base64, "base64")
    .toString()
    .replace(/<test code #\w{8}\.\d{1,9}>/g, "<test code>");
}

function readValue(value: unknown): Reply {
  if (!isObject(value)) throw new TypeError("not an object");
  const { state, results, strays, exceptions, bypassed, foreign, overflowed } = value;
  if (state === "listening" || state === "busy" || state === "lost") return { state };
  if (state !== "done" || !Array.isArray(exceptions) || !Array.isArray(bypassed)) throw new TypeError("not a round");
  const lines = (packed: unknown): string[] => unpack(packed).split("\n").filter(Boolean);
  return {
    state,
    results: lines(results),
    strays: lines(strays),
    exceptions: exceptions.map(unpack),
    bypassed: bypassed.map(String),
    foreign: Number(foreign),
    overflowed: overflowed !== false,
  };
}

export function unexpectedAnswer(text: string): Failure {
  const cause = `The game gave an answer that the test runner cannot use: ${text.slice(0, QUOTED_CHARACTERS).trim()}`;
  return new Failure("unknown", `${cause.replace(/\.$/, "")}.`, CHECK_BEFORE_REPEATING);
}

/** Throws a Failure unless the answer is capture.py's, or a timeout. */
export function readReply({ isError, text }: { isError: boolean; text: string }): Reply {
  if (isError && TIMED_OUT.test(text)) return { state: "timed-out" };
  if (isError && NO_WORLD.test(text)) {
    throw new Failure(
      "never-sent",
      "The game is not in a world, or its world is still loading.",
      "Enter the world; game_status or the doctor command tells when it is ready.",
    );
  }
  if (isError) throw unexpectedAnswer(text);
  // The repr comes first and may hold the label too. JSON cannot, since the label starts a line.
  const label = text.lastIndexOf(VALUE_LABEL);
  if (label === -1 && text.startsWith("Code executed successfully")) {
    const cause = "This MCDK returns no values from execute_code, so test results cannot be read.";
    throw new Failure("unknown", cause, "Update MCDK to 1.5.1 or later.");
  }
  try {
    return readValue(JSON.parse(text.slice(label + VALUE_LABEL.length)));
  } catch {
    throw unexpectedAnswer(text);
  }
}
