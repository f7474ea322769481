// The Godot add-on on the real engine, headless, in the example game at 60 frames a second.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { bridgeFor, driver, exampleProject, startEngine } from "../../../tests/godot/real-game.ts";
import { type Bench, median, milliseconds } from "../suite.ts";

const FRAME_MS = 1000 / 60;
const IDLE_MS = 5000;

/** Times the add-on's only work in a frame. The difference between two whole frames would be lost in noise. */
const FRAME_WORK_MS = `var glance = get_node("/root/McdkBridge")._half._server.glance
var spent = 0
for i in 120:
  await tree.physics_frame
  var start = Time.get_ticks_usec()
  glance.call()
  spent += Time.get_ticks_usec() - start
return spent / 120000.0`;

/** The processor time, in ms a frame, that a process's threads other than its first take while it is left alone. */
async function idleThreadsCost(pid: number | undefined): Promise<number> {
  const read = (id: string): number => Number.parseInt(readFileSync(`/proc/${pid}/task/${id}/schedstat`, "utf8"), 10);
  const total = (): number =>
    readdirSync(`/proc/${pid}/task`).reduce((ms, id) => (id === `${pid}` ? ms : ms + read(id) / 1e6), 0);
  await sleep(1000);
  const before = total();
  const frames = (await milliseconds(() => sleep(IDLE_MS))) / FRAME_MS;
  return (total() - before) / frames;
}

/** Odd pauses spread the calls over the frame. */
async function timed(rounds: number, pauseMs: number, work: () => Promise<unknown>): Promise<number[]> {
  const samples: number[] = [];
  for (let round = 0; round < rounds; round++) {
    await sleep(pauseMs + ((round * 7) % 17));
    samples.push(await milliseconds(work));
  }
  return samples;
}

function grow(count: number): string {
  return `var all = [node]
for i in ${count}:
  var made = [Node.new, Node2D.new, Sprite2D.new, Timer.new][i % 4].call()
  made.name = "Thing%d_%d" % [${count}, i]
  all[i / 6].add_child(made)
  all.append(made)`;
}

export async function run(bench: Bench): Promise<void> {
  if (!process.env.GODOT) return bench.skip("Godot; set GODOT=$(bash .ci/install-godot.sh)");
  const steps: (() => unknown)[] = [];
  const scope = { after: (step: () => unknown) => void steps.push(step) };
  try {
    const project = await exampleProject();
    const { child } = await startEngine(scope, project);
    const games = await Promise.all(
      bench.ours.map(async ({ name, command }) => ({
        name,
        ...driver(await bridgeFor(scope, project, [], { command })),
      })),
    );
    const row = async (work: string, rounds: number, pauseMs: number, tool: string, args: object, note: string) => {
      const figures: Record<string, number> = {};
      for (const { name, ok } of games) {
        await ok(tool, args);
        const samples = await timed(rounds, pauseMs, () => ok(tool, args));
        figures[name] = median(samples);
        figures[`${name} slowest`] = Math.max(...samples);
      }
      bench.report(work, "ms", figures, note);
    };
    const twoFrames = `target: two frames, ${(2 * FRAME_MS).toFixed(1)} ms`;
    const read = { node_path: "Player", property_name: "position" };
    await row("get_property, in a run of calls", 100, 0, "get_property", read, twoFrames);
    await row("get_property, after a rest", 20, 400, "get_property", read, twoFrames);
    await row("execute_code", 50, 0, "execute_code", { code: "return Score.coins + 1" }, twoFrames);
    for (const count of [10_000, 100_000]) {
      await games[0]?.ok("load_scene", { scene_path: "res://main.tscn" });
      await games[0]?.run(grow(count));
      const note = count === 10_000 ? "target: 100 ms" : "";
      await row(`find_nodes by name, ${count} nodes`, 9, 0, "find_nodes", { name: "*_77?" }, note);
      await row(`find_nodes by type, ${count} nodes`, 9, 0, "find_nodes", { type: "Node2D" }, note);
      await row(
        `get_scene_tree with properties, ${count} nodes`,
        5,
        0,
        "get_scene_tree",
        { include_properties: true },
        "",
      );
    }
    if (!existsSync("/proc/self/schedstat")) return bench.skip("the idle cost, which is read from Linux's /proc");
    await games[0]?.ok("load_scene", { scene_path: "res://main.tscn" });
    const figures = {
      "main thread": await games[0]?.run(FRAME_WORK_MS),
      "other threads": await idleThreadsCost(child.pid),
    };
    bench.report("the idle add-on", "ms a frame", figures, "target: 0.05 ms");
  } finally {
    await Promise.all(steps.map((step) => step()));
  }
}
