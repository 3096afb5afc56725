"""warning_census.py --cache FOLDER --corpus FOLDER [--filter PATTERN] [--listed] [--bounds]
    LIST

Compiles real code under -O2 -Wall -Wextra with and without the plugin, and prints each warning, of
any option, that is gained or lost.  A unit fails if it no longer compiles, or if
warning-verdicts.txt does not say whether such a warning is true or false.

With --bounds, only the options of ranger-bounds count.
"""
import collections
import pathlib
import re
import sys

from accepted import read_accepted
from bounds import OPTIONS
from census import Build, census_parser
from corpus import read_units
from harness import Outcome, in_parallel, parse_arguments, run, shell_words, tally

VERDICTS = pathlib.Path(__file__).with_name("warning-verdicts.txt")
TRUTHS = ("true", "false", "moved")
FLAGS = ("-O2", "-Wall", "-Wextra")
WARNING = re.compile(r"(?m)^(.*?)(?::(\d+))?(?::\d+)?: warning: (.*?)(?: \[(-W[^]=]*)=?\d*\])?$")
UNSET = "-Wmaybe-uninitialized"
# The text of each, by its place, its option and the variable that it calls uninitialised, if any.
Warnings = dict[tuple[str, str, str], str]


def warnings_of(build: Build, messages: str) -> Warnings:
    return {(build.place(path, line or "0"), option or "-W", text * (option == UNSET)): text
            for path, line, text, option in WARNING.findall(messages)}


def missing_from(others: Warnings, these: Warnings) -> list[tuple[str, str, str]]:
    """GCC names each uninitialised variable once, at any of its uses.  So such a warning is not
    missing if it has only moved."""
    moved = collections.Counter(key[2] for key in others if key[2] and key not in these)
    missing = []
    for place, option, variable in (key for key in these if key not in others):
        moved[variable] -= 1
        if moved[variable] < 0:
            missing.append((place, option, these[place, option, variable]))
    return missing


def about_bounds(messages: str) -> str:
    return "\n".join(re.findall(rf"(?m)^.*\[-W(?:{OPTIONS})=?\]$", messages))


def main() -> int:
    parser = census_parser(__doc__)
    parser.add_argument("--listed", action="store_true", help="only units that have a verdict")
    parser.add_argument("--bounds", action="store_true")
    cc, args = parse_arguments(parser)
    verdicts = read_accepted(VERDICTS, cc.major())
    results = args.cache / "census" / cc.identity()
    builds = [Build(unit, args.corpus.resolve(), FLAGS)
              for unit in read_units(args.list, args.filter)]
    if args.listed:
        listed = {place.partition(":")[0] for place, _ in verdicts}
        builds = [build for build in builds if build.name() in listed]
    counts: collections.Counter[tuple[str, str]] = collections.Counter()
    issued = failed = 0

    def has_verdict(change: str, place: str, option: str, text: str) -> bool:
        verdict = next((truth for truth in TRUTHS
                        if (place, f"{change}-{truth}{option}") in verdicts), "unjudged")
        counts[change, verdict] += 1
        print(f"{place} {change}-{verdict}{option}: {text}", flush=True)
        return verdict != "unjudged"

    def compile_both(build: Build) -> tuple[str, Outcome]:
        return build.stock_messages(cc, results), run([*build.command(cc), "-S"], check=False)

    def counted(build: Build, messages: str) -> Warnings:
        return warnings_of(build, about_bounds(messages) if args.bounds else messages)

    for build, (stock, ours) in zip(builds, in_parallel(args.jobs, compile_both, builds)):
        before, after = counted(build, stock), counted(build, ours.stderr)
        issued += len(before)
        if ours.returncode:
            print(ours.stderr, end="")
        if ours.returncode or not all([
                has_verdict(change, *warning)
                for change, these, others in (("lost", before, after), ("gained", after, before))
                for warning in missing_from(others, these)]):
            failed += 1
            print(f"FAIL: {shell_words(build.command(cc))}", flush=True)
    packages = {build.name().partition("/")[0] for build in builds}
    print(f"{len(builds)} units of {len(packages)} packages: {issued} warnings with stock")
    for change in "lost", "gained":
        print(f"{change}:", ", ".join(f"{counts[change, verdict]} {verdict}"
                                      for verdict in (*TRUTHS, "unjudged")))
    return tally(len(builds) - failed, failed)


if __name__ == "__main__":
    sys.exit(main())
