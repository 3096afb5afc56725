#!/bin/bash
# tally.sh COMMAND... -- ITEM...
#
# Runs "COMMAND... ITEM" for each item and ends with their sum, "N passed, N failed".  An item
# that prints no such line counts as one test, and one that exits non-zero has at least one failure.
set -uo pipefail
shopt -s lastpipe

command=()
while [ "$1" != -- ]; do
    command+=("$1")
    shift
done
shift

all_passed=0 all_failed=0
for item; do
    passed='' failed=0 SECONDS=0
    "${command[@]}" "$item" 2>&1 | while IFS= read -r line || [ -n "$line" ]; do
        if [[ $line =~ ^([0-9]+)\ passed,\ ([0-9]+)\ failed$ ]]; then
            passed=${BASH_REMATCH[1]} failed=${BASH_REMATCH[2]}
        else
            printf '%s\n' "$line"
        fi
    done
    status=${PIPESTATUS[0]}
    passed=${passed:-$((status == 0))}
    ((status == 0 || failed > 0)) || failed=1
    echo "${item##*/}: $passed ok, $failed not ok (${SECONDS} s)"
    ((all_passed += passed, all_failed += failed))
done
echo "$all_passed passed, $all_failed failed"
((all_failed == 0))
