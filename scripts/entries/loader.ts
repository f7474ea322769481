// Loads the parts in dist/lib with the bytecode that the build stored for this Node. Node 20 has no compile cache of
// its own. On any other Node, the parts are simply compiled.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Script } from "node:vm";

type Main = typeof import("../../bridge/main.ts");

/** `onCompiled` is told of each part, and of the file where its bytecode belongs. */
export function loadMain(
  folder: string,
  requireBuiltIn: (name: string) => unknown,
  onCompiled?: (script: Script, bytecodeFile: string) => void,
): Main {
  const modules = new Map<string, { exports: unknown }>();
  function load(name: string): unknown {
    if (!name.startsWith(".")) return requireBuiltIn(name);
    const part = join(folder, basename(name));
    let module = modules.get(part);
    if (!module) {
      module = { exports: {} };
      modules.set(part, module);
      const stored = `${part}.${process.version}-${process.platform}-${process.arch}.bytecode`;
      // The build writes ASCII only, which Latin-1 decodes fastest.
      const script = new Script(`(function(module,require,__filename){${readFileSync(part, "latin1")}\n})`, {
        filename: part,
        cachedData: existsSync(stored) ? readFileSync(stored) : undefined,
      });
      onCompiled?.(script, stored);
      script.runInThisContext()(module, load, part);
    }
    return module.exports;
  }
  return load("./main.cjs") as Main;
}
