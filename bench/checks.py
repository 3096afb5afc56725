#!/usr/bin/env python3
"""checks.py --cc GCC --flags=FLAGS --cache FOLDER --output FOLDER [--no-workloads] LIST

Builds the corpus hardened, stock and with the plugin.  Counts by kind the checks that are left,
where stock's are those that the plugin lists when it only reports.  Then compares .text,
and the instructions that the workloads execute with those of a plain stock build.
"""
import collections
import json
import os
import pathlib
import re
import statistics
from typing import Any

from corpus import Unit, corpus_parser, read_units
from cost import print_ratio, workload_counts
from harness import HARDENED, Compiler, cached, in_parallel, parse_arguments, run, text_size
from workloads import FIXED_SEED, PROGRAMS, SECONDS, Build

Rows = list[dict[str, Any]]


def only_reporting(cc: Compiler) -> Compiler:
    usage = run([cc.driver, *cc.flags, "-fplugin-arg-ranger-help", "-fsyntax-only", "-xc",
                 os.devnull]).stderr
    passes = re.findall(r"[\w-]+", re.findall(r"passes named:(.*?)\n  \S", usage, re.DOTALL)[0])
    passes.remove("report")
    return cc.plus(f"-fplugin-arg-ranger-disable={','.join(passes)}")


def compile_reporting(build: Build, unit: Unit, target: pathlib.Path) -> None:
    report = build.object(unit).with_suffix(".jsonl")
    report.parent.mkdir(parents=True, exist_ok=True)
    report.write_text("")
    run(unit.command(build.cc, f"-fplugin-arg-ranger-report={report}", "-c", "-o", target))


def compile_pairs(stock: Build, tested: Build, units: list[Unit], jobs: int) -> None:
    def compile_both(unit: Unit) -> None:
        cached(stock.object(unit), lambda draft: compile_reporting(stock, unit, draft))
        compile_reporting(tested, unit, tested.object(unit))

    list(in_parallel(jobs, compile_both, units))


def read_reports(build: Build, units: list[Unit]) -> Rows:
    return [json.loads(line) for unit in units
            for line in build.object(unit).with_suffix(".jsonl").read_text("utf-8").splitlines()]


def checks_left(rows: Rows, guarded: bool) -> collections.Counter[str]:
    counts = collections.Counter(check["kind"] for row in rows for check in row["left"]
                                 if check.get("guarded", False) == guarded)
    counts["total"] = counts.total()
    return counts


def print_checks(theirs: Rows, ours: Rows) -> None:
    stock, tested = checks_left(theirs, False), checks_left(ours, False)
    slow = checks_left(ours, True)
    print(f"{'checks left':18}{'stock':>8}{'tested':>8}{'ratio':>8}  and in slow copies")
    for kind, _ in (stock | tested).most_common():
        print(f"{kind:18}{stock[kind]:8}{tested[kind]:8}{tested[kind] / max(stock[kind], 1):8.2f}"
              f"{slow[kind]:8}")
    outcomes = collections.Counter(re.sub(r"(?<!not versioned): .*", "", loop["outcome"])
                                   for row in ours for loop in row["loops"])
    for outcome, count in outcomes.most_common():
        print(f"{count:6} {outcome}")


def runs_through(build: Build, name: str, units: list[Unit]) -> bool:
    program = build.link(name, units)
    return not any(run([program, *arguments], check=False, seconds=SECONDS).returncode
                   for arguments in PROGRAMS[name].runs())


def print_workloads(builds: list[Build], everything: list[Unit], chosen: list[Unit],
                    cache: pathlib.Path) -> None:
    """BUILDS are the plain one and the two hardened ones."""
    rows = []
    print(f"{'hardened/plain':18}{'stock':>8}{'tested':>8}")
    for name, program in PROGRAMS.items():
        units = program.select(everything)
        if not units or not set(chosen).issuperset(units):
            continue
        if not runs_through(builds[1], name, units):
            print(f"{name:18} fails a check in the stock build")
            continue
        for unit in units:
            builds[0].compile_once(unit)
        plain, *hardened = (workload_counts(build, name, units, cache) for build in builds)
        rows.append([count / plain for count in hardened])
        print(f"{name:18}{rows[-1][0]:8.3f}{rows[-1][1]:8.3f}", flush=True)
    print(f"{'geometric mean':18}",
          *(f"{statistics.geometric_mean(column):8.3f}" for column in zip(*rows)), sep="")


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--output", required=True, type=pathlib.Path)
    parser.add_argument("--no-workloads", action="store_true")
    cc, args = parse_arguments(parser)
    hardened, out = cc.plus(FIXED_SEED, *HARDENED), args.output
    plain = Build(cc.stock().plus(FIXED_SEED), args.cache / "stock-objects" / cc.identity(),
                  out / "plain")
    stock = Build(only_reporting(hardened), args.cache / "hardened-objects" / cc.identity(),
                  out / "stock")
    tested = Build(hardened, out / "plugin/obj", out / "plugin")
    units = read_units(args.list, args.filter)
    compile_pairs(stock, tested, units, args.jobs)
    print_checks(read_reports(stock, units), read_reports(tested, units))
    ours, theirs = (sum(text_size(build.object(unit)) for unit in units)
                    for build in (tested, stock))
    print_ratio("hardened .text", ours, theirs, "bytes")
    if not args.no_workloads:
        print_workloads([plain, stock, tested], read_units(args.list), units, args.cache)


if __name__ == "__main__":
    main()
