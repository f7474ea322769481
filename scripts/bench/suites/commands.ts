// Whole commands, from start to exit, beside a Node that starts and does nothing.
import { scratch } from "../../../tests/support/scratch.ts";
import { endpointFor } from "../endpoint.ts";
import { type Bench, median, timedCommand } from "../suite.ts";

const ROUNDS = 9;
const BARE = "bare Node";

function project(url: URL, modFolders: number, deadRecords: number): string {
  const included_mod_dirs = Array.from({ length: modFolders }, (_, n) => ({ path: `./模组/${n}`, hot_reload: true }));
  const mcp_server_config = { enabled: true, server_ip: url.hostname, server_port: Number(url.port) };
  const records = Array.from({ length: deadRecords }, (_, n) => [`.mcdev/sessions/${n}.json`, { state: "exited" }]);
  return scratch({ ".mcdev.json": { included_mod_dirs, mcp_server_config }, ...Object.fromEntries(records) });
}

export async function run(bench: Bench): Promise<void> {
  const { url, close } = await endpointFor(bench);
  const [small, large, home] = [project(url, 1, 0), project(url, 2000, 500), scratch()];
  const commands: Record<string, [cwd: string, ...args: string[]]> = {
    doctor: [small, "doctor"],
    "doctor, with 2,000 mod folders and 500 old sessions": [large, "doctor"],
    setup: [small, "setup"],
    tools: [small, "tools"],
    call: [small, "call", "execute_code", "code=1"],
    "call, through --url": [small, "call", "execute_code", "code=1", "--url", url.href],
    "call, with a 4 MB result": [small, "call", "execute_code", "code='x' * 2000000"],
    "call, saving a screenshot": [small, "call", "capture_game_window", "{}"],
    "call game_status": [small, "call", "game_status", "{}"],
  };
  try {
    for (const [work, [cwd, ...args]] of Object.entries(commands)) {
      const samples = new Map([...bench.ours.map(({ name }) => name), BARE].map((name) => [name, [] as number[]]));
      for (let round = 0; round < ROUNDS; round++) {
        for (const { name, command } of bench.ours)
          samples.get(name)?.push(await timedCommand(args, { command, cwd, home }));
        samples.get(BARE)?.push(await timedCommand(["-e", ""], { command: [process.execPath], home }));
      }
      bench.report(work, "ms", Object.fromEntries([...samples].map(([name, values]) => [name, median(values)])));
    }
  } finally {
    close();
  }
}
