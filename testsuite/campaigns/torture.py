"""torture.py --cache FOLDER --keep FOLDER [--verify] [OPTION...]

Runs GCC's own tests.  What compiles, links or runs right with the stock compiler must do so with
the plugin.  The same goes for their scans of the final code.
The stock compiler is tried only after a failure.  accepted-tests.txt lists the exceptions.
"""
import collections
import dataclasses
import json
import pathlib
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from accepted import read_accepted
from campaign import (COMPILE_SECONDS, MIXES, OVERFLOW_TRAPS, RUN_SECONDS, abi_flags,
                      campaign_parser, keep_failure, settings)
from directives import target_of
from gcc_tests import ASSEMBLY, FOLDERS, Folder, Scan, Stage, Test, fetch_tests, read_test
from harness import (Compiler, Outcome, cached, digest, ending, in_parallel, on_target,
                     parse_arguments, run, scratch_folder, shell_words, tally)

HERE = pathlib.Path(__file__).absolute().parent
ACCEPTED = HERE / "accepted-tests.txt"
# For a program that waits for ever, and so uses no CPU time.
WALL_SECONDS = 30 * RUN_SECONDS


@dataclass(frozen=True)
class Result:
    """How far a build got, and which scans failed, by their positions."""
    failed_stage: int | None
    failed_scans: list[int]
    report: str


def count_matches(searches: Sequence[tuple[pathlib.Path, str]]) -> list[int]:
    words = [word for path, pattern in searches for word in (str(path), pattern)]
    return list(map(int, run(["tclsh", HERE / "count-matches.tcl", *words]).stdout.split()))


def failed_scans(scans: Sequence[Scan], scratch: pathlib.Path) -> dict[int, str]:
    def file_of(scan: Scan) -> pathlib.Path:
        found = scratch.glob("*.s" if scan.place == ASSEMBLY else f"*t.{scan.place}")
        return next(found, scratch / "missing")

    counts = count_matches([(file_of(scan), scan.pattern) for scan in scans]) if scans else []
    return {index: f"{scan.pattern!r} matches the {scan.place} {count} times, not "
                   f"{'1 or more' if scan.times is None else scan.times}"
            for index, (scan, count) in enumerate(zip(scans, counts))
            if (count < 1 if scan.times is None else count != scan.times)}


def ran_right(test: Test, done: Outcome, scratch: pathlib.Path) -> bool:
    if bool(done.returncode) != test.should_fail:
        return False
    if not test.output:
        return True
    (scratch / "output").write_text(done.stdout + done.stderr, encoding="utf-8")
    return count_matches([(scratch / "output", test.output)])[0] > 0


def attempt(cc: Compiler, test: Test) -> Result:
    cc = cc.plus(*test.flags, "-fchecking")
    assembly = f"{test.source.stem}.s"
    # The later stages start from the assembly, so that nothing is compiled twice.
    compiling = cc.command(test.source, "-S", "-o", assembly)
    driver = [compiling[0], *cc.flags, assembly]
    commands = {Stage.COMPILE: compiling, Stage.ASSEMBLE: [*driver, "-c"],
                Stage.LINK: [*driver, *test.other_sources, "-lm", "-o", "test"],
                Stage.RUN: ["timeout", str(WALL_SECONDS), *on_target("./test")]}
    if test.goal > Stage.ASSEMBLE:
        del commands[Stage.ASSEMBLE]
    scans: dict[int, str] = {}
    log = ""
    with scratch_folder() as scratch:
        for stage, command in commands.items():
            if stage > test.goal:
                break
            running = stage is Stage.RUN
            done = run(command, check=False, seconds=RUN_SECONDS if running else COMPILE_SECONDS,
                       folder=scratch)
            log += f"{shell_words(command)}\n{done.stdout}{done.stderr}"
            if not ran_right(test, done, scratch) if running else done.returncode:
                return Result(stage, list(scans), f"does not {stage.name.lower()} as it should "
                                                  f"({ending(done)})\n{log}")
            if stage is Stage.COMPILE:
                scans = failed_scans(test.scans, scratch)
                log += "".join(f"scan {index}: {text}\n" for index, text in scans.items())
    return Result(None, list(scans), log)


@dataclass(frozen=True)
class Judge:
    cc: Compiler
    stock_results: pathlib.Path
    verify: bool

    def stock(self, test: Test, goal: Stage) -> Result:
        test = dataclasses.replace(test, goal=goal)
        path = cached(self.stock_results / digest(repr(test)), lambda draft: draft.write_text(
            json.dumps(dataclasses.asdict(attempt(self.cc.stock(), test)))))
        return Result(**json.loads(path.read_text()))

    def differences(self, test: Test) -> dict[str, str] | None:
        """A report for each kind of difference; None if the test fails without the plugin too."""
        ours = attempt(self.cc, test)
        found = {}
        if ours.failed_stage or ours.failed_scans:
            stage = Stage(ours.failed_stage or Stage.COMPILE)
            stock = self.stock(test, stage)
            if ours.failed_stage and stock.failed_stage:
                return None
            if ours.failed_stage:
                return {stage.name.lower(): ours.report}
            lost = sorted(set(ours.failed_scans) - set(stock.failed_scans))
            if lost and not stock.failed_stage:
                found["scan"] = f"fails scans {lost}\n{ours.report}"
        if self.verify and test.goal is Stage.RUN:
            verified = attempt(self.cc.verifying(), dataclasses.replace(test, scans=()))
            if verified.failed_stage and not self.overflows(test):
                found["verify"] = f"under verify, {verified.report}"
        return found

    def overflows(self, test: Test) -> bool:
        """Whether the test overflows a signed integer, which `verify` is right to trap on."""
        trapping = dataclasses.replace(test, flags=test.flags + OVERFLOW_TRAPS, scans=())
        return self.stock(trapping, Stage.RUN).failed_stage == Stage.RUN


def main() -> int:
    parser = campaign_parser(__doc__)
    parser.add_argument("--verify", action="store_true", help="also run each test under verify")
    cc, args = parse_arguments(parser)
    root = fetch_tests(args.cache)
    accepted = read_accepted(ACCEPTED, cc.major())
    target = target_of(cc.stock().plus(*abi_flags(args.extra)))
    judge = Judge(cc, args.cache / "gcc-test-results" / cc.identity(), args.verify)

    def builds(folder: Folder, name: str) -> list[tuple[str, str, Test]]:
        levels, extra = settings(args, name, MIXES)
        tests = {level: read_test(root / name, folder, target, level.split())
                 for level in (levels if folder.torture else [""])}
        return [(name, level, dataclasses.replace(test, flags=(*test.flags, *extra)))
                for level, test in tests.items() if test]

    work = [build for folder in FOLDERS for path in sorted((root / folder.name).glob("*.[cC]*"))
            if path.suffix in (".c", ".C", ".cc")
            and re.search(args.filter, name := f"{folder.name}/{path.name}")
            for build in builds(folder, name)]
    if not work:
        raise SystemExit(f"no test's name matches {args.filter!r}")

    counts: collections.Counter[str] = collections.Counter()
    names = {name for name, _, _ in work}
    unseen = {(name, kind) for name, kind in accepted if name in names}
    results = in_parallel(args.jobs, lambda build: judge.differences(build[2]), work)
    for number, ((name, level, test), found) in enumerate(zip(work, results), 1):
        unseen -= {(name, kind) for kind in found or ()}
        failures = {kind: report for kind, report in (found or {}).items()
                    if (name, kind) not in accepted}
        for kind, report in failures.items():
            title = " ".join(filter(None, (name, level, kind)))
            keep_failure(args.keep, title, test.source, report)
        counts["left out" if found is None else "failed" if failures else
               "accepted" if found else "same"] += 1
        if number % 1000 == 0:
            print(f"{number} of {len(work)} done", flush=True)
    for name, kind in sorted(unseen):
        print(f"note: {name} shows no difference of the kind {kind}, but {ACCEPTED.name} lists it")
    print(f"{counts['left out']} left out, as they fail without the plugin too; "
          f"{counts['accepted']} with accepted differences")
    return tally(counts["same"] + counts["accepted"], counts["failed"])


if __name__ == "__main__":
    sys.exit(main())
