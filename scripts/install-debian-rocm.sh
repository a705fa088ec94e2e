#!/bin/sh
# Unpacks packages of a newer Debian into FOLDER/lib and FOLDER/include, so that they load on
# Debian 12. It installs nothing. A process that has loaded the system's libstdc++ cannot load them.
#
#   install-debian-rocm.sh FOLDER "SUITE..." PACKAGE...     (the first suite is preferred)
set -eu
[ $# -ge 3 ] || { echo 'usage: install-debian-rocm.sh FOLDER "SUITE..." PACKAGE...' >&2 && exit 2; }
mkdir -p "$1/lib" "$1/include" "$1/apt/lists/partial" "$1/apt/archives/partial"
folder=$(cd "$1" && pwd) suites=$2
apt=$folder/apt
shift 2

# shellcheck disable=SC2016 # apt's own placeholder
mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)}
: "${mirror:?run apt-get update on Debian, or set DEBIAN_MIRROR}"
for suite in $suites; do
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
done >"$apt/sources.list"
: >"$apt/status"

get() {
    apt-get -qq -oDir::Etc::SourceList="$apt/sources.list" -oDir::Etc::SourceParts=/dev/null \
        -oDir::State::Lists="$apt/lists" -oDir::State::status="$apt/status" -oDir::Cache="$apt" \
        -oAPT::Sandbox::User="$(id -un)" -oAcquire::Retries=3 "$@"
}
get update
cd "$apt/archives"
for package in "$@"; do
    case $package in
    *-dev) get download --target-release "${suites%% *}" "$package" ;; # without its compilers
    *) get install --yes --download-only --no-install-recommends --target-release "${suites%% *}" "$package" ;;
    esac
done
rm -f libc6_* libc-gconv* libclang-common-*
for package in *.deb; do dpkg-deb --extract "$package" "$apt/files"; done
cd "$OLDPWD"
mv "$apt"/files/usr/lib/*-linux-gnu/lib*.so.* "$folder/lib"
[ ! -d "$apt/files/usr/include" ] || cp -R "$apt"/files/usr/include/. "$folder/include"
rm -r "$apt"

find "$folder/lib" -type f | while read -r library; do
    python3 "$(dirname "$0")/use_older_glibc.py" "$library"
    # shellcheck disable=SC2016 # the loader's own placeholder
    patchelf --set-rpath '$ORIGIN' "$library"
done
