#!/usr/bin/env python3
"""checks.py --cc GCC --flags=FLAGS --cache FOLDER LIST

Builds the corpus hardened, and counts by kind the checks that reach the end of GIMPLE: with the
plugin only reporting, which is what stock leaves, and with all of its passes.
"""
import collections
import json
import os
import pathlib
import re

from corpus import Unit, corpus_parser, read_units
from harness import (HARDENED, Compiler, cached, in_parallel, parse_arguments, run,
                     scratch_folder)


def only_reporting(cc: Compiler) -> Compiler:
    usage = run([cc.driver, *cc.flags, "-fplugin-arg-ranger-help", "-fsyntax-only", "-xc",
                 os.devnull]).stderr
    passes = re.findall(r"[\w-]+", re.findall(r"passes named:(.*?)\n  \S", usage, re.DOTALL)[0])
    passes.remove("report")
    return cc.plus(f"-fplugin-arg-ranger-disable={','.join(passes)}")


def write_report(cc: Compiler, unit: Unit, path: pathlib.Path) -> None:
    run(unit.command(cc, *HARDENED, f"-fplugin-arg-ranger-report={path}", "-S", "-o", os.devnull))


def checks_left(report: pathlib.Path) -> collections.Counter[str]:
    rows = map(json.loads, report.read_text(encoding="utf-8").splitlines())
    return collections.Counter(check["kind"] for row in rows for check in row["left"])


def main() -> None:
    cc, args = parse_arguments(corpus_parser(__doc__))
    folder, reporting = args.cache / "checks" / cc.identity(), only_reporting(cc)

    def count(unit: Unit) -> list[collections.Counter[str]]:
        stock = cached(folder / unit.cache_name(".jsonl"),
                       lambda draft: write_report(reporting, unit, draft))
        with scratch_folder() as scratch:
            write_report(cc, unit, scratch / "report")
            return [checks_left(stock), checks_left(scratch / "report")]

    counts = in_parallel(args.jobs, count, read_units(args.list, args.filter))
    stock, tested = (sum(column, collections.Counter[str]()) for column in zip(*counts))
    rows = [(kind, stock[kind], tested[kind]) for kind, _ in (stock | tested).most_common()]
    print(f"{'checks left':18}{'stock':>8}{'tested':>8}{'ratio':>8}")
    for kind, before, after in [*rows, ("total", stock.total(), tested.total())]:
        print(f"{kind:18}{before:8}{after:8}{after / max(before, 1):8.2f}")


if __name__ == "__main__":
    main()
