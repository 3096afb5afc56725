#!/usr/bin/env python3
"""assertions.py --cc GCC --flags=FLAGS --cache FOLDER --corpus FOLDER --output FOLDER
              [--with=FLAGS] LIST

Builds C++ projects as a distribution would, with _GLIBCXX_ASSERTIONS and NDEBUG, stock and with the
plugin.  For each project, counts the assertions that the report lists outside the slow
copies of loops, the calls that report their failure, and the bytes of .text.
"""
import pathlib
import shlex

from checks import checks_left, compile_pairs, only_reporting, read_reports
from corpus import Unit, corpus_parser, read_units
from harness import digest, parse_arguments, run, text_size
from workloads import FIXED_SEED, Build

MEASURES = ("assertions", "failure calls", ".text")


def measure(build: Build, units: list[Unit]) -> list[int]:
    objects = [build.object(unit) for unit in units]
    return [checks_left(read_reports(build, units), False)["assertion"],
            run(["readelf", "--relocs", "--wide", *objects]).stdout.count("glibcxx_assert_fail"),
            sum(map(text_size, objects))]


def print_row(name: str, stock: list[int], tested: list[int]) -> None:
    print(f"{name:12}", *(f"{theirs:9}{ours:9}{ours / max(theirs, 1):6.2f}"
                          for theirs, ours in zip(stock, tested)))


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--corpus", required=True, type=pathlib.Path)
    parser.add_argument("--output", required=True, type=pathlib.Path)
    parser.add_argument("--with", dest="extra", default="", help="more flags for both builds")
    cc, args = parse_arguments(parser)
    flags = ["-D_GLIBCXX_ASSERTIONS", "-DNDEBUG", *shlex.split(args.extra)]
    hardened = cc.plus(FIXED_SEED, *flags)
    stock = Build(only_reporting(hardened),
                  args.cache / "assertion-objects" / cc.identity() / digest(*flags),
                  args.output / "stock")
    tested = Build(hardened, args.output / "plugin/obj", args.output / "plugin")
    units = read_units(args.list, args.filter)
    compile_pairs(stock, tested, units, args.jobs)

    projects: dict[str, list[Unit]] = {}
    for unit in units:
        project = unit.source.relative_to(args.corpus.resolve()).parts[0]
        projects.setdefault(project, []).append(unit)
    print(f"{'':12}", *(f"{name:>24}" for name in MEASURES))
    print(f"{'':12}", *[f"{'stock':>9}{'tested':>9}{'ratio':>6}"] * len(MEASURES))
    for name, chosen in (*projects.items(), ("total", units)):
        print_row(name, measure(stock, chosen), measure(tested, chosen))


if __name__ == "__main__":
    main()
