#!/bin/sh
# Installs the vendors' compilers that the tests run on into FOLDER, from conda-forge (about 3 GB).
set -eu
folder=${1:?usage: install-compilers.sh FOLDER}

conda=$(command -v micromamba || command -v mamba || command -v conda || true)
if [ -z "$conda" ]; then
    echo "No micromamba, mamba or conda: the tests will use the compilers that this machine has,"
    echo "and name the ones that they skip."
    exit 0
fi
mkdir -p "$folder"
folder=$(cd "$folder" && pwd)

install() {
    prefix=$folder/$1
    shift
    [ "$(cat "$prefix/installed" 2>/dev/null)" != "$*" ] || return 0
    echo "Installing into $prefix: $*"
    rm -rf "$prefix"
    "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
    echo "$*" >"$prefix/installed"
}

install nvrtc-11 cudatoolkit=11.8
install nvrtc-12 cuda-version=12.0 cuda-nvrtc cuda-cudart-dev cuda-cccl
install nvrtc-13 cuda-version=13.2 cuda-nvrtc-dev cuda-cudart-dev cuda-cccl cuda-crt cuda-driver-dev \
    libnvjitlink-dev cuda-nvcc-impl
install hiprtc-6.3 hip-runtime-amd=6.3.3
# These two end the process that calls them, which gpurtc must survive.
install hiprtc-6.0-broken hip-runtime-amd=6.0.2
install hiprtc-6.1-broken hip-runtime-amd=6.1.0
