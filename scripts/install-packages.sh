#!/bin/sh
# Installs those of the named Debian or Ubuntu packages that are missing, and says which.
# A name that ends with ? is left out if the distribution does not have it.
set -eu

if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so these are yours to install: $*"
    exit 0
fi

missing=
for name in "$@"; do
    dpkg-query -W -f '${Status}\n' "${name%\?}" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $name"
done
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq

set -f
wanted=
for name in $missing; do
    package=${name%\?}
    if [ "$package" = "$name" ] || apt-cache policy "$package" | grep -q 'Candidate: [0-9]'; then
        wanted="$wanted $package"
    else
        echo "This distribution has no $package."
    fi
done
[ -n "$wanted" ] || exit 0
echo "Installing with apt-get:$wanted"
# shellcheck disable=SC2086 # a list of words
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $wanted
