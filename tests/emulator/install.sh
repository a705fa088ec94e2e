#!/bin/sh
# Builds the emulator into FOLDER, or does nothing if what is there is up to date.
# usage: install.sh FOLDER
set -eu
unset CDPATH PYTHONHOME PYTHONPATH
source=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?usage: install.sh FOLDER}"
home=$(cd "$1" && pwd)

exec 9>"$home/lock" # several may run at once
flock 9
stamp=$("$source/stamp.sh")
[ "$(cat "$home/stamp" 2>/dev/null)" != "$stamp" ] || exit 0

# Only the generator needs tinygrad.
if ! cmp -s "$source/requirements.txt" "$home/venv/requirements.txt"; then
    python3 -m venv --clear "$home/venv"
    "$home/venv/bin/python" -m pip install --quiet --no-compile --no-deps \
        --disable-pip-version-check --requirement "$source/requirements.txt"
    cp "$source/requirements.txt" "$home/venv"
fi

new=$home/new
rm -rf "$new"
mkdir -p "$new/python"
(cd "$source" && "$home/venv/bin/python" -B -m generator "$new")

# The pseudocode's integers wrap, and its floats follow the rounding mode.
cd "$source/native"
compile() { "${CC:-cc}" @compile_flags.txt -shared -fPIC "$@"; }
arithmetic() { compile -fwrapv -frounding-math -ffp-contract=off -fno-semantic-interposition "$@"; }
arithmetic -O1 -w -c "$new/instructions.c" -o "$new/instructions.o"
arithmetic -O2 -Wl,-Bsymbolic alu.c numbers.c "$new/instructions.o" -lm -o "$new/alu.so"
compile -O1 -pthread kfd.c interpose.c topology.c -o "$new/kfd.so"
rm "$new/instructions.o"

# The server runs from a compiled copy, so that it starts quickly and writes nothing.
cp -R "$source/gpu" "$source/server" "$new/python"
"$home/venv/bin/python" -m compileall -q -f -d "$home/python" "$new/python"
cat >"$new/start-server" <<'END'
#!/bin/sh
PYTHONPATH=$AMD_EMULATOR_HOME/python exec "$AMD_EMULATOR_HOME/venv/bin/python" -BPS -m server
END
chmod +x "$new/start-server"

# For each number of GPUs, a folder with an entry for each of them and one for the CPU.
for count in 1 2 3 4 5 6 7 8; do
    for node in $(seq 0 $count); do
        mkdir -p "$home/nodes/$count/$node"
    done
done

rm -rf "$home/python"
mv "$new"/* "$home"
rmdir "$new"
echo "$stamp" >"$home/stamp"
