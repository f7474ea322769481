import { stringify } from "./json/raw.ts";

/** A tools/call result. Any member may be a RawJson, which reaches the host as the game wrote it. */
export type ToolResult = Record<string, unknown>;

export interface Content {
  readonly type: string;
  readonly text?: string;
  readonly data?: string;
  readonly mimeType?: string;
}

export function textResult(text: string, isError = false): ToolResult {
  return { content: [{ type: "text", text }], isError };
}

/** Decodes a result, for the few callers that look inside one. `text` joins its text items. */
export function readResult(result: ToolResult): { isError: boolean; content: Content[]; text: string } {
  const plain: { content?: unknown; isError?: unknown } = JSON.parse(stringify(result));
  const content: Content[] = Array.isArray(plain.content) ? plain.content.filter((item) => item?.type) : [];
  const text = content.flatMap((item) => (item.type === "text" ? [item.text] : [])).join("\n");
  return { isError: plain.isError === true, content, text };
}
