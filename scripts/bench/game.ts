// The simulated game in a process of its own, so that it does not share a thread with the stopwatch. Prints its port.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { SimulatedGame } from "../../tests/support/game/game.ts";

const SCREENSHOT_BYTES = 60_000;

const game = new SimulatedGame();
for (let tick = 0; tick < 950; tick++) {
  game.logs.stdout(
    `[Python] [MyMod] tick ${tick} entity="minecraft:zombie" 生成于 pos=(12.5, 64.0, -301.25) state=idle`,
  );
}
const image = { type: "image", mimeType: "image/jpeg", data: randomBytes(SCREENSHOT_BYTES).toString("base64") };
game.handlers.capture_game_window = () => ({ content: [image], isError: false });
game.python = async (code) => {
  game.ran.length = 0;
  const seconds = /sleep\(([\d.]+)\)/.exec(code)?.[1];
  if (seconds) await sleep(Number(seconds) * 1000);
  const value = "x".repeat(Number(/^'x' \* (\d+)$/.exec(code)?.[1] ?? 1));
  return { type: "str", repr: `'${value}'`, value };
};
console.log((await game.start()).port);
process.stdin.on("end", () => process.exit()).resume();
