import { bareProject, StandIn, says } from "../godot/stand-in.ts";
import { linkContract } from "../support/link-contract.ts";

linkContract("Godot, with a stand-in for the add-on", async (t) => {
  const [project, game] = [bareProject(), new StandIn(t)];
  game.respond = (request, socket) => {
    setTimeout(() => socket.end(says("done")), Number(request.arguments.context_node)).unref();
  };
  return {
    args: ["--game", "godot", "--project", project],
    start: () => game.start(project),
    kill: () => game.stop(),
    change: (label, ms = 0) => ["execute_code", { code: label, context_node: `${ms}` }],
    ran: () => game.requests.map((request) => request.arguments.code),
    connections: () => ({ made: game.made, open: game.sockets.size }),
  };
});
