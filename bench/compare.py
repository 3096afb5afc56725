#!/usr/bin/env python3
"""compare.py --cc GCC --flags=FLAGS --cache FOLDER [--early] LIST

Sums the tables that the plugin's `compare` argument prints for the corpus.  "Looser" counts
the queries on which GCC's Ranger knows something that the plugin does not.
"""
import collections
import os
import re

from corpus import EARLY_ONLY, corpus_parser, preprocessed_units
from harness import in_parallel, parse_arguments, run

ROW = re.compile(r"^ranger-compare: +(\S+) +(\d+) +(\d+) +(\d+)$", re.MULTILINE)


def print_row(kind: str, counts: list[int]) -> None:
    print(f"{kind:16}", *(f"{count:10}" for count in counts),
          f"{counts[-1] / max(sum(counts), 1):9.2%}")


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--early", action="store_true")
    cc, args = parse_arguments(parser)
    comparing = cc.plus("-fplugin-arg-ranger-compare", *(EARLY_ONLY if args.early else ()))
    kinds: dict[str, list[list[int]]] = collections.defaultdict(list)
    for done in in_parallel(args.jobs,
                            lambda unit: run(unit.command(comparing, "-S", "-o", os.devnull)),
                            preprocessed_units(cc, args)):
        for kind, *counts in ROW.findall(done.stderr):
            kinds[kind].append(list(map(int, counts)))
    if not kinds:
        raise SystemExit("the plugin printed no comparison")

    sums = {kind: [sum(column) for column in zip(*rows)] for kind, rows in kinds.items()}
    print(f"{'kind':16}", *(f"{title:>10}" for title in ("tighter", "same", "looser")),
          f"{'share':>9}")
    for kind in sorted(sums, key=lambda kind: (-sums[kind][-1], kind)):
        print_row(kind, sums[kind])
    print_row("total", [sum(column) for column in zip(*sums.values())])


if __name__ == "__main__":
    main()
