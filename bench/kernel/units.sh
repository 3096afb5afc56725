#!/bin/bash
# units.sh FOLDER [COUNT]
#
# Preprocesses COUNT small files of Debian's linux-source-6.1 for x86-64, and lists them as
# corpus.sh does.  They are picked by a hash of their paths.  FOLDER keeps them for the next run.
set -euo pipefail

[ $# -ge 1 ] || { echo "usage: units.sh FOLDER [COUNT]" >&2; exit 1; }
folder=$(realpath -m "$1") count=${2:-500}
parts=(block crypto fs kernel lib mm net security sound
    drivers/{acpi,ata,char,hid,hwmon,i2c,input,md,media,mfd,pci,regulator,rtc,tty,usb})
flags=(-std=gnu11 -fno-strict-aliasing -fno-strict-overflow -fno-delete-null-pointer-checks
    -fno-common -fshort-wchar -fno-PIE -mcmodel=kernel -mno-sse -mno-red-zone)
# Some files lack declarations in this configuration, which GCC 14 and later would reject.
flags+=(-Wno-error={implicit-function-declaration,int-conversion,incompatible-pointer-types})

if [ ! -e "$folder/paths" ]; then
    "$(dirname "$0")/unpack.sh" "$folder/source"
    cd "$folder/source"
    MAKEFLAGS='' make -s x86_64_defconfig prepare0 >&2
    # A file without a subscript has little to show.
    find "${parts[@]}" -name '*.c' -size +5k -size -20k -exec grep -lE '\[[a-z]' {} + |
        python3 -c 'import sys, zlib
sys.stdout.writelines(sorted(sys.stdin, key=lambda path: zlib.crc32(path.encode())))' > ../paths.new
    mv ../paths.new ../paths
fi

cd "$folder/source"
while [ "$count" -gt 0 ] && read -r path; do
    unit=$folder/linux/${path%.c}.i
    if [ ! -e "$unit" ] && [ ! -e "$unit.failed" ]; then
        mkdir -p "${unit%/*}"
        # Some files need another configuration.
        gcc -E -O2 -w "${flags[@]}" -nostdinc -D__KERNEL__ -DKBUILD_{MODNAME,BASENAME,MODFILE}='"m"' \
            -D__KBUILD_MODNAME=m -I{arch/x86/include,include}{,/generated,/uapi,/generated/uapi} \
            -I"${path%/*}" -include linux/compiler-version.h -include linux/kconfig.h \
            -include linux/compiler_types.h "$path" > "$unit.failed" 2> /dev/null &&
            gcc -fsyntax-only -w -O2 "${flags[@]}" -x cpp-output "$unit.failed" 2> /dev/null &&
            mv "$unit.failed" "$unit"
    fi
    if [ -e "$unit" ]; then
        printf '%q %s\n' "$unit" "${flags[*]}"
        count=$((count - 1))
    fi
done < ../paths
