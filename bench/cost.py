#!/usr/bin/env python3
"""cost.py --cc GCC --flags=FLAGS --meter passmeter.so --cache FOLDER --output FOLDER
        [--filter REGEX] [--with=FLAGS] [--no-workloads] LIST

Compiles each unit of a corpus stock and then with the plugin, under the meter, and compares the
range passes' time, the whole compile, peak memory, .text, the warnings, and the instructions that
the workloads execute under valgrind.  Both builds get the flags of --with, where "hardened" stands
for those of the other benchmarks.
"""
import collections
import hashlib
import pathlib
import re
import shlex
import statistics

from corpus import Unit, corpus_parser, read_units
from harness import (HARDENED, Compiler, cached, digest, in_parallel, instructions, parse_arguments,
                     run, text_size)
from meter import (ALL_PASSES, RANGE_PASSES, THREADERS, VRP, Totals, compile_ns, meter_flags,
                   print_passes, read_rows, total)
from workloads import FIXED_SEED, PROGRAMS, Build

# Each is a title, the passes that count with the plugin, and those that count without it.
RATIOS = (
    ("rvrp1 over evrp", "tree-rvrp1", "tree-evrp"),
    ("all VRP passes", VRP, VRP),
    ("backward threaders", THREADERS, THREADERS),
    ("VRP and backward threaders", RANGE_PASSES, RANGE_PASSES),
    ("whole compile", ALL_PASSES, ALL_PASSES),
)
# A warning is the same if its line and its option are.
WARNING = re.compile(r"^(\S+?:\d+):\d+: warning: .*(\[-W.*\])$", re.MULTILINE)


def compile_metered(build: Build, unit: Unit, meter: pathlib.Path) -> None:
    target = build.object(unit)
    target.parent.mkdir(parents=True, exist_ok=True)
    rows = target.with_suffix(".tsv")
    rows.write_text("")
    cc = build.cc.plus(*meter_flags(meter, rows, count=False))
    done = run(cc.command(unit.source, *unit.flags, "-c", "-o", target))
    target.with_suffix(".log").write_text(done.stderr)


def rows_of(build: Build, unit: Unit) -> Totals:
    return read_rows(build.object(unit).with_suffix(".tsv"))


def all_rows(build: Build, units: list[Unit]) -> Totals:
    totals: Totals = collections.defaultdict(collections.Counter)
    for unit in units:
        for name, row in rows_of(build, unit).items():
            totals[name].update(row)
    return totals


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


def print_ratio(title: str, ours: float, stock: float, unit: str) -> None:
    if stock:
        print(f"{title:34} {ours / stock:7.4f}  ({ours:.6g} over {stock:.6g} {unit})", flush=True)


def print_compile_figures(stock: Build, plugin: Build, units: list[Unit]) -> None:
    theirs, ours = all_rows(stock, units), all_rows(plugin, units)
    for title, rows in (("stock", theirs), ("plugin", ours)):
        print(f"{title}: {len(units)} units in {compile_ns(rows) / 1e9:.2f} s")
        print_passes(rows, f"{RANGE_PASSES}|ranger")
    for title, our_passes, their_passes in RATIOS:
        print_ratio(title, total(ours, our_passes) / 1e6, total(theirs, their_passes) / 1e6, "ms")
    print_ratio("peak memory, summed", total(ours, "", "rss") / 1024,
                total(theirs, "", "rss") / 1024, "MB")
    print_ratio(".text", sum(text_size(plugin.object(unit)) for unit in units),
                sum(text_size(stock.object(unit)) for unit in units), "bytes")
    before, after = warnings(stock, units), warnings(plugin, units)
    for title, changed in (("gained", after - before), ("lost", before - after)):
        print(f"warnings {title}: {len(changed)}", *map(" ".join, sorted(changed)), sep="\n  ")


def shared_flags(text: str) -> list[str]:
    return [flag for word in shlex.split(text)
            for flag in (("-O2", *HARDENED) if word == "hardened" else (word,))]


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--meter", required=True, type=pathlib.Path)
    parser.add_argument("--output", required=True, type=pathlib.Path)
    parser.add_argument("--with", dest="shared", default="-O2", type=shared_flags)
    parser.add_argument("--no-workloads", action="store_true")
    cc, args = parse_arguments(parser)
    folder = args.output / digest(*args.shared)

    def build_named(name: str, compiler: Compiler) -> Build:
        return Build(compiler.plus(FIXED_SEED, *args.shared), folder / name / "obj", folder / name)

    stock, plugin = build_named("stock", cc.stock()), build_named("plugin", cc)

    def compile_both(unit: Unit) -> None:
        compile_metered(stock, unit, args.meter)
        compile_metered(plugin, unit, args.meter)

    everything, units = read_units(args.list), read_units(args.list, args.filter)
    list(in_parallel(args.jobs, compile_both, units))
    print(f"With {shlex.join(args.shared)}")
    print_compile_figures(stock, plugin, units)

    ratios = []
    for name, program in PROGRAMS.items():
        parts = program.select(everything)
        if parts and set(units).issuperset(parts) and not args.no_workloads:
            ours, theirs = (workload_counts(b, name, parts, args.cache) for b in (plugin, stock))
            ratios.append(ours / theirs)
            print_ratio(f"instructions, {name}", ours / 1e6, theirs / 1e6, "million")
    if ratios:
        print(f"{'instructions, geometric mean':34} {statistics.geometric_mean(ratios):7.4f}")


if __name__ == "__main__":
    main()
