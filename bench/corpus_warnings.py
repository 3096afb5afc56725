#!/usr/bin/env python3
"""corpus_warnings.py --cc GCC --flags=FLAGS --meter passmeter.so --cache FOLDER LIST

Compiles the corpus under -Wall.  Lists the warnings that the stock compiler does not give, and
prints the warning passes' share of the compile time.  The units that match --same-code are
compiled again without -Wall, and must come out the same.
"""
import pathlib
import re
import sys

from corpus import Unit, corpus_parser, preprocessed_units
from harness import Compiler, Word, parse_arguments, run, scratch_folder
from meter import compile_ns, meter_flags, print_passes, read_rows, total
from verdicts import Warnings, warnings_in

PASSES = "tree-ranger-(walloca|wrestrict|sprintf|bounds)"


def compile_unit(cc: Compiler, unit: Unit, output: pathlib.Path, *words: Word) -> Warnings:
    command = cc.command(unit.source, "-O2", *unit.flags, *words, "-S", "-o", output)
    return warnings_in(run(command).stderr)


def main() -> int:
    parser = corpus_parser(__doc__)
    parser.add_argument("--meter", required=True, type=pathlib.Path)
    parser.add_argument("--same-code", default="", help="a pattern for the names of the units")
    cc, args = parse_arguments(parser)
    units = preprocessed_units(cc, args)
    issued = new = compared = different = 0
    with scratch_folder() as scratch:
        rows, warned, quiet = scratch / "rows", scratch / "warned.s", scratch / "quiet.s"
        for unit in units:
            ours = compile_unit(cc, unit, warned, "-Wall", *meter_flags(args.meter, rows, False))
            issued += ours.total()
            for place in ours and ours - compile_unit(cc.stock(), unit, quiet, "-Wall"):
                print("new: {}:{}: -W{}".format(*place), flush=True)
                new += 1
            if re.search(args.same_code, unit.source.name):
                compile_unit(cc, unit, quiet)
                compared += 1
                if warned.read_bytes() != quiet.read_bytes():
                    print(f"-Wall changes the code of {unit.source.name}", flush=True)
                    different += 1
        totals = read_rows(rows)
    print_passes(totals, PASSES)
    print(f"{len(units)} units: {issued} warnings, {new} of them new; the passes take "
          f"{total(totals, PASSES) / compile_ns(totals):.3%} of the time; "
          f"-Wall changes {different} of {compared} units")
    return int(different > 0)


if __name__ == "__main__":
    sys.exit(main())
