#!/usr/bin/env python3
"""threading-cost.py --cc GCC --flags=FLAGS --meter passmeter.so --cache FOLDER --output FOLDER
                  [--filter REGEX] [--builds NAME,...] [--keep-stock] LIST

Compiles the corpus stock and in each of the builds below, one unit at a time, and compares the
threaders' time, .text, the warnings of -Wall -Wextra, and the instructions that the workloads
execute under valgrind.  --keep-stock reuses the stock objects and times in OUTPUT.

  instead   the plugin, with GCC's backward threaders off
  beside    the plugin as it is
  without   the plugin, with its own threader off
"""
import hashlib
import pathlib
import re
import statistics
from collections.abc import Iterable

from corpus import Unit, corpus_parser, read_units
from harness import Compiler, cached, digest, instructions, parse_arguments, run
from measure import text_size
from meter import compile_ns, meter_flags, read_rows, total
from workloads import FIXED_SEED, PROGRAMS, Build

GCC_THREADERS = ("ethread", "threadfull1", "thread1", "thread2", "threadfull2")
BUILDS = {
    "instead": [f"-fdisable-tree-{name}" for name in GCC_THREADERS],
    "beside": [],
    "without": ["-fplugin-arg-ranger-disable=thread"],
}
# A warning is the same if its line and its option are.
WARNING = re.compile(r"^(\S+?:\d+):\d+: warning: .*(\[-W.*\])$", re.MULTILINE)


def compile_metered(build: Build, unit: Unit, meter: pathlib.Path) -> None:
    target = build.object(unit)
    target.parent.mkdir(parents=True, exist_ok=True)
    rows = target.with_suffix(".tsv")
    rows.write_text("")
    cc = build.cc.plus(*meter_flags(meter, rows, count=False))
    done = run(cc.command(unit.source, "-O2", "-Wall", "-Wextra", *unit.flags, "-c", "-o", target))
    target.with_suffix(".log").write_text(done.stderr)


def seconds(build: Build, units: list[Unit], passes: str) -> float:
    return sum(total(read_rows(build.object(unit).with_suffix(".tsv")), passes)
               for unit in units) / 1e9


def compile_seconds(build: Build, units: list[Unit]) -> float:
    return sum(compile_ns(read_rows(build.object(unit).with_suffix(".tsv")))
               for unit in units) / 1e9


def warnings(build: Build, units: list[Unit]) -> set[tuple[str, str]]:
    return {found for unit in units
            for found in WARNING.findall(build.object(unit).with_suffix(".log").read_text())}


def workload_counts(build: Build, name: str, units: list[Unit], cache: pathlib.Path) -> int:
    """The sum over the program's runs.  Its path is among their inputs, so all share one."""
    contents = build.link(name, units).read_bytes()
    program = build.programs.with_name("counted")

    def count(draft: pathlib.Path) -> None:
        program.write_bytes(contents)
        program.chmod(0o755)
        runs = PROGRAMS[name].runs()
        draft.write_text(str(sum(instructions([program, *arguments]) for arguments in runs)))

    inputs = [path.read_text() for arguments in PROGRAMS[name].runs() for path in arguments]
    key = digest(hashlib.sha256(contents).hexdigest(), program, *inputs)
    return int(cached(cache / "instructions" / key, count).read_text())


def print_row(title: str, figures: Iterable[float]) -> None:
    print(f"{title:42}", *(f"{figure:8.4f}" for figure in figures), flush=True)


def print_compile_figures(stock: Build, builds: list[Build], units: list[Unit]) -> None:
    theirs = seconds(stock, units, "tree-e?thread")
    print(f"stock: {len(units)} units in {compile_seconds(stock, units):.1f} s, "
          f"of which backward threaders {theirs:.3f} s")
    print(f"{'over stock':42}", *(f"{build.programs.name:>8}" for build in builds))
    for instance in ("1", "2", "3", ""):
        print_row(f"time of ranger-thread{instance}",
                  (seconds(build, units, "tree-ranger-thread" + instance) / theirs
                   for build in builds))
    print_row("time of the whole compile",
              (compile_seconds(build, units) / compile_seconds(stock, units) for build in builds))
    sizes = [sum(text_size(build.object(unit)) for unit in units) for build in (stock, *builds)]
    print_row(".text", (size / sizes[0] for size in sizes[1:]))


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--meter", required=True, type=pathlib.Path)
    parser.add_argument("--output", required=True, type=pathlib.Path)
    parser.add_argument("--builds", default="instead,beside")
    parser.add_argument("--keep-stock", action="store_true")
    cc, args = parse_arguments(parser)

    def build_named(name: str, compiler: Compiler) -> Build:
        return Build(compiler.plus(FIXED_SEED), args.output / name / "obj", args.output / name)

    names = args.builds.split(",")
    if not BUILDS.keys() >= set(names):
        parser.error(f"--builds takes some of {', '.join(BUILDS)}")
    stock = build_named("stock", cc.stock())
    builds = [build_named(name, cc.plus(*BUILDS[name])) for name in names]
    everything, units = read_units(args.list), read_units(args.list, args.filter)
    for unit in units:
        is_kept = args.keep_stock and stock.object(unit).with_suffix(".log").exists()
        for build in builds if is_kept else (stock, *builds):
            compile_metered(build, unit, args.meter)
    print_compile_figures(stock, builds, units)

    ratios = []
    for name, program in PROGRAMS.items():
        parts = program.select(everything)
        if parts and set(units).issuperset(parts):
            first, *rest = (workload_counts(b, name, parts, args.cache) for b in (stock, *builds))
            ratios.append([count / first for count in rest])
            print_row(f"instructions, {name} ({first / 1e6:.0f} million)", ratios[-1])
    if ratios:
        print_row("instructions, geometric mean", map(statistics.geometric_mean, zip(*ratios)))
    for build in builds:
        new = sorted(warnings(build, units) - warnings(stock, units))
        print(f"{build.programs.name}: {len(new)} new warnings", *map(" ".join, new), sep="\n  ")


if __name__ == "__main__":
    main()
