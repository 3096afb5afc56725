"""gcc_warnings.py --cache FOLDER [--filter PATTERN] [--list]

Compiles GCC 12's own tests of the options that the plugin takes over, from Debian's gcc-12-source,
and compares the warnings with the stock compiler's, by line and option.
"""
import pathlib
import re
import sys

from directives import Target, read_directives, requested_flags, target_of
from harness import (Compiler, Word, argument_parser, cached, digest, in_parallel, parse_arguments,
                     run)
from verdicts import warnings_in

PACKAGE = pathlib.Path("/usr/src/gcc-12")
FOLDERS = ("gcc.dg", "gcc.dg/tree-ssa", "gcc.dg/format", "c-c++-common", "g++.dg", "g++.dg/warn")
REQUEST = re.compile(r"dg-(additional-)?options.*-W(format-overflow|format-truncation|restrict"
                     r"|alloca|vla-larger-than)")
LEAST_KEPT = 0.97
Places = set[tuple[str, int, str]]


def unpack(folder: pathlib.Path) -> None:
    print("Unpacking GCC's tests", flush=True)
    folder.mkdir()
    run(["tar", "-xf", max(PACKAGE.glob("gcc-12*.tar.xz")), "-C", folder, "--strip-components=3",
         "--wildcards", *(f"*/gcc/testsuite/{name}" for name in FOLDERS if "/" not in name)])


def command(cc: Compiler, test: pathlib.Path, text: str, target: Target) -> list[Word]:
    # The tests are written in the C that GCC 12 accepts.
    dialect = ["-std=gnu17", "-fpermissive"] if test.suffix == ".c" and cc.major() >= 14 else []
    flags = [flag for flag in requested_flags(read_directives(text), target)
             if not flag.startswith("-fdump-")]
    return cc.command(test, *dialect, *flags, "-fno-lto",
                      "-fdiagnostics-plain-output", "-S", "-o", "/dev/null")


def bogus_lines(text: str, output: str, name: str) -> set[int]:
    """The lines on which a message appears that the test forbids and does not expect to see."""
    lines = text.splitlines()
    found = set()
    for number, message in re.findall(rf"{re.escape(name)}:(\d+):\d+: (warning: .*)", output):
        forbidden = re.search(r'dg-bogus "([^"]*)"(?!.*xfail)', lines[int(number) - 1])
        if forbidden and all(word in message for word in re.findall(r"[\w-]+", forbidden[1])):
            found.add(int(number))
    return found


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--cache", required=True, type=pathlib.Path)
    parser.add_argument("--filter", default="", help="a pattern for the names to run")
    parser.add_argument("--list", action="store_true", help="show each line that differs")
    cc, args = parse_arguments(parser)
    root = cached(args.cache / "gcc-12-warning-tests", unpack)
    target, results = target_of(cc), args.cache / "gcc-12-warnings" / cc.identity()
    tests = sorted(path for folder in FOLDERS for path in (root / folder).glob("*.[cC]")
                   if re.search(args.filter, path.name)
                   and REQUEST.search(path.read_text(errors="replace")))

    def compare(test: pathlib.Path) -> tuple[Places, Places, set[int], bool]:
        text = test.read_text(errors="replace")
        before = cached(results / digest(test.relative_to(root)), lambda draft: draft.write_text(
            run(command(cc.stock(), test, text, target), check=False).stderr)).read_text()
        after = run(command(cc, test, text, target), check=False).stderr
        return (set(warnings_in(before)), set(warnings_in(after)),
                bogus_lines(text, after, test.name), "internal compiler error" in after)

    issued = lost = new = faults = 0
    for test, (stock, ours, bogus, crashed) in zip(tests, in_parallel(args.jobs, compare, tests)):
        issued, lost, new = issued + len(stock), lost + len(stock - ours), new + len(ours - stock)
        faults += len(bogus) + crashed
        if stock != ours or bogus or crashed:
            print(f"{test.name}: {len(stock - ours)} of {len(stock)} lost, {len(ours - stock)} new"
                  + f", bogus at {sorted(bogus)}" * bool(bogus) + ", crashed" * crashed, flush=True)
        lines = test.read_text(errors="replace").splitlines()
        for place in sorted(stock ^ ours) if args.list else ():
            source = lines[place[1] - 1].strip() if place[0] == test.name else place[0]
            print(f"  {'lost' if place in stock else 'new'} {place[2]} {place[1]}: {source}")
    print(f"{len(tests)} tests: kept {issued - lost} of {issued} "
          f"({(issued - lost) / max(issued, 1):.1%}), new {new}, bogus or crashed {faults}")
    return int(faults > 0 or issued - lost < LEAST_KEPT * issued)


if __name__ == "__main__":
    sys.exit(main())
