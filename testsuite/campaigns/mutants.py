"""mutants.py --cc GCC --output FOLDER [--filter REGEX]

Plants each off-by-one fault of mutants.txt in a copy of the sources, and requires `make check` to
fail.  The parts of it that a fault is most likely to break run first, until one fails.
"""
import pathlib
import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from harness import argument_parser, parse_arguments, run, tally

ROOT = pathlib.Path(__file__).resolve().parents[2]
# By the folder that has the fault.
PARTS = {
    "range-ops": (("unit", "TESTS=ops-examples ops"), ("unit",)),
    "gori": (("unit", "TESTS=ranger graph"), ("cases",), ("dejagnu",), ("traps",)),
    "cache": (("unit", "TESTS=ranger graph"), ("cases",), ("dejagnu",), ("traps",)),
    "passes": (("dejagnu", "TESTS=loops-* checks-* values-*"), ("traps",), ("dejagnu",)),
}


@dataclass(frozen=True)
class Fault:
    path: str
    right: str
    wrong: str
    # Only in testsuite/proofs/faults.txt: a pattern for the theorems that are to catch it.
    catchers: str


def read_faults(listing: pathlib.Path) -> Iterator[Fault]:
    text = listing.read_text(encoding="utf-8")
    for path, right, wrong, by in re.findall(r"(?m)^(\S+)\n- (.*)\n\+ (.*)(?:\n= (.*))?$", text):
        if (ROOT / path).read_text(encoding="utf-8").count(right) != 1:
            raise SystemExit(f"{path} must have this exactly once: {right}")
        yield Fault(path, right, wrong, by)


def first_failure(make: list[str], folder: str) -> str | None:
    for part in PARTS[folder]:
        done = run([*make, *part], check=False)
        if not re.search(r"(?m)^\d+ passed, \d+ failed$", done.stdout):
            raise SystemExit(f"{done.stdout}{done.stderr}the tests did not run")
        if done.returncode:
            return part[0]
    return None


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--output", required=True, type=pathlib.Path)
    parser.add_argument("--filter", default="", help="a pattern for the files to plant faults in")
    cc, args = parse_arguments(parser)
    faults = [fault for fault in read_faults(pathlib.Path(__file__).with_suffix(".txt"))
              if re.search(args.filter, fault.path)]
    copy = args.output.resolve()
    shutil.copytree(ROOT, copy, dirs_exist_ok=True, copy_function=shutil.copy,
                    ignore=shutil.ignore_patterns(".git", "build", "build-*"))
    make = ["env", "-u", "MAKEFLAGS", "make", "-s", f"-j{args.jobs}", "-C", str(copy), "LTO=",
            "CFLAGS=-O1", f"GCC={cc.driver}", f"JOBS={args.jobs}"]
    for folder in {PARTS[name]: name for name in {f.path.split("/")[0] for f in faults}}.values():
        if first_failure(make, folder):
            raise SystemExit("the tests fail without any fault")
    caught = 0
    for fault in faults:
        source = copy / fault.path
        original = source.read_text(encoding="utf-8")
        source.write_text(original.replace(fault.right, fault.wrong), encoding="utf-8")
        part = first_failure(make, fault.path.split("/")[0])
        source.write_text(original, encoding="utf-8")
        caught += part is not None
        print(f"{f'caught by {part}' if part else 'FAIL: missed'}: {fault.path}: {fault.wrong}",
              flush=True)
    return tally(caught, len(faults) - caught)


if __name__ == "__main__":
    sys.exit(main())
