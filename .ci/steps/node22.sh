# The fault tests on Node 22, where proxy variables and line splitting behave differently, and the conformance suite.
. .ci/lib.sh

conda node22 nodejs=22.22.2
export PATH=$TOOLS/node22/bin:$PATH
npm install --prefix "$TOOLS/conformance" --ignore-scripts --loglevel=error @modelcontextprotocol/conformance@0.1.16
export MCP_CONFORMANCE=$TOOLS/conformance/node_modules/@modelcontextprotocol/conformance/dist/index.js

node --version
npm run build
run_tests tests/core tests/url tests/links tests/properties tests/conformance/conformance.engine.ts

# Later steps run on the machine's own Node, and should find its bytecode.
PATH=${PATH#*:} npm run build
