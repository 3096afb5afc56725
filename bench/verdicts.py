#!/usr/bin/env python3
"""verdicts.py [--cc GCC] [--flags=FLAGS] [--levels="-O0 -O2"] [--known-misses FILE] FOLDER...

Scores folders of warning cases.  A line that ends in `/* warn: OPTION */` must get that warning
exactly once; any other format-length, restrict, alloca or VLA warning, in a header too, is a false
alarm.  A case is right when that holds at every level.  With --known-misses, any case that is
neither right nor listed there is a failure.
"""
import collections
import pathlib
import re
import sys
from collections.abc import Callable

from accepted import read_known_misses
from harness import (Compiler, argument_parser, in_parallel, own_flags, parse_arguments, run,
                     sources, tally)

OPTIONS = "format-overflow|format-truncation|restrict|alloca-larger-than|vla-larger-than|alloca"
Warnings = collections.Counter[tuple[str, int, str]]
# Lists the false alarms and misses of one case at some levels.
Judge = Callable[[Compiler, pathlib.Path, list[str]], list[str]]


def warnings_in(output: str, options: str = OPTIONS) -> Warnings:
    found = re.findall(rf"(?m)^(.*?):(\d+):\d+: warning: .*\[-W({options})=?\]$", output)
    return collections.Counter((pathlib.Path(path).name, int(number), option)
                               for path, number, option in found)


def expected(case: pathlib.Path) -> Warnings:
    lines = enumerate(case.read_text(encoding="utf-8").splitlines(), 1)
    return collections.Counter((case.name, number, option) for number, line in lines
                               for option in re.findall(r"/\* warn: (\S+) \*/", line))


def faults_of(cc: Compiler, case: pathlib.Path, levels: list[str]) -> list[str]:
    faults = []
    wanted = expected(case)
    for level in levels:
        command = cc.command(case, level, *own_flags(case), "-S", "-o", "/dev/null")
        got = warnings_in(run(command).stderr)
        faults += [f"{level} false alarm"] * (got - wanted).total()
        faults += [f"{level} miss"] * (wanted - got).total()
    return faults


def score(cc: Compiler, judge: Judge, folder: pathlib.Path, levels: list[str],
          jobs: int) -> dict[str, bool]:
    cases = sources(folder)
    found = list(in_parallel(jobs, lambda case: judge(cc, case, levels), cases))
    for case, faults in zip(cases, found):
        if faults:
            print(f"{case.name}:", ", ".join(faults))
    misses = sum(fault.endswith("miss") for faults in found for fault in faults)
    print(f"{folder.name}: right {found.count([])} of {len(cases)}, "
          f"false alarms {sum(map(len, found)) - misses}, misses {misses}")
    return {case.name: not faults for case, faults in zip(cases, found)}


def score_folders(usage: str | None, judge: Judge) -> int:
    parser = argument_parser(usage)
    parser.add_argument("folders", nargs="+", type=pathlib.Path)
    parser.add_argument("--levels", default="-O0 -O2", type=str.split)
    parser.add_argument("--known-misses", type=pathlib.Path)
    cc, args = parse_arguments(parser)
    right: dict[str, bool] = {}
    for folder in args.folders:
        right |= score(cc, judge, folder, args.levels, args.jobs)
    if not args.known_misses:
        return 0
    known = read_known_misses(args.known_misses, cc.major())
    failed = sum(not ok and name not in known for name, ok in right.items())
    return tally(sum(right.values()), failed)


if __name__ == "__main__":
    sys.exit(score_folders(__doc__, faults_of))
