"""Reads the JSON lines of both versions, and keeps only the latest record of each function."""
import fnmatch
import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TextIO

NEWEST_VERSION = 2
BATCH_SIZE = 1 << 16
# The test programs of Autoconf, CMake, Meson and Kbuild.
PROBE = re.compile(r"(^|/)conftest\d*\.\w+$|/CMakeFiles/(CMakeTmp|CMakeScratch|\d[\w.-]*)/"
                   r"|/CMake\w+CompilerABI\w*\.\w+$|/meson-private/|^/dev/null$|/<stdin>$")

Json = dict[str, Any]


class ReportError(Exception):
    """Something that the user can put right.  The text says what, and where."""


class Record(NamedTuple):
    """What one compilation says of one function.  LEFT has not been checked yet."""
    source: str
    number: int
    function: str
    directory: str
    unit: str
    proved: int
    left: list[Json]


@dataclass
class Build:
    """The latest compilation that wrote one output."""
    run: str
    is_left_out: bool
    records: dict[tuple[Any, ...], Record] = field(default_factory=dict)


def fault_in(row: object, members: dict[str, tuple[type, ...]], required: Sequence[str]) -> str:
    """Why ROW is not an object with such members; empty if it is."""
    if not isinstance(row, dict):
        return "it is not a JSON object"
    for name, types in members.items():
        if name not in row:
            if name in required:
                return f"it has no member '{name}'"
        elif type(row[name]) not in types:
            return f"its member '{name}' cannot be {json.dumps(row[name])[:40]}"
    return ""


def record_fault(row: object) -> str:
    version = row.get("version", 1) if isinstance(row, dict) else 1
    if version not in (1, NEWEST_VERSION):
        return (f"its version is {json.dumps(version)[:40]}, and this ranger-report reads 1 to "
                f"{NEWEST_VERSION}")
    texts = ("function", "file", *(("unit", "directory", "output", "run") if version > 1 else ()))
    members: dict[str, tuple[type, ...]] = {
        **dict.fromkeys(texts, (str,)), "line": (int,), "column": (int,), "emitted": (bool,),
        "checks_removed": (int,), "left": (list,)}
    return fault_in(row, {**members, "shared_symbol": (str,)}, list(members))


def json_fault(line: str, error: str) -> str:
    if "\0" in line:
        return "the file is not UTF-8 text; give the file that the plugin wrote"
    if line.lstrip().startswith(('{"version"', '{"function"')):
        return f"the record is cut short or damaged ({error}); delete the line, or build again"
    return "not a record of Ranger's: it is not one line of JSON"


def open_lines(path: str) -> TextIO:
    try:
        return open(sys.stdin.fileno() if path == "-" else path, encoding="utf-8-sig",
                    errors="replace", closefd=path != "-")
    except OSError as error:
        raise ReportError(f"{path}: {error.strerror}") from None


def decode(path: str, number: int, line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is nested too deeply")
        raise ReportError(f"{path}:{number}: {json_fault(line, cause)}") from None


def rows_of(path: str) -> Iterator[tuple[int, Any]]:
    """Lines that are decoded together share the names of their members, which halves the memory."""
    with open_lines(path) as lines:
        first = 1
        while batch := lines.readlines(BATCH_SIZE):
            try:
                rows = json.loads(f"[{','.join(batch)}]")
            except (ValueError, RecursionError):
                rows = []
            if len(rows) == len(batch):
                yield from enumerate(rows, first)
            else:
                yield from ((number, decode(path, number, line))
                            for number, line in enumerate(batch, first) if not line.isspace())
            first += len(batch)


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

    def add(self, row: Json, source: str, number: int) -> None:
        """Raises KeyError or TypeError if ROW is no record."""
        version, function, file = row.get("version", 1), row["function"], row["file"]
        proved, left = row["checks_removed"], row["left"]
        if version == NEWEST_VERSION:
            directory, unit, run = row["directory"], row["unit"], row["run"]
            output: tuple[str, ...] = (directory, row["output"], unit)
        elif version == 1:
            directory, unit, run, output = "", file, "", (file,)
        else:
            raise TypeError
        if not (type(function) is type(file) is type(directory) is type(unit) is type(run) is str
                and type(proved) is int and type(left) is list):
            raise TypeError
        build = self.builds.get(output)
        # A run begins with its time, so the files may come in any order.
        if build is None or build.run < run:
            build = self.builds[output] = Build(run, self.is_left_out(directory, unit))
        if build.run != run or build.is_left_out:
            return
        # A function that the linker shares is the same in every unit.
        symbol = row.get("shared_symbol") if row["emitted"] else None
        key = (symbol, os.path.basename(file), row["line"]) if symbol else (
            directory, unit, function, file, row["line"], row["column"], row["emitted"], 0)
        # Overloads from one macro, or the variants of a constructor, have one name and place.
        while version > 1 and key in build.records and build.records[key].left != left:
            key = (*key, 0)
        build.records[key] = Record(source, number, function, directory, unit, proved, left)

    def read(self, path: str) -> None:
        for number, row in rows_of(path):
            try:
                self.add(row, path, number)
            except (AttributeError, KeyError, TypeError):
                raise ReportError(f"{path}:{number}: not a record of Ranger's: "
                                  f"{record_fault(row)}") from None

    def units_left_out(self) -> int:
        return sum(build.is_left_out for build in self.builds.values())

    def records(self) -> Iterator[Record]:
        latest: dict[tuple[Any, ...], Record] = {}
        for build in sorted(self.builds.values(), key=lambda build: build.run):
            for key, record in build.records.items():
                # With a profile, only the copy that the linker chose has counts.
                if key not in latest or executed(record) >= executed(latest[key]) \
                        or record.unit == latest[key].unit:
                    latest[key] = record
        return iter(latest.values())


def executed(record: Record) -> int:
    return sum(left["count"] for left in record.left
               if isinstance(left, dict) and isinstance(left.get("count"), int))
