import { editorChecks } from "../hosts/survey.ts";
import { inert } from "../inert.ts";
import { EXIT, type Invocation } from "./command.ts";
import { paint, print, printJson } from "./terminal.ts";
import { withBridge } from "./with-bridge.ts";

const COLOURS = { ok: "green", warning: "yellow", failed: "red" } as const;

export async function run(invocation: Invocation): Promise<number> {
  const { system, options } = invocation;
  const diagnosis = await withBridge(invocation, ({ link }) => link.diagnose());
  const { state, target, source, summary, next, checks } = diagnosis;
  const editors = await editorChecks(invocation);
  if (options.json) printJson(system, { state, target, source, summary, next, checks, editors });
  else {
    const all = [...checks, ...editors];
    const width = Math.max(...all.map(({ name }) => name.length));
    const rows = all.map(
      ({ name, status, detail }) =>
        `${paint(system, COLOURS[status], status.padEnd(7))}  ${name.padEnd(width)}  ${inert(detail)}`,
    );
    print(system, ...rows, "", `State: ${state}`, inert(`Target: ${target}, from ${source}`), inert(`Next: ${next}`));
  }
  return state === "ready" ? EXIT.ok : EXIT.unreachable;
}
