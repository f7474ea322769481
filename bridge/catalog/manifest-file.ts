import { parseObject } from "../files/jsonc.ts";
import { FileError, readText } from "../files/text.ts";
import { isTool, type Manifest, uniqueByName } from "./manifest.ts";

/** Reads a manifest that a user wrote or exported. */
export function readManifest(path: string): Manifest {
  const text = readText(path);
  if (text === undefined) throw new FileError(path, "there is no such file");
  const { tools, instructions } = parseObject(path, text, { comments: true, trailingCommas: true });
  if (!Array.isArray(tools)) throw new FileError(path, 'a manifest needs a "tools" array');
  const bad = tools.findIndex((tool) => !isTool(tool));
  if (bad !== -1) throw new FileError(path, `tools[${bad}] needs a name, and an inputSchema of type "object"`);
  // Copied into plain objects, so that it compares equal to the same list from a server.
  const plain = structuredClone(uniqueByName(tools));
  return { tools: plain, instructions: typeof instructions === "string" ? instructions : undefined };
}
