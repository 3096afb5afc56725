"""Merges the copies of each check in the source, and ranks the checks."""
import collections
import functools
import math
import operator
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .lines import ReportError
from .records import Reader, Record


class Frame(NamedTuple):
    function: str
    path: str
    line: int
    column: int


@functools.cache
def resolve(directory: str, file: str) -> str:
    return os.path.normpath(os.path.join(directory, file)) if file else "<unknown>"


@dataclass(slots=True)
class Check:
    """A check in the source, with all its copies in the object code."""
    path: str
    line: int
    column: int
    kind: str
    must_fail: bool
    in_loop: bool
    copies: int
    # The sum of the copies' counts, or of their runs for each call if none has a count.
    runs: float
    # The function where it runs most, its runs there, and the index of its hottest copy there.  The
    # words of that copy stand for all.
    record: Record
    weight: float
    hottest: int

    @property
    def is_measured(self) -> bool:
        return self.record.is_measured

    def place(self) -> tuple[str, int, int]:
        return self.path, self.line, self.column

    def absorb(self, other: "Check") -> None:
        self.copies += other.copies
        self.in_loop = self.in_loop or other.in_loop
        if other.is_measured > self.is_measured:
            self.runs, self.weight = 0, -1
        elif other.is_measured < self.is_measured:
            return
        self.runs += other.runs
        if other.weight > self.weight:
            self.record, self.weight, self.hottest = other.record, other.weight, other.hottest

    def details(self) -> "Details":
        copy = self.record.copy(self.hottest)
        chain = [Frame(frame["function"], resolve(self.record.directory, frame["file"]),
                       frame["line"], frame["column"]) for frame in copy.get("chain", ())]
        function = next((frame.function for frame in chain
                         if frame[1:] == self.place()), self.record.function)
        return Details(function, copy.get("expression", ""), copy["reason"], copy.get("advice", ""),
                       copy.get("guarded", False), chain)


class Details(NamedTuple):
    function: str
    expression: str
    reason: str
    advice: str
    is_guarded: bool
    chain: list[Frame]


@dataclass
class Total:
    checks: int = 0
    copies: int = 0
    in_loops: int = 0
    failing: int = 0
    runs: float = 0


def merge(records: Iterable[Record]) -> list[Check]:
    by_path: dict[str, dict[tuple[int, int, str, bool], Check]] = collections.defaultdict(dict)
    for record in records:
        try:
            for file, totals in record.totals.items():
                path = resolve(record.directory, file)
                checks = by_path[path]
                for line, column, kind, must_fail, in_loop, copies, hottest, runs in totals:
                    if not (type(line) is type(column) is type(copies) is int and type(kind) is str
                            and 0 <= runs < math.inf):
                        raise TypeError
                    check = Check(path, line, column, kind, must_fail is True, in_loop is True,
                                  copies, runs, record, runs, hottest)
                    known = checks.setdefault((line, column, kind, must_fail), check)
                    if known is not check:
                        known.absorb(check)
        except (TypeError, ValueError):
            raise record.refusal("its 'totals' are damaged") from None
        # Freed here, their memory serves the next checks, which saves time.
        record.totals.clear()
    return [check for checks in by_path.values() for check in checks.values()]


class Report:
    def __init__(self, paths: Sequence[str], reader: Reader) -> None:
        for path in paths:
            reader.read(path)
        if not reader.builds:
            raise ReportError(f"{', '.join(paths)}: no records; was anything compiled with "
                              "-fplugin-arg-ranger-report=FILE, and without ccache?")
        records = list(reader.records())
        self.is_measured = any(record.is_measured for record in records)
        is_mixed = self.is_measured and any(record.totals and not record.is_measured
                                            for record in records)
        self.checks = merge(records)
        self.unmeasured = 0
        if is_mixed:
            # An estimate for each call cannot be ranked among counts.
            for check in self.checks:
                if not check.is_measured:
                    check.runs = 0
                    self.unmeasured += 1
        self.kinds = self.totals("kind")
        self.failing = sorted((check for check in self.checks if check.must_fail), key=Check.place)
        self.runs = sum(total.runs for total in self.kinds.values())
        # Sort last: in this order, a walk over the checks misses the processor's caches.
        self.checks.sort(key=operator.attrgetter("runs"), reverse=True)
        self.proved = sum(record.proved for record in records)
        self.units = len({(record.directory, record.unit) for record in records})
        self.units_left_out = reader.units_left_out()

    def costliest(self, count: int) -> list[Check]:
        return [check for check in self.checks[:count + len(self.failing)]
                if not check.must_fail and (check.runs or not self.is_measured)][:count]

    def share(self, runs: float) -> float:
        return runs / self.runs if self.runs else 0

    def totals(self, attribute: str) -> dict[str, Total]:
        """By an attribute of the checks, the costliest first."""
        totals: dict[str, Total] = collections.defaultdict(Total)
        for check in self.checks:
            total = totals[getattr(check, attribute)]
            total.checks += 1
            total.copies += check.copies
            total.in_loops += check.in_loop
            total.failing += check.must_fail
            total.runs += check.runs
        return dict(sorted(totals.items(), key=lambda item: (-item[1].runs, item[0])))
