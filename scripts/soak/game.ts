// The simulated game as a process that can be killed and frozen. Arguments: port, journal file, seed.
// Each call's mark goes into the journal as the call starts, so the journal outlives a kill.
import { openSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { SimulatedGame, says } from "../../tests/support/game/game.ts";
import { seededRandom } from "./random.ts";

const DROP_CHANCE = 0.004;

const [port, journalPath = "", seed] = process.argv.slice(2);
const journal = openSync(journalPath, "a");
const random = seededRandom(Number(seed));
const game = new SimulatedGame();

for (const name of ["execute_code", "jsonui_debugger", "get_latest_logs"]) {
  game.handlers[name] = async ({ mark, busyMs, padding }) => {
    writeSync(journal, `${mark}\n`);
    game.ran.length = 0;
    if (busyMs) await sleep(busyMs);
    return says(`${mark} ${"日".repeat(padding)}`);
  };
}
game.intercept = ({ response }) => {
  if (random() > DROP_CHANCE) return false;
  // Half of the drops come before the call runs, and half after it has begun.
  const isEarly = random() < 0.5;
  if (isEarly) response.destroy();
  else queueMicrotask(() => response.destroy());
  return isEarly;
};
await game.start({ port: Number(port) });
console.log("listening");
process.stdin.on("end", () => process.exit()).resume();
