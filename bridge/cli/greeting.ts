import { PROGRAM, VERSION } from "../version.ts";
import type { Invocation } from "./command.ts";

/** For a person who started the server by hand. It goes on serving, which also keeps a double-clicked window open. */
export function greet({ system }: Invocation): void {
  system.stderr.write(`${PROGRAM} ${VERSION} connects an AI editor to your running game.
It is an MCP server: the editor starts it, so there is nothing to do in this window.
In a terminal, in your project's folder, run:

  ${PROGRAM} install    add it to your editor
  ${PROGRAM} doctor     check the way to the game
  ${PROGRAM} --help     see all commands

If that name is not on your PATH, this program is ${system.command.at(-1)}
Press Ctrl+C to leave.
`);
}
