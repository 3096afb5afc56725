"""links.py [--cc GCC] [--flags=FLAGS] [--jobs N] [--filter REGEX] CASES

Tries programs of several files under -flto, with the plugin in both steps and in only one.  A case
is compiled once for each of its files, with FILE defined as 1, 2 and so on, and linked with
CASES/support.c.  It must exit 0.  Its comments give the rest:

    /* flags: FLAGS */      for every command
    /* compile: FLAGS */    for every file
    /* file N: FLAGS */     for that file; there are two, or as many as these name
    /* link: FLAGS */       for the link
    /* library: FLAGS */    all files but the last are linked first, with these flags
    /* traps */             it must die of a signal instead
    /* warns */             this line must get a warning, from either step
    /* shows: REGEX */      a link that has the plugin prints this

A link that has the plugin must leave no call to dead().  A build that fails in the same way without
the plugin is left out.
"""
import pathlib
import re
import sys
from dataclasses import dataclass

from harness import (Compiler, Word, argument_parser, ending, in_parallel, on_target,
                     parse_arguments, run, scratch_folder, sources, tally)

SECONDS = 20


@dataclass(frozen=True)
class Build:
    name: str
    compiler: Compiler
    linker: Compiler
    partition: str
    folds: bool


class Case:
    def __init__(self, path: pathlib.Path, support: pathlib.Path, scratch: pathlib.Path):
        self.path, self.support, self.scratch = path, support, scratch
        self.text = path.read_text(encoding="utf-8")
        self.compiled: dict[Compiler, tuple[list[Word], str]] = {}

    def words(self, key: str) -> list[str]:
        return " ".join(re.findall(rf"/\* {key}:(.*?) \*/", self.text)).split()

    def step(self, cc: Compiler, *words: Word) -> str:
        """Returns what the compiler prints, and raises ChildProcessError with it on failure."""
        done = run([cc.driver_for(self.path), *cc.flags, "-flto", "-fchecking",
                    *self.words("flags"), *words], check=False, seconds=SECONDS)
        if done.returncode:
            raise ChildProcessError(done.stderr)
        return done.stderr

    def compile(self, cc: Compiler) -> tuple[list[Word], str]:
        if cc not in self.compiled:
            count = max([2, *map(int, re.findall(r"/\* file (\d+):", self.text))])
            objects = [self.scratch / f"{len(self.compiled)}-{i}.o" for i in range(count)]
            messages = [self.step(cc, *self.words("compile"), *self.words(f"file {number}"),
                                  f"-DFILE={number}", "-c", self.path, "-o", output)
                        for number, output in enumerate(objects, 1)]
            self.compiled[cc] = [*objects], "".join(messages)
        return self.compiled[cc]

    def link(self, build: Build, folder: pathlib.Path) -> str:
        objects, messages = self.compile(build.compiler)
        flags = ["-save-temps", f"-flto-partition={build.partition}"]
        if self.words("library"):
            messages += self.step(build.linker, *flags, *self.words("library"), *objects[:-1], "-o",
                                  folder / "library")
            objects = [objects[-1], folder / "library"]
        return messages + self.step(build.linker, *flags, *objects, self.support,
                                    *self.words("link"), "-o", folder / "case")

    def faults(self, build: Build) -> set[str]:
        with scratch_folder() as folder:
            try:
                messages = self.link(build, folder)
            except ChildProcessError as error:
                return {"does not build" + (f"\n{error}" if build.linker.flags else "")}
            done = run(on_target(folder / "case"), check=False, seconds=SECONDS)
            assembly = "".join(path.read_text() for path in folder.glob("*.s"))
        found = {f"has no warning in line {number}"
                 for number, line in enumerate(self.text.splitlines(), 1) if "/* warns */" in line
                 and not re.search(rf"{self.path.name}:{number}:\d+: warning", messages)}
        if done.returncode >= 0 if "/* traps */" in self.text else done.returncode:
            found.add(f"ends with {ending(done)} {done.stderr}".strip())
        if build.folds and re.search(r"(?m)^\s+[a-z]+\s+dead\b", assembly):
            found.add("calls dead()")
        if build.folds and not re.search(" ".join(self.words("shows")), messages):
            found.add("does not show what it should")
        return found


def failures(cc: Compiler, case: Case) -> list[str]:
    stock = cc.stock()
    builds = [Build("in both steps", cc, cc, "max", True),
              Build("without partitions", cc, cc, "none", True),
              Build("under verify", cc, cc.verifying(), "one", False),
              Build("only when compiling", cc, stock, "one", False),
              Build("only when linking", stock, cc, "max", True)]
    found = []
    for build in builds:
        faults = case.faults(build)
        excuses = faults and case.faults(Build("", stock, stock, build.partition, False))
        if "does not build" in excuses or faults & excuses:
            print(f"left out: {case.path.name} {build.name}: without the plugin it",
                  ", ".join(sorted(excuses)))
        if "does not build" not in excuses:
            found += [f"{build.name}: {fault}" for fault in sorted(faults - excuses)]
    return found


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("cases", type=pathlib.Path)
    parser.add_argument("--filter", default="")
    cc, args = parse_arguments(parser)
    paths = [path for path in sources(args.cases)
             if path.stem != "support" and re.search(args.filter, path.name)]
    with scratch_folder() as shared:
        support = shared / "support.o"
        run(cc.stock().command(args.cases / "support.c", "-c", "-o", support))

        def judge(path: pathlib.Path) -> list[str]:
            with scratch_folder() as scratch:
                return failures(cc, Case(path, support, scratch))
        results = list(in_parallel(args.jobs, judge, paths))
    for path, found in zip(paths, results):
        for failure in found:
            print(f"FAIL: {path.name} {failure}")
    return tally(results.count([]), len(results) - results.count([]))


if __name__ == "__main__":
    sys.exit(main())
