"""programs.py --cache FOLDER --output FOLDER [--level=-O2] [--filter REGEX] [--only KIND]
            [--checks all|assertions|distribution|fhardened] [--time] [--chart FILE.png]

What the plugin does to real libraries.  Each folder in programs/ holds a driver and a recipe.set,
which tells corpus.sh which Debian sources to fetch and how to compile them.  The driver gets the
flags of the recipe's last unit; a header is listed only for its flags.

Each program is built plain and hardened, without and with the plugin.  Prints each build's
instructions (by valgrind, so repeatable), and with --time its shortest run, over those of the
plain stock build.  Fails if the builds print different results.

--checks says what hardened means: sanitizers and _GLIBCXX_ASSERTIONS; the assertions alone; the
assertions with the distributions' other flags, which the plain build then has too; or -fhardened,
from GCC 14.
"""
import argparse
import hashlib
import pathlib
import re
import statistics

from corpus import Unit, parse_units
from harness import (ASSERTIONS, DISTRIBUTION, HARDENED, ZERO_VARIABLES, Compiler, argument_parser,
                     cached, digest, gnuplot, in_parallel, instructions, parse_arguments,
                     processor_seconds, run, scratch_folder, sources)

HERE = pathlib.Path(__file__).resolve().parent
RUNS = 15
BASELINE = "plain stock"
CHECKS = {"all": HARDENED, "assertions": ASSERTIONS, "distribution": ASSERTIONS,
          "fhardened": ("-fhardened",)}
# By each build's name, a ratio to the baseline.
Ratios = dict[str, float]


def units_of(folder: pathlib.Path, corpus: pathlib.Path) -> list[Unit]:
    """The library's units, fetched if need be, and last the driver."""
    listed = parse_units(run([HERE / "corpus.sh", folder / "recipe.set", corpus]).stdout)
    return [*(unit for unit in listed if unit.source.suffix not in (".h", ".hpp")),
            Unit(sources(folder)[0], listed[-1].flags)]


def programs_matching(pattern: str, corpus: pathlib.Path) -> dict[str, list[Unit]]:
    folders = [recipe.parent for recipe in sorted(HERE.glob("programs/*/recipe.set"))
               if re.search(pattern, recipe.parent.name)]
    if not folders:
        raise SystemExit(f"no program's name matches {pattern!r}")
    return {folder.name: units_of(folder, corpus) for folder in folders}


def link(cc: Compiler, units: list[Unit], program: pathlib.Path) -> None:
    """A unit's own flags come last, so that it can turn a check off."""
    *library, driver = units
    with scratch_folder() as scratch:
        objects = [scratch / f"{index}.o" for index in range(len(library))]
        for unit, obj in zip(library, objects):
            run(cc.command(unit.source, *unit.flags, "-c", "-o", obj))
        run(cc.command(driver.source, *driver.flags, *objects, "-static", "-lm", "-o", program))


def build(cc: Compiler, units: list[Unit], name: str, args: argparse.Namespace) -> pathlib.Path:
    kind, maker = name.split()
    cc = (cc.stock() if maker == "stock" else cc).plus(args.level, "-w")
    if kind == "hardened":
        cc = cc.plus(*CHECKS[args.checks])
    if args.checks == "distribution":
        cc = cc.plus(*DISTRIBUTION, *([ZERO_VARIABLES] if cc.major() > 11 else []))
    driver = units[-1].source
    if maker == "stock":
        inputs = [path.read_text() for path in (driver, driver.parent.with_name("inputs.h"))]
        key = digest(cc.identity(), *cc.flags, repr(units[:-1]), *units[-1].flags, *inputs)
        return cached(args.cache / "programs" / f"{driver.parent.name}-{key}",
                      lambda draft: link(cc, units, draft))
    program: pathlib.Path = args.output / f"{driver.parent.name}-{kind}"
    link(cc, units, program)
    return program


def count(program: pathlib.Path, cache: pathlib.Path) -> int:
    key = hashlib.sha256(program.read_bytes()).hexdigest()
    record = cached(cache / "instructions" / key,
                    lambda draft: draft.write_text(str(instructions([program]))))
    return int(record.read_text())


def shortest_runs(programs: dict[str, pathlib.Path]) -> Ratios:
    """The builds take turns, so that a slow spell of the machine hits them all."""
    turns = [[processor_seconds([program]) for program in programs.values()] for _ in range(RUNS)]
    return dict(zip(programs, map(min, zip(*turns))))


def over_baseline(figures: Ratios) -> Ratios:
    return {name: figure / figures[BASELINE] for name, figure in figures.items()
            if name != BASELINE}


def print_table(title: str, rows: dict[str, Ratios]) -> None:
    """A mean counts a ratio below 1 as 1, so that a gain cannot hide a cost elsewhere."""
    names = list(next(iter(rows.values())))
    print(f"{title:14}", *(f"{name:>16}" for name in names))
    for program, row in rows.items():
        print(f"{program:14}", *(f"{row[name]:16.4f}" for name in names))
    means = [statistics.geometric_mean(max(row[name], 1) for row in rows.values())
             for name in names]
    print(f"{'geometric mean':14}", *(f"{mean:16.4f}" for mean in means), flush=True)


def draw(path: pathlib.Path, title: str, tables: dict[str, dict[str, Ratios]]) -> None:
    width = max(600, 200 + 80 * max(map(len, tables.values())))
    script = [f"set terminal pngcairo size {width},{300 * len(tables)} font ',11'",
              f"set multiplot layout {len(tables)},1", "set style data histograms",
              "set style fill solid noborder", "set grid ytics", "set border 3",
              "set tics nomirror", "set key top left", "set format y '+%g%%'", "set yrange [0:]"]
    for measure, rows in tables.items():
        script += ["$costs << END",
                   *(f"{name} {row['hardened stock'] * 100 - 100} "
                     f"{row['hardened plugin'] * 100 - 100}" for name, row in rows.items()),
                   "END", f"set title 'What hardening adds: {measure}, {title}'",
                   "plot $costs using 2:xtic(1) title 'Stock' lc '#999999', "
                   "'' using 3 title 'With Ranger' lc '#0072b2'"]
    gnuplot(script, path)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--cache", required=True, type=pathlib.Path)
    parser.add_argument("--output", required=True, type=pathlib.Path)
    parser.add_argument("--level", default="-O2")
    parser.add_argument("--filter", default="", help="a pattern for the programs' names")
    parser.add_argument("--only", choices=("plain", "hardened"))
    parser.add_argument("--checks", default="all", choices=CHECKS)
    parser.add_argument("--time", action="store_true")
    parser.add_argument("--chart", type=pathlib.Path)
    cc, args = parse_arguments(parser)
    names = [BASELINE, *(name for name in ("plain plugin", "hardened stock", "hardened plugin")
                         if name.startswith(args.only or ""))]
    units = programs_matching(args.filter, args.cache / "corpus")
    args.output.mkdir(parents=True, exist_ok=True)

    def measure(program: str) -> tuple[dict[str, pathlib.Path], Ratios]:
        built = {name: build(cc, units[program], name, args) for name in names}
        if len({run([path]).stdout for path in built.values()}) != 1:
            raise SystemExit(f"WRONG CODE {program}")
        return built, over_baseline({name: count(path, args.cache) for name, path in built.items()})

    results = dict(zip(units, in_parallel(args.jobs, measure, units)))
    tables = {"instructions": {program: ratios for program, (_, ratios) in results.items()}}
    if args.time:
        tables["time"] = {program: over_baseline(shortest_runs(built))
                          for program, (built, _) in results.items()}
    for title, rows in tables.items():
        print_table(title, rows)
    if args.chart and args.only != "plain":
        draw(args.chart, f"GCC {cc.major()} {args.level}", tables)


if __name__ == "__main__":
    main()
