import { basename } from "node:path";
import { PROGRAM, VERSION } from "../version.ts";
import type { Invocation } from "./command.ts";

/** For a person who started the server by hand. It goes on serving, which also keeps a double-clicked window open. */
export function greet({ system }: Invocation): void {
  const name = system.command.length === 1 ? basename(system.command[0]) : PROGRAM;
  system.stderr.write(`${PROGRAM} ${VERSION} connects an AI editor to your running game.
It is an MCP server: the editor starts it, so there is nothing to do in this window.
In a terminal, in your project's folder, run:

  ${name} install    add it to your editor
  ${name} doctor     check the way to the game
  ${name} --help     see all commands

Press Ctrl+C to leave.
`);
}
