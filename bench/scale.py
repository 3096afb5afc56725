#!/usr/bin/env python3
"""scale.py --cc GCC --flags=FLAGS --meter passmeter.so [--filter REGEX] [--plot FILE.png]

Compiles each shape of giant.py at -O2, at a tenth of its size below and at that size.  Prints the
time of the plugin's VRP and threading passes and its memory, how both grow, the time of stock's
passes, and the calls of dead() that are left.  --plot draws time against size for the shapes that
cost GCC most.  The shapes for the warnings are compiled with -Wall, and their time and memory are
those of the whole compile.
"""
import math
import os
import pathlib
import re
from dataclasses import dataclass

from giant import generate
from harness import Compiler, argument_parser, gnuplot, parse_arguments, run, scratch_folder
from meter import RANGE_PASSES, meter_flags, read_rows, total

SIZES = {"relations": 1600, "loops": 1000, "checked": 2000, "ifchain": 4000, "cursor": 2000,
         "diamonds": 4000, "lexer": 800, "booltree": 2000, "elseif": 4000, "interp": 2000,
         "fsm": 1200, "defchain": 8000, "straight": 10000, "nested": 5000}
WARNING_SIZES = {"names": 1000, "buffer": 1000}
PLOTTED = ("relations", "loops", "checked", "ifchain")
SECONDS, MEMORY = 300, 6 << 30


@dataclass(frozen=True)
class Cost:
    seconds: float
    kilobytes: int
    dead_calls: int


def cost(cc: Compiler, meter: pathlib.Path, shape: str, size: int) -> Cost:
    with scratch_folder() as scratch:
        source, assembly, rows = scratch / "giant.c", scratch / "giant.s", scratch / "rows"
        source.write_text(generate(shape, size))
        done = run(["prlimit", f"--as={MEMORY}",
                    *cc.command(source, "-O2", "-fmem-report", "-S", "-o", assembly),
                    *meter_flags(meter, rows, count=False)], seconds=SECONDS)
        memory = re.search(r"ranger: (\d+) kB", done.stderr)
        return Cost(total(read_rows(rows), RANGE_PASSES) / 1e9, int(memory[1]) if memory else 0,
                    len(re.findall(r"\s(?:call|j\w+)\s+dead\b", assembly.read_text())))


def whole_cost(cc: Compiler, shape: str, size: int) -> str:
    with scratch_folder() as scratch:
        source = scratch / "giant.c"
        source.write_text(generate(shape, size))
        command = ["prlimit", f"--as={MEMORY}", f"--cpu={SECONDS}",
                   *map(str, cc.command(source, "-O2", "-Wall", "-S", "-o", os.devnull))]
        _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    if status:
        raise SystemExit(f"the shape {shape} did not compile")
    return f"{(usage.ru_utime + usage.ru_stime) * 1e3:10.0f}{usage.ru_maxrss >> 10:6}"


def print_warning_costs(cc: Compiler, pattern: str) -> None:
    chosen = {shape: size for shape, size in WARNING_SIZES.items() if re.search(pattern, shape)}
    if chosen:
        print(f"{'-Wall':10}{'N':>6}{'ms':>10}{'MB':>6}{'stock ms':>10}{'MB':>6}")
    for shape, size in chosen.items():
        print(f"{shape:10}{size:6}{whole_cost(cc, shape, size)}"
              f"{whole_cost(cc.stock(), shape, size)}", flush=True)


def plot(path: pathlib.Path, title: str, curves: dict[str, list[tuple[int, float, float]]]) -> None:
    script = ["set terminal pngcairo size 900,520", "set logscale xy", "set grid",
              "set key outside", "set xlabel 'N, the size of the function'",
              "set ylabel 'Seconds in VRP and backward threading'", f"set title '{title}'"]
    lines = []
    for colour, (shape, points) in enumerate(curves.items(), 1):
        script += [f"${shape} << END", *(" ".join(map(str, point)) for point in points), "END"]
        for column, dashes, name in ((2, 2, "stock"), (3, 1, "Ranger")):
            lines.append(f"${shape} using 1:{column} with linespoints lc {colour} dt {dashes} "
                         f"lw 2 pt 7 title '{shape}, {name}'")
    gnuplot([*script, "plot " + ", ".join(lines)], path)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--meter", required=True, type=pathlib.Path)
    parser.add_argument("--filter", default="", help="a pattern for the shapes")
    parser.add_argument("--plot", type=pathlib.Path)
    cc, args = parse_arguments(parser)
    print(f"{'shape':10}{'N':>6}{'ms':>8}{'growth':>8}{'kB':>8}{'growth':>8}{'dead':>6}"
          f"{'stock ms':>10}{'dead':>6}{'speed-up':>10}")
    curves = {}
    for shape, size in SIZES.items():
        if not re.search(args.filter, shape):
            continue
        small, large = (cost(cc, args.meter, shape, n) for n in (size // 10, size))
        stock = cost(cc.stock(), args.meter, shape, size)
        print(f"{shape:10}{size:6}{large.seconds * 1e3:8.0f}"
              f"{math.log10(large.seconds / small.seconds):8.2f}{large.kilobytes:8}"
              f"{math.log10(large.kilobytes / small.kilobytes):8.2f}"
              f"{small.dead_calls + large.dead_calls:6}{stock.seconds * 1e3:10.0f}"
              f"{stock.dead_calls:6}{stock.seconds / large.seconds:10.1f}", flush=True)
        if args.plot and shape in PLOTTED:
            least, middle = size // 10, size // 3
            curves[shape] = [
                (least, cost(cc.stock(), args.meter, shape, least).seconds, small.seconds),
                (middle, cost(cc.stock(), args.meter, shape, middle).seconds,
                 cost(cc, args.meter, shape, middle).seconds),
                (size, stock.seconds, large.seconds)]
    print_warning_costs(cc, args.filter)
    if curves:
        plot(args.plot, f"GCC {cc.major()}", curves)


if __name__ == "__main__":
    main()
