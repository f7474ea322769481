import { fileURLToPath } from "node:url";
import { startGame } from "../support/game/game.ts";
import { attachPython } from "../support/game/python.ts";
import { standInForPython } from "../support/game/python-stand-in.ts";
import { runCli } from "../support/program.ts";

export const EXAMPLES = fileURLToPath(new URL("../../examples/mod-tests", import.meta.url));

export const HOSTILE_NAMES = [
  "生成实体 🐷",
  `"/><testcase name='x'/>&amp;]]><!--`,
  "nul\0 escape\x1b[2J bell\x07 csi\x9b2J del\x7f",
  "line\nbreak\r\ttab\u2028",
  "half \ud83d pair \ufffe\uffff \u202e",
  "__proto__",
];

/** Runs `test --json` and gives its report, with the exit code as `code`. */
export async function runTests(game, ...args) {
  const { code, stdout, stderr } = await runCli(["test", "--port", `${game.port}`, "--json", ...args]);
  return { code, stderr, ...JSON.parse(stdout) };
}

export function scores({ cases }) {
  return Object.fromEntries(cases.map(({ name, passed, runs }) => [name, `${passed}/${runs}`]));
}

export function faults({ failures }) {
  return failures.map(({ kind, count }) => `${count} ${kind}`);
}

export async function pretendingGame(t, pretend) {
  const game = await startGame(t);
  standInForPython(game, pretend);
  return game;
}

/** `say` lives in a module, as a mod's helpers do, so its frames do not show which round called it. */
const PRELUDE = `import sys, time, threading, types
mod = sys.modules["my_mod"] = types.ModuleType("my_mod")
exec '''
import json
def line(case, ok=True, **more): return "[MCDK_TEST] " + json.dumps(dict(more, case=case, ok=ok))
def say(*args, **more): print line(*args, **more)
def crash(): raise KeyError("late")
''' in vars(mod)
from my_mod import *
import itertools
count = itertools.count(1).next
later = clientApi.GetEngineCompFactory().CreateGame(0).AddTimer
later_on_server = serverApi.GetEngineCompFactory().CreateGame(0).AddTimer
out, err = sys.stdout, sys.stderr`;

export async function pythonGame(t) {
  const game = await startGame(t);
  const python = attachPython(game, EXAMPLES);
  t.after(() => python.stop());
  const evaluate = async (code) => {
    const evaluation = await game.python(code, true);
    if ("error" in evaluation) throw new Error(evaluation.error);
    return evaluation.value;
  };
  await evaluate(PRELUDE);
  return {
    game,
    python,
    evaluate,
    run: (code, ...args) => runTests(game, "--code", code, ...args),
    untouched: () =>
      evaluate('sys.stdout is out and sys.stderr is err and "write" not in vars(out) and "write" not in vars(err)'),
  };
}
