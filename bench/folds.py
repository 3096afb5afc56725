#!/usr/bin/env python3
"""folds.py [--cc GCC] [--flags=FLAGS] [--jobs N] [--known-misses FILE] CASES

Scores CASES/folds at -O2.  A case is won when its call to dead() is gone.  Each is
then run under its driver from CASES/fold-drivers, and must reach live() on the same
inputs as the stock compiler's -O0 build.  The programs in CASES/pitfalls must exit 0 at
-O1, -O2 and -O3.  Anything else is wrong code, and the exit status is 1.

The cases about calls and memory are also split over two files and linked with -flto, as
one partition and as one for each function.

--known-misses makes this a test of the plugin: everything also runs under `verify`,
and a miss fails unless FILE lists it.
"""
import collections
import pathlib
import re
import sys
from dataclasses import dataclass

from accepted import read_known_misses
from harness import (Compiler, argument_parser, in_parallel, on_target, own_flags, parse_arguments,
                     run, scratch_folder, sources, tally)

SECONDS = 20
SPLIT_KINDS = ("call", "memory")
PARTITIONS = ("one", "max")
# A definition at file level: a function, or a variable with any initialiser.
DEFINITION = re.compile(r"^(?P<head>\w[^\n;=]*\))\n\{$.*?^\}$"
                        r"|^(?P<object>static [^(={;]*(?:\{.*?\}[^=;]*)?)(?:=.*?)?;$", re.M | re.S)

# The compilers to try, by the suffix that they give to a case's name.
Modes = dict[str, Compiler]


@dataclass
class Verdict:
    name: str
    wrong: list[str]
    won: bool = False
    # Of the same case, split over two files.
    split: "Verdict | None" = None


def calls_dead(assembly: pathlib.Path) -> bool:
    return bool(re.search(r"\bdead\b", re.sub(r"#.*", "", assembly.read_text())))


def half_of(text: str, has_branch: bool) -> str:
    """The function with the dead branch, or all the other definitions.  Nothing is static, and what
    the other half defines is declared."""
    def rewrite(found: re.Match[str]) -> str:
        if ("dead()" in found[0]) == has_branch:
            return found[0].removeprefix("static ")
        return f"extern {(found['head'] or found['object']).removeprefix('static ')};"
    return DEFINITION.sub(rewrite, text)


def judge_split(modes: Modes, case: pathlib.Path, driver: pathlib.Path, expected: str) -> Verdict:
    verdict = Verdict(case.stem + " split", [], True)
    objects = []
    for has_branch in (True, False):
        half = driver.with_name(f"half-{has_branch:d}.c")
        half.write_text(half_of(case.read_text(), has_branch))
        objects.append(half.with_suffix(".o"))
        run(modes[""].command(half, "-O2", "-flto", "-c", "-o", objects[-1]))
    links = [("", partition) for partition in PARTITIONS]
    links += [(mode, PARTITIONS[-1]) for mode in modes if mode]
    for mode, partition in links:
        with scratch_folder() as scratch:
            run([modes[mode].driver, *modes[mode].flags, "-O2", "-flto", "-save-temps",
                 f"-flto-partition={partition}", *objects, driver, "-lm", "-o", scratch / "case"])
            if run(on_target(scratch / "case"), check=False, seconds=SECONDS).stdout != expected:
                verdict.wrong.append(f"{verdict.name} into {partition}{mode}")
            elif not mode:
                verdict.won &= {calls_dead(asm) for asm in scratch.glob("*.s")} == {False}
    return verdict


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
                verdict.won = not calls_dead(asm)
        if case.stem.startswith(SPLIT_KINDS):
            verdict.split = judge_split(modes, case, driver, expected)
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
    splits = [fold.split for fold in folds if fold.split]
    print(f"split over two files: won {sum(split.won for split in splits)} of {len(splits)}")
    for name in (name for split in splits for name in split.wrong):
        print("WRONG CODE", name)
    print_score(folds, pitfalls)
    folds += splits
    missed = [fold.name for fold in folds if not (fold.won or fold.wrong or fold.name in known)]
    for name in missed:
        print("missed", name)
    for name in sorted(known & {fold.name for fold in folds if fold.won}):
        print(f"note: {name} is won, but {args.known_misses} lists it")

    wrong = sum(bool(verdict.wrong) for verdict in folds + pitfalls)
    if not args.known_misses:
        return int(wrong > 0)
    passed = sum(fold.won and not fold.wrong for fold in folds)
    passed += sum(not pitfall.wrong for pitfall in pitfalls)
    return tally(passed, wrong + len(missed))


if __name__ == "__main__":
    sys.exit(main())
