#!/bin/sh
# Runs the saxpy example. With no GPU, compiles its kernel with each vendor's compiler instead.
set -eu
build=${1:?usage: demo.sh BUILD_FOLDER}
root=$(dirname "$0")/..
unavailable=3

status=0
"$build/saxpy" 2>"$build/demo.log" || status=$?
if [ $status != $unavailable ]; then
    cat "$build/demo.log" >&2
    exit $status
fi
echo "No GPU to run on ('$build/gpurtc info' says why), so examples/saxpy.cu is only compiled."

compile_for_each_vendor() {
    compiled=1
    for target in sm_80 gfx90a; do
        code=$build/saxpy-$target.bin
        status=0
        "$build/gpurtc" compile --arch $target "$root/examples/saxpy.cu" -o "$code" \
            2>"$build/demo.log" || status=$?
        case $status in
        0) echo "  $target: $(wc -c <"$code") bytes in $code" && compiled=0 ;;
        "$unavailable") echo "  $target: its compiler is not installed" ;;
        *) cat "$build/demo.log" >&2 && exit $status ;;
        esac
    done
    return $compiled
}

compile_for_each_vendor && exit 0
"$root/scripts/install-packages.sh" 'libamdhip64-dev?'
compile_for_each_vendor || echo "Install NVRTC or ROCm to see a compile."
