"""Loading passmeter into a compile, and reading the rows that it writes."""
import collections
import pathlib
import re

COLUMNS = ("runs", "ns", "before", "after", "rss")
# Patterns for the passes, GCC's and the plugin's.
VRP = r"tree-[er]?vrp|\w+-\*ranger-(slots|array-bounds)"
THREADERS = r"tree-(e|ranger-)?thread"
RANGE_PASSES = f"{VRP}|{THREADERS}"
# Every row but the meter's own.
ALL_PASSES = r"(?!\(meter)"
# Each pass's sums, by column.
Totals = dict[str, collections.Counter[str]]


def meter_flags(meter: pathlib.Path, rows: pathlib.Path, count: bool = True) -> list[str]:
    flags = [f"-fplugin={meter.resolve()}", f"-fplugin-arg-passmeter-out={rows}"]
    return flags + ["-fplugin-arg-passmeter-count"] * count


def read_rows(path: pathlib.Path) -> Totals:
    totals: Totals = collections.defaultdict(collections.Counter)
    for line in path.read_text(errors="replace").splitlines():
        _, name, *values = line.split("\t")
        totals[name].update(dict(zip(COLUMNS, map(int, values))))
    return totals


def total(totals: Totals, pattern: str, column: str = "ns") -> int:
    """The sum of COLUMN over the passes whose names begin with PATTERN."""
    return sum(row[column] for name, row in totals.items() if re.match(pattern, name))


def compile_ns(totals: Totals) -> int:
    return total(totals, ALL_PASSES)


def removed(totals: Totals, name: str) -> int:
    """The branches that a pass removed."""
    return totals[name]["before"] - totals[name]["after"]


def print_passes(totals: Totals, pattern: str) -> None:
    whole = compile_ns(totals)
    for name, row in sorted(totals.items()):
        if re.search(pattern, name):
            print(f"  {name:26} {row['ns'] / 1e6:8.1f} ms {row['ns'] / whole:7.2%}")
