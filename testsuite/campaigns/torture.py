"""torture.py --cache FOLDER --keep FOLDER [OPTION...]

Runs GCC's torture tests for C and C++, and its link-time and run-time tests of the tree optimisers,
of VRP and of threading, from Debian's gcc-12-source.
"""
import fnmatch
import pathlib
import re
import sys

from campaign import Program, campaign_parser, run_campaign
from harness import cached, parse_arguments, run

PACKAGE = pathlib.Path("/usr/src/gcc-12")
TORTURE = ("gcc.c-torture/execute/*.c", "gcc.c-torture/execute/ieee/*.c")
# Of these, only the tests that link or run.
OPTIMISERS = ("gcc.dg/tree-ssa/*.c", "gcc.dg/*vrp*.c", "gcc.dg/*thread*.c", "gcc.dg/ipa/vrp*.c",
              "gcc.dg/torture/*.c", "g++.dg/torture/*.C")
OPTIONS = re.compile(r'\{\s*dg-(additional-)?options\s+(?:"([^"]*)"|\{([^}]*)\}|(\S+))(.*)\}')


def unpack(folder: pathlib.Path) -> None:
    print("Unpacking GCC's tests", flush=True)
    folder.mkdir()
    # The torture tests include files from gcc.dg.
    run(["tar", "-xf", max(PACKAGE.glob("gcc-12*.tar.xz")), "-C", folder, "--strip-components=3",
         "--wildcards", "*/gcc/testsuite/gcc.c-torture/execute", "*/gcc/testsuite/gcc.dg",
         "*/gcc/testsuite/g++.dg/torture"])


def selects(selector: str, target: str) -> bool:
    """Understands lists of target triplets; any other condition counts as false."""
    words = re.findall(r"[^\s{}]+", selector)[1:]
    return not words or (all("-" in word for word in words)
                         and any(fnmatch.fnmatch(target, word) for word in words))


def requested_flags(text: str, target: str) -> list[str]:
    options: list[str] = []
    additional: list[str] = []
    for is_additional, *spellings, selector in OPTIONS.findall(text):
        if not selects(selector, target):
            continue
        if is_additional:
            additional += "".join(spellings).split()
        else:
            options = "".join(spellings).split()
    return [flag for flag in options + additional if not flag.startswith("-fdump-")]


def main() -> int:
    cc, args = parse_arguments(campaign_parser(__doc__))
    root = cached(args.cache / "gcc-12-tests", unpack)
    target = cc.target()
    # The tests are written in the C that GCC 12 accepts.
    old_c = ["-std=gnu17", "-fpermissive"] if cc.major() >= 14 else []

    def prepare(name: str, _abi: list[str]) -> Program:
        # GCC's own driver for the IEEE tests adds this.
        suite = ["-fno-inline"] if "/ieee/" in name else []
        dialect = old_c if name.endswith(".c") else ["-std=gnu++17"]
        text = (root / name).read_text(errors="replace")
        return Program(root / name, dialect + suite + requested_flags(text, target),
                       runs=not re.search(r"dg-do\s+link", text))

    tests = [path for pattern in TORTURE for path in root.glob(pattern)]
    tests += [path for pattern in OPTIMISERS for path in root.glob(pattern)
              if re.search(rb"dg-do\s+(run|link)", path.read_bytes())]
    return run_campaign(cc, args, sorted(str(path.relative_to(root)) for path in tests), prepare)


if __name__ == "__main__":
    sys.exit(main())
