#!/bin/bash
# dejagnu.sh [PATTERN...]
#
# Runs the DejaGnu tests, or those whose file names match, and ends with "N passed, N failed".
# testsuite/lib/ranger.exp lists the environment that it needs.
set -euo pipefail

testsuite=$(dirname "$(realpath "$0")")
rm -rf "$RANGER_BUILD/dejagnu"
mkdir -p "$RANGER_BUILD/dejagnu/testsuite"
cd "$RANGER_BUILD/dejagnu"
# runtest cannot cope with white space in its folders, so it gets links under a relative name.
cp -rs "$testsuite"/{config,lib,ranger.dg} testsuite
DEJAGNU=/dev/null LC_ALL=C.UTF-8 runtest --tool ranger --srcdir testsuite --objdir . \
    ${1:+"dg.exp=$*"} > runtest.out 2>&1 || true

grep -q '=== ranger Summary' ranger.sum || { cat runtest.out; exit 1; }
passed=$(grep -c '^PASS:' ranger.sum) || true
# dg.exp reports a faulty directive twice.
mapfile -t problems < <(grep -E '^(FAIL|XPASS|UNRESOLVED|ERROR):' ranger.sum | uniq)
failed=${#problems[@]}
if ((failed > 0)); then
    printf '%s\n' "${problems[@]}"
    echo "The commands and their output are in $PWD/ranger.log"
fi
echo "$passed passed, $failed failed"
((passed > 0 && failed == 0))
