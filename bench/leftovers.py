#!/usr/bin/env python3
"""leftovers.py --cc GCC --flags=FLAGS --meter passmeter.so --cache FOLDER LIST

Counts the branches that GCC's evrp removes on the corpus: stock, and straight after rvrp1.
"""
import os
import pathlib

from corpus import EARLY_ONLY, Unit, corpus_parser, preprocessed_units
from harness import Compiler, parse_arguments, run, scratch_folder
from meter import Totals, meter_flags, read_rows, removed


def early_passes(cc: Compiler, units: list[Unit], meter: pathlib.Path) -> Totals:
    with scratch_folder() as scratch:
        metered = cc.plus(*EARLY_ONLY, *meter_flags(meter, scratch / "rows"))
        for unit in units:
            run(unit.command(metered, "-S", "-o", os.devnull))
        return read_rows(scratch / "rows")


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--meter", required=True, type=pathlib.Path)
    cc, args = parse_arguments(parser)
    units = preprocessed_units(cc, args)
    stock = early_passes(cc.stock(), units, args.meter)
    beside = early_passes(cc.plus("-fplugin-arg-ranger-builtin=keep"), units, args.meter)
    print(f"stock evrp removes {removed(stock, 'tree-evrp')} branches; rvrp1 removes "
          f"{removed(beside, 'tree-rvrp1')}, and evrp then {removed(beside, 'tree-evrp')}")


if __name__ == "__main__":
    main()
