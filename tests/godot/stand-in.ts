// A listener with a record in a project: the add-on's side of the wire, without an engine.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Message } from "../support/host.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

type Test = { after(tidy: () => unknown): void };

export function bareProject(): string {
  return scratch({ "project.godot": "config_version=5\n" });
}

export function says(text: string): string {
  return `${JSON.stringify({ result: { content: [{ type: "text", text }], isError: false } })}\n`;
}

/** Counts its connections, and breaks them when it stops. */
export class Listener {
  made = 0;
  readonly sockets = new Set<Socket>();
  #server: Server | undefined;

  constructor(test: Test) {
    test.after(() => this.stop());
  }

  async listen(serve: (socket: Socket) => void): Promise<number> {
    this.#server = createServer({ noDelay: true }, (socket) => {
      this.made++;
      this.sockets.add(socket);
      serve(socket.on("error", () => {}).on("close", () => this.sockets.delete(socket)));
    });
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return (this.#server.address() as AddressInfo).port;
  }

  /** Any record stays behind, as after a crash. */
  async stop(): Promise<void> {
    const closed = this.#server?.listening && once(this.#server.close(), "close");
    for (const socket of this.sockets) socket.destroy();
    await closed;
  }
}

export function writeRecord(project: string, fields: object): Message {
  const secret = (): string => randomBytes(32).toString("hex");
  const record = { session: "one", pid: process.pid, token: secret(), proof: secret(), ...fields };
  writeFiles(project, { [`.godot/mcdk_bridge/${secret().slice(0, 16)}.json`]: record });
  return record;
}

export class StandIn extends Listener {
  record: Message;
  protocol = 1;
  readonly requests: Message[] = [];
  respond: (request: Message, socket: Socket) => void = (_request, socket) => socket.end(says("done"));

  async start(project: string, session = "one"): Promise<this> {
    const port = await this.listen((socket) => {
      const lines = createInterface({ input: socket }).on("error", () => {});
      lines.once("line", (hello) => {
        if (hello !== `{"token":"${this.record.token}"}`) return void socket.destroy();
        socket.write(`${JSON.stringify({ proof: this.record.proof, protocol: this.protocol, engine: "4.6" })}\n`);
        lines.once("line", (line) => this.#take(JSON.parse(line), socket));
      });
    });
    this.record = writeRecord(project, { session, port });
    return this;
  }

  #take(request: Message, socket: Socket): void {
    if (request.tool === "ping") socket.end(says('{"scene":"res://main.tscn","paused":false}'));
    else {
      this.requests.push(request);
      this.respond(request, socket);
    }
  }
}
