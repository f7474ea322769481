import { createScanner } from "jsonc-parser";

const MAX_TOKENS = 100_000;
const ID = String.raw`-?(?:0|[1-9]\d{0,40})(?:\.\d{1,40})?|"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"`;
const WHOLE_ID = new RegExp(`^(?:${ID})$`, "u");
/** The SDKs write the id last. An object that one brace closes at the end of the line is the outer one. */
const CLOSING_ID = new RegExp(String.raw`[,{]\s*"id"\s*:\s*(${ID})\s*(?:,\s*"\w+"\s*:\s*"[^"]*"\s*)*\}\s*$`, "u");

/**
 * The id, as JSON text, of a request that cannot be read whole, so that its sender is not left waiting.
 * `tail` is given only for a line that was cut for its size or depth, and may otherwise be sound.
 */
export function salvageId(head: Buffer, tail?: Buffer): string | undefined {
  const text = head.toString();
  const scanner = createScanner(text, true);
  const next = (): string => {
    scanner.scan();
    return text.slice(scanner.getTokenOffset(), scanner.getPosition());
  };
  let id: string | undefined;
  let depth = 0;
  for (let [previous, token, count] = ["", next(), 0]; token && count < MAX_TOKENS; count++) {
    const name = depth === 1 && token === ":" ? previous : undefined;
    if (name === '"result"' || name === '"error"') return undefined;
    if (token === "{" || token === "[") depth++;
    else if (token === "}" || token === "]") depth--;
    [previous, token] = [token, next()];
    if (name === '"id"' && WHOLE_ID.test(token) && scanner.getPosition() < text.length) id = token;
  }
  return id ?? (tail && CLOSING_ID.exec(tail.toString())?.[1]);
}
