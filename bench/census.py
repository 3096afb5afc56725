"""census.py --cache FOLDER --corpus FOLDER [--levels="-O2 -O3"] [--filter PATTERN] LIST

Compiles real code with and without the plugin, and compares the lines with vectorized loops.
A unit fails if it no longer compiles or if a loop is no longer vectorized, unless
accepted-losses.txt lists that.
"""
import argparse
import collections
import pathlib
import re
import shlex
import sys
from dataclasses import dataclass

from accepted import read_accepted
from corpus import Unit, corpus_parser, read_units
from harness import (Compiler, Outcome, Word, cached, digest, in_parallel, parse_arguments, run,
                     shell_words, tally)

ACCEPTED = pathlib.Path(__file__).with_name("accepted-losses.txt")
VECTORIZED = re.compile(r"(?m)^(.*?):(\d+):\d+: optimized: loop vectorized")


@dataclass(frozen=True)
class Build:
    unit: Unit
    corpus: pathlib.Path
    # The level of optimisation comes first.
    flags: tuple[str, ...]

    def name(self) -> str:
        return str(self.unit.source.relative_to(self.corpus))

    def command(self, cc: Compiler) -> list[Word]:
        return cc.command(self.unit.source, *self.flags, *self.unit.flags,
                          "-fdiagnostics-plain-output", "-pipe", "-c", "-o", "/dev/null")

    def stock_messages(self, cc: Compiler, results: pathlib.Path) -> str:
        path = cached(results / digest(*self.command(cc.stock())),
                      lambda draft: draft.write_text(run(self.command(cc.stock())).stderr, "utf-8"))
        return path.read_text("utf-8")

    def place(self, path: str, line: str) -> str:
        """`UNIT:LINE`, or `UNIT:HEADER:LINE`."""
        header = [pathlib.Path(path).name] * (path != str(self.unit.source))
        return ":".join([self.name(), *header, line])

    def vectorized(self, messages: str) -> set[str]:
        return {self.place(path, line) for path, line in VECTORIZED.findall(messages)}


def census_parser(usage: str | None) -> argparse.ArgumentParser:
    parser = corpus_parser(usage)
    parser.add_argument("--corpus", required=True, type=pathlib.Path, help="where the units are")
    return parser


def main() -> int:
    parser = census_parser(__doc__)
    parser.add_argument("--levels", default="-O2 -O3", type=shlex.split)
    cc, args = parse_arguments(parser)
    accepted = read_accepted(ACCEPTED, cc.major())
    results = args.cache / "census" / cc.identity()
    units = read_units(args.list, args.filter)
    builds = [Build(unit, args.corpus.resolve(), (level, "-fopt-info-vec-optimized", "-fchecking"))
              for level in args.levels for unit in units]
    counts: collections.Counter[tuple[str, str]] = collections.Counter()

    def is_no_worse(build: Build, stock: str, ours: Outcome) -> bool:
        level = build.flags[0]
        failures = [f"{build.name()} does not compile\n{ours.stderr}"] * bool(ours.returncode)
        if not ours.returncode:
            before, after = build.vectorized(stock), build.vectorized(ours.stderr)
            counts[level, "with stock"] += len(before)
            for change, places in (("lost", before - after), ("gained", after - before)):
                counts[level, change] += len(places)
                for place in sorted(places):
                    difference = (place, f"vectorization-{change}{level}")
                    if change == "gained":
                        print("note:", *difference)
                    elif difference in accepted:
                        counts[level, "lost and accepted"] += 1
                    else:
                        failures.append(" ".join(difference))
        for failure in failures:
            print(f"FAIL: {failure}\n  {shell_words(build.command(cc))}", flush=True)
        return not failures

    compiled = in_parallel(args.jobs, lambda build: (
        build, build.stock_messages(cc, results), run(build.command(cc), check=False)), builds)
    passed = sum(is_no_worse(*each) for each in compiled)
    for level in args.levels:
        figures = [f"{count} {what}" for (at, what), count in counts.items() if at == level]
        print(f"{len(units)} units at {level}, lines with vectorization: {', '.join(figures)}")
    return tally(passed, len(builds) - passed)


if __name__ == "__main__":
    sys.exit(main())
