"""Decodes JSON lines, and says what is wrong with one that is no record.

Most of a record is the words of its checks, of which a summary shows only a few.  The plugin puts
those between two tabs, after totals that stand for them, so they are decoded only when needed.
"""
import codecs
import itertools
import json
import mmap
import os
import sys
from collections.abc import Iterator, Sequence
from typing import Any

BATCH_SIZE = 32
# A mapped file stays open, and there may be thousands of small ones.
LEAST_MAPPED = 1 << 24

Json = dict[str, Any]
Members = dict[str, tuple[type, ...]]


class ReportError(Exception):
    """Something that the user can put right.  The text says what, and where."""


def fault_in(row: object, members: Members, required: Sequence[str]) -> str:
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


def json_fault(line: bytes, error: str) -> str:
    if b"\0" in line:
        return "the file is not UTF-8 text; give the file that the plugin wrote"
    if line.lstrip().startswith((b'{"version"', b'{"function"')):
        return f"the record is cut short or damaged ({error}); delete the line, or build again"
    return "not a record of Ranger's: it is not one line of JSON"


class Lines:
    """One file.  A line is known by its number and the offset of its start."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.text: bytes | mmap.mmap
        try:
            with open(sys.stdin.fileno() if path == "-" else path, "rb",
                      closefd=path != "-") as file:
                is_large = os.fstat(file.fileno()).st_size >= LEAST_MAPPED
                self.text = (mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if is_large
                             else file.read())
        except OSError as error:
            raise ReportError(f"{path}: {error.strerror}") from None

    def end_of(self, start: int) -> int:
        return self.text.find(b"\n", start) + 1 or len(self.text)

    def whole(self, number: int, start: int) -> Any:
        line = self.text[start:self.end_of(start)]
        try:
            return json.loads(line.decode(errors="replace"))
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "it is nested too deeply")
            raise ReportError(f"{self.path}:{number}: {json_fault(line, cause)}") from None

    def abridged(self) -> Iterator[tuple[int, int, bytes]]:
        text, find = self.text, self.text.find
        start = len(codecs.BOM_UTF8) if text[:3] == codecs.BOM_UTF8 else 0
        for number in itertools.count(1):
            end = self.end_of(start)
            if start == end:
                return
            first = find(b"\t", start, end)
            # A line that is cut short has no second tab, or a third if the next has run into it.
            second = find(b"\t", first + 1, end) if first >= 0 else -1
            if (second >= 0 and text[second:end].rstrip() == b"\t}"
                    and (head := text[start:first]).startswith(b'{"version": 2,')):
                yield number, start, head + b"}"
            elif not (line := text[start:end]).isspace():
                yield number, start, line
            start = end

    def rows(self) -> Iterator[tuple[int, int, Any]]:
        """Each line with its value, which may be abridged."""
        lines = self.abridged()
        while batch := list(itertools.islice(lines, BATCH_SIZE)):
            numbers, starts, texts = zip(*batch)
            # Lines that are decoded together share the names of their members.
            try:
                rows = json.loads(f"[{b','.join(texts).decode(errors='replace')}]")
            except (ValueError, RecursionError):
                rows = []
            yield from zip(numbers, starts,
                           rows if len(rows) == len(batch) else map(self.whole, numbers, starts))
