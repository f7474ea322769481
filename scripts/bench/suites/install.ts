// install and uninstall on small and large configuration files, beside the least that any editor of them must do.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../../../tests/support/scratch.ts";
import { type Bench, median, milliseconds, timedCommand } from "../suite.ts";

const ROUNDS = 5;

/** Parses a JSON file and prints it anew, which keeps neither comments nor layout. */
const REWRITE = `const fs = require("fs"), file = process.argv[1];
fs.writeFileSync(file + ".new", JSON.stringify(JSON.parse(fs.readFileSync(file, "utf8")), null, 2));`;

function claudeJson(projects: number): string {
  const history = Array.from({ length: 100 }, (_, id) => ({
    display: `修好第 ${id} 个方块 "fix" `.repeat(8),
    pasted: {},
  }));
  const all = Array.from({ length: projects }, (_, id) => [`C:\\mods\\${id}`, { allowedTools: [], history }]);
  return JSON.stringify({ numStartups: 3, projects: Object.fromEntries(all), mcpServers: {} }, null, 2);
}

function codexToml(projects: number): string {
  return Array.from({ length: projects }, (_, id) => `[projects.'C:\\mods\\${id}']\ntrust_level = "trusted"\n`).join(
    "\n",
  );
}

async function measure(bench: Bench, editor: string, file: string, text: string): Promise<void> {
  const home = scratch({ [file]: text });
  const installs: Record<string, number> = {};
  const uninstalls: Record<string, number> = {};
  for (const { name, command } of bench.ours) {
    const [adding, removing]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      adding.push(await timedCommand(["install", editor, "--user"], { command, home }));
      removing.push(await timedCommand(["uninstall", editor, "--user"], { command, home }));
      if (readFileSync(join(home, file), "utf8") !== text) throw new Error(`${file} was not restored.`);
    }
    installs[name] = median(adding);
    uninstalls[name] = median(removing);
  }
  if (file.endsWith(".json")) {
    const samples: number[] = [];
    const rewrite = async () => spawnSync(process.execPath, ["-e", REWRITE, join(home, file)], { env: {} });
    while (samples.length < ROUNDS) samples.push(await milliseconds(rewrite));
    uninstalls["JSON.parse and stringify"] = median(samples);
  }
  const size = `${file} of ${Math.ceil(Buffer.byteLength(text) / 1024)} KiB`;
  bench.report(`install with its proof, ${size}`, "ms", installs);
  bench.report(`uninstall, ${size}`, "ms", uninstalls);
}

export async function run(bench: Bench): Promise<void> {
  for (const projects of [1, 150, 1500]) await measure(bench, "claude-code", ".claude.json", claudeJson(projects));
  for (const projects of [10, 10_000]) await measure(bench, "codex", ".codex/config.toml", codexToml(projects));
}
