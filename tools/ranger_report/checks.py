"""Merges the copies of each check in the source, and ranks the checks."""
import collections
import functools
import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .records import Json, Reader, Record, ReportError, fault_in

PLACE: dict[str, tuple[type, ...]] = {"file": (str,), "line": (int,), "column": (int,)}
MEMBERS: dict[str, tuple[type, ...]] = {
    "kind": (str,), **PLACE, "frequency": (int, float), "reason": (str,), "guarded": (bool,),
    "count": (int,), "in_loop": (bool,), "must_fail": (bool,), "expression": (str,),
    "advice": (str,), "chain": (list,)}
REQUIRED = ("kind", *PLACE, "frequency", "reason")


class Frame(NamedTuple):
    function: str
    path: str
    line: int
    column: int


def refuse(record: Record, fault: str) -> ReportError:
    return ReportError(f"{record.source}:{record.number}: not a record of Ranger's: "
                       f"in 'left', {fault}")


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
    # The copy that runs most.  Its words stand for all of them.
    record: Record
    hottest: Json
    weight: float
    # The sum of the copies' counts, or of their runs for each call if none has a count.
    runs: float
    is_measured: bool
    in_loop: bool
    copies: int = 1

    def checked(self) -> Json:
        """The hottest copy.  Most are never shown, so its words are checked only here."""
        fault = fault_in(self.hottest, MEMBERS, REQUIRED)
        for frame in () if fault else self.hottest.get("chain", ()):
            fault = fault or fault_in(frame, {"function": (str,), **PLACE}, ("function", *PLACE))
        if fault:
            raise refuse(self.record, fault)
        return self.hottest

    def details(self) -> "Details":
        copy = self.checked()
        chain = [Frame(frame["function"], resolve(self.record.directory, frame["file"]),
                       frame["line"], frame["column"]) for frame in copy.get("chain", ())]
        function = next((frame.function for frame in chain
                         if frame[1:] == (self.path, self.line, self.column)), self.record.function)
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
    checks: dict[tuple[str, int, int, str, bool], Check] = {}
    for record in records:
        directory = record.directory
        for copy in record.left:
            try:
                line, column, kind = copy["line"], copy["column"], copy["kind"]
                is_measured = "count" in copy
                runs = copy["count" if is_measured else "frequency"]
                if not (type(line) is type(column) is int and type(kind) is type(copy["reason"])
                        is str and 0 <= runs < math.inf):
                    raise TypeError
                key = (resolve(directory, copy["file"]), line, column, kind,
                       copy.get("must_fail") is True)
                if copy.get("guarded"):
                    # The profile was taken before the guard was added, so the count is a guess.
                    runs, in_loop = 0 if is_measured else runs, False
                else:
                    # Version 1 says only how often a check runs.
                    in_loop = copy.get("in_loop") is True or (not directory and runs > 1)
            except (AttributeError, KeyError, TypeError):
                raise refuse(record, fault_in(copy, MEMBERS, REQUIRED)
                             or "a count is negative or infinite") from None
            check = checks.get(key)
            if check is None:
                checks[key] = Check(*key, record, copy, runs, runs, is_measured, in_loop)
                continue
            check.copies += 1
            check.in_loop |= in_loop
            if is_measured > check.is_measured:
                check.is_measured, check.runs, check.weight = True, 0, -1
            if is_measured == check.is_measured:
                check.runs += runs
                if runs > check.weight:
                    check.record, check.hottest, check.weight = record, copy, runs
    return list(checks.values())


class Report:
    def __init__(self, paths: Sequence[str], reader: Reader) -> None:
        for path in paths:
            reader.read(path)
        if not reader.builds:
            raise ReportError(f"{', '.join(paths)}: no records; was anything compiled with "
                              "-fplugin-arg-ranger-report=FILE, and without ccache?")
        records = list(reader.records())
        self.checks = merge(records)
        self.is_measured = any(check.is_measured for check in self.checks)
        self.unmeasured = 0
        if self.is_measured:
            # An estimate for each call cannot be ranked among counts.
            for check in self.checks:
                if not check.is_measured:
                    check.runs = 0
                    self.unmeasured += 1
        self.checks.sort(key=lambda check: -check.runs)
        self.failing = sorted((check for check in self.checks if check.must_fail),
                              key=lambda check: (check.path, check.line, check.column))
        self.runs = sum(check.runs for check in self.checks)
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
