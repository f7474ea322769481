# The executables, the npm package and the release workflow.
. .ci/lib.sh

debian wine wine64
conda actionlint actionlint

"$TOOLS/actionlint/bin/actionlint"
npm run package
run_tests tests/packaged/executables.engine.ts tests/packaged/native.engine.ts
run_tests tests/packaged/npm.engine.ts
