"""prove.py --cache FOLDER [--filter REGEX] [--jobs N] [--verbose]

Proves each theorem, checks that the lemmas reach every rule, and requires each fault of faults.txt
to be refuted.  docs/internals/proofs.md says what that shows.  Run it in the project's root.
"""
import argparse
import functools
import multiprocessing
import os
import pathlib
import re
import signal
import sys
import tempfile
from collections.abc import Iterator

import known_bits
import lemmas
import magnitudes
import operators
import ranges
import reach
import tactics
from harness import tally
from interpreter import Program
from mutants import Fault, read_faults
from solver import CPU_SECONDS, Solver, Undecided
from syntax import Sources
from theorems import Refuted, Theorem, Vacuous, prove

THEOREMS = {theorem.name: theorem
            for module in (ranges, known_bits, operators, lemmas, tactics, magnitudes)
            for theorem in module.theorems()}

# The name of a test, whether it has passed, and the reason.
Outcome = tuple[str, bool, str]


def out_of_time(*_: object) -> None:
    raise Undecided(f"the C has run for {CPU_SECONDS} s")


def attempt(theorem: Theorem, program: Program) -> Exception | None:
    solver = Solver()
    signal.signal(signal.SIGVTALRM, out_of_time)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        prove(theorem, program, solver)
    except (Refuted, Vacuous, Undecided) as error:
        return error
    except Exception as error:
        return Undecided(f"the model no longer fits the C: {error!r}")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        solver.close()
    return None


@functools.cache
def product(cache: pathlib.Path) -> Program:
    return Program(Sources(cache))


def try_theorem(cache: pathlib.Path, name: str) -> tuple[Outcome, set[tuple[str, int]]]:
    product(cache).reached.clear()
    start = sum(os.times()[:4])
    error = attempt(THEOREMS[name], product(cache))
    reason = str(error or f"proved in {sum(os.times()[:4]) - start:.1f} s")
    return (name, not error, reason), product(cache).reached


def name_of(fault: Fault) -> str:
    return f"faults/{fault.path}: {fault.wrong}"


def try_fault(cache: pathlib.Path, fault: Fault) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        copy = pathlib.Path(folder, fault.path)
        copy.parent.mkdir(parents=True)
        text = pathlib.Path(fault.path).read_text(encoding="utf-8")
        copy.write_text(text.replace(fault.right, fault.wrong), encoding="utf-8")
        program = Program(Sources(cache, pathlib.Path(folder)))
        for name in filter(re.compile(fault.catchers).search, THEOREMS):
            if isinstance(error := attempt(THEOREMS[name], program), Refuted):
                return name_of(fault), True, f"{name}: {error}"
    return name_of(fault), False, "no theorem refutes it"


def outcomes(cache: pathlib.Path, wanted: re.Pattern[str], jobs: int) -> Iterator[Outcome]:
    names = list(filter(wanted.search, THEOREMS))
    faults = [fault for fault in read_faults(pathlib.Path(__file__).with_name("faults.txt"))
              if wanted.search(name_of(fault))]
    reached: set[tuple[str, int]] = set()
    with multiprocessing.get_context("fork").Pool(jobs) as pool:
        for outcome, more in pool.imap(functools.partial(try_theorem, cache), names):
            reached |= more
            yield outcome
        yield from pool.imap(functools.partial(try_fault, cache), faults)
    if all(wanted.search(each.name) for module in (lemmas, tactics, magnitudes)
           for each in module.theorems()):
        for path in reach.REQUIRED:
            missed = list(reach.unreached(Sources(cache), path, reached))
            reason = "; ".join(f"no lemma runs {each}" for each in missed)
            yield f"reach/{path}", not missed, reason or "every rule has a lemma"


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--cache", required=True, type=pathlib.Path)
    parser.add_argument("--filter", default="", help="a pattern for the names of the tests")
    parser.add_argument("--jobs", default=1, type=int)
    parser.add_argument("--verbose", action="store_true", help="also list what passes")
    args = parser.parse_args()
    try:
        wanted = re.compile(args.filter)
    except re.error as error:
        raise SystemExit(f"error: the filter is no regular expression: {error}") from None
    sys.setrecursionlimit(10000)
    results = []
    for name, has_passed, reason in outcomes(args.cache, wanted, args.jobs):
        results.append(has_passed)
        if args.verbose or not has_passed:
            print(f"{'ok' if has_passed else 'FAIL'}: {name}: {reason}", flush=True)
    if not results:
        raise SystemExit(f"error: no test has a name that matches {args.filter}")
    return tally(results.count(True), results.count(False))


if __name__ == "__main__":
    sys.exit(main())
