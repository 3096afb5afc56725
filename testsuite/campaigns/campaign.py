"""Runs many programs with the plugin, plain and under `verify`, and keeps those that it breaks.

The stock compiler is tried only after a failure, to tell whether the plugin is to blame.
"""
import argparse
import collections
import enum
import functools
import pathlib
import random
import re
import shlex
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from harness import (HARDENED, Compiler, argument_parser, ending, in_parallel, on_target, run,
                     scratch_folder, shell_words, tally)

COMPILE_SECONDS = 120
RUN_SECONDS = 10
OVERFLOW_TRAPS = ("-O0", "-fsanitize=signed-integer-overflow", "-fsanitize-undefined-trap-on-error")
MIXES = ((), ("-fwrapv",), ("-ftrapv",), ("-m32",), ("-flto",), HARDENED)
MIXED_LEVELS = ("-O1", "-O2", "-O2", "-O2", "-O3", "-O3", "-Os")


@dataclass(frozen=True)
class Program:
    """A program that must exit 0 and, if OUTPUT is given, print that."""
    source: pathlib.Path
    flags: list[str]
    output: str | None = None


class Status(enum.Enum):
    PASSED = enum.auto()
    FAILED = enum.auto()
    FAILS_WITHOUT_PLUGIN = enum.auto()


def campaign_parser(usage: str | None) -> argparse.ArgumentParser:
    parser = argument_parser(usage)
    parser.add_argument("--cache", required=True, type=pathlib.Path)
    parser.add_argument("--keep", required=True, type=pathlib.Path, help="where failures go")
    parser.add_argument("--levels", default="-O2", type=shlex.split)
    parser.add_argument("--extra", default="", type=shlex.split, help="flags for every compile")
    parser.add_argument("--filter", default="", help="a pattern for the names to run")
    parser.add_argument("--mix", action="store_true", help="draw a level and flags for each name")
    return parser


@functools.cache
def library_flags_32() -> list[str]:
    """conda-forge's compilers have no 32-bit libraries, so every compiler gets Debian's."""
    folders = [pathlib.Path(run(["cc", "-m32", f"-print-file-name={name}"]).stdout.strip()).parent
               for name in ("crtbegin.o", "crt1.o")]
    return ["--sysroot=/", *(f"-B{folder}" for folder in folders)]


def abi_flags(flags: Sequence[str]) -> list[str]:
    """Those of FLAGS that every object of a program needs, and that its output may depend on."""
    return [flag for flag in flags
            if flag.startswith(("-m", "-B", "--sysroot")) or flag.endswith("signed-char")]


def settings(args: argparse.Namespace, name: str,
             mixes: Sequence[Sequence[str]]) -> tuple[list[str], list[str]]:
    """The levels at which NAME is built, and its other flags, which may include one of MIXES."""
    rng = random.Random(f"mix-{name}")
    levels = [rng.choice(MIXED_LEVELS)] if args.mix else args.levels
    extra = [*(rng.choice(mixes) if args.mix else ()), *args.extra]
    return levels, extra + (library_flags_32() if "-m32" in extra else [])


def attempt(cc: Compiler, program: Program) -> str | None:
    """None if the program builds and behaves; otherwise the cause, the command and its output."""
    command = cc.command(program.source, *program.flags, "-w", "-fchecking", "-pipe", "-lm")
    with scratch_folder() as scratch:
        done = run([*command, "-o", scratch / "test"], check=False, seconds=COMPILE_SECONDS)
        if done.returncode:
            cause = "does not compile"
        else:
            done = run(on_target(scratch / "test"), check=False, seconds=RUN_SECONDS,
                       folder=scratch)
            if done.returncode:
                cause = f"ends with {ending(done)}"
            elif program.output not in (None, done.stdout):
                cause = f"does not print {program.output!r}"
            else:
                return None
    return f"{cause}\n{shell_words(command)}\n{done.stdout}{done.stderr}"


def keep_failure(folder: pathlib.Path, name: str, source: pathlib.Path, report: str) -> None:
    stem = folder / re.sub(r"[^\w.-]+", "-", name)
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, f"{stem}{source.suffix}")
    pathlib.Path(f"{stem}.log").write_text(report, encoding="utf-8")
    print(f"FAIL: {name}: {report.splitlines()[0]}; see {stem}.log", flush=True)


def judge(cc: Compiler, keep: pathlib.Path, name: str, program: Program, levels: list[str],
          extra: list[str]) -> Status:
    status = Status.FAILS_WITHOUT_PLUGIN
    for level in levels:
        flags = [level, *extra]
        for mode, compiler in (("plain", cc), ("verify", cc.verifying())):
            report = attempt(compiler.plus(*flags), program)
            if report and attempt(cc.stock().plus(*flags), program):
                break
            if report and mode == "verify" and attempt(
                    cc.stock().plus(*abi_flags(extra), *OVERFLOW_TRAPS), program):
                print(f"note: {name} overflows a signed integer, as verify found", flush=True)
                break
            if report:
                keep_failure(keep, f"{name} {level} {mode}", program.source, report)
                return Status.FAILED
            status = Status.PASSED
    return status


def run_campaign(cc: Compiler, args: argparse.Namespace, names: list[str],
                 prepare: Callable[[str, list[str]], Program]) -> int:
    """Tries the program that PREPARE gives for each name and ABI, and returns the exit status."""
    def try_one(name: str) -> Status:
        levels, extra = settings(args, name, MIXES)
        return judge(cc, args.keep, name, prepare(name, abi_flags(extra)), levels, extra)

    names = [name for name in names if re.search(args.filter, name)]
    if not names:
        raise SystemExit(f"no program's name matches {args.filter!r}")
    counts: collections.Counter[Status] = collections.Counter()
    statuses = in_parallel(args.jobs, try_one, names)
    for number, (name, status) in enumerate(zip(names, statuses), 1):
        counts[status] += 1
        if status is Status.FAILS_WITHOUT_PLUGIN:
            print(f"left out: {name} fails without the plugin too", flush=True)
        if number % 100 == 0:
            print(f"{number} of {len(names)} done", flush=True)
    print(f"{counts[Status.FAILS_WITHOUT_PLUGIN]} left out")
    return tally(counts[Status.PASSED], counts[Status.FAILED])
