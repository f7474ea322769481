// For where there is only Node. It runs no Python: it recognises the test runner's calls, and answers as
// addons/mcdk/capture.py would if the code had printed what a function says. python.ts runs the real thing.
import type { Evaluation, SimulatedGame } from "./game.ts";

const RUNNER_CALL = /\nnames\['(?:play|collect)'\]\(globals\(\), '\w+'(?:, (\d+), ([^,]+), \d+, '(.*)')?\)\)\(\{\}\)$/;

export interface Pretence {
  readonly lines?: readonly string[];
  readonly traceback?: string;
}

export function resultLine(result: object): string {
  return `[MCDK_TEST] ${JSON.stringify(result)}`;
}

function reply(value: object): Evaluation {
  return { type: "Reply", repr: "<test round>", value };
}

function pack(text: string): string {
  return Buffer.from(text).toString("base64");
}

function unquote(literal: string): string {
  const bytes = literal.replace(/\\x(..)/g, (_all, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return Buffer.from(bytes, "latin1").toString();
}

/** Other code goes on to whatever played Python before. Returns the way to undo this. */
export function standInForPython(
  game: SimulatedGame,
  pretend: (round: number, source: string) => Pretence | Promise<Pretence>,
): () => void {
  const before = game.python;
  let held: object | undefined;
  game.python = async (code, isClient) => {
    const [call, round, waitSeconds, source = ""] = RUNNER_CALL.exec(code) ?? [];
    if (!call) return before(code, isClient);
    if (round) {
      const { lines = [], traceback } = await pretend(Number(round), unquote(source));
      for (const line of lines) game.logs.stdout(`[Python] ${line}`);
      const printed = { results: pack(lines.join("\n")), exceptions: traceback ? [pack(traceback)] : [] };
      held = { state: "done", ...printed, strays: "", bypassed: [], foreign: 0, overflowed: false };
      if (Number(waitSeconds) > 0) return reply({ state: "listening" });
    }
    const value = held ?? { state: "lost" };
    held = undefined;
    return reply(value);
  };
  return () => {
    game.python = before;
  };
}
