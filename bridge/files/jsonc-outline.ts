import { type Node, visit } from "jsonc-parser";
import { MAX_JSON_DEPTH } from "../limits.ts";
import { type Splice, spliced } from "./edit.ts";
import { type Dialect, parseObjectTree } from "./jsonc.ts";

/**
 * `parseObjectTree` for a file of any size: the whole text is checked, but of the top-level objects and arrays only
 * `wanted` gets a tree. Each other appears as a string of the same length, so that offsets hold.
 */
export function parseOutline(path: string, text: string, dialect: Dialect, wanted: string | undefined): Node {
  const masks: Splice[] = [];
  const fault = new Error();
  let depth = 0;
  let start = 0;
  let name: string | undefined;
  const stop = (): never => {
    throw fault;
  };
  const enter = (offset: number): void => {
    if (++depth > MAX_JSON_DEPTH) stop();
    if (depth === 2) start = offset;
  };
  const leave = (offset: number): void => {
    if (depth-- !== 2 || name === wanted || offset <= start) return;
    masks.push({ start, end: offset + 1, text: `"${"x".repeat(offset - start - 1)}"` });
  };
  const onObjectProperty = (property: string): void => {
    if (depth === 1) name = property;
  };
  try {
    visit(
      text.replace(/^\uFEFF/, " "),
      {
        onObjectBegin: enter,
        onArrayBegin: enter,
        onObjectEnd: leave,
        onArrayEnd: leave,
        onObjectProperty,
        onError: stop,
      },
      { disallowComments: !dialect.comments, allowTrailingComma: dialect.trailingCommas },
    );
  } catch (error) {
    if (error !== fault) throw error;
    // The full parse puts the fault into words.
    return parseObjectTree(path, text, dialect);
  }
  return parseObjectTree(path, spliced(text, masks), dialect);
}
