#!/usr/bin/env python3
"""same_code.py [--cc GCC] --cache DIR [--filter PATTERN] LIST PLUGIN... [--cases FOLDER...]

Shows that a change to the plugin changes no output.  Each plugin compiles the corpus in three ways,
and the warning cases in the folders at two levels.  The objects and the diagnostics, notes
included, must equal the first plugin's byte for byte.  Results are cached under each plugin's
checksum, so giving one plugin alone fills the cache for later.
"""
import argparse
import difflib
import hashlib
import pathlib
import re
import shutil
import sys
from dataclasses import dataclass

from corpus import corpus_parser, read_units
from harness import (HARDENED, Compiler, cached, digest, ending, in_parallel, own_flags,
                     parse_arguments, run, sources, tally)
from workloads import FIXED_SEED

CORPUS_BUILDS = {"-O2 -Wall -Wextra": ("-O2", "-Wall", "-Wextra"), "-O3": ("-O3",),
                 "hardened": ("-O2", *HARDENED)}
CASE_LEVELS = ("-O0", "-O2")
# An LTO object holds the plugin's path, and a SARIF log holds the time.
UNREPEATABLE = ("-flto", "-fdiagnostics-format=")


@dataclass(frozen=True)
class Job:
    group: str
    source: pathlib.Path
    flags: tuple[str, ...]


def checksum(path: pathlib.Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def case_flags(case: pathlib.Path) -> list[str]:
    """A case's own flags, whether it is written for verdicts.py or for DejaGnu."""
    options = re.findall(r'dg-(?:additional-)?options "(.*?)"', case.read_text(encoding="utf-8"))
    flags = own_flags(case) + " ".join(options).split()
    return [flag for flag in flags if not flag.startswith(UNREPEATABLE)]


def list_jobs(args: argparse.Namespace) -> list[Job]:
    corpus = [Job(f"corpus {name}", unit.source, (*flags, *unit.flags))
              for name, flags in CORPUS_BUILDS.items() for unit in read_units(args.list)]
    cases = [Job(f"warning cases {level}", case, (*case_flags(case), level))
             for level in CASE_LEVELS for folder in args.cases for case in sources(folder)]
    return [job for job in cases + corpus if re.search(args.filter, str(job.source))]


def outputs(cc: Compiler, plugin: pathlib.Path, jobs: list[Job],
            args: argparse.Namespace) -> list[list[str]]:
    """For each job, the lines of its diagnostics, and last its object's checksum."""
    folder = args.cache / "same-code" / digest(cc.identity(), checksum(plugin))
    # The copy has the name that the plugin's arguments need, and a rebuild does not disturb it.
    copy = cached(folder / "ranger.so", lambda draft: shutil.copy(plugin, draft))
    loaded = cc.plus(f"-fplugin={copy.absolute()}", FIXED_SEED)

    def compile_into(job: Job, draft: pathlib.Path) -> None:
        obj = draft.with_suffix(".o")
        done = run(loaded.command(job.source, *job.flags, "-c", "-o", obj), check=False)
        result = ending(done) if done.returncode else checksum(obj)
        draft.write_text(f"{done.stderr}{result}\n", encoding="utf-8")

    def output(job: Job) -> list[str]:
        name = f"{job.source.stem}-{digest(job.source, checksum(job.source), *job.flags)}.txt"
        path = cached(folder / name, lambda draft: compile_into(job, draft))
        return path.read_text(encoding="utf-8").splitlines()

    return list(in_parallel(args.jobs, output, jobs))


def compare(jobs: list[Job], expected: list[list[str]], found: list[list[str]]) -> list[bool]:
    are_same = [old == new for old, new in zip(expected, found)]
    for job, old, new in zip(jobs, expected, found):
        for line in difflib.unified_diff(old, new, str(job.source), job.group, n=0, lineterm=""):
            print(line)
    for group in dict.fromkeys(job.group for job in jobs):
        members = [i for i, job in enumerate(jobs) if job.group == group]
        lines = [line for i in members for line in found[i]]
        print(f"{group}: {sum(are_same[i] for i in members)} of {len(members)} the same, with "
              f"{sum('warning: ' in line for line in lines)} warnings and "
              f"{sum('error: ' in line for line in lines)} errors")
    return are_same


def main() -> int:
    parser = corpus_parser(__doc__)
    parser.add_argument("plugins", nargs="+", type=pathlib.Path)
    parser.add_argument("--cases", nargs="*", default=[], type=pathlib.Path)
    cc, args = parse_arguments(parser)
    jobs = list_jobs(args)
    expected, *others = (outputs(cc, plugin, jobs, args) for plugin in args.plugins)
    are_same = [same for found in others for same in compare(jobs, expected, found)]
    return tally(are_same.count(True), are_same.count(False)) if others else 0


if __name__ == "__main__":
    sys.exit(main())
