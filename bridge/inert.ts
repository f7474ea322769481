/** Text from a game or a file must not steer the terminal: control characters other than tabs and line ends show as escapes. */
export function inert(text: string): string {
  return text.replace(/[^\P{Cc}\t\n\r]|\r(?!\n)/gu, (code) => `\\x${code.charCodeAt(0).toString(16).padStart(2, "0")}`);
}
