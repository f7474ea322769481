import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

let root: string | undefined;

/** A new folder with a space and Chinese in its path, holding `files`. It is removed when the process exits. */
export function scratch(files: Record<string, string | Uint8Array | object> = {}): string {
  if (!root) {
    const made = realpathSync.native(mkdtempSync(join(tmpdir(), "bridge-test-")));
    process.on("exit", () => rmSync(made, { recursive: true, force: true, maxRetries: 5 }));
    root = made;
  }
  const folder = mkdtempSync(join(root, "我的 项目-"));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Record<string, string | Uint8Array | object>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isBytes = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(folder, name), isBytes ? content : JSON.stringify(content, null, 2));
  }
}
