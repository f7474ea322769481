// npm run soak -- [--calls N] [--bridges N] [--seed N]. Linux only: it reads /proc.
// The seed fixes the calls and the faults; how they interleave is up to the machine.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { SimulatedGame } from "../../tests/support/game/game.ts";
import { scratch } from "../../tests/support/scratch.ts";
import { median } from "../bench/suite.ts";
import { Chaos } from "./chaos.ts";
import { Driver } from "./driver.ts";
import { seededRandom } from "./random.ts";

const TIMEOUT_MS = 1000;
const LIMIT_MS_PER_CALL = 10;
const MAX_GROWTH = 1.15;

const { calls, bridges, seed } = new Command("npm run soak --")
  .option("--calls <n>", "calls in all", Number, 100_000)
  .option("--bridges <n>", "bridges at once", Number, 3)
  .option("--seed <n>", "the seed", Number, 1)
  .parse()
  .opts<{ calls: number; bridges: number; seed: number }>();

const placeholder = await new SimulatedGame().start();
await placeholder.stop();
const journal = join(scratch({ journal: "" }), "journal");
const chaos = new Chaos(placeholder.port, journal, seededRandom(seed), TIMEOUT_MS);
const args = ["--port", `${placeholder.port}`, "--timeout", `${TIMEOUT_MS / 1000}`];
const drivers = Array.from({ length: bridges }, (_, n) => new Driver(`${n}`, args, seededRandom(seed * 100 + n)));

setTimeout(
  async () => {
    console.error("FAILED: the run did not end in time, so some call was never answered.");
    await chaos.kill();
    process.exit(1);
  },
  60_000 + calls * LIMIT_MS_PER_CALL,
).unref();

await chaos.start();
await Promise.all(drivers.map((driver) => driver.connect()));
await sleep(100);
const handlesBefore = drivers.map(({ handles }) => handles);
const stop = new AbortController();
const work = Promise.all(drivers.map((driver) => driver.run(Math.ceil(calls / bridges))));
await Promise.all([work.finally(() => stop.abort()), chaos.run(stop.signal)]);
await sleep(2 * TIMEOUT_MS);
const handlesAfter = drivers.map(({ handles }) => handles);
const exits = await Promise.all(drivers.map(({ host }) => host.close()));
await chaos.kill();

const ran = readFileSync(journal, "utf8").split("\n").slice(0, -1);
const position = new Map(ran.map((mark, index) => [mark, index]));
const sent = drivers.flatMap((driver) => driver.sent);
const saying = (words: RegExp) => sent.filter(({ replies }) => words.test(replies[0] ?? ""));
const [answered, notRun, unknown] = [saying(/^\d+:\d+ /), saying(/did not run/), saying(/may have run/)];
const memory = drivers.map(({ memory }) => [median(memory.slice(50, 70)), median(memory.slice(-20))] as const);

const violations: Record<string, number> = {
  "no call ran twice": ran.length - position.size,
  "each call that was not cancelled got one reply, and no call got two": sent.filter(
    ({ isCancelled, replies }) => replies.length > 1 || (!isCancelled && replies.length === 0),
  ).length,
  "each result was the call's own, and that call ran": answered.filter(
    ({ mark, replies }) => !replies[0]?.startsWith(`${mark} `) || !position.has(mark),
  ).length,
  "each error said whether the call ran": saying(/./).length - answered.length - notRun.length - unknown.length,
  "no call ran that was said not to have run": notRun.filter(({ mark }) => position.has(mark)).length,
  "changing calls kept their order": drivers.flatMap((driver) =>
    driver.sent
      .flatMap(({ mark, changes }) => (changes ? (position.get(mark) ?? []) : []))
      .filter((at, index, all) => at < (all[index - 1] ?? -1)),
  ).length,
  "open handles stayed flat": handlesAfter.filter((count, n) => count > (handlesBefore[n] ?? 0)).length,
  "memory stayed flat": memory.filter(([middle, end]) => !(end <= middle * MAX_GROWTH)).length,
  "each bridge was quiet and exited with 0": drivers.filter(
    ({ host, strays }, n) => host.stderr || strays[0] || exits[n] !== 0,
  ).length,
  "most calls reached the game, and each kind of failure occurred": Number(
    answered.length < calls / 2 || !notRun[0] || !unknown[0],
  ),
};

console.log(`Seed ${seed}: ${sent.length} calls from ${bridges} bridges.`, chaos.counts);
console.log(
  `${answered.length} results, ${notRun.length} not run, ${unknown.length} may have run, ${sent.filter((call) => call.isCancelled).length} cancelled.`,
);
console.log(`Handles before ${handlesBefore}, after ${handlesAfter}.`);
console.log(
  `MiB past the middle and at the end: ${memory.map((pair) => pair.map(Math.round).join(" to ")).join(", ")}.`,
);
for (const [promise, count] of Object.entries(violations))
  console.log(count ? `FAILED (${count}): ${promise}` : `ok: ${promise}`);
process.exit(Object.values(violations).some(Boolean) ? 1 : 0);
