import { resolve } from "node:path";
import type { Bridge } from "../bridge.ts";
import type { Tool } from "../catalog/manifest.ts";
import { Failure } from "../failure.ts";
import { writeAtomically } from "../files/write.ts";
import { inert } from "../inert.ts";
import { EXIT, type Invocation } from "./command.ts";
import { paint, print, printJson } from "./terminal.ts";
import { withBridge } from "./with-bridge.ts";

function signatureOf({ inputSchema: { properties = {}, required = [] } }: Tool): string {
  const parameters = Object.keys(properties).map((name) => (required.includes(name) ? name : `${name}?`));
  return `(${parameters.join(", ")})`;
}

/** Only the game's own tools: the bridge adds its own to any manifest. */
async function exportLive({ link, catalog, context }: Bridge, path: string): Promise<number> {
  await link.learn?.();
  if (link.learn && catalog.origin !== "live") {
    throw new Failure("never-sent", "The server did not give its tool list.", "Run with --verbose to see why.");
  }
  const tools = catalog.tools.filter(({ name }) => !context.settings.hiddenTools.includes(name));
  writeAtomically(path, `${JSON.stringify({ tools }, null, 2)}\n`);
  return tools.length;
}

export function run(invocation: Invocation<{ export?: string }>): Promise<number> {
  const { system, options } = invocation;
  return withBridge(invocation, async (bridge) => {
    if (options.export !== undefined) {
      const file = resolve(system.cwd, options.export);
      const count = await exportLive(bridge, file);
      if (options.json) printJson(system, { file, count });
      else print(system, `Wrote ${count} tools to ${file}.`);
      return EXIT.ok;
    }
    // With the game off, the list that an editor would see is the answer.
    await bridge.link.learn?.().catch(() => {});
    const tools = bridge.tools();
    const { origin } = bridge.catalog;
    if (options.json) printJson(system, { source: origin, tools });
    else {
      const rows = tools.flatMap((tool) => [
        paint(system, "bold", inert(tool.name)) + inert(signatureOf(tool)),
        `    ${inert(tool.description?.split(/(?<=\.)\s|\n/)[0] ?? "")}`,
      ]);
      print(system, ...rows, "", `${tools.length} tools. This list is ${origin}.`);
    }
    return EXIT.ok;
  });
}
