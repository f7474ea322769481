import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import manifest from "../../manifests/mcdk.json";
import { says, stoppedGame } from "../support/game/game.ts";
import { linkContract, type Subject } from "../support/link-contract.ts";
import { scratch } from "../support/scratch.ts";

async function subject(t, argsFor: (port: number) => string[]): Promise<Subject> {
  const game = await stoppedGame(t);
  game.handlers.click_game_window = ({ ms }) => sleep(ms, says("done"), { ref: false });
  return {
    args: argsFor(game.port),
    start: () => game.start(),
    kill: () => game.stop(),
    change: (label, ms = 0) => ["click_game_window", { label, ms }],
    ran: () => game.ran.flatMap(({ args }) => args.label ?? []),
    connections: () => ({ made: game.connections, open: game.sockets.size }),
  };
}

linkContract("MCDK", (t) => subject(t, (port) => ["--port", `${port}`]));

linkContract("--url", (t) => {
  const file = join(scratch({ "tools.json": manifest }), "tools.json");
  return subject(t, (port) => ["--url", `http://localhost:${port}/mcp`, "--manifest", file]);
});
