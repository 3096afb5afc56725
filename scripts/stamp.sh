#!/bin/bash
# stamp.sh LIB
#
# Ends the dispatcher LIB/ranger.so with a digest of the builds that it hands over to.  ccache looks
# only at the file that -fplugin= names, so that file must change whenever one of them does.  The
# loader ignores what follows a library.
set -euo pipefail
shopt -s nullglob
export LC_ALL=C

[ -e "$1/ranger.so" ] || exit 0
dispatcher=$(realpath "$1/ranger.so")
marker='Digest of the builds of Ranger:'
digest=$(cat /dev/null "$1"/ranger/*/ranger.so | sha256sum)
stamp=$'\n'"$marker ${digest%% *}"

# The rename leaves running compilers undisturbed.
cp -p "$dispatcher" "$dispatcher.new"
! grep -qaF "$marker" "$dispatcher" || truncate --size="-${#stamp}" "$dispatcher.new"
printf '%s' "$stamp" >> "$dispatcher.new"
mv -f "$dispatcher.new" "$dispatcher"
