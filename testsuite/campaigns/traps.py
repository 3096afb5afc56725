"""traps.py --cache FOLDER --keep FOLDER [--count N] [--seed FIRST] [OPTION...]

Builds generated programs, most of them hardened, with and without the plugin, and compares what
each run puts out, which checks it fails and how it ends.  A run may differ from stock's only where
stock's own optimisers have dropped or delayed a check, and then only towards the -O0 build.  The
same holds under `verify`, where a false claim would end a run too soon.  In the modes where the
stock compiler is not always right, a run counts only if stock's agrees with the -O0 build.
"""
import argparse
import collections
import pathlib
import re
import shutil
import sys
from dataclasses import dataclass

import attribute_cases
import float_cases
import flow_cases
import loop_cases
import table_cases
import trap_cases
import twin_cases
import value_cases
import vector_cases
from campaign import abi_flags, campaign_parser, settings
from harness import (ASSERTIONS, DISTRIBUTION, Compiler, cached, digest, in_parallel, on_target,
                     parse_arguments, run, scratch_folder, shell_words, tally)

BATCH = 50
DRIVER = [pathlib.Path(__file__).with_name(name) for name in ("trap-driver.c", "value-search.c")]
OTHER_CHECKS = "-fsanitize=bounds-strict,shift,integer-divide-by-zero,vla-bound,float-cast-overflow"
OVERFLOW = "-fsanitize=signed-integer-overflow"
POINTERS = "-fsanitize=object-size,pointer-overflow"
TRAP = "-fsanitize-undefined-trap-on-error"
ABORT = "-fno-sanitize-recover=all"
# With x87 code, the precision of a value depends on where it is kept.
SSE_MATH = ("-msse2", "-mfpmath=sse")


@dataclass(frozen=True)
class Mode:
    flags: tuple[str, ...]
    # Seeds take these in turn.
    writers: tuple[type[trap_cases.Writer], ...] = (trap_cases.Writer, loop_cases.LoopWriter)
    prelude: str = ""
    # Whether a run says nothing unless the stock build agrees with -O0 on it.
    stock_may_err: bool = False
    # What 32-bit code needs as well.
    flags_32: tuple[str, ...] = ()
    # Such a mode has only its own prelude, and no 32-bit build, for want of a library.
    is_cxx: bool = False
    # Its cases are kernels for value-search.c.
    has_kernels: bool = False


def vector_mode(*flags: str) -> Mode:
    return Mode((*ASSERTIONS, *flags), (vector_cases.VectorWriter,), vector_cases.PRELUDE,
                is_cxx=True)


def value_mode(*flags: str) -> Mode:
    return Mode((OTHER_CHECKS, *flags), (value_cases.ValueWriter,), value_cases.PRELUDE,
                stock_may_err=True, has_kernels=True)


# Batches take these in turn.
MODES = {
    "trap": Mode((OTHER_CHECKS, OVERFLOW, TRAP)),
    "recover": Mode((OTHER_CHECKS, OVERFLOW)),
    "abort": Mode((OTHER_CHECKS, OVERFLOW, ABORT)),
    "trapv": Mode((OTHER_CHECKS, "-ftrapv", ABORT)),
    "pointers": Mode((OTHER_CHECKS, OVERFLOW, POINTERS, ABORT)),
    "flow": Mode((), (table_cases.TableWriter, *[flow_cases.FlowWriter] * 4),
                 flow_cases.PRELUDE + table_cases.PRELUDE),
    "float": Mode((), (float_cases.FloatWriter,), float_cases.PRELUDE, stock_may_err=True,
                  flags_32=SSE_MATH),
    "rounding": Mode(("-frounding-math",), (float_cases.RoundingWriter,), float_cases.PRELUDE,
                     stock_may_err=True, flags_32=SSE_MATH),
    "attributes": Mode((), (attribute_cases.AttributeWriter,), stock_may_err=True),
    "exemptions": Mode((OVERFLOW, TRAP), (attribute_cases.ExemptionWriter,), stock_may_err=True),
    "twins": Mode(("-ffinite-loops",), (twin_cases.TwinWriter,), twin_cases.PRELUDE,
                  stock_may_err=True),
    "twins-lto": Mode(("-ffinite-loops", "-flto"), (twin_cases.TwinWriter,), twin_cases.PRELUDE,
                      stock_may_err=True),
    "values": value_mode(OVERFLOW, TRAP),
    "values-recover": value_mode(OVERFLOW),
    "values-trapv": value_mode("-ftrapv", ABORT),
    "vectors": vector_mode(),
    "vectors-overflow": vector_mode(OVERFLOW, TRAP),
    "vectors-distribution": vector_mode(*DISTRIBUTION),
}
MIXES = ((), (), ("-fwrapv",), ("-m32",), ("-flto",))

Events = list[str]


@dataclass(frozen=True)
class Batch:
    mode: str
    level: str
    extra: list[str]
    seeds: range

    def name(self) -> str:
        return f"traps-{self.seeds.start}-{self.mode}{self.level}"


def batch_source(batch: Batch) -> str:
    """A unit for trap-driver.c with one case for each seed."""
    mode = MODES[batch.mode]
    parts = [*(() if mode.is_cxx else (trap_cases.PRELUDE, loop_cases.PRELUDE)), mode.prelude]
    for number, seed in enumerate(batch.seeds):
        writer_class = mode.writers[seed % len(mode.writers)]
        writer = writer_class(f"case-{seed}", only_stops=batch.mode != "recover")
        writer.case()
        parts += [f"{writer.definitions}static void case_{number}(int x, int y, int n, long wide)",
                  "{", *writer.lines, "}"]
    listed = "".join(f"case_{number}, " for number in range(len(batch.seeds)))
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


def kernel_copies_run(text: str) -> collections.Counter[str]:
    """For each kernel, how many copies of its marks have run."""
    marks: dict[str, int] = collections.defaultdict(int)
    for case, bits in re.findall(r"(?m)^(\d+) .* #(\d+)$", text):
        marks[case] |= int(bits)
    return collections.Counter({case: bin(bits).count("1") for case, bits in marks.items()})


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


def kind_of_run(exact: Events, tested: Events, stock: Events) -> str | None:
    """In which allowed way TESTED differs from STOCK; None if it is wrong."""
    if are_alike(tested, stock):
        return "runs that repeat a report more or less often"
    return "runs nearer to -O0 than stock's" if lies_between(exact, tested, stock) else None


class Trial:
    """One batch, built in a scratch folder."""

    def __init__(self, cc: Compiler, args: argparse.Namespace, batch: Batch,
                 scratch: pathlib.Path) -> None:
        self.cc, self.args, self.batch = cc, args, batch
        self.flags = [*MODES[batch.mode].flags, *batch.extra]
        self.abi = abi_flags(batch.extra)
        texts = [path.with_suffix(suffix).read_text() for path in DRIVER for suffix in (".c", ".h")]
        self.cache = args.cache / "traps" / digest(cc.identity(), *texts, *self.abi)
        self.driver = [self.object_of(source) for source in DRIVER]
        self.source = scratch / ("batch.cc" if MODES[batch.mode].is_cxx else "batch.c")
        self.source.write_text(batch_source(batch))
        self.counts: collections.Counter[str] = collections.Counter()
        self.failed: set[str] = set()
        self.log: list[str] = []

    def object_of(self, source: pathlib.Path) -> pathlib.Path:
        return cached(self.cache / f"{source.stem}.o", lambda draft: run(
            self.cc.stock().command(source, "-O2", *self.abi, "-c", "-o", draft)))

    def execute(self, cc: Compiler) -> str:
        unit, program = self.source.with_suffix(".o"), self.source.with_suffix("")
        run(cc.command(self.source, "-w", "-pipe", "-c", "-o", unit))
        linker = cc if "-flto" in cc.flags else cc.stock().plus(*self.abi)
        run([linker.driver_for(self.source), *linker.flags, "-w", unit, *self.driver, "-lm", "-o",
             program])
        return run(on_target(program)).stdout

    def stock_output(self, level: str) -> str:
        path: pathlib.Path = self.cache / digest(self.source.read_text(), level, *self.flags)
        cached(path, lambda draft: draft.write_text(
            self.execute(self.cc.stock().plus(level, *self.flags))))
        return path.read_text()

    def compare(self, tested: Compiler, output: str, suffix: str) -> None:
        stock, ours = parse_runs(self.stock_output(self.batch.level)), parse_runs(output)
        exact = {} if ours == stock else parse_runs(self.stock_output("-O0"))
        wrong = []
        for inputs, events in stock.items():
            found = ours.get(inputs, ["missing"])
            if found == events:
                continue
            if MODES[self.batch.mode].stock_may_err and exact.get(inputs) != events:
                self.counts["runs left out, as stock's differs from -O0" + suffix] += 1
                continue
            if kind := kind_of_run(exact.get(inputs, events), found, events):
                self.counts[kind + suffix] += 1
                continue
            self.failed.add(inputs.split()[0])
            wrong += [f"case_{inputs}", *(f"  {title:7}{' '.join(seen)}" for title, seen in (
                ("-O0", exact.get(inputs, [])), ("stock", events), ("plugin", found)))]
        if wrong:
            kept = pathlib.Path(self.batch.name() + self.source.suffix)
            self.log += [shell_words(tested.command(kept, "-xc", *DRIVER, "-lm")), *wrong]

    def count_coverage(self, output: str, report: str) -> None:
        expected = self.stock_output(self.batch.level)
        for events in parse_runs(expected).values():
            self.counts["runs"] += 1
            self.counts["runs that fail a check"] += bool(re.search("@|trap", " ".join(events)))
        self.counts.update(f"loops {how}" for how in re.findall(
            r'"loop (versioned|split|predicated):', report))
        self.counts["loops with hoisted sizes"] += report.count('"loop keeps its checks:')
        self.counts["cases seen to run both versions of a loop"] += len(
            copies_run(output) - copies_run(expected))

    def count_kernels(self, output: str, remarks: str) -> None:
        expected = self.stock_output(self.batch.level)
        self.counts["runs that find the edge of a failure"] += sum(
            events[-4:-3] == ["1"] for events in parse_runs(expected).values())
        for what, remark in (("fast lanes", "loop given a fast lane"),
                             ("guarded regions", "region guarded"),
                             ("checks removed by contents", "by the contents of an array")):
            self.counts[what] += remarks.count(remark)
        self.counts["kernels with marks"] += len(+kernel_copies_run(expected))
        self.counts["kernels seen to run both versions"] += len(
            kernel_copies_run(output) - kernel_copies_run(expected))

    def keep(self) -> None:
        self.args.keep.mkdir(parents=True, exist_ok=True)
        stem = self.args.keep / self.batch.name()
        shutil.copyfile(self.source, f"{stem}{self.source.suffix}")
        pathlib.Path(f"{stem}.log").write_text("\n".join([*self.log, ""]), encoding="utf-8")
        print(f"FAIL: {self.batch.name()}; see {stem}.log", flush=True)

    def judge(self) -> collections.Counter[str]:
        tested = self.cc.plus(self.batch.level, *self.flags, "-fchecking")
        report = self.source.with_name("report")
        try:
            if MODES[self.batch.mode].has_kernels:
                report.touch()
                output = self.execute(tested.plus(f"-fopt-info-optimized={report}"))
                self.count_kernels(output, report.read_text())
            else:
                output = self.execute(tested.plus(f"-fplugin-arg-ranger-report={report}"))
                self.count_coverage(output, report.read_text())
            self.compare(tested, output, "")
            if self.args.verify:
                self.compare(tested.verifying(), self.execute(tested.verifying()), " under verify")
        except SystemExit as failed_command:
            self.log.append(str(failed_command))
            self.failed.add("the whole batch")
        if self.failed:
            self.keep()
        self.counts.update(passed=len(self.batch.seeds) - len(self.failed), failed=len(self.failed))
        return self.counts


def main() -> int:
    parser = campaign_parser(__doc__)
    parser.add_argument("--count", default=1000, type=int)
    parser.add_argument("--seed", default=1, type=int)
    parser.add_argument("--verify", action="store_true", help="build under `verify` as well")
    parser.add_argument("--modes", default="", help="a pattern for the modes to take in turn")
    cc, args = parse_arguments(parser)

    def judge(batch: Batch) -> collections.Counter[str]:
        with scratch_folder() as scratch:
            return Trial(cc, args, batch, scratch).judge()

    end, modes = args.seed + args.count, [mode for mode in MODES if re.search(args.modes, mode)]
    if not modes:
        raise SystemExit(f"no mode's name matches {args.modes!r}")
    batches = []
    for start in range(args.seed, end, BATCH):
        mode, seeds = modes[start // BATCH % len(modes)], range(start, min(start + BATCH, end))
        mixes = [mix for mix in MIXES if not (MODES[mode].is_cxx and "-m32" in mix)]
        levels, extra = settings(args, str(start), mixes)
        if MODES[mode].is_cxx and "-m32" in extra:
            continue
        extra += MODES[mode].flags_32 if "-m32" in extra else ()
        batches += [Batch(mode, level, extra, seeds) for level in levels]
    batches = [batch for batch in batches if re.search(args.filter, batch.name())]
    counts = sum(in_parallel(args.jobs, judge, batches), collections.Counter[str]())
    passed, failed = counts.pop("passed", 0), counts.pop("failed", 0)
    print(", ".join(f"{count} {what}" for what, count in counts.items()))
    return tally(passed, failed)


if __name__ == "__main__":
    sys.exit(main())
