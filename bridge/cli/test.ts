import { resolve } from "node:path";
import { messageOf } from "../failure.ts";
import { FileError, readExactText } from "../files/text.ts";
import { writeAtomically } from "../files/write.ts";
import { junitOf } from "../games/mcdk/testing/junit.ts";
import { MAX_CODE_BYTES, MAX_ROUNDS, MAX_WAIT_SECONDS } from "../games/mcdk/testing/limits.ts";
import { drawProgress } from "../games/mcdk/testing/progress-bar.ts";
import { type Layout, renderReport } from "../games/mcdk/testing/render.ts";
import type { Report, Stop } from "../games/mcdk/testing/report.ts";
import type { Plan } from "../games/mcdk/testing/round.ts";
import { runTests } from "../games/mcdk/testing/run.ts";
import { faultInCode } from "../games/mcdk/testing/script.ts";
import { inert } from "../inert.ts";
import type { Progress } from "../link.ts";
import { UsageError } from "../settings.ts";
import { EXIT, type Invocation } from "./command.ts";
import { paint, print, printJson } from "./terminal.ts";
import { withBridge } from "./with-bridge.ts";

type Options = Partial<Record<"code" | "file" | "side" | "rounds" | "wait" | "junit", string>>;

const FOR_A_TERMINAL = { rows: Number.POSITIVE_INFINITY, failures: 50, detailLines: 40 };

const STOP_CODES: Record<Stop["reason"], number> = {
  unreachable: EXIT.unreachable,
  lost: EXIT.unknown,
  cancelled: EXIT.interrupted,
  limit: EXIT.failed,
};

function readCode({ code, file, junit }: Options, cwd: string): string {
  if (code !== undefined && file === undefined) return code;
  if (code !== undefined || file === undefined) throw new UsageError("Give the tests with either --code or --file.");
  const path = resolve(cwd, file);
  if (junit !== undefined && resolve(cwd, junit) === path) throw new UsageError("--junit would overwrite --file.");
  const text = readExactText(path, MAX_CODE_BYTES);
  if (text === undefined) throw new FileError(path, "there is no such file");
  return text;
}

function planOf({ options, system, settings }: Invocation<Options>): Plan {
  if (settings.game !== "mcdk") throw new UsageError("The test command runs Minecraft mods only: --game must be mcdk.");
  if (settings.hiddenTools.includes("execute_code")) throw new UsageError("The test command needs execute_code.");
  const { side = "client", rounds = "1", wait = "0" } = options;
  const insist = (holds: boolean, rule: string, given: string): void => {
    if (!holds) throw new UsageError(`${rule}, not ${JSON.stringify(given)}.`);
  };
  insist(side === "client" || side === "server", "--side must be client or server", side);
  const isCount = /^\d+$/.test(rounds) && Number(rounds) >= 1 && Number(rounds) <= MAX_ROUNDS;
  insist(isCount, `--rounds must be a whole number from 1 to ${MAX_ROUNDS}`, rounds);
  const isSeconds = /^[\d.]+$/.test(wait) && Number(wait) <= MAX_WAIT_SECONDS;
  insist(isSeconds, `--wait must be seconds from 0 to ${MAX_WAIT_SECONDS}`, wait);
  const code = readCode(options, system.cwd);
  const fault = faultInCode(code);
  if (fault) throw new UsageError(fault);
  return { code, isClient: side === "client", rounds: Number(rounds), waitSeconds: Number(wait) };
}

function exitCodeOfRun({ verdict, stopped }: Report): number {
  if (stopped) return STOP_CODES[stopped.reason];
  return verdict === "passed" ? EXIT.ok : EXIT.failed;
}

export async function run(invocation: Invocation<Options>): Promise<number> {
  const { system, options } = invocation;
  const plan = planOf(invocation);
  const progress = (update: Progress): void => drawProgress(system, update);
  progress({ progress: 0, total: plan.rounds });
  const report = await withBridge(invocation, (bridge) =>
    bridge.turn((turn) => runTests(plan, turn), { cancelled: system.catchInterrupt(), progress }),
  ).finally(() => drawProgress(system));
  const layout: Layout = { ...FOR_A_TERMINAL, paint: (style, text) => paint(system, style, text) };
  if (options.json) printJson(system, report);
  else print(system, renderReport(report, layout).join("\n"));
  try {
    if (options.junit !== undefined) writeAtomically(resolve(system.cwd, options.junit), junitOf(report));
  } catch (error) {
    // Not thrown: with --json that would print a second document after the report.
    system.stderr.write(`error: ${inert(messageOf(error))}\n`);
    return EXIT.usage;
  }
  return exitCodeOfRun(report);
}
