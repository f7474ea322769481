// Writes dist/: the launcher, and under lib/ the program, in parts that load only when they are needed.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { build, transform } from "esbuild";
import { bundledFiles, bundleOptions } from "./bundle.ts";
import { bytecodeFile, compile } from "./entries/loader.ts";
import { licencesOf } from "./licences.ts";

function storeBytecode(part: string): void {
  // V8 would otherwise leave each function to be compiled at its first call.
  setFlagsFromString("--no-lazy");
  const script = compile(part);
  setFlagsFromString("--lazy");
  writeFileSync(bytecodeFile(part), script.createCachedData());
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
  // esbuild leaves other characters in regular expressions, where an escape means the same.
  writeFileSync(
    path,
    code.replace(/[^\0-\x7f]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
  storeBytecode(path);
}

await build({ ...bundleOptions, entryPoints: ["scripts/entries/npm.ts"], outfile: "dist/mcdk_stdio_bridge.cjs" });
writeFileSync("dist/THIRD_PARTY_LICENSES.txt", licencesOf(bundledFiles));
