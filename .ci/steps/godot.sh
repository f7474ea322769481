#!/usr/bin/env bash
# The Godot add-on and link on the real engine: headless, under its editor, and on a virtual screen.
. .ci/lib.sh

debian xvfb xauth git libgl1 libgl1-mesa-dri
GODOT=${GODOT:-$(bash .ci/install-godot.sh)}
export GODOT
"$GODOT" --version

xvfb-run -a npx --no-install tsx scripts/test.ts tests/godot/*.engine.ts tests/links/godot.engine.ts
