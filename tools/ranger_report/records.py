"""Reads the records of both versions, and keeps only the latest one of each function."""
import fnmatch
import math
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from .lines import Json, Lines, Members, ReportError, fault_in

NEWEST_VERSION = 2
# The test programs of Autoconf, CMake, Meson and Kbuild.
PROBE = re.compile(r"(^|/)conftest\d*\.\w+$|/CMakeFiles/(CMakeTmp|CMakeScratch|\d[\w.-]*)/"
                   r"|/CMake\w+CompilerABI\w*\.\w+$|/meson-private/|^/dev/null$|/<stdin>$")
PLACE: Members = {"file": (str,), "line": (int,), "column": (int,)}
COPY: Members = {
    "kind": (str,), **PLACE, "frequency": (int, float), "reason": (str,), "guarded": (bool,),
    "count": (int,), "in_loop": (bool,), "must_fail": (bool,), "expression": (str,),
    "advice": (str,), "chain": (list,)}

# For each file, the line, column, kind, must_fail, in_loop, copies, hottest copy and runs of each
# of its checks.
Totals = dict[str, list[list[Any]]]


def copy_fault(copy: Any) -> str:
    fault = fault_in(copy, COPY, ("kind", *PLACE, "frequency", "reason"))
    for frame in () if fault else copy.get("chain", ()):
        fault = fault or fault_in(frame, {"function": (str,), **PLACE}, ("function", *PLACE))
    if not fault and not (0 <= copy["frequency"] < math.inf and 0 <= copy.get("count", 0) < 2**63):
        fault = "a count is negative or infinite"
    return fault and f"in 'left', {fault}"


def record_fault(row: Any) -> str:
    version = row.get("version", 1) if isinstance(row, dict) else 1
    if version not in (1, NEWEST_VERSION):
        return (f"its version is {version!r:.40}, and this ranger-report reads 1 to "
                f"{NEWEST_VERSION}")
    texts = ("function", "file", *(("unit", "directory", "output", "run") if version > 1 else ()))
    members: Members = {**dict.fromkeys(texts, (str,)), "line": (int,), "column": (int,),
                        "emitted": (bool,), "checks_removed": (int,), "left": (list,)}
    return (fault_in(row, {**members, "shared_symbol": (str,)}, list(members))
            or next(filter(None, map(copy_fault, row["left"])), "its 'totals' are damaged"))


def totals_of(left: list[Json], is_measured: bool, version: int) -> Totals:
    """What the plugin writes as `totals`.  Raises KeyError or TypeError if LEFT is faulty."""
    checks: dict[tuple[str, int, int, str, bool], list[Any]] = {}
    most: dict[int, float] = {}
    totals: Totals = {}
    for index, copy in enumerate(left):
        line, column, kind, file = copy["line"], copy["column"], copy["kind"], copy["file"]
        runs = copy.get("count", 0) if is_measured else copy["frequency"]
        if not (type(line) is type(column) is int and 0 <= runs < math.inf
                and type(kind) is type(file) is type(copy["reason"]) is str):
            raise TypeError
        if copy.get("guarded"):
            # The profile was taken before the guard was added, so the count is a guess.
            runs, in_loop = 0 if is_measured else runs, False
        else:
            # Version 1 says only how often a check runs.
            in_loop = copy.get("in_loop") is True or (version == 1 and runs > 1)
        key = (file, line, column, kind, copy.get("must_fail") is True)
        total = checks.get(key)
        if total is None:
            checks[key] = total = [*key[1:], in_loop, 1, index, runs]
            totals.setdefault(file, []).append(total)
        else:
            hottest = index if runs > most[total[6]] else total[6]
            total[4:] = total[4] or in_loop, total[5] + 1, hottest, total[7] + runs
        most[index] = runs
    return totals


@dataclass(slots=True)
class Record:
    """What one compilation says of one function."""
    source: Lines
    number: int
    start: int
    function: str
    directory: str
    unit: str
    proved: int
    is_measured: bool
    totals: Totals
    # None until it is needed.
    left: list[Json] | None

    def refusal(self, fault: str) -> ReportError:
        return ReportError(f"{self.source.path}:{self.number}: not a record of Ranger's: {fault}")

    def copy(self, index: int) -> Json:
        """Most copies are never shown, so their words are checked only here."""
        try:
            if self.left is None:
                self.left = list(self.source.whole(self.number, self.start)["left"])
            copy = self.left[index]
        except (LookupError, TypeError):
            raise self.refusal("its 'totals' do not fit its 'left'") from None
        if fault := copy_fault(copy):
            raise self.refusal(fault)
        return copy

    def executed(self) -> float:
        try:
            return self.is_measured and sum(total[-1] for totals in self.totals.values()
                                            for total in totals)
        except (LookupError, TypeError):
            raise self.refusal("its 'totals' are damaged") from None


@dataclass
class Build:
    """The latest compilation that wrote one output."""
    run: str
    is_left_out: bool
    records: dict[tuple[Any, ...], Record] = field(default_factory=dict)


class Reader:
    def __init__(self, excluded: Sequence[str] = (), keeps_probes: bool = False) -> None:
        self.excluded = excluded
        self.keeps_probes = keeps_probes
        self.builds: dict[tuple[str, ...], Build] = {}

    def is_left_out(self, directory: str, unit: str) -> bool:
        path = os.path.join(directory, unit)
        return (not self.keeps_probes and PROBE.search(path) is not None) or any(
            fnmatch.fnmatchcase(path, pattern) or fnmatch.fnmatchcase(path, f"*/{pattern}")
            for pattern in self.excluded)

    def add(self, row: Json, source: Lines, number: int, start: int) -> None:
        """Raises KeyError or TypeError if ROW is no record."""
        version, function, file = row.get("version", 1), row["function"], row["file"]
        if version == NEWEST_VERSION:
            directory, unit, run = row["directory"], row["unit"], row["run"]
            output: tuple[str, ...] = (directory, row["output"], unit)
        elif version == 1:
            directory, unit, run, output = "", file, "", (file,)
        else:
            raise TypeError
        proved, left = row["checks_removed"], row.get("left")
        if "left" not in row:
            is_measured, totals = row["measured"] is True, row["totals"]
        elif type(left) is list:
            # A program that has rewritten the line may have changed `left` alone.
            is_measured = any("count" in copy for copy in left)
            totals = totals_of(left, is_measured, version)
        else:
            raise TypeError
        if not (type(function) is type(file) is type(directory) is type(unit) is type(run) is str
                and type(proved) is int and type(totals) is dict):
            raise TypeError
        build = self.builds.get(output)
        # A run begins with its time, so the files may come in any order.
        if build is None or build.run < run:
            build = self.builds[output] = Build(run, self.is_left_out(directory, unit))
        if build.run != run or build.is_left_out:
            return
        # A function that the linker shares is the same in every unit.
        symbol = row.get("shared_symbol") if row["emitted"] else None
        key = (symbol, file.rpartition("/")[2], row["line"]) if symbol else (
            directory, unit, function, file, row["line"], row["column"], row["emitted"], 0)
        # Overloads from one macro, or the variants of a constructor, have one name and place.
        while version > 1 and key in build.records and build.records[key].totals != totals:
            key = (*key, 0)
        build.records[key] = Record(source, number, start, function, directory, unit, proved,
                                    is_measured, totals, left)

    def read(self, path: str) -> None:
        source = Lines(path)
        for number, start, row in source.rows():
            try:
                self.add(row, source, number, start)
            except (AttributeError, KeyError, TypeError):
                raise ReportError(f"{path}:{number}: not a record of Ranger's: "
                                  f"{record_fault(source.whole(number, start))}") from None

    def units_left_out(self) -> int:
        return sum(build.is_left_out for build in self.builds.values())

    def records(self) -> Iterator[Record]:
        latest: dict[tuple[Any, ...], Record] = {}
        for build in sorted(self.builds.values(), key=lambda build: build.run):
            for key, record in build.records.items():
                earlier = latest.setdefault(key, record)
                # With a profile, only the copy that the linker chose has counts.
                if earlier is not record and (record.unit == earlier.unit
                                              or record.executed() >= earlier.executed()):
                    latest[key] = record
        return iter(latest.values())
