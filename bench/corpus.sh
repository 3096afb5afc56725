#!/bin/bash
# corpus.sh - fetch a benchmark corpus from Debian source packages and list it.
#
# Usage: corpus.sh SET FOLDER
#
#   SET     a name (SET.set beside this script) or the path of a .set file
#   FOLDER  where the sources are unpacked; reused on later runs
#
# Prints one line per translation unit, "FILE FLAG...", with absolute paths, the
# shell's quoting and no -O flag.  Files ending in .c are C, the rest C++:
#
#   corpus.sh open src | xargs -L1 gcc -O2 -c -o /dev/null
#
# Needs a Debian system with dpkg-dev; debian-source.sh does the downloading.
# Debian's patches are not applied, so point releases do not change the corpus.
#
# A .set file is a bash fragment made of two commands:
#   package NAME [COMMAND...]  fetch NAME, run COMMAND in it once, and enter it
#   units "FLAGS" FILE...      list FILEs; "@" in FLAGS is the package's folder
set -euo pipefail
export LC_ALL=C
readonly SUITE=bookworm

die() { echo "corpus.sh: $*" >&2; exit 1; }

[ $# -eq 2 ] || die "usage: corpus.sh SET FOLDER"
here=$(dirname "$(realpath "$0")")
case $1 in
    *.set) set_file=$(realpath -m "$1") ;;
    *) set_file=$here/$1.set ;;
esac
[ -f "$set_file" ] || die "no such set: $set_file"
root=$(realpath -m "$2")

package() {
    local name=$1 work=$root/$1.partial
    shift
    if [ ! -d "$root/$name" ]; then
        rm -rf "$work"
        mkdir -p "$work"
        cd "$work"
        "$here/debian-source.sh" "$root/.apt" $SUITE "$name"
        dpkg-source -q --skip-patches -x ./*.dsc tree
        if [ $# -gt 0 ] && ! (cd tree && "$@") > prepare.log 2>&1; then
            die "could not prepare $name; see $work/prepare.log"
        fi
        mv tree "$root/$name"
        rm -rf "$work"
    fi >&2
    cd "$root/$name"
}

units() {
    local flags file words
    read -ra flags <<< "$1"
    shift
    for file; do
        [ -f "$file" ] || die "missing file: $PWD/$file"
        # Not @Q, whose $'...' for UTF-8 only bash can read.
        words=("$PWD/$file" "${flags[@]//@/"$PWD"}")
        words=("${words[@]//\'/\'\\\'\'}")
        printf "'%s'" "${words[0]}"
        printf " '%s'" "${words[@]:1}"
        echo
    done
}

shopt -s extglob
# shellcheck source=/dev/null
. "$set_file"
