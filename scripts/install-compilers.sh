#!/bin/sh
# Installs the vendors' compilers and runtimes that the tests run on into FOLDER (about 4 GB): ROCm 7
# and 5.7 from newer releases of Debian, and the rest from conda-forge.
set -eu
folder=${1:?usage: install-compilers.sh FOLDER}
mkdir -p "$folder"
folder=$(cd "$folder" && pwd)

# The folder's name, then a command that is given the folder and the rest.
install() {
    prefix=$folder/$1 source=$2
    shift 2
    [ "$(cat "$prefix/installed" 2>/dev/null)" != "$*" ] || return 0
    echo "Installing into $prefix: $*"
    rm -rf "$prefix"
    "$source" "$prefix" "$@"
    echo "$*" >"$prefix/installed"
}

from_debian() { "$(dirname "$0")/install-debian-rocm.sh" "$@"; }
from_conda() { "$conda" create --yes --quiet --override-channels --channel conda-forge --prefix "$@"; }

if grep -qsx ID=debian /etc/os-release && [ "$(uname -m)" = x86_64 ]; then
    install hiprtc-7 from_debian "experimental sid" libhiprtc7 libhiprtc-builtins7 libamdhip64-7 \
        libamdhip64-dev libamd-comgr-dev
    install hiprtc-5.7 from_debian trixie libamdhip64-5 libhiprtc-builtins5
else
    echo "This is not Debian on x86-64: the tests will use the ROCm that this machine has."
fi

conda=$(command -v micromamba || command -v mamba || command -v conda || true)
if [ -z "$conda" ]; then
    echo "No micromamba, mamba or conda: the tests will use the compilers that this machine has,"
    echo "and name the ones that they skip."
    exit 0
fi
install nvrtc-11 from_conda cudatoolkit=11.8
install nvrtc-12 from_conda cuda-version=12.0 cuda-nvrtc cuda-cudart-dev cuda-cccl
install nvrtc-13 from_conda cuda-version=13.2 cuda-nvrtc-dev cuda-cudart-dev cuda-cccl cuda-crt \
    cuda-driver-dev libnvjitlink-dev cuda-nvcc-impl
install hiprtc-6.3 from_conda hip-runtime-amd=6.3.3
# The compilers of these two end the process that calls them, which gpurtc must survive.
install hiprtc-6.0-broken from_conda hip-runtime-amd=6.0.2
install hiprtc-6.1-broken from_conda hip-runtime-amd=6.1.0
