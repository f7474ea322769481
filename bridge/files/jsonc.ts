import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import { MAX_JSON_DEPTH } from "../limits.ts";
import { FileError, lineAt } from "./text.ts";

export interface Dialect {
  readonly comments: boolean;
  readonly trailingCommas: boolean;
}

function causeOf(text: string, { error, offset }: ParseError, dialect: Dialect): string {
  const code = printParseErrorCode(error);
  if (text.includes("\0")) return "it holds NUL bytes, as UTF-16 does; save it as UTF-8";
  if (code === "InvalidCommentToken" && !dialect.comments) return "comments are not allowed in this file";
  if (/[，：“”｛｝]/.test(text.charAt(offset))) return `the full-width character ${text.charAt(offset)} is not JSON`;
  if (/[}\]]/.test(text.charAt(offset)) && /^(PropertyName|Value)Expected$/.test(code)) {
    return `a trailing comma, or a missing value, comes before ${text.charAt(offset)}`;
  }
  return `not valid JSON (${code.replace(/\B[A-Z]/g, " $&").toLowerCase()})`;
}

/** The parser recurses, so depth is checked by a pass that can stop. */
function checkDepth(path: string, text: string): void {
  let depth = 0;
  const enter = (_offset: number, _length: number, line: number): void => {
    if (++depth > MAX_JSON_DEPTH) throw new FileError(path, `nested more than ${MAX_JSON_DEPTH} levels deep`, line + 1);
  };
  const leave = (): void => void depth--;
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
}

/** The syntax tree of a file that holds one JSON object. Offsets count from the start of `text`, BOM included. */
export function parseObjectTree(path: string, text: string, dialect: Dialect): Node {
  const source = text.replace(/^\uFEFF/, " ");
  checkDepth(path, source);
  const errors: ParseError[] = [];
  const tree = parseTree(source, errors, {
    disallowComments: !dialect.comments,
    allowTrailingComma: dialect.trailingCommas,
  });
  if (errors[0]) throw new FileError(path, causeOf(source, errors[0], dialect), lineAt(source, errors[0].offset));
  if (tree?.type !== "object") throw new FileError(path, "it must hold a JSON object", 1);
  return tree;
}

export function parseObject(path: string, text: string, dialect: Dialect): Record<string, unknown> {
  return getNodeValue(parseObjectTree(path, text, dialect));
}

/** The value of an object's member. Where a name repeats, the last one counts, as in every reader of these files. */
export function memberOf(object: Node | undefined, name: string): Node | undefined {
  if (object?.type !== "object") return undefined;
  return object.children?.findLast((property) => property.children?.[0]?.value === name)?.children?.[1];
}
