// npm run bench -- [SUITE...] [--bridge "NAME=COMMAND"]... [--endpoint URL]
import { existsSync, readdirSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { Command } from "commander";
import { BUILT } from "../../tests/support/program.ts";
import type { Bench, Program } from "./suite.ts";

const folder = new URL("./suites/", import.meta.url);
const suites = readdirSync(folder).map((file) => file.replace(/\.ts$/, ""));

function addPeer(text: string, peers: Program[]): Program[] {
  const [, name = text, words = text] = /^([^=\s]+)=(.*)$/.exec(text) ?? [];
  const command = [...words.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
  return [...peers, { name, command }];
}

const program = new Command("npm run bench --")
  .argument("[suites...]", suites.join(", "))
  .option(
    "--bridge <name=command>",
    "another bridge; {port} and {url} stand for the endpoint (repeatable)",
    addPeer,
    [],
  )
  .option("--endpoint <url>", "a running MCDK endpoint on this machine, in place of the simulated game")
  .parse();
const { bridge: peers, endpoint } = program.opts<{ bridge: Program[]; endpoint?: string }>();

const executable = resolve(`dist/mcdk_stdio_bridge${process.platform === "win32" ? ".exe" : ""}`);
const bench: Bench = {
  ours: [
    { name: "npm", command: [process.execPath, BUILT] },
    ...(existsSync(executable) ? [{ name: "executable", command: [executable] }] : []),
  ],
  peers,
  endpoint: endpoint === undefined ? undefined : new URL(endpoint),
  report(work, unit, figures, note) {
    const cells = Object.entries(figures).map(([name, value]) => `${name} ${Number(value.toPrecision(3))}`);
    console.log(`  ${work} (${unit}): ${cells.join(", ")}${note ? `\n      ${note}` : ""}`);
  },
  skip: (reason) => console.log(`  NOT MEASURED: ${reason}`),
};

console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} x ${cpus()[0]?.model}`);
if (bench.ours.length === 1) bench.skip("the executable; run `npm run package` first");
for (const name of program.args.length > 0 ? program.args : suites) {
  if (!suites.includes(name)) program.error(`There is no suite ${name}. The suites are ${suites.join(", ")}.`);
  console.log(`\n${name}`);
  const suite: { run(bench: Bench): Promise<void> } = await import(new URL(`${name}.ts`, folder).href);
  await suite.run(bench);
}
