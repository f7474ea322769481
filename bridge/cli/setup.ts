import { inert } from "../inert.ts";
import { UsageError } from "../settings.ts";
import { EXIT, type Invocation } from "./command.ts";
import { print, printJson } from "./terminal.ts";
import { withBridge } from "./with-bridge.ts";

export async function run(invocation: Invocation): Promise<number> {
  const { game, system, options } = invocation;
  const { setup } = game;
  if (!setup) throw new UsageError("There is nothing to set up with --url.");
  const report = await withBridge(invocation, ({ context }) => setup(context));
  if (options.json) printJson(system, report);
  else print(system, inert(report.summary), `Next: ${inert(report.next)}`);
  return EXIT.ok;
}
