// Writes dist/: the program, and under lib/ the parts that it loads only when it needs them.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { build, transform } from "esbuild";
import { bundleOptions } from "./bundle.ts";

// esbuild splits only ES modules, and Node starts CommonJS sooner, so each part is converted afterwards.
const { outputFiles } = await build({
  ...bundleOptions,
  entryPoints: { mcdk_stdio_bridge: "bridge/main.ts" },
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  chunkNames: "lib/[name]-[hash]",
  format: "esm",
  splitting: true,
  supported: {},
  write: false,
});

rmSync("dist/lib", { recursive: true, force: true });
mkdirSync("dist/lib", { recursive: true });
for (const file of outputFiles) {
  const { target, minify, supported } = bundleOptions;
  const { code } = await transform(file.text, { format: "cjs", target, minify, supported });
  writeFileSync(file.path, code, { mode: code.startsWith("#!") ? 0o755 : 0o644 });
}
