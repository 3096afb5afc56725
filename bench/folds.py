#!/usr/bin/env python3
"""folds.py [--cc GCC] [--flags=FLAGS] [--jobs N] [--known-misses FILE] CASES

Scores CASES/folds at -O2.  A case is won when its call to dead() is gone.  Each is
then run under its driver from CASES/fold-drivers, and must reach live() on the same
inputs as the stock compiler's -O0 build.  The programs in CASES/pitfalls must exit 0 at
-O1, -O2 and -O3.  Anything else is wrong code, and the exit status is 1.

--known-misses makes this a test of the plugin: everything also runs under `verify`,
and a miss fails unless FILE lists it.
"""
import collections
import pathlib
import re
import sys
from dataclasses import dataclass

from harness import (Compiler, argument_parser, in_parallel, on_target, own_flags, parse_arguments,
                     run, scratch_folder, sources, tally)

SECONDS = 20

# The compilers to try, by the suffix that they give to a case's name.
Modes = dict[str, Compiler]


@dataclass
class Verdict:
    name: str
    wrong: list[str]
    won: bool = False


def judge_fold(modes: Modes, case: pathlib.Path) -> Verdict:
    stock = modes[""].stock()
    verdict = Verdict(case.stem, [])
    with scratch_folder() as scratch:
        driver, asm, program = scratch / "driver.o", scratch / "case.s", scratch / "case"
        source = case.parent.with_name("fold-drivers") / case.name
        run(stock.command(source, "-O1", "-c", "-o", driver))
        run(stock.command(case, "-O0", driver, "-lm", "-o", program))
        expected = run(on_target(program)).stdout
        for mode, cc in modes.items():
            run(cc.command(case, "-O2", "-S", "-o", asm))
            run([cc.driver, asm, driver, "-lm", "-o", program])
            if run(on_target(program), check=False, seconds=SECONDS).stdout != expected:
                verdict.wrong.append(case.stem + mode)
            elif not mode:
                verdict.won = not re.search(r"\bdead\b", re.sub(r"#.*", "", asm.read_text()))
    return verdict


def judge_pitfall(modes: Modes, pitfall: pathlib.Path) -> Verdict:
    verdict = Verdict(pitfall.stem, [])
    with scratch_folder() as scratch:
        program = scratch / "case"
        for mode, cc in modes.items():
            for level in ("-O1", "-O2", "-O3"):
                run(cc.command(pitfall, level, *own_flags(pitfall), "-lm", "-o", program))
                if run(on_target(program), check=False, seconds=SECONDS).returncode:
                    verdict.wrong.append(pitfall.stem + level + mode)
    return verdict


def print_score(folds: list[Verdict], pitfalls: list[Verdict]) -> None:
    kinds: dict[str, list[bool]] = collections.defaultdict(list)
    for fold in folds:
        kinds[fold.name.split("-")[0]].append(fold.won)
    wrong = [name for verdict in folds + pitfalls for name in verdict.wrong]
    for name in wrong:
        print("WRONG CODE", name)
    print(*(f"{kind} {sum(won)}/{len(won)}" for kind, won in kinds.items()), sep=", ")
    print(f"won {sum(fold.won for fold in folds)} of {len(folds)}, wrong code {len(wrong)}")


def read_known_misses(path: pathlib.Path, major: int) -> set[str]:
    """Each line is a case's name and, unless it is missed on all, the GCC versions."""
    rows = [line.partition("#")[0].split() for line in path.read_text().splitlines()]
    return {row[0] for row in rows if len(row) == 1 or str(major) in row[1:]}


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("cases", type=pathlib.Path)
    parser.add_argument("--known-misses", type=pathlib.Path)
    cc, args = parse_arguments(parser)
    modes, known = {"": cc}, set()
    if args.known_misses:
        checked = cc.plus("-fchecking")
        modes = {"": checked, " under verify": checked.verifying()}
        known = read_known_misses(args.known_misses, cc.major())

    folds = list(in_parallel(args.jobs, lambda case: judge_fold(modes, case),
                             sources(args.cases / "folds")))
    folder = args.cases / "pitfalls"
    pitfalls = list(in_parallel(args.jobs, lambda pitfall: judge_pitfall(modes, pitfall),
                                sources(folder) if folder.is_dir() else []))
    missed = [fold.name for fold in folds if not (fold.won or fold.wrong or fold.name in known)]
    for name in missed:
        print("missed", name)
    for name in sorted(known & {fold.name for fold in folds if fold.won}):
        print(f"note: {name} is won, but {args.known_misses} lists it")
    print_score(folds, pitfalls)

    wrong = sum(bool(verdict.wrong) for verdict in folds + pitfalls)
    if not args.known_misses:
        return int(wrong > 0)
    passed = sum(fold.won and not fold.wrong for fold in folds)
    passed += sum(not pitfall.wrong for pitfall in pitfalls)
    return tally(passed, wrong + len(missed))


if __name__ == "__main__":
    sys.exit(main())
