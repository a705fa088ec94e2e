#!/bin/sh
# Prints a checksum of the files that install.sh builds the emulator from.
set -eu
export LC_ALL=C
CDPATH='' cd "$(dirname "$0")"
cat install.sh requirements.txt generator/*.py gpu/*.py server/*.py native/*.* | cksum
