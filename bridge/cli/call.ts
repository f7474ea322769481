import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { unlessAborted } from "../calls/deadline.ts";
import { CHECK_BEFORE_REPEATING, Failure, messageOf } from "../failure.ts";
import { writeAtomically } from "../files/write.ts";
import { inert } from "../inert.ts";
import { stringify } from "../json/raw.ts";
import { type Content, readResult } from "../result.ts";
import { readArguments } from "./call-arguments.ts";
import { EXIT, type Invocation } from "./command.ts";
import { print } from "./terminal.ts";
import { withBridge } from "./with-bridge.ts";

/** The name is made here, from nothing that the game sent but a checked file type. */
function save(folder: string, tool: string, index: number, { mimeType = "", data = "" }: Content): string {
  const extension = /^(?:image|audio)\/(jpeg|png|gif|webp|bmp|svg|wav|mpeg|ogg)/.exec(mimeType)?.[1] ?? "bin";
  const time = new Date().toISOString().replace(/\D/g, "");
  const path = join(folder, `${tool.replace(/\W/g, "_")}-${time}-${index + 1}.${extension.replace("jpeg", "jpg")}`);
  try {
    writeAtomically(path, Buffer.from(data, "base64"));
  } catch (error) {
    throw new Failure("ran", messageOf(error), "Name another folder with --out.");
  }
  return `Saved ${path}`;
}

function isSameJson(text: string, json: string): boolean {
  try {
    return isDeepStrictEqual(JSON.parse(text), JSON.parse(json));
  } catch {
    return false;
  }
}

export function run(invocation: Invocation<{ out?: string }>): Promise<number> {
  const { system, operands, options } = invocation;
  const [name = "", ...words] = operands;
  return withBridge(invocation, async (bridge) => {
    const find = () => bridge.tools().find((tool) => tool.name === name);
    // The types of name=value pairs come from the tool, which only the game may know.
    if (!find() && words.length > 0) await bridge.link.learn?.().catch(() => {});
    const args = await readArguments(words, find(), system);
    const cancelled = system.catchInterrupt();
    const interrupted = (): Failure => new Failure("unknown", "The wait was interrupted.", CHECK_BEFORE_REPEATING);
    const result = await unlessAborted(bridge.call({ name, arguments: args, cancelled }), cancelled, interrupted);
    const { isError, content } = readResult(result);
    if (options.json) print(system, stringify(result));
    else {
      const lines = content.map((item, index) => {
        if (typeof item.data === "string") return save(resolve(system.cwd, options.out ?? ""), name, index, item);
        return item.text ?? JSON.stringify(item);
      });
      const structured = result.structuredContent ? stringify(result.structuredContent) : "null";
      if (structured !== "null" && !lines.some((line) => isSameJson(line, structured))) lines.push(structured);
      if (lines.length > 0) print(system, system.stdout.isTTY ? inert(lines.join("\n")) : lines.join("\n"));
    }
    return isError ? EXIT.failed : EXIT.ok;
  });
}
