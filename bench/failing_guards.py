#!/usr/bin/env python3
"""failing_guards.py [--cc GCC] [--flags=FLAGS] [--level=-O2]

What data costs that fails a guard of ranger-values: the instructions of each kernel in
workloads/failing-guards.c, hardened with FLAGS over hardened by the stock compiler.  The rows for
quiet data, which passes, show what the guard gains.
"""
import collections
import pathlib
import re

from harness import CACHEGRIND, HARDENED, argument_parser, parse_arguments, run, scratch_folder

SOURCE = pathlib.Path(__file__).with_name("workloads") / "failing-guards.c"
LENGTHS = (2, 8, 20, 32, 48, 64, 100, 4000)
FAILING = ("loud", "spike")


def kernel_instructions(program: pathlib.Path, length: int, data: str) -> collections.Counter[str]:
    profile = program.with_name("profile")
    run([*CACHEGRIND, f"--cachegrind-out-file={profile}", program, str(length), data])
    counts: collections.Counter[str] = collections.Counter()
    for name, lines in re.findall(r"(?m)^fn=kernel_(\w+).*\n((?:\d+ \d+\n)+)", profile.read_text()):
        counts[name] += sum(map(int, lines.split()[1::2]))
    return counts


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--level", default="-O2")
    cc, args = parse_arguments(parser)
    rows: dict[tuple[str, str], list[float]] = collections.defaultdict(list)
    with scratch_folder() as scratch:
        for compiler, name in ((cc.stock(), "stock"), (cc, "tested")):
            run(compiler.command(SOURCE, args.level, *HARDENED, "-static", "-o", scratch / name))
        for length in LENGTHS:
            # Without guards, the count does not depend on the data.
            stock = kernel_instructions(scratch / "stock", length, "loud")
            for data in ("quiet", *FAILING):
                for kernel, count in kernel_instructions(scratch / "tested", length, data).items():
                    rows[kernel, data].append(count / stock[kernel])
    print(f"{'length':18}" + "".join(f"{length:6}" for length in LENGTHS))
    for (kernel, data), ratios in sorted(rows.items()):
        print(f"{kernel:11}{data:7}" + "".join(f"{ratio:6.2f}" for ratio in ratios))
    worst = max(max(ratios) for (_, data), ratios in rows.items() if data in FAILING)
    print(f"failing data costs at most {worst:.2f}")


if __name__ == "__main__":
    main()
