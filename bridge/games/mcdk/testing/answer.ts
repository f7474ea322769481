import { Failure } from "../../../failure.ts";
import type { Turn } from "../../../link.ts";
import { type ToolResult, textResult } from "../../../result.ts";
import { FOR_A_MODEL, renderReport } from "./render.ts";
import { runTests } from "./run.ts";
import { faultInCode } from "./script.ts";

/** What run_game_tests does. */
export async function answer(args: Record<string, unknown>, turn: Turn): Promise<ToolResult> {
  const code = String(args.code);
  const fault = faultInCode(code);
  if (fault) throw new Failure("refused", fault, "Send a few lines that call the tests in the mod.");
  const [rounds, waitSeconds] = [Number(args.rounds ?? 1), Number(args.wait_seconds ?? 0)];
  const report = await runTests({ code, isClient: args.is_client !== false, rounds, waitSeconds }, turn);
  return textResult(renderReport(report, FOR_A_MODEL).join("\n"), report.verdict !== "passed");
}
