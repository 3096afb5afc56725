"""gcc_warnings.py --cache FOLDER [--bounds] [--filter PATTERN] [--list]

Compiles GCC's own tests of the options that the plugin takes over, and compares the warnings with
the stock compiler's, by line and option.  A test fails if the plugin makes it crash, adds a
warning that it calls bogus, or loses one that accepted-warnings.txt does not list.  With
--bounds, the options are those of ranger-bounds.
"""
import pathlib
import re
import sys

from accepted import read_accepted
from bounds import BOUNDS
from directives import Target, read_directives, requested_flags, target_of
from gcc_tests import VERSION, fetch_tests
from harness import (Compiler, Word, argument_parser, cached, digest, in_parallel, parse_arguments,
                     run, scratch_folder, tally)
from verdicts import OPTIONS, warnings_in

ACCEPTED = pathlib.Path(__file__).with_name("accepted-warnings.txt")
FOLDERS = ("gcc.dg", "gcc.dg/tree-ssa", "gcc.dg/format", "c-c++-common", "g++.dg", "g++.dg/warn")
# A test is taken if it asks for one of the options, or for -Wall and has a call that they judge.
REQUEST = re.compile(r"dg-(additional-)?options.*-W(format-overflow|format-truncation|restrict"
                     r"|alloca|vla-larger-than)")
ANY_WARNINGS = re.compile(r"dg-(additional-)?options.*-W(all|format)\b")
CALL = re.compile(r"printf|st[rp]n?(cpy|cat)|memp?cpy|alloca\b|format\.h")
# Some of these options are on by default, so a test may name them only in its own name.
BOUNDS_REQUEST = re.compile(rf"(\A|dg-(additional-)?options.*-|dg-warning.*-)W({BOUNDS})")
CRASH = "internal compiler error"
Places = set[tuple[str, int, str]]


def is_relevant(text: str) -> bool:
    return bool(REQUEST.search(text) or (ANY_WARNINGS.search(text) and CALL.search(text)))


def command(cc: Compiler, test: pathlib.Path, text: str, target: Target) -> list[Word]:
    flags = [flag for flag in requested_flags(read_directives(text), target)
             if not flag.startswith("-fdump-")]
    return cc.command(test, *flags, "-fno-lto", "-fdiagnostics-plain-output", "-S", "-o",
                      "/dev/null")


def messages(words: list[Word]) -> str:
    # Some tests ask for their diagnostics in a file too.
    with scratch_folder() as scratch:
        return run(words, check=False, folder=scratch).stderr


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
    parser.add_argument("--list", action="store_true", help="show accepted and new warnings too")
    parser.add_argument("--bounds", action="store_true")
    cc, args = parse_arguments(parser)
    options = BOUNDS if args.bounds else OPTIONS

    def is_taken(name: str, text: str) -> bool:
        return bool(BOUNDS_REQUEST.search(f"{name}\n{text}") if args.bounds else is_relevant(text))

    root, accepted = fetch_tests(args.cache), read_accepted(ACCEPTED, cc.major())
    target, results = target_of(cc), args.cache / f"gcc-{VERSION}-warnings" / cc.identity()
    tests = sorted(path for folder in FOLDERS for path in (root / folder).glob("*.[cC]")
                   if re.search(args.filter, path.name)
                   and is_taken(path.name, path.read_text(errors="replace")))

    def compare(test: pathlib.Path) -> tuple[Places, Places, set[int], bool]:
        text = test.read_text(errors="replace")
        before = cached(results / digest(test.relative_to(root)), lambda draft: draft.write_text(
            messages(command(cc.stock(), test, text, target)))).read_text()
        after = messages(command(cc, test, text, target))
        return (set(warnings_in(before, options)), set(warnings_in(after, options)),
                bogus_lines(text, after, test.name) - bogus_lines(text, before, test.name),
                CRASH in after and CRASH not in before)

    issued = lost = new = failed = 0
    for test, (stock, ours, bogus, crashed) in zip(tests, in_parallel(args.jobs, compare, tests)):
        issued, lost, new = issued + len(stock), lost + len(stock - ours), new + len(ours - stock)
        name, lines = test.relative_to(root), test.read_text(errors="replace").splitlines()
        faults = [f"{name}:{number} bogus" for number in sorted(bogus)]
        faults += [f"{name} crashed"] * crashed
        for file, number, option in sorted(stock ^ ours):
            is_lost, is_own = (file, number, option) in stock, file == test.name
            difference = (f"{name}:{number}" if is_own else f"{name}:{file}:{number}",
                          f"{'lost' if is_lost else 'new'}-W{option}")
            text = " ".join(difference) + (f": {lines[number - 1].strip()}" if is_own else "")
            if is_lost and difference not in accepted:
                faults.append(text)
            elif args.list:
                print("note:", text, flush=True)
        for fault in faults:
            print("FAIL:", fault, flush=True)
        failed += bool(faults)
    print(f"{len(tests)} tests: kept {issued - lost} of {issued} warnings, new {new}")
    return tally(len(tests) - failed, failed)


if __name__ == "__main__":
    sys.exit(main())
