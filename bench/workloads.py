#!/usr/bin/env python3
"""workloads.py --cc GCC --flags=FLAGS --cache FOLDER --output FOLDER [--filter REGEX] LIST

Compiles the corpus with the plugin under -fchecking and -fcompare-debug.  Then Lua, zlib, lz4
and SQLite, built so and again under `verify`, must print what their stock builds print for the
workloads.  The programs stay in OUTPUT/{stock,plugin,verify}.
"""
import pathlib
import sys
from dataclasses import dataclass

from corpus import Unit, corpus_parser, read_units
from harness import Compiler, Word, cached, ending, in_parallel, parse_arguments, run, tally

WORKLOADS = pathlib.Path(__file__).resolve().with_name("workloads")
SECONDS = 120
# Lua would seed its hashes from the clock, and its instruction count would vary.
FIXED_SEED = "-Dluai_makeseed(L)=1"


@dataclass(frozen=True)
class Program:
    """PACKAGE's units, with a driver of ours, run once on each file that matches INPUTS."""
    package: str
    driver: tuple[str, ...] = ()
    inputs: str | None = None

    def select(self, units: list[Unit]) -> list[Unit]:
        # Lua's compiler has a main of its own.
        return [unit for unit in units
                if self.package in unit.source.parts[-3:-1] and unit.source.name != "luac.c"]

    def runs(self) -> list[list[pathlib.Path]]:
        return [[path] for path in sorted(WORKLOADS.glob(self.inputs))] if self.inputs else [[]]


PROGRAMS = {
    "lua": Program("lua5.4", inputs="*.lua"),
    "zlib": Program("zlib", ("zlib-round-trips.c", "samples.c")),
    "lz4": Program("lz4", ("lz4-round-trips.c", "samples.c")),
    "sqlite": Program("sqlite3", ("sql-session.c",), "*.sql"),
}


@dataclass(frozen=True)
class Build:
    """One way of compiling the corpus."""
    cc: Compiler
    objects: pathlib.Path
    programs: pathlib.Path

    def object(self, unit: Unit) -> pathlib.Path:
        return self.objects / unit.cache_name(".o")

    def compile(self, unit: Unit) -> bool:
        self.objects.mkdir(parents=True, exist_ok=True)
        done = run(unit.command(self.cc, "-c", "-o", self.object(unit)), check=False)
        if done.returncode:
            print(f"FAIL: {self.programs.name}: {unit.source}\n{done.stderr}", flush=True)
        return not done.returncode

    def compile_once(self, unit: Unit) -> None:
        cached(self.object(unit), lambda draft: run(unit.command(self.cc, "-c", "-o", draft)))

    def link(self, name: str, units: list[Unit]) -> pathlib.Path:
        self.programs.mkdir(parents=True, exist_ok=True)
        inputs: list[Word] = [WORKLOADS / source for source in PROGRAMS[name].driver]
        run([self.cc.driver, "-O2", f"-I{WORKLOADS.parent.parent}", f"-I{units[0].source.parent}",
             *inputs, *map(self.object, units), "-lm", "-ldl", "-pthread",
             "-o", self.programs / name])
        return self.programs / name


def behaves(program: pathlib.Path, arguments: list[pathlib.Path], expected: str) -> bool:
    done = run([program, *arguments], check=False, seconds=SECONDS)
    good = not done.returncode and done.stdout == expected
    name = " ".join([program.parent.name, program.name, *(path.name for path in arguments)])
    cause = ending(done) if done.returncode else "the output differs from the stock build's"
    print(f"ok: {name}" if good else f"FAIL: {name}: {cause}\n{done.stderr}", flush=True)
    return good


def main() -> int:
    parser = corpus_parser(__doc__)
    parser.add_argument("--output", required=True, type=pathlib.Path)
    cc, args = parse_arguments(parser)
    out, cc = args.output, cc.plus(FIXED_SEED)
    stock = Build(cc.stock().plus(FIXED_SEED), args.cache / "stock-objects" / cc.identity(),
                  out / "stock")
    plugin = Build(cc.plus("-fchecking", "-fcompare-debug"), out / "plugin/obj", out / "plugin")
    verify = Build(cc.verifying().plus("-fchecking"), out / "verify/obj", out / "verify")

    everything, chosen = read_units(args.list), read_units(args.list, args.filter)
    results = list(in_parallel(args.jobs, plugin.compile, chosen))
    compiled = {unit for unit, good in zip(chosen, results) if good}
    print(f"{len(compiled)} of {len(chosen)} units compile with -fcompare-debug", flush=True)

    for name, program in PROGRAMS.items():
        units = program.select(everything)
        if not units or not compiled.issuperset(units):
            continue
        list(in_parallel(args.jobs, stock.compile_once, units))
        verified = list(in_parallel(args.jobs, verify.compile, units))
        results += verified
        builds = [plugin, verify] if all(verified) else [plugin]
        reference, *candidates = (build.link(name, units) for build in (stock, *builds))
        for arguments in program.runs():
            expected = run([reference, *arguments], seconds=SECONDS).stdout
            results += [behaves(candidate, arguments, expected) for candidate in candidates]
    return tally(results.count(True), results.count(False))


if __name__ == "__main__":
    sys.exit(main())
