# A short soak run.
. .ci/lib.sh

npm run soak -- --calls 30000
