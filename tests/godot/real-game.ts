// Runs the example game, with a few extra scripts, on the engine that $GODOT names.
import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Host, type Message, startBridge, until } from "../support/host.ts";
import { type Launch, runCli } from "../support/program.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

type Test = { after(tidy: () => unknown): void };

export async function exampleProject(files: Record<string, string> = {}): Promise<string> {
  const project = scratch();
  for (const folder of ["../../examples/godot", "./fixtures"]) {
    cpSync(fileURLToPath(new URL(folder, import.meta.url)), project, { recursive: true });
  }
  writeFiles(project, files);
  const { code, stderr } = await runCli(["setup", "--game", "godot", "--project", project]);
  assert.equal(code, 0, stderr);
  return project;
}

export function recordPaths(project: string): string[] {
  const folder = join(project, ".godot", "mcdk_bridge");
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(".json")).map((name) => join(folder, name));
}

export interface Options {
  args?: string[];
  env?: Record<string, string>;
  /** On a virtual X screen, not headless. */
  windowed?: boolean;
}

export class Engine {
  readonly child: ChildProcess;
  readonly exited: Promise<unknown>;
  output = "";
  recordPath = "";
  record: Message;

  constructor(test: Test, project: string, { args = [], env, windowed }: Options = {}) {
    const godot = process.env.GODOT;
    assert.ok(godot, "Set GODOT to a Godot 4 executable, or run .ci/steps/godot.sh.");
    const display = windowed ? ["--audio-driver", "Dummy", "--rendering-driver", "opengl3"] : ["--headless"];
    const { PATH, DISPLAY, XAUTHORITY } = process.env;
    assert.ok(!windowed || DISPLAY, "This test needs a screen: run it under xvfb-run.");
    this.child = spawn(godot, [...display, "--path", project, ...args], {
      cwd: project,
      env: { PATH, DISPLAY, XAUTHORITY, HOME: scratch(), ...env },
    });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.on("data", (chunk) => {
        this.output += chunk;
      });
    }
    this.exited = once(this.child, "close");
    test.after(() => this.kill());
  }

  /** As the editor's stop button does. */
  async kill(): Promise<void> {
    this.child.kill("SIGKILL");
    await this.exited;
  }
}

/** Resolves once the add-on listens. */
export async function startEngine(test: Test, project: string, options?: Options): Promise<Engine> {
  const before = recordPaths(project);
  const engine = new Engine(test, project, options);
  const fresh = () => recordPaths(project).find((path) => !before.includes(path));
  await until(fresh, 60_000).catch(() => assert.fail(`The add-on did not start:\n${engine.output}`));
  engine.recordPath = fresh() as string;
  engine.record = JSON.parse(readFileSync(engine.recordPath, "utf8"));
  return engine;
}

export function bridgeFor(test: Test, project: string, args: string[] = [], launch: Launch = {}): Promise<Host> {
  return startBridge(test, { ...launch, args: ["--game", "godot", "--project", project, ...args] });
}

/** The ways in which tests talk to a game. */
export function driver(host: Host) {
  const ok = async (name: string, args: object = {}): Promise<Message> => {
    const { isError, text } = await host.call(name, args);
    assert.equal(isError, false, text);
    return JSON.parse(text);
  };
  const fails = async (name: string, args: object, words: RegExp): Promise<string> => {
    const { isError, text } = await host.call(name, args);
    assert.equal(isError, true, text);
    assert.match(text, words);
    return text;
  };
  return { host, ok, fails, run: async (code: string): Promise<Message> => (await ok("execute_code", { code })).value };
}

export async function play(test: Test, options?: Options, files?: Record<string, string>) {
  const project = await exampleProject(files);
  const engine = await startEngine(test, project, options);
  return { project, engine, ...driver(await bridgeFor(test, project, ["--timeout", "30"])) };
}
