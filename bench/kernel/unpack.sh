#!/bin/bash
# unpack.sh FOLDER
#
# Unpacks Debian's linux-source-6.1 into FOLDER, without the largest parts that nothing here builds.
set -euo pipefail

[ $# -eq 1 ] || { echo "usage: unpack.sh FOLDER" >&2; exit 1; }
echo "Unpacking Linux" >&2
mkdir -p "$1"
tar -xf /usr/src/linux-source-6.1.tar.xz -C "$1" --strip-components=1 --exclude='arch/*/boot/dts' \
    --exclude='drivers/'{gpu,net,scsi,staging}'/*.[ch]' --exclude='Documentation/*.'{rst,yaml,txt}
