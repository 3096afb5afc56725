#!/bin/bash
# show.sh GCC FLAG...: compiles example.c with and without the FLAGs that load the plugin.
set -euo pipefail

gcc=$1
shift
example=$(dirname "$0")/example.c
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

heading() { printf '\n==== %s ====\n\n' "$1"; }
fate() { if grep -qw "$1" "$scratch/$2.s"; then echo kept; else echo removed; fi; }

"$gcc" -O2 -S "$example" -o "$scratch/stock.s"
"$gcc" -O2 -S "$example" -o "$scratch/plugin.s" "$@" -fplugin-arg-ranger-dump=rvrp-details

heading "$example"
cat "$example"

heading "The ranges in the first function"
awk '/^;; Function/ { functions++ } /^RVRP/ { exit }
     functions == 1 && /^=========/ { shown = 1 } shown && NF' "$scratch"/*t.rvrp1

heading "What RVRP decided"
# A pass that decides nothing about a function is not worth a title.
awk '/^;; Function/ { pass = FILENAME; sub(/.*\./, "", pass); title = $3 ", in " pass ":" }
     /^RVRP: Considering/ { considered = $0 "\n"; next }
     /^ +Expression/ { considered = considered $0 "\n" }
     /^RVRP: Branch/ { if (title) print title; title = ""; print considered $0 }' \
    "$scratch"/*t.rvrp[0-9]

heading "The checks in the assembly"
printf '%-12s %-14s %s\n' '' "GCC $("$gcc" -dumpfullversion)" 'with Ranger'
grep -oP '^void \Kfail_\w+' "$example" | while read -r check; do
    printf '%-12s %-14s %s\n' "$check" "$(fate "$check" stock)" "$(fate "$check" plugin)"
done
