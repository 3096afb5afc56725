"""GCC's own tests: where they come from, and what each of them asks for."""
import dataclasses
import enum
import fnmatch
import pathlib
import re
from collections.abc import Sequence
from dataclasses import dataclass

import harness
from directives import Target, read_directives, requested_flags, tcl_words
from harness import cached, run, scratch_folder

VERSION = 16
# The dumps that show what came of all the passes.  The others describe the work of a single one.
DUMPS = ("optimized", "vect", "slp1", "slp2")
ASSEMBLY = "assembly"
# A C++ test is built in the first of these that it accepts.
CXX_STANDARDS = ("17", "20", "23", "26", "14", "11", "98")


class Stage(enum.IntEnum):
    COMPILE = enum.auto()
    ASSEMBLE = enum.auto()
    LINK = enum.auto()
    RUN = enum.auto()


@dataclass(frozen=True)
class Folder:
    """What GCC's driver for a folder supplies."""
    name: str
    goal: Stage = Stage.COMPILE
    # Tests that are built at each optimisation level.
    torture: bool = False
    flags: tuple[str, ...] = ()
    # Those that dg-options replaces.
    default_flags: tuple[str, ...] = ()


VECTORIZE = ("-O2", "-ftree-vectorize", "-fno-vect-cost-model", "-fdump-tree-vect-details",
             "-fdump-tree-slp-details")
FOLDERS = (
    Folder("gcc.dg/tree-ssa"),
    Folder("gcc.dg/torture", torture=True),
    Folder("gcc.dg"),
    Folder("gcc.dg/ipa"),
    Folder("gcc.dg/ubsan", torture=True),
    Folder("gcc.dg/vect", Stage.RUN,
           default_flags=(*VECTORIZE, "-fno-tree-loop-distribute-patterns", "-fno-common")),
    Folder("gcc.c-torture/execute", Stage.RUN, torture=True, flags=("-w",)),
    Folder("gcc.c-torture/execute/ieee", Stage.RUN, torture=True, flags=("-w", "-fno-inline")),
    Folder("gcc.c-torture/compile", Stage.ASSEMBLE, torture=True, flags=("-w",)),
    Folder("c-c++-common"),
    Folder("c-c++-common/torture", torture=True),
    Folder("c-c++-common/ubsan", torture=True),
    Folder("g++.dg/tree-ssa"),
    Folder("g++.dg/opt"),
    Folder("g++.dg/ipa"),
    Folder("g++.dg/torture", torture=True),
    Folder("g++.dg/vect", Stage.RUN, default_flags=VECTORIZE),
)


@dataclass(frozen=True)
class Scan:
    # ASSEMBLY or one of DUMPS.
    place: str
    pattern: str
    # None for at least once.
    times: int | None


@dataclass(frozen=True)
class Test:
    source: pathlib.Path
    flags: tuple[str, ...]
    goal: Stage
    other_sources: tuple[pathlib.Path, ...]
    scans: tuple[Scan, ...]
    # A pattern for what the program prints.
    output: str
    should_fail: bool


def unpack(folder: pathlib.Path) -> None:
    print(f"Fetching the tests of GCC {VERSION}", flush=True)
    folder.mkdir()
    with scratch_folder() as scratch:
        run([pathlib.Path(harness.__file__).absolute().with_name("debian-source.sh"), "apt",
             "unstable", "--tar-only", f"gcc-{VERSION}"], folder=scratch)
        run(["tar", "-xf", *scratch.glob("*.orig.tar.*"), "--strip-components=1"], folder=scratch)
        # Some tests include files from gcc.target.
        wanted = {"gcc.target", *(each.name.partition("/")[0] for each in FOLDERS)}
        run(["tar", "-xf", *scratch.glob("gcc-*-dfsg.tar.*"), "-C", folder, "--strip-components=3",
             "--wildcards", *(f"*/gcc/testsuite/{name}" for name in wanted)])


def fetch_tests(cache: pathlib.Path) -> pathlib.Path:
    return cached(cache.absolute() / f"gcc-{VERSION}-tests", unpack)


def optimises(flags: Sequence[str]) -> bool:
    levels = ["-O0", *(flag for flag in flags if flag.startswith("-O"))]
    return levels[-1] != "-O0" and not {"-E", "-fsyntax-only"} & set(flags)


def skips(arguments: Sequence[str], target: Target, flags: Sequence[str]) -> bool:
    """Decides the arguments of dg-skip-if: a comment, a selector, flags with and flags without."""
    def given(alternatives: str) -> bool:
        return any(patterns and all(fnmatch.filter(flags, pattern) for pattern in patterns)
                   for patterns in map(str.split, tcl_words(alternatives)))

    selector, *lists = arguments[1:] or [""]
    included, excluded = [*lists, *["*", ""][len(lists):]][:2]
    return bool(target.satisfies(selector)) and given(included) and not given(excluded)


def rules_out(directive: Sequence[str], target: Target, flags: Sequence[str]) -> bool:
    name, *arguments = directive
    if name == "dg-do":
        return arguments[0] == "preprocess" or target.selects(arguments[1:]) is False
    if name == "dg-require-effective-target":
        return target.satisfies(arguments[0]) is False and bool(target.selects(arguments[1:]))
    if name == "dg-error":
        return target.selects(arguments[2:3]) is not False
    return name in ("dg-skip-if", "dg-xfail-if") and skips(arguments, target, flags)


def read_scan(command: str, target: Target) -> Scan | None:
    name, *arguments = tcl_words(command) or [""]
    match = re.fullmatch(r"scan-(tree-dump|assembler)(-not|-times)?", name)
    # A few tests leave out an argument.
    if not match or len(arguments) < 1 + (match[1] == "tree-dump") + (match[2] == "-times"):
        return None
    pattern = arguments.pop(0)
    times = arguments.pop(0) if match[2] == "-times" else "0" if match[2] else None
    place = ASSEMBLY if match[1] == "assembler" else arguments.pop(0)
    wanted = place in (ASSEMBLY, *DUMPS) and target.selects(arguments) is not False
    return Scan(place, pattern, int(times) if times else None) if wanted else None


def needless_dump(flag: str, scans: Sequence[Scan]) -> bool:
    return flag.startswith("-fdump-") and not any(
        flag.startswith(("-fdump-tree-all", f"-fdump-tree-{scan.place.rstrip('12')}"))
        for scan in scans if scan.place != ASSEMBLY)


def read_test(source: pathlib.Path, folder: Folder, target: Target,
              level: Sequence[str]) -> Test | None:
    """None if the test is not for TARGET, does not optimise or is not meant to compile."""
    directives = read_directives(source.read_text("utf-8", "replace"))
    for standard in (None,) if source.suffix == ".c" else CXX_STANDARDS:
        target = dataclasses.replace(target, standard=standard)
        flags = [*level, *folder.flags, *[f"-std=gnu++{standard}"] * bool(standard),
                 *requested_flags(directives, target, folder.default_flags)]
        if optimises(flags) and not any(rules_out(words, target, flags) for words in directives):
            break
    else:
        return None

    def arguments(wanted: str) -> list[str]:
        return [argument for name, argument, *selectors in directives
                if name == wanted and target.selects(selectors) is not False]

    goal = Stage[[folder.goal.name, *arguments("dg-do")][-1].upper()]
    scans = [scan for command in arguments("dg-final") if (scan := read_scan(command, target))]
    others = [source.parent / name for name in " ".join(arguments("dg-additional-sources")).split()]
    return Test(source, tuple(flag for flag in flags if not needless_dump(flag, scans)), goal,
                tuple(others), tuple(scans), "".join(arguments("dg-output")),
                bool(arguments("dg-shouldfail")))
