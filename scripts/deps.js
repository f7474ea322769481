// Installs the locked packages when they are missing or out of date. Plain JavaScript: it runs before anything is installed.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes the hidden lockfile last, so an install is current when that is the newer of the two.
if (changedAt("node_modules/.package-lock.json") + 2000 < changedAt("package-lock.json")) {
  // The npm that called us passes on its own mode (global, dry run), which must not apply to this install.
  execSync("npm ci --ignore-scripts --include=dev --global=false --dry-run=false --prefix .", { stdio: [0, 2, 2] });
}
