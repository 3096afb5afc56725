#!/usr/bin/env python3
"""speed.py --cc GCC --flags=FLAGS --meter passmeter.so --cache FOLDER [--early] LIST

Compares RVRP's cost and effect with stock evrp's, on the corpus and in one run.
--early stops each compile after the early passes.
"""
import pathlib

from corpus import EARLY_ONLY, corpus_parser, preprocessed_units
from harness import parse_arguments
from measure import measure, summarise
from meter import removed, total


def print_ratio(what: str, part: float, whole: float, unit: str = "") -> None:
    ratio = f"{part / whole:.3f}" if whole else "-"
    print(f"{what}: {ratio} ({part:.5g}{unit} of {whole:.5g}{unit})")


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--meter", required=True, type=pathlib.Path)
    parser.add_argument("--early", action="store_true")
    parser.add_argument("--raw", type=pathlib.Path, help="a folder for passmeter's rows")
    cc, args = parse_arguments(parser)
    extra = EARLY_ONLY if args.early else ()
    results = measure(preprocessed_units(cc, args),
                      {"stock": cc.stock().plus(*extra), "plugin": cc.plus(*extra)},
                      args.meter, args.raw)
    summarise(results, "vrp|ranger")

    stock, plugin = results["stock"].passes, results["plugin"].passes
    if "tree-rvrp1" not in plugin:
        raise SystemExit("rvrp1 never ran; --flags must load the plugin")
    print_ratio("rvrp1's time over stock evrp's", total(plugin, "tree-rvrp1") / 1e6,
                total(stock, "tree-evrp") / 1e6, " ms")
    if not args.early:
        print_ratio("all rvrp's time over stock evrp's and vrp's", total(plugin, "tree-rvrp") / 1e6,
                    total(stock, "tree-e?vrp") / 1e6, " ms")
    print_ratio("branches that evrp still removes, over stock's", removed(plugin, "tree-evrp"),
                removed(stock, "tree-evrp"))


if __name__ == "__main__":
    main()
