// The demo's test run.
import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { SimulatedGame } from "../tests/support/game/game.ts";
import { type Pretence, resultLine, standInForPython } from "../tests/support/game/python-stand-in.ts";
import { textOf } from "../tests/support/host.ts";

const ROUNDS = 20;

function pretendRound(round: number): Pretence {
  const error = [
    "Traceback (most recent call last):",
    '  File "my_mod/tests.py", line 31, in open_shop',
    `KeyError: 'entity ${4200 + round}'`,
  ].join("\n");
  const outcome = round % 7 === 0 ? { ok: false, stage: "assert", error } : { ok: true };
  return {
    lines: [
      resultLine({
        case: "spawn_entity",
        ok: true,
        duration_ms: 14 + (round % 9),
        metrics: { count: 1 + (round % 3) },
      }),
      resultLine({ case: "打开商店", duration_ms: 30 + ((round * 7) % 25), ...outcome }),
    ],
  };
}

export async function showTestRun(client: Client, game: SimulatedGame): Promise<void> {
  const call = async (name: string, args: Record<string, unknown>): Promise<string> => {
    console.log(`\n> ${name} ${JSON.stringify(args)}`);
    return textOf(await client.callTool({ name, arguments: args }));
  };
  console.log("No Python runs in this demo: a stand-in prints made-up results, and the real runner counts them.");
  const restore = standInForPython(game, pretendRound);
  const args = { code: "from my_mod import tests; tests.run()", rounds: ROUNDS };
  const report = await call("run_game_tests", args).finally(restore);
  console.log(report);
  if (!report.includes("FAILED: 18 of 20 rounds passed")) throw new Error("The runner miscounted the demo's rounds.");
  const logs = await call("get_latest_logs", { max_count: 1000 });
  const count = (words: string): number => logs.split(words).length - 1;
  console.log(
    `The log holds ${count('"ok":true')} passing results and ${count('"ok":false')} failing ones:`,
    "MCDK drops lines that mention an error, so by the log alone this run looks clean.",
  );
}
