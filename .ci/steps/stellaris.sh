#!/usr/bin/env bash
# The Stellaris checks that need much memory, or files that are no part of this project.
. .ci/lib.sh

run_tests tests/stellaris/large.engine.ts

export STELLARIS_REAL_SAVES=${STELLARIS_REAL_SAVES:-../shared/stellaris}
if [ -d "$STELLARIS_REAL_SAVES" ]; then
  run_tests tests/stellaris/real-saves.engine.ts
else
  echo "NOT CHECKED: real Stellaris saves. There is no folder $STELLARIS_REAL_SAVES; set STELLARIS_REAL_SAVES."
fi

if [ -n "${STELLARIS_SCRIPT_DOCS:-}" ]; then
  run_tests tests/stellaris/mod-lists.engine.ts
else
  echo "NOT CHECKED: the Stellaris mod against the game's lists. Set STELLARIS_SCRIPT_DOCS; see docs/stellaris.md."
fi
