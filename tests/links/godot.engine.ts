import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { type Engine, exampleProject, startEngine } from "../godot/real-game.ts";
import { Listener } from "../godot/stand-in.ts";
import { linkContract } from "../support/link-contract.ts";

linkContract("Godot, on the real engine", async (t) => {
  const project = await exampleProject({ "ran.txt": "" });
  // The record is pointed at a relay, which counts the connections.
  const relay = new Listener(t);
  let engine: Engine;
  return {
    args: ["--game", "godot", "--project", project],
    async start() {
      engine = await startEngine(t, project);
      const port = await relay.listen((near) => {
        const far = connect({ port: engine.record.port, host: "127.0.0.1", noDelay: true });
        far.on("error", () => near.destroy());
        near.on("close", () => far.destroy());
        near.pipe(far).pipe(near);
      });
      writeFileSync(engine.recordPath, JSON.stringify({ ...engine.record, port }));
    },
    kill: () => engine.kill().then(() => relay.stop()),
    change(label, ms = 0) {
      const note = `var file = FileAccess.open("res://ran.txt", FileAccess.READ_WRITE)\nfile.seek_end()\nfile.store_line("${label}")`;
      return ["execute_code", { code: `${note}\nfile.close()\nOS.delay_msec(${ms})` }];
    },
    ran: () => readFileSync(join(project, "ran.txt"), "utf8").split("\n").slice(0, -1),
    connections: () => ({ made: relay.made, open: relay.sockets.size }),
  };
});
