"""report_profile.py --cc GCC --flags=FLAGS --tool ranger-report --cache FOLDER --output FOLDER

Builds each of the real programs hardened and with a profile, and takes the ten costliest checks
from ranger-report.  Callgrind then counts every branch to a failure that the program executes.
Prints the share of those that the ten hold, and the most that any ten places in the source could.
"""
import argparse
import collections
import os
import pathlib
import re

from corpus import Unit
from harness import HARDENED, Compiler, argument_parser, in_parallel, parse_arguments, run
from machine_checks import Frame, failing_tests
from programs import programs_matching

TOP = 10


def build(cc: Compiler, units: list[Unit], folder: pathlib.Path) -> pathlib.Path:
    """GCC finds the profile of an object by its path, so both builds use the same."""
    objects = [folder / f"{index}.o" for index in range(len(units))]
    for unit, obj in zip(units, objects):
        run(cc.command(unit.source, *unit.flags, "-c", "-o", obj))
    run([cc.driver_for(units[-1].source), *cc.flags, *objects, "-no-pie", "-lm", "-o",
         folder / "program"])
    return folder / "program"


def executions(program: pathlib.Path) -> collections.Counter[int]:
    """How often each of the program's own instructions runs."""
    trace = program.with_name("callgrind.out")
    run(["valgrind", "--tool=callgrind", "--dump-instr=yes", "--dump-line=no", "--compress-pos=no",
         "--compress-strings=no", f"--callgrind-out-file={trace}", program])
    counts: collections.Counter[int] = collections.Counter()
    is_own = follows_call = False
    for line in trace.read_text(errors="replace").splitlines():
        if line.startswith("ob="):
            is_own = line[3:] == str(program)
        elif line.startswith("0x") and is_own and not follows_call:
            address, count = line.split()
            counts[int(address, 16)] += int(count)
        follows_call = line.startswith("calls=")
    return counts


def profiled(cc: Compiler, units: list[Unit], records: pathlib.Path) -> pathlib.Path:
    """Builds the program with its own profile, beside RECORDS."""
    folder = records.parent
    folder.mkdir(parents=True, exist_ok=True)
    for old in (records, *folder.glob("*.gcda")):
        old.unlink(missing_ok=True)
    run([build(cc.plus("-fprofile-generate"), units, folder)])
    return build(cc.plus("-fprofile-use", "-g1", f"-fplugin-arg-ranger-report={records}"), units,
                 folder)


def parser_with_paths(usage: str | None) -> argparse.ArgumentParser:
    parser = argument_parser(usage)
    for name in ("--tool", "--cache", "--output"):
        parser.add_argument(name, required=True, type=lambda text: pathlib.Path(text).resolve())
    return parser


def measure(cc: Compiler, units: list[Unit], folder: pathlib.Path, tool: pathlib.Path) -> str:
    records = folder / "report.jsonl"
    program = profiled(cc, units, records)
    summary = run([tool, records, "--top", str(TOP)]).stdout.partition("The costliest")[2]
    rows = re.findall(r"^(.+):(\d+):(\d+): .*, ([\d,]+) runs? ", summary, re.MULTILINE)
    top = {Frame(os.path.abspath(file), int(line), int(column)) for file, line, column, _ in rows}
    counts = executions(program)
    by_place: collections.Counter[Frame] = collections.Counter()
    for branch, frames in failing_tests(program):
        frames = [frame._replace(file=os.path.abspath(frame.file)) for frame in frames]
        own = (frame for frame in frames if "/include/c++/" not in frame.file)
        by_place[next(own, frames[-1])] += counts[branch.address]
    total, held = by_place.total(), sum(by_place[place] for place in top)
    best = sum(count for _, count in by_place.most_common(TOP))
    claimed = sum(int(row[3].replace(",", "")) for row in rows)
    return (f"{folder.name:12}{total:14,}{held / max(total, 1):10.1%}{best / max(total, 1):10.1%}"
            f"{claimed / max(held, 1):16.3f}")


def main() -> None:
    parser = parser_with_paths(__doc__)
    parser.add_argument("--filter", default="", help="a pattern for the programs' names")
    cc, args = parse_arguments(parser)
    units = programs_matching(args.filter, args.cache / "corpus")
    print(f"{'':12}{'checks run':>14}{'top ten':>10}{'best ten':>10}{'count/measured':>16}")
    for row in in_parallel(args.jobs, lambda name: measure(
            cc.plus("-O2", "-w", *HARDENED), units[name], args.output / name, args.tool), units):
        print(row, flush=True)


if __name__ == "__main__":
    main()
