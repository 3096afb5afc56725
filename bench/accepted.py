"""Lists of what a harness is not to count as a failure.

A line may end in major versions of GCC.  Without them, it holds for all.
"""
import pathlib

# What differs, and in which way.
Difference = tuple[str, str]


def read_accepted(path: pathlib.Path, major: int) -> set[Difference]:
    """Differences from stock that are no loss.  Each line is `NAME KIND [VERSION...]  # REASON`."""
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


def read_known_misses(path: pathlib.Path, major: int) -> set[str]:
    """The cases that the plugin gets wrong.  Each line is `NAME [VERSION...]`."""
    rows = [line.partition("#")[0].split() for line in path.read_text("utf-8").splitlines()]
    return {row[0] for row in rows if len(row) == 1 or str(major) in row[1:]}
