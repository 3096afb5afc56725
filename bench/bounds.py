#!/usr/bin/env python3
"""bounds.py [--cc GCC] [--flags=FLAGS] [--levels="-O0 -O2"] [--known-misses FILE] FOLDER...

Scores folders of cases for ranger-bounds.  A line that ends in `/* warn: bounds */` must get a
warning about bounds or allocation sizes, and one that ends in `/* warn: arithmetic */` one about a
shift, a division or an overflow.  Any other line that gets one is a false alarm.  A warning in a
header counts for the innermost line of the case that it was inlined into.  A case is right when
that holds at every level.
"""
import pathlib
import re
import sys

from harness import Compiler, own_flags, run
from verdicts import score_folders

BOUNDS = "array-bounds|stringop-overflow|stringop-overread|alloc-size-larger-than"
ARITHMETIC = "shift-count-overflow|shift-count-negative|div-by-zero|overflow"
# GCC gives this one for either kind of fault.
LOOP = "aggressive-loop-optimizations"
OPTIONS = f"{BOUNDS}|{ARITHMETIC}|{LOOP}"
WARNING = re.compile(rf"(.*?)(?::(\d+))?(?::\d+)?: warning: .*\[-W({OPTIONS})=?\]$")
INLINED = re.compile(r"\s+inlined from .* at (.*?):(\d+)(?::\d+)?[,:]$")
# GCC prints the chain under such a heading, and only when it differs from the last one.
HEADING = re.compile(r"(\S+: )?(In (?!file included)|At (top level|global scope))")
Places = set[tuple[str, int]]


def expected(case: pathlib.Path) -> Places:
    lines = enumerate(case.read_text(encoding="utf-8").splitlines(), 1)
    return {(case.name, number) for number, line in lines
            if re.search(r"/\* warn: (bounds|arithmetic) \*/$", line)}


def places_in(output: str, name: str) -> Places:
    found: Places = set()
    chain: list[tuple[str, int]] = []
    for line in output.splitlines():
        if match := WARNING.match(line):
            own = (pathlib.Path(match[1]).name, int(match[2] or 0))
            found.add(next((place for place in (own, *chain) if place[0] == name), own))
        elif match := INLINED.match(line):
            chain.append((pathlib.Path(match[1]).name, int(match[2])))
        elif HEADING.match(line):
            chain = []
    return found


def faults_of(cc: Compiler, case: pathlib.Path, levels: list[str]) -> list[str]:
    faults = []
    wanted = expected(case)
    for level in levels:
        words = (level, *own_flags(case), "-fdiagnostics-plain-output", "-S", "-o", "/dev/null")
        got = places_in(run(cc.command(case, *words)).stderr, case.name)
        faults += [f"{level} false alarm"] * len(got - wanted)
        faults += [f"{level} miss"] * len(wanted - got)
    return faults


if __name__ == "__main__":
    sys.exit(score_folders(__doc__, faults_of))
