"""Lists of the differences from the stock compiler that are no loss.

Each line is `NAME KIND [VERSION...]  # REASON`.  Without GCC's major versions, it holds for all.
"""
import pathlib

# What differs, and in which way.
Difference = tuple[str, str]


def read_accepted(path: pathlib.Path, major: int) -> set[Difference]:
    accepted = set()
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        entry, _, reason = line.partition("#")
        words = entry.split()
        if not words:
            continue
        if len(words) < 2 or not reason.strip() or not all(map(str.isdigit, words[2:])):
            raise SystemExit(f"{path}:{number}: expected NAME KIND [VERSION...]  # REASON")
        if len(words) == 2 or str(major) in words[2:]:
            accepted.add((words[0], words[1]))
    return accepted
