// Writes dist/: the launcher, and under lib/ the program, in parts that load only when they are needed.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build, transform } from "esbuild";
import { SimulatedGame } from "../tests/support/game/game.ts";
import { Host } from "../tests/support/host.ts";
import { scratch } from "../tests/support/scratch.ts";
import { asAscii, bundledFiles, bundleOptions } from "./bundle.ts";
import { licencesOf } from "./licences.ts";

/** Takes the program through a start and a call, so that the stored bytecode holds what those need and no more. */
async function storeBytecode(): Promise<void> {
  const game = await new SimulatedGame().start();
  const command = [process.execPath, "--import", import.meta.resolve("tsx"), resolve("scripts/entries/recorder.ts")];
  const cwd = scratch({ ".mcdev.json": { mcp_server_config: { server_port: game.port } } });
  const host = new Host({ command, cwd });
  await host.initialize();
  await host.toolNames();
  await host.call("get_latest_logs");
  await Promise.all([host.close(), game.stop()]);
}

// esbuild splits only ES modules, and Node starts CommonJS sooner, so each part is converted afterwards.
const { outputFiles } = await build({
  ...bundleOptions,
  entryPoints: ["bridge/main.ts"],
  outdir: "dist/lib",
  outExtension: { ".js": ".cjs" },
  format: "esm",
  splitting: true,
  supported: {},
  write: false,
});

rmSync("dist/lib", { recursive: true, force: true });
mkdirSync("dist/lib", { recursive: true });
for (const { path, text } of outputFiles) {
  const { target, minify, supported } = bundleOptions;
  const { code } = await transform(text, { format: "cjs", target, minify, supported });
  writeFileSync(path, asAscii(code));
}
await storeBytecode();

await build({ ...bundleOptions, entryPoints: ["scripts/entries/npm.ts"], outfile: "dist/mcdk_stdio_bridge.cjs" });
writeFileSync("dist/THIRD_PARTY_LICENSES.txt", licencesOf(bundledFiles));
