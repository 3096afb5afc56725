#!/bin/bash
# find-gcc.sh MAJOR
#
# Prints the command of that version of GCC: gcc-MAJOR if it is there or apt has it, and otherwise
# conda-forge's, which is installed in the user's cache on first use.
set -euo pipefail

major=$1
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/ranger/gcc$major

if command -v "gcc-$major" > /dev/null || apt-cache show "gcc-$major-plugin-dev" &> /dev/null; then
    echo "gcc-$major"
    exit
fi
if [ ! -e "$prefix/complete" ]; then
    if ! command -v micromamba > /dev/null; then
        echo "error: micromamba is needed to install GCC $major" >&2
        exit 1
    fi
    echo "Installing GCC $major from conda-forge in $prefix" >&2
    rm -rf "$prefix"
    micromamba create -y -q -p "$prefix" --override-channels -c conda-forge \
        "gcc=$major" "gxx=$major" "gfortran=$major" >&2
    touch "$prefix/complete"
fi
echo "$prefix/bin/gcc"
