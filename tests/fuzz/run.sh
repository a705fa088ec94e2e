#!/usr/bin/env bash
# Builds the fuzz targets with clang, and runs each on the same few inputs every time.
#
# usage: run.sh BUILD [TARGET [LIBFUZZER_OPTION...]]
# With options, such as -max_total_time=600, they take the place of that short run.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=${1:?usage: run.sh BUILD [TARGET [LIBFUZZER_OPTION...]]}
only=${2:-}
options=("${@:3}")
[ ${#options[@]} -gt 0 ] || options=(-seed=1 -runs=10000)

cmake -S "$here" -B "$build" -DCMAKE_C_COMPILER="${CLANG:-clang}" >/dev/null
cmake --build "$build" --parallel "$(nproc)" ${only:+--target "$only"} >/dev/null

for source in "$here"/${only:-*}.c; do
    name=$(basename "$source" .c)
    found=$build/found-by-$name
    rm -rf "$found" && mkdir "$found"
    if ! "$build/$name" -timeout=10 -artifact_prefix="$build/" "${options[@]}" \
        "$found" "$here/seeds/$name" 2>"$build/$name.log"; then
        tail -n 60 "$build/$name.log"
        exit 1
    fi
    echo "$name: $(tail -n 1 "$build/$name.log")"
done
