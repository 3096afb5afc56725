#!/usr/bin/env python3
"""layers.py [--cc GCC]

Plants forbidden includes in a copy of the sources.  The lint must report each, and the build must
refuse each header of the guesses in a pass that edits.
"""
import pathlib
import shutil
import sys
from collections.abc import Iterator

from harness import Outcome, argument_parser, parse_arguments, run, scratch_folder, tally

ROOT = pathlib.Path(__file__).resolve().parents[1]
COPIED = ("range-ops", "ir", "gori", "cache", "passes", "plugin", "api", "mk", "scripts")
LEAK = "only the warnings may include their guesses"
REFUSAL = "only passes/warnings and plugin/warnings may include them"
# A folder, a header that it may not include, and what the lint says.
MISPLACED = (
    ("range-ops", "ir/ir.h", "range-ops/ lies below ir/"),
    ("gori/relations", "cache/ranger.h", "gori/ lies below cache/"),
    ("gori", "gori/relations/linear.h", "gori/ lies below its subfolders"),
    ("cache", "passes/pass.h", "cache/ lies below passes/"),
    ("passes/rvrp", "plugin/bridge.h", "passes/ lies below plugin/"),
    ("passes/rvrp", "gimple.h", "only plugin/ includes more"),
    ("passes/rvrp", "../warnings/judge.h", "named by its path"),
)

Results = Iterator[tuple[str, bool]]


def lint(copy: pathlib.Path) -> Outcome:
    return run([sys.executable, copy / "scripts/lint_includes.py", copy], check=False)


def fails_with(done: Outcome, text: str) -> bool:
    return done.returncode != 0 and text in done.stdout + done.stderr


def plant(copy: pathlib.Path, source: str, header: str) -> pathlib.Path:
    (copy / source).write_text(f'#include "{header}"\n', encoding="utf-8")
    return copy / source


def leaks(copy: pathlib.Path, gcc: str) -> Results:
    def build(source: str) -> Outcome:
        return run(["env", "-u", "MAKEFLAGS", "make", "-s", "-C", copy, f"GCC={gcc}",
                    "BUILD=build", f"build/obj/{source}.o"], check=False)

    headers = ["ir/guesses.h", *(path.relative_to(copy).as_posix() for path in
                                 sorted(copy.glob("passes/warnings/guesses/*.h")))]
    planted = [("passes/rvrp/planted.c", header) for header in headers]
    for source, header in [*planted, ("plugin/edit/planted.cc", "plugin/warnings/writes.h")]:
        path = plant(copy, source, header)
        yield f"the lint reports {header} in {source}", fails_with(lint(copy), LEAK)
        yield f"the build refuses {header} in {source}", fails_with(build(source), REFUSAL)
        path.unlink()
    path = plant(copy, "passes/warnings/planted.c", "ir/guesses.h")
    yield "the lint lets a warning guess", lint(copy).returncode == 0
    yield "the build lets a warning guess", build("passes/warnings/planted.c").returncode == 0
    path.unlink()


def disorder(copy: pathlib.Path) -> Results:
    for folder, header, complaint in MISPLACED:
        path = plant(copy, f"{folder}/planted.c", header)
        yield f"the lint reports {header} in {folder}", fails_with(lint(copy), complaint)
        path.unlink()
    (copy / "passes/heap").mkdir()
    for count in range(1, 42):
        (copy / f"passes/heap/{count}.c").touch()
        if count == 40:
            yield "the lint allows 40 files", lint(copy).returncode == 0
    yield "the lint reports 41 files", fails_with(lint(copy), "passes/heap: 41 files")


def main() -> int:
    cc, _ = parse_arguments(argument_parser(__doc__))
    with scratch_folder() as copy:
        for name in COPIED:
            shutil.copytree(ROOT / name, copy / name)
        shutil.copy(ROOT / "Makefile", copy)
        results = [*leaks(copy, cc.driver), *disorder(copy)]
    failed = [name for name, holds in results if not holds]
    for name in failed:
        print(f"FAIL: {name}")
    return tally(len(results) - len(failed), len(failed))


if __name__ == "__main__":
    sys.exit(main())
