# Helpers for the scripts in this folder, which run from the project's root.
set -euo pipefail

# Engines and other programs that the checks install, kept between runs.
TOOLS=${BRIDGE_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/mcdk_stdio_bridge-ci}
mkdir -p "$TOOLS"

# debian PACKAGE...: installs those that are missing.
debian() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# conda NAME ARGUMENT...: makes the conda-forge environment $TOOLS/NAME, once.
conda() {
  local prefix=$TOOLS/$1
  shift
  [ -e "$prefix/.complete" ] && return
  rm -rf "$prefix"
  micromamba create -y -q -p "$prefix" -c conda-forge "$@"
  touch "$prefix/.complete"
}

# run_tests FILE...: runs test files against the program that is already built.
run_tests() { npx --no-install tsx scripts/test.ts "$@"; }
