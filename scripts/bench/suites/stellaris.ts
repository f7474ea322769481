// Reading a save, against a whole jomini parse of it in a process of its own.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { realSaves } from "../../../tests/stellaris/support/real.ts";
import { Host } from "../../../tests/support/host.ts";
import { scratch } from "../../../tests/support/scratch.ts";
import { type Bench, median, memoryOf, milliseconds, type Program } from "../suite.ts";

const ROUNDS = 3;
const SETTLE_MS = 500;
const TOOLS = ["get_game_state", "get_planets", "get_fleets", "get_technologies", "get_diplomacy", "analyze_situation"];
const BASELINE = "whole parse";

/** Start-up and loading the libraries are left out of its time. */
const WHOLE_PARSE = `
  const { unzipSync } = require("fflate");
  require("jomini").Jomini.initialize().then((parser) => {
    const start = performance.now();
    parser.parseText(unzipSync(require("node:fs").readFileSync(process.argv[1])).gamestate);
    console.log(JSON.stringify({ first: performance.now() - start, peak: process.resourceUsage().maxRSS / 1024 }));
  });`;

type Measures = Partial<Record<"first" | "peak" | "later" | "ping" | "before" | "after", number>>;

async function measure({ command }: Program, user: string): Promise<Measures> {
  const host = new Host({ command, args: ["--game", "stellaris", "--project", user] });
  host.recording = false;
  await host.initialize();
  const call = async (tool: string): Promise<void> => {
    const { isError, text } = await host.call(tool);
    if (isError) throw new Error(text);
  };
  const before = memoryOf(host.child.pid);
  let isParsing = true;
  let ping = 0;
  const answer = milliseconds(() => call("get_game_state")).finally(() => {
    isParsing = false;
  });
  for (; isParsing; await sleep(10)) ping = Math.max(ping, await milliseconds(() => host.request("ping")));
  const first = await answer;
  await sleep(SETTLE_MS);
  const [peak, after] = [memoryOf(host.child.pid, "VmHWM"), memoryOf(host.child.pid)];
  let later = 0;
  for (const tool of TOOLS) later = Math.max(later, await milliseconds(() => call(tool)));
  await host.close();
  return { first, peak, later, ping, before, after };
}

export async function run(bench: Bench): Promise<void> {
  const saves = realSaves();
  if (saves.length === 0) bench.skip("Stellaris saves; set STELLARIS_REAL_SAVES to a folder with some");
  for (const { name, bytes } of saves) {
    const file = "save games/campaign/a.sav";
    const user = scratch({ [file]: bytes });
    const rounds: Record<string, Measures>[] = [];
    while (rounds.length < ROUNDS) {
      const round = {
        [BASELINE]: JSON.parse(`${execFileSync(process.execPath, ["-e", WHOLE_PARSE, join(user, file)])}`),
      };
      for (const program of bench.ours) Object.assign(round, { [program.name]: await measure(program, user) });
      rounds.push(round);
    }
    const middle = (who: string, what: keyof Measures): number =>
      median(rounds.map((round) => round[who]?.[what] ?? 0));
    const ours = (what: keyof Measures) =>
      Object.fromEntries(bench.ours.map((one) => [one.name, middle(one.name, what)]));
    const compare = (work: string, unit: string, what: keyof Measures, target: string): void => {
      const baseline = middle(BASELINE, what);
      const shares = Object.entries(ours(what)).map(
        ([who, value]) => `${who} ${Math.round((100 * value) / baseline)}%`,
      );
      const note = `${shares.join(", ")} of a ${BASELINE}; target: at most ${target}`;
      bench.report(`${name}: ${work}`, unit, { ...ours(what), [BASELINE]: baseline }, note);
    };
    compare("first answer", "ms", "first", "33%");
    compare("peak memory", "MiB", "peak", "60%");
    bench.report(`${name}: slowest later answer`, "ms", ours("later"), "target: under 20 ms");
    bench.report(`${name}: slowest ping during the parse`, "ms", ours("ping"));
    bench.report(`${name}: memory before`, "MiB", ours("before"));
    bench.report(`${name}: memory afterwards`, "MiB", ours("after"));
  }
}
