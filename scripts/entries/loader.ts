// Loads the parts in dist/lib with the bytecode that the build stored for this Node, which halves the start-up time.
// Node 20 has no compile cache of its own. On any other Node the parts are simply compiled.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Script } from "node:vm";

export function bytecodeFile(part: string): string {
  return `${part}.${process.version}-${process.platform}-${process.arch}.bytecode`;
}

export function compile(part: string, cachedData?: Buffer): Script {
  // The build writes ASCII only, which Latin-1 decodes fastest.
  return new Script(`(function(module,require,__filename){${readFileSync(part, "latin1")}\n})`, {
    filename: part,
    cachedData,
  });
}

/** A `require` for the parts in `folder`, which name each other by relative paths. */
export function loaderFor(folder: string, requireBuiltIn: (name: string) => unknown): (name: string) => unknown {
  const modules = new Map<string, { exports: unknown }>();
  return function load(name: string): unknown {
    if (!name.startsWith(".")) return requireBuiltIn(name);
    const part = join(folder, basename(name));
    let module = modules.get(part);
    if (!module) {
      module = { exports: {} };
      modules.set(part, module);
      const stored = bytecodeFile(part);
      compile(part, existsSync(stored) ? readFileSync(stored) : undefined).runInThisContext()(module, load, part);
    }
    return module.exports;
  };
}
