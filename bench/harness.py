"""What the harnesses share: the compiler under test, and running commands."""
import argparse
import concurrent.futures
import contextlib
import hashlib
import os
import pathlib
import re
import resource
import shlex
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

Word = str | pathlib.Path
Outcome = subprocess.CompletedProcess[str]
Item = TypeVar("Item")
Result = TypeVar("Result")

# If valgrind chases branches, it counts the second test of an `&&` even when that is not reached.
CACHEGRIND = ("valgrind", "--tool=cachegrind", "--cache-sim=no", "--vex-guest-chase=no")
ASSERTIONS = ("-D_GLIBCXX_ASSERTIONS",)
# What the benchmarks mean by a hardened build.
HARDENED = ("-fsanitize=signed-integer-overflow,bounds,shift,integer-divide-by-zero",
            "-fsanitize-undefined-trap-on-error", *ASSERTIONS)
# Flags that distributions add, which check nothing but tell the optimiser less.
DISTRIBUTION = ("-fno-strict-aliasing", "-fno-strict-overflow", "-fno-delete-null-pointer-checks",
                "-fPIE")
# GCC 11 lacks this one of them.
ZERO_VARIABLES = "-ftrivial-auto-var-init=zero"


@dataclass(frozen=True)
class Compiler:
    """A C driver and the flags, such as -fplugin=, that are under test."""
    driver: str
    flags: tuple[str, ...] = ()

    def stock(self) -> "Compiler":
        return Compiler(self.driver)

    def plus(self, *flags: str) -> "Compiler":
        return Compiler(self.driver, self.flags + flags)

    def verifying(self) -> "Compiler":
        return self.plus("-fplugin-arg-ranger-verify")

    def driver_for(self, source: pathlib.Path) -> str:
        if source.suffix in (".c", ".i"):
            return self.driver
        return re.sub(r"gcc([^/]*)$", r"g++\1", self.driver)

    def command(self, source: pathlib.Path, *words: Word) -> list[Word]:
        return [self.driver_for(source), *self.flags, source, *words]

    def major(self) -> int:
        return int(run([self.driver, "-dumpversion"]).stdout.partition(".")[0])

    def target(self) -> str:
        return run([self.driver, "-dumpmachine"]).stdout.strip()

    def identity(self) -> str:
        """A name for the compiler's build, under which its output can be cached."""
        return digest(run([self.driver, "-v"]).stderr.partition("Target:")[2])


def argument_parser(usage: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(usage=usage)
    parser.add_argument("--cc", default="gcc")
    parser.add_argument("--flags", default="", type=shlex.split)
    parser.add_argument("--jobs", default=1, type=int)
    return parser


def parse_arguments(parser: argparse.ArgumentParser) -> tuple[Compiler, argparse.Namespace]:
    args = parser.parse_args()
    return Compiler(args.cc, tuple(args.flags)), args


def shell_words(command: Iterable[Word]) -> str:
    return shlex.join(map(str, command))


def run(command: Sequence[Word], check: bool = True, seconds: int = 900,
        folder: pathlib.Path | None = None) -> Outcome:
    """Runs COMMAND for at most SECONDS of CPU time, which a busy machine does not use up."""
    limits = ["prlimit", "--core=0", f"--cpu={seconds}:{seconds + 1}"]
    done = subprocess.run([*limits, *command], stdin=subprocess.DEVNULL, capture_output=True,
                          text=True, errors="replace", cwd=folder, check=False)
    if check and done.returncode:
        raise SystemExit(f"{done.stderr}{ending(done)}: {shell_words(command)}")
    return done


def on_target(program: Word) -> list[Word]:
    """The command that runs what the compiler has built, which may be for another machine."""
    return [*shlex.split(os.environ.get("EMULATOR", "")), program]


def instructions(command: Sequence[Word]) -> int:
    """How many instructions COMMAND executes, by valgrind's count."""
    report = run([*CACHEGRIND, "--cachegrind-out-file=/dev/null", *command]).stderr
    return int(re.findall(r"I\s+refs:\s+([\d,]+)", report)[0].replace(",", ""))


def processor_seconds(command: Sequence[Word]) -> float:
    """The time of one run, which a busy machine disturbs less than the clock's."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def gnuplot(script: Iterable[str], picture: pathlib.Path) -> None:
    with picture.open("wb") as output:
        subprocess.run(["gnuplot"], input="\n".join(script).encode(), stdout=output, check=True)


def text_size(obj: pathlib.Path) -> int:
    """Bytes in all .text* sections of an object file."""
    table = run(["size", "-A", obj]).stdout
    return sum(int(line.split()[1]) for line in table.splitlines() if line.startswith(".text"))


def ending(done: Outcome) -> str:
    if done.returncode < 0:
        return signal.strsignal(-done.returncode) or f"signal {-done.returncode}"
    return f"exit status {done.returncode}"


def in_parallel(jobs: int, work: Callable[[Item], Result],
                items: Iterable[Item]) -> Iterator[Result]:
    """WORK's results, in the order of ITEMS.  After an error, nothing more is started."""
    pool = concurrent.futures.ThreadPoolExecutor(jobs)
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)


@contextlib.contextmanager
def scratch_folder() -> Iterator[pathlib.Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield pathlib.Path(folder)


def cached(path: pathlib.Path, make: Callable[[pathlib.Path], object]) -> pathlib.Path:
    """PATH, a file or a folder.  If it is missing, MAKE creates it elsewhere first, so that an
    interrupted run leaves nothing half made."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = pathlib.Path(folder).absolute() / path.name
            make(draft)
            draft.rename(path)
    return path


def digest(*words: Word) -> str:
    return hashlib.sha256(shell_words(words).encode()).hexdigest()[:12]


def tally(passed: int, failed: int) -> int:
    """Prints the line that every test run ends with, and returns the exit status."""
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0 or passed == 0)


def sources(folder: pathlib.Path) -> list[pathlib.Path]:
    found = sorted(p for p in folder.glob("*") if p.suffix in (".c", ".cc", ".cpp"))
    if not found:
        raise SystemExit(f"no cases in {folder}")
    return found


def own_flags(source: pathlib.Path) -> list[str]:
    """The flags that a case asks for in a `/* flags: ... */` comment."""
    match = re.search(r"/\* flags: (.*?) \*/", source.read_text(encoding="utf-8"))
    return match[1].split() if match else []
