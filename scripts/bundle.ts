// The bundler settings that the npm package and the executables share.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";

/** `embed:PATH`: the text of each file under PATH, by relative name. PATH starts at the project's root. */
const embed: Plugin = {
  name: "embed",
  setup(bundler) {
    bundler.onResolve({ filter: /^embed:/ }, ({ path }) => ({ path: path.slice("embed:".length), namespace: "embed" }));
    bundler.onLoad({ filter: /./, namespace: "embed" }, ({ path }) => {
      const files = readdirSync(path, { recursive: true, encoding: "utf8" })
        .sort()
        .filter((name) => statSync(join(path, name)).isFile())
        .map((name) => [name.replaceAll(sep, "/"), readFileSync(join(path, name), "utf8")]);
      return { contents: JSON.stringify(Object.fromEntries(files)), loader: "json" };
    });
  },
};

/** `worker:./FILE.ts`: that module bundled into a string, since an executable has no file to start a thread from. */
const worker: Plugin = {
  name: "worker",
  setup(bundler) {
    bundler.onResolve({ filter: /^worker:/ }, ({ path, resolveDir }) => ({
      path: relative(".", resolve(resolveDir, path.slice("worker:".length))),
      namespace: "worker",
    }));
    bundler.onLoad({ filter: /./, namespace: "worker" }, async ({ path }) => {
      const { outputFiles } = await build({
        ...bundleOptions,
        entryPoints: [`./${path}`],
        format: "cjs",
        // WebAssembly glue looks at these, which loads all of Node's fetch. That is slow, and in a thread of a program
        // that started from a snapshot, Node aborts on loading node:net.
        define: { Request: "undefined", Response: "undefined" },
        write: false,
      });
      return { contents: outputFiles.map((file) => file.text).join(""), loader: "text" };
    });
  },
};

/** Every file that has gone into a bundle so far, workers' included. */
export const bundledFiles = new Set<string>();

const inventory: Plugin = {
  name: "inventory",
  setup(bundler) {
    bundler.initialOptions.metafile = true;
    bundler.onEnd(({ metafile }) => {
      for (const { inputs } of Object.values(metafile?.outputs ?? {})) {
        for (const file of Object.keys(inputs)) bundledFiles.add(file);
      }
    });
  },
};

/**
 * undici's HTTP/2 client would load TLS and crypto, and its fetch half serves only form bodies. From node:http it takes
 * one number, and a class for telling Node's own streams apart. We use none of that, and a snapshot cannot hold it.
 */
const http1Only: Plugin = {
  name: "http1-only",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:http$/ }, ({ importer }) =>
      /[\\/]undici[\\/]/.test(importer) ? { path: "http", namespace: "http1-only" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "http1-only" }, () => ({
      contents: "module.exports = { maxHeaderSize: 16384, IncomingMessage: class {} };",
    }));
    bundler.onLoad({ filter: /undici.lib.(dispatcher.client-h2|web.fetch.body)\.js$/ }, () => ({
      contents: 'module.exports = () => { throw new Error("This part of undici is left out of the build"); };',
    }));
  },
};

export const bundleOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  alias: {
    "@modelcontextprotocol/server/_shims": "./bridge/front/sdk-platform.ts",
    // Its entry for Node reads WebAssembly from a file, which an executable lacks. This build has it inline.
    jomini: "./node_modules/jomini/dist/es/index.js",
  },
  minify: true,
  legalComments: "none",
  supported: { "dynamic-import": false },
  plugins: [embed, worker, inventory, http1Only],
} satisfies BuildOptions;

/** V8 keeps such source at a byte a character. esbuild leaves others in regular expressions, where an escape is the same. */
export function asAscii(code: string): string {
  return code.replace(/[^\0-\x7f]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
