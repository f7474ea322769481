// The main job, beside mcp-remote and any other bridge that is given.
import { fileURLToPath } from "node:url";
import { Host } from "../../../tests/support/host.ts";
import { scratch } from "../../../tests/support/scratch.ts";
import { endpointFor } from "../endpoint.ts";
import { type Bench, median, memoryOf, type Program } from "../suite.ts";
import { MCP_REMOTE, timed, WORKLOADS } from "../workloads.ts";

/** Bridges take turns, so that a busy moment on the machine does not fall on one of them. */
const ROUNDS = 5;
const STARTS_PER_ROUND = 5;
const MAX_LIST_TRIES = 20;

const FLOOR: Program = {
  name: "Node's floor",
  command: [process.execPath, fileURLToPath(new URL("../floor.cjs", import.meta.url)), "{port}"],
};

type Samples = Map<string, Map<string, number[]>>;

async function start(command: readonly string[], home: string): Promise<{ host: Host; startMs: number }> {
  const begun = performance.now();
  const host = new Host({ command, home });
  host.recording = false;
  await host.initialize("2025-03-26");
  // A bridge that forwards the request can overtake the end of its handshake, and is asked again.
  for (let tries = 1; !(await host.request("tools/list")).result; tries++) {
    if (tries === MAX_LIST_TRIES) throw new Error(`${command.join(" ")} lists no tools.`);
  }
  return { host, startMs: host.receivedAt - begun };
}

async function stop(host: Host): Promise<void> {
  const timer = setTimeout(() => host.child.kill(), 2000);
  await host.close();
  clearTimeout(timer);
}

/** A bridge that lets its first call overtake the handshake gets an error, which is said aloud and is no sample. */
function firstCall(host: Host): Promise<number | undefined> {
  return timed(host, "execute_code", { code: "1" }).catch(
    (error) => void console.log(`  ${host.child.spawnfile}: ${error}`),
  );
}

async function measure({ command }: Program, home: string, add: (work: string, value: number) => void): Promise<void> {
  for (let count = 0; count < STARTS_PER_ROUND; count++) {
    const { host, startMs } = await start(command, home);
    add("Start to tool list|ms", startMs);
    // An agent takes far longer than this to make its first call.
    await new Promise((resolve) => setTimeout(resolve, 200));
    const firstMs = await firstCall(host);
    if (firstMs !== undefined) add("First call|ms", firstMs);
    await stop(host);
  }
  const { host } = await start(command, home);
  await firstCall(host);
  for (let count = 0; count < 100; count++) await timed(host, "execute_code", { code: "1" });
  add("Memory after 100 calls|MiB", memoryOf(host.child.pid));
  for (const [work, run] of Object.entries(WORKLOADS)) for (const ms of await run(host)) add(`${work}|ms`, ms);
  await stop(host);
}

function report(bench: Bench, samples: Samples): void {
  for (const [key, byProgram] of samples) {
    const [work = "", unit = ""] = key.split("|");
    const figures = new Map([...byProgram].map(([name, values]) => [name, median(values)]));
    const ratios = [...figures].flatMap(([peer, theirs]) => {
      if (bench.ours.some(({ name }) => name === peer)) return [];
      const cells = bench.ours.map(({ name }) => `${name} ${(theirs / (figures.get(name) ?? Number.NaN)).toFixed(2)}`);
      return [`${peer} over ${cells.join(", over ")}`];
    });
    bench.report(work, unit, Object.fromEntries(figures), ratios.join("; "));
  }
}

export async function run(bench: Bench): Promise<void> {
  const { url, close } = await endpointFor(bench);
  const ours = bench.ours.map(({ name, command }) => ({
    name,
    command: [...command, "-h", url.hostname, "-p", "{port}"],
  }));
  const programs = [...ours, MCP_REMOTE, ...bench.peers, FLOOR].map(({ name, command }) => ({
    name,
    command: command.map((word) => word.replace("{port}", url.port).replace("{url}", url.href)),
    home: scratch(),
  }));
  const samples: Samples = new Map();
  const add = (name: string, work: string, value: number): void => {
    const byProgram = samples.get(work) ?? new Map<string, number[]>();
    samples.set(work, byProgram.set(name, [...(byProgram.get(name) ?? []), value]));
  };
  try {
    for (let round = 0; round < ROUNDS; round++) {
      for (const program of programs)
        await measure(program, program.home, (work, value) => add(program.name, work, value));
    }
  } finally {
    close();
  }
  report(bench, samples);
}
