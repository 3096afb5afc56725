"""traps.py --cache FOLDER --keep FOLDER [--count N] [--seed FIRST] [OPTION...]

Builds generated programs hardened, with and without the plugin, and compares what each run puts
out, which checks it fails and how it ends.  A run may differ from stock's only where stock's own
optimisers have dropped or delayed a check, and then only towards the -O0 build.
"""
import argparse
import collections
import pathlib
import re
import shutil
import sys
from dataclasses import dataclass

import loop_cases
import trap_cases
from campaign import campaign_parser
from harness import (Compiler, cached, digest, in_parallel, on_target, parse_arguments, run,
                     scratch_folder, shell_words, tally)

BATCH = 50
DRIVER = pathlib.Path(__file__).with_name("trap-driver.c")
GUARDS = "-fsanitize=bounds-strict,shift,integer-divide-by-zero,vla-bound,float-cast-overflow"
OVERFLOW = "-fsanitize=signed-integer-overflow"
POINTERS = "-fsanitize=object-size,pointer-overflow"
TRAP = "-fsanitize-undefined-trap-on-error"
ABORT = "-fno-sanitize-recover=all"
# Batches take these in turn.
MODES = {
    "trap": (GUARDS, OVERFLOW, TRAP),
    "recover": (GUARDS, OVERFLOW),
    "abort": (GUARDS, OVERFLOW, ABORT),
    "trapv": (GUARDS, "-ftrapv", ABORT),
    "pointers": (GUARDS, OVERFLOW, POINTERS, ABORT),
}

Events = list[str]


@dataclass(frozen=True)
class Batch:
    mode: str
    level: str
    seeds: range

    def name(self) -> str:
        return f"traps-{self.seeds.start}-{self.mode}{self.level}"


def batch_source(seeds: range, only_stops: bool) -> str:
    """A unit for trap-driver.c with one case for each seed.  Every other one is a nest of loops."""
    parts = [trap_cases.PRELUDE, loop_cases.PRELUDE]
    for number, seed in enumerate(seeds):
        kind = loop_cases.LoopWriter if seed % 2 else trap_cases.Writer
        writer = kind(f"case-{seed}", only_stops)
        writer.case()
        parts += [f"static void case_{number}(int x, int y, int n, long wide)", "{",
                  *writer.lines, "}"]
    listed = "".join(f"case_{number}, " for number in range(len(seeds)))
    return "\n".join([*parts, f"void (*const cases[])(int, int, int, long) = {{{listed}0}};\n"])


def parse_runs(text: str) -> dict[str, Events]:
    # GCC reports a subtraction as a negation once it knows that the left operand is 0.
    text = text.replace("negate_overflow", "sub_overflow")
    lines = (line.partition(" #")[0].partition(": ") for line in text.splitlines() if line)
    return {inputs: events.split() for inputs, _, events in lines}


def copies_run(text: str) -> collections.Counter[str]:
    """For each case, in how many copies of its marked loops a run has ended."""
    endings = set(re.findall(r"(?m)^(\d+) .* #([1-9]\d*)$", text))
    return collections.Counter(case for case, _ in endings)


def without_reports(events: Events) -> Events:
    return [event for event in events if "@" not in event]


def as_the_library_reports(events: Events) -> Events:
    """The sanitizer's library reports each place once, and GCC hoists checks out of loops."""
    return [event for i, event in enumerate(events) if "@" not in event or event not in events[:i]]


def are_alike(first: Events, second: Events) -> bool:
    first, second = as_the_library_reports(first), as_the_library_reports(second)
    few, many = sorted((first, second), key=len)
    return first == second or (few[-1] == "long" and many[:len(few) - 1] == few[:-1])


def is_subsequence(few: Events, many: Events) -> bool:
    rest = iter(many)
    return all(event in rest for event in few)


def lies_between(exact: Events, tested: Events, stock: Events) -> bool:
    """Whether TESTED fails no later and no less often than STOCK, and no sooner than EXACT."""
    if are_alike(tested, exact):
        return True
    if stock == exact:
        return False
    first, second, third = (without_reports(events)[:-1] for events in (exact, tested, stock))
    if "long" in (exact[-1], tested[-1], stock[-1]):
        shortest = min(map(len, (first, second, third)))
        return first[:shortest] == second[:shortest]
    return (second[:len(first)] == first and third[:len(second)] == second
            and (tested[-1] == "trap" or tested[-1] == stock[-1])
            and (tested[-1] == "trap" or is_subsequence(stock, tested)))


class Campaign:
    def __init__(self, cc: Compiler, args: argparse.Namespace) -> None:
        self.cc, self.args = cc, args
        self.cache = args.cache / "traps" / digest(cc.identity(), DRIVER.read_text(), *args.extra)
        self.driver = cached(self.cache / "driver.o", lambda draft: run(
            cc.stock().command(DRIVER, "-O1", *self.machine_flags(), "-c", "-o", draft)))

    def machine_flags(self) -> list[str]:
        return [flag for flag in self.args.extra if flag.startswith("-m")]

    def execute(self, cc: Compiler, source: pathlib.Path) -> str:
        unit, program = source.with_suffix(".o"), source.with_suffix("")
        run(cc.command(source, "-w", "-pipe", "-c", "-o", unit))
        run([cc.driver, *self.machine_flags(), unit, self.driver, "-o", program])
        return run(on_target(program)).stdout

    def stock_output(self, source: pathlib.Path, flags: list[str]) -> str:
        path: pathlib.Path = self.cache / digest(source.read_text(), *flags)
        cached(path, lambda draft: draft.write_text(
            self.execute(self.cc.stock().plus(*flags), source)))
        return path.read_text()

    def keep(self, batch: Batch, source: pathlib.Path, log: list[str]) -> None:
        self.args.keep.mkdir(parents=True, exist_ok=True)
        stem = self.args.keep / batch.name()
        shutil.copyfile(source, f"{stem}.c")
        pathlib.Path(f"{stem}.log").write_text("\n".join([*log, ""]), encoding="utf-8")
        print(f"FAIL: {batch.name()}; see {stem}.log", flush=True)

    def judge(self, batch: Batch) -> collections.Counter[str]:
        flags = [*MODES[batch.mode], *self.args.extra]
        tested = self.cc.plus(batch.level, *flags, "-fchecking")
        counts: collections.Counter[str] = collections.Counter()
        log = [shell_words(tested.command(pathlib.Path(f"{batch.name()}.c"), "-c", DRIVER))]
        failed = set()
        with scratch_folder() as scratch:
            source = scratch / "batch.c"
            source.write_text(batch_source(batch.seeds, only_stops=batch.mode != "recover"))
            expected = self.stock_output(source, [batch.level, *flags])
            report = scratch / "report"
            output = self.execute(tested.plus(f"-fplugin-arg-ranger-report={report}"), source)
            stock, ours = parse_runs(expected), parse_runs(output)
            exact = {} if ours == stock else parse_runs(self.stock_output(source, ["-O0", *flags]))
            counts.update(f"loops {how}" for how in re.findall(
                r'"loop (versioned|split|predicated):', report.read_text()))
            counts["cases seen to run both versions of a loop"] += len(
                copies_run(output) - copies_run(expected))
            for inputs, events in stock.items():
                found = ours.get(inputs, ["missing"])
                counts["runs"] += 1
                counts["runs that fail a check"] += bool(re.search("@|trap", " ".join(events)))
                if found == events:
                    continue
                if are_alike(found, events):
                    counts["runs that repeat a report more or less often"] += 1
                    continue
                if lies_between(exact.get(inputs, events), found, events):
                    counts["runs nearer to -O0 than stock's"] += 1
                    continue
                failed.add(inputs.split()[0])
                log += [f"case_{inputs}", *(f"  {title:7}{' '.join(seen)}" for title, seen in (
                    ("-O0", exact.get(inputs, [])), ("stock", events), ("plugin", found)))]
            if failed:
                self.keep(batch, source, log)
        counts.update(passed=len(batch.seeds) - len(failed), failed=len(failed))
        return counts


def main() -> int:
    parser = campaign_parser(__doc__)
    parser.add_argument("--count", default=1000, type=int)
    parser.add_argument("--seed", default=1, type=int)
    cc, args = parse_arguments(parser)
    end, modes = args.seed + args.count, list(MODES)
    batches = [Batch(modes[start // BATCH % len(modes)], level,
                     range(start, min(start + BATCH, end)))
               for start in range(args.seed, end, BATCH) for level in args.levels]
    batches = [batch for batch in batches if re.search(args.filter, batch.name())]
    counts = sum(in_parallel(args.jobs, Campaign(cc, args).judge, batches),
                 collections.Counter[str]())
    passed, failed = counts.pop("passed", 0), counts.pop("failed", 0)
    print(", ".join(f"{count} {what}" for what, count in counts.items()))
    return tally(passed, failed)


if __name__ == "__main__":
    sys.exit(main())
