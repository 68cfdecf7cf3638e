#!/bin/sh
# The packaged app's command line. It may be linked to from a folder on the PATH.
resources="$(dirname "$(readlink -f "$0")")/.."
if [ "$(uname)" = Darwin ]; then program=MacOS/Wordclock; else program=wordclock; fi
ELECTRON_RUN_AS_NODE=1 exec "$resources/../$program" "$resources/app/dist/cli/main.js" "$@"
