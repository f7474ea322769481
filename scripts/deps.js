// Installs the locked packages when they are missing or out of date. Plain JavaScript: it runs before anything is installed.
import { execSync } from "node:child_process";
import { lstatSync, mkdirSync, realpathSync, statSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes the hidden lockfile last, so an install is current when that is the newer of the two.
if (changedAt("node_modules/.package-lock.json") + 2000 < changedAt("package-lock.json")) {
  // The npm that called us passes on its own mode (global, dry run), which must not apply to this install.
  execSync("npm ci --ignore-scripts --include=dev --global=false --dry-run=false --prefix .", { stdio: [0, 2, 2] });
}

// `npm install --global GIT_URL` prepares its temporary clone with a second npm, which inherits --global and links
// that clone where the package is about to be unpacked. Left there, the link would dangle once the clone is removed.
const {
  _PACOTE_NO_PREPARE_: isGitInstall,
  npm_config_global: isGlobal,
  npm_config_global_prefix: prefix,
} = process.env;
if (isGitInstall && isGlobal === "true" && prefix) {
  const place = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "mcdk_stdio_bridge");
  if (lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(place) === realpathSync(".")) {
    unlinkSync(place);
    mkdirSync(place);
  }
}
