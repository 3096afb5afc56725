#!/usr/bin/env python3
"""stress.py --cc GCC --meter passmeter.so [--flags=FLAGS] [--raw FOLDER]
                 [--seconds 40] [--gigabytes 6] SHAPE:N[,N...]...

Compiles giant.py's functions at -O2 under passmeter, within limits.  Each size
gets a tab-separated row: CPU seconds of the whole compile, of VRP, of the backward
threaders, of DOM and of the other range clients; the growth exponent of VRP +
threaders since the previous size, if both compiles finished; peak memory in MB and
how much of it was added during VRP + threaders; branches and calls of dead() left;
the costliest pass; and the pass a limit cut short, if any.

Example: stress.py --cc gcc --meter ./passmeter.so lexer:500,2000 fsm:500,2000
"""
import argparse
import math
import pathlib
import re
import sys

from giant import SHAPES, generate
from harness import Compiler, argument_parser, parse_arguments, run, scratch_folder
from meter import Totals, compile_ns, meter_flags, read_rows, total

GROUPS = {"vrp": r"tree-[er]?vrp", "thread": r"tree-(e|ranger-)?thread", "dom": r"tree-dom",
          "clients": r"tree-(strlen|wrestrict|walloca|waccess|ranger-(?!thread))"}
RANGES = f"{GROUPS['vrp']}|{GROUPS['thread']}"
COLUMNS = ["shape", "n", "total", *GROUPS, "exponent", "peak_mb", "range_mb",
           "branches", "dead", "top_pass", "cut_short"]


def compile_one(cc: Compiler, args: argparse.Namespace, shape: str,
                n: int) -> tuple[Totals, str | None]:
    """Passmeter's rows and the assembly, which is None after a failure."""
    with scratch_folder() as scratch:
        source, asm = scratch / "giant.c", scratch / "giant.s"
        rows = (args.raw or scratch) / f"{shape}-{n}.tsv"
        rows.write_text("")
        source.write_text(generate(shape, n))
        # The limit on time is a SIGTERM, after which passmeter still writes its rows.
        done = run(["timeout", str(args.seconds), "prlimit", f"--as={args.gigabytes << 30}",
                    *cc.stock().command(source, "-O2", "-S", "-o", asm, *cc.flags),
                    *meter_flags(args.meter, rows)], check=False, seconds=2 * args.seconds)
        sys.stderr.write(done.stderr)
        return read_rows(rows), None if done.returncode else asm.read_text()


def describe(rows: Totals, asm: str | None, exponent: str) -> list[object]:
    times = [compile_ns(rows), *(total(rows, pattern) for pattern in GROUPS.values())]
    cut = [name.partition(")")[2] for name in rows if name.startswith("(unfinished)")]
    top = max(rows, key=lambda name: rows[name]["ns"], default="-")
    return [*(f"{ns / 1e9:.3f}" for ns in times), exponent,
            total(rows, "", "rss") >> 10, total(rows, RANGES, "rss") >> 10,
            total(rows, "tree-optimized", "before") or "-",
            len(re.findall(r"\s(?:call|j\w+)\s+dead\b", asm)) if asm else "-",
            f"{top}={rows[top]['ns'] / 1e9:.2f}", "-" if asm else cut[0] if cut else "failed"]


def shape_and_sizes(text: str) -> tuple[str, list[int]]:
    shape, _, sizes = text.partition(":")
    if shape not in SHAPES:
        raise argparse.ArgumentTypeError(f"{shape!r} is none of {', '.join(SHAPES)}")
    return shape, [int(size) for size in sizes.split(",")]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("cases", nargs="+", type=shape_and_sizes)
    parser.add_argument("--meter", required=True, type=pathlib.Path)
    parser.add_argument("--raw", type=pathlib.Path)
    parser.add_argument("--seconds", type=int, default=40)
    parser.add_argument("--gigabytes", type=int, default=6)
    cc, args = parse_arguments(parser)
    if args.raw:
        args.raw.mkdir(parents=True, exist_ok=True)
    print(*COLUMNS, sep="\t")

    for shape, sizes in args.cases:
        last_n = last_cost = 0
        for n in sizes:
            rows, asm = compile_one(cc, args, shape, n)
            cost, exponent = total(rows, RANGES) if asm else 0, "-"
            if last_cost and cost and n != last_n:
                exponent = f"{math.log(cost / last_cost, n / last_n):.2f}"
            last_n, last_cost = n, cost
            print(shape, n, *describe(rows, asm, exponent), sep="\t", flush=True)


if __name__ == "__main__":
    main()
