import type { OwnTool } from "../../../link.ts";
import { MAX_ROUNDS, MAX_WAIT_SECONDS } from "./limits.ts";

const runGameTests: OwnTool = {
  definition: {
    name: "run_game_tests",
    description:
      'Runs Python 2.7 test code for N rounds; reports pass rates, timing, flaky cases and failures. Each case prints a line: [MCDK_TEST] {"case":"x","ok":true} (optional: duration_ms, stage, error, metrics). Sees failures that the logs drop.',
    inputSchema: {
      type: "object",
      properties: {
        code: { type: "string" },
        is_client: { type: "boolean", description: "Default true; false runs on the server side" },
        rounds: { type: "integer", minimum: 1, maximum: MAX_ROUNDS, description: "Default 1" },
        wait_seconds: {
          type: "number",
          minimum: 0,
          maximum: MAX_WAIT_SECONDS,
          description: "Each round, also collect results printed on later ticks for this long",
        },
      },
      required: ["code"],
    },
  },
  uses: ["execute_code"],
  run: async (args, turn) => (await import("./answer.ts")).answer(args, turn),
};

export const OWN_TOOLS: readonly OwnTool[] = [runGameTests];
