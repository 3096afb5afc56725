#!/usr/bin/env python3
"""lint_includes.py [ROOT]

Checks that each of the product's folders includes only the layers below it, that only the warnings
see their guesses, and that no folder has outgrown its limit.  docs/internals/engine.md shows
the layers.
"""
import collections
import pathlib
import re
import sys
from collections.abc import Iterator

LAYERS = ("range-ops", "ir", "gori", "cache", "passes", "plugin")
MAX_FILES = 40
WARNINGS = ("passes/warnings/", "plugin/warnings/")
GUESSES = (*WARNINGS, "ir/guesses.h")
# These only register the passes.
WARNING_ENTRIES = ("plugin/warnings/warnings.h", "plugin/warnings/explain.h")
# What the layers below plugin/ may take from outside the project.
LIBRARY_HEADERS = {
    "assert.h", "ctype.h", "errno.h", "fcntl.h", "fenv.h", "float.h", "gmp.h", "inttypes.h",
    "limits.h", "math.h", "mpfr.h", "stdarg.h", "stdbool.h", "stddef.h", "stdint.h", "stdio.h",
    "stdlib.h", "string.h", "sys/stat.h", "unistd.h",
}
INCLUDE = re.compile(r'\s*#\s*include\s*["<](.+?)[">]')


def fault_of(root: pathlib.Path, source: pathlib.PurePath, header: str) -> str | None:
    layer, target = source.parts[0], pathlib.PurePath(header)
    if ".." in target.parts or (root / source.parent / header).is_file():
        return "a header is named by its path from the project's root"
    if target.parts[0] not in LAYERS:
        is_allowed = layer == "plugin" or header in LIBRARY_HEADERS
        return None if is_allowed else "only plugin/ includes more than the C library, GMP and MPFR"
    if (header.startswith(GUESSES) and header not in WARNING_ENTRIES
            and not source.as_posix().startswith(WARNINGS)):
        return "only the warnings may include their guesses"
    if LAYERS.index(target.parts[0]) > LAYERS.index(layer):
        return f"{layer}/ lies below {target.parts[0]}/"
    if source.parent.as_posix() == "gori" == target.parts[0] and len(target.parts) > 2:
        return "gori/ lies below its subfolders"
    return None


def faults(root: pathlib.Path) -> Iterator[str]:
    files = sorted(path.relative_to(root) for layer in LAYERS
                   for path in (root / layer).rglob("*") if path.is_file())
    for source in files:
        if source.suffix not in (".c", ".cc", ".h"):
            continue
        for number, line in enumerate((root / source).read_text(encoding="utf-8").splitlines(), 1):
            if (match := INCLUDE.match(line)) and (fault := fault_of(root, source, match[1])):
                yield f"{source}:{number}: {match[1]}: {fault}"
    for folder, count in collections.Counter(path.parent for path in files).items():
        if count > MAX_FILES:
            yield f"{folder}: {count} files, where {MAX_FILES} are allowed"


def main() -> int:
    found = list(faults(pathlib.Path(sys.argv[1] if len(sys.argv) > 1 else ".")))
    for fault in found:
        print(fault)
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
