import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const SCRIPT = fileURLToPath(new URL("./game.ts", import.meta.url));

/** A game process, and the things that go wrong with it. */
export class Chaos {
  readonly counts = { kills: 0, "short stalls": 0, "stalls past the timeout": 0 };
  #game: ChildProcess | undefined;

  constructor(
    private readonly port: number,
    private readonly journal: string,
    private readonly random: () => number,
    private readonly timeoutMs: number,
  ) {}

  async start(): Promise<void> {
    const words = [SCRIPT, `${this.port}`, this.journal, `${Math.floor(this.random() * 1e9)}`];
    const game = spawn(process.execPath, ["--import", "tsx", ...words], { stdio: ["pipe", "pipe", "inherit"] });
    this.#game = game;
    const isUp = await Promise.race([once(game.stdout, "data").then(() => true), once(game, "exit").then(() => false)]);
    if (!isUp) throw new Error("The simulated game did not start.");
  }

  /** Takes the faults in turn, at random moments, until `stop` aborts. */
  async run(stop: AbortSignal): Promise<void> {
    for (let turn = 0; !stop.aborted; turn++) {
      await sleep(300 + this.random() * 2000);
      if (turn % 2 === 0) {
        this.counts.kills++;
        await this.kill();
        await this.start();
      } else {
        const isLong = turn % 4 === 1;
        this.counts[isLong ? "stalls past the timeout" : "short stalls"]++;
        this.#game?.kill("SIGSTOP");
        await sleep(this.timeoutMs * (this.random() / 2 + (isLong ? 1.1 : 0)));
        this.#game?.kill("SIGCONT");
      }
    }
  }

  async kill(): Promise<void> {
    if (this.#game?.kill("SIGKILL")) await once(this.#game, "exit");
  }
}
