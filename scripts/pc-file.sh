#!/bin/bash
# pc-file.sh PLUGIN VERSION
#
# Prints the file from which pkg-config learns the flag that loads PLUGIN, an absolute path.
set -euo pipefail

# shellcheck disable=SC2001 # bash has a way to quote what matched only from 5.2 on
flag=-fplugin=$(sed "s/[[:space:]\\\"'#]/\\\\&/g" <<< "$1")
cat <<END
Name: Ranger
Description: On-demand value-range analysis, as a plugin for GCC
Version: $2
Cflags: $flag
Libs: $flag
END
