// A real Python 2.7 behind the simulated game.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Evaluation, SimulatedGame } from "./game.ts";

export const PYTHON = process.env.PYTHON27 ?? "python2.7";
export const NO_PYTHON = `${PYTHON} is not a Python 2.7; name one in the variable PYTHON27`;

export function hasPython(): boolean {
  return spawnSync(PYTHON, ["-c", "import sys; sys.exit(sys.version_info[:2] != (2, 7))"]).status === 0;
}

export interface Python {
  /** New globals and streams, and no timers, as after reload_game. */
  reloadWorld(): void;
  stop(): Promise<void>;
}

/** From now on `game` runs code in a new interpreter, which can import from `modFolders`, and logs what it prints. */
export function attachPython(game: SimulatedGame, ...modFolders: string[]): Python {
  if (!hasPython()) throw new Error(NO_PYTHON);
  const program = fileURLToPath(new URL("python.py", import.meta.url));
  const child = spawn(PYTHON, [program, ...modFolders], { stdio: ["pipe", "pipe", "ignore"] });
  const closed = once(child, "close");
  const waiting = new Map<number, (evaluation: Evaluation) => void>();
  let nextId = 0;
  child.stdin.on("error", () => {});
  createInterface({ input: child.stdout }).on("line", (text) => {
    const { id, stream, line, ...evaluation } = JSON.parse(text);
    if (stream) return game.logs[stream as "stdout" | "stderr"](line);
    waiting.get(id)?.(evaluation);
    waiting.delete(id);
  });
  game.python = (code, isClient) =>
    new Promise((resolve) => {
      waiting.set(nextId, resolve);
      child.stdin.write(`${JSON.stringify({ id: nextId++, code, isClient })}\n`);
    });
  return {
    reloadWorld: () => void child.stdin.write("{}\n"),
    async stop() {
      child.kill();
      await closed;
    },
  };
}
