import { parseObject } from "../files/jsonc.ts";
import { FileError, readText } from "../files/text.ts";
import { type Manifest, toolOf, uniqueByName } from "./manifest.ts";

/** Reads a manifest that a user wrote or exported. */
export function readManifest(path: string): Manifest {
  const text = readText(path);
  if (text === undefined) throw new FileError(path, "there is no such file");
  const { tools, instructions } = parseObject(path, text, { comments: true, trailingCommas: true });
  if (!Array.isArray(tools)) throw new FileError(path, 'a manifest needs a "tools" array');
  // Copied into plain objects, so that they compare equal to the same tools from a server.
  const read = structuredClone(tools).map((entry, index) => {
    const tool = toolOf(entry);
    if (!tool) throw new FileError(path, `tools[${index}] needs a name, and an inputSchema of type "object"`);
    return tool;
  });
  return { tools: uniqueByName(read), instructions: typeof instructions === "string" ? instructions : undefined };
}
