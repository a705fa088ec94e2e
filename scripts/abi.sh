#!/bin/sh
# Compares the shared library with the ABI recorded in abi/, or records it again:
#
#   abi.sh check|record [LIBRARY]
#
# LIBRARY is a debug build by gcc for x86-64; without it, one is made. Record only additions: new
# functions, new constants, and fields at the end of a struct that starts with its size.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
action=${1:?usage: abi.sh check|record [LIBRARY]}
library=${2:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [ -z "$library" ]; then
    cmake -S "$root" -B "$work" -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=Debug \
        -DBUILD_TESTING=OFF >/dev/null
    cmake --build "$work" --target gpurtc-shared --parallel "$(nproc)" >/dev/null
    library=$work/libgpurtc.so
fi

abidw --headers-dir "$root/include" --drop-private-types --drop-undefined-syms \
    --exported-interfaces-only --no-corpus-path --no-comp-dir-path --no-show-locs --short-locs \
    --no-elf-needed --type-id-style hash --out-file "$work/libgpurtc.xml" "$library"
# Flags belong to no function's type, so abidw does not see them.
gcc -E -P "$root/include/gpurtc/gpurtc.h" | grep -o 'GPURTC_[A-Z0-9_]* = [^,}]*' |
    sed 's/ *$//' >"$work/constants.txt"

if [ "$action" = record ]; then
    cp "$work/libgpurtc.xml" "$work/constants.txt" "$root/abi"
    exit
fi

status=0
grep -o '^GPURTC_API[^(]*(' "$root/include/gpurtc/gpurtc.h" | grep -o 'gpurtc_[a-z0-9_]*(' |
    tr -d '(' | sort >"$work/declared"
nm -D --defined-only "$library" | sed -n 's/.* [^A] \([^@]*\).*/\1/p' | sort >"$work/exported"
diff -u "$work/declared" "$work/exported" || status=1
diff -u "$root/abi/constants.txt" "$work/constants.txt" || status=1
abidiff --harmless "$root/abi/libgpurtc.xml" "$work/libgpurtc.xml" || status=1
[ $status = 0 ] || echo "The ABI has changed. If it has only grown, run: scripts/abi.sh record" >&2
exit $status
