#!/usr/bin/env bash
# The test runner on a real Python 2.7, behind the simulated game.
. .ci/lib.sh

conda python27 python=2.7
export PYTHON27=$TOOLS/python27/bin/python
run_tests tests/runner/*.engine.ts
# The benchmark fails if a result is lost or a round takes more than two calls.
npx --no-install tsx scripts/bench/main.ts tests
