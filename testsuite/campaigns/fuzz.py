"""fuzz.py --cache FOLDER --keep FOLDER [--count N] [--seed FIRST] [OPTION...]

Runs Csmith's programs, which must print the checksum of the stock compiler's -O0 build.
"""
import pathlib
import random
import sys

from campaign import Program, campaign_parser, run_campaign
from harness import Compiler, cached, on_target, parse_arguments, run, scratch_folder

# -idirafter, because a relocated compiler's own headers must come first.
FLAGS = ["-idirafter", "/usr/include/csmith"]
# Leaving these out keeps more values in SSA names, where ranges are.
FEATURES = ("pointers", "structs", "unions", "arrays", "volatiles", "bitfields", "jumps", "math64")
SIZES = range(4_000, 60_000)
DRAWS = 100


def csmith_options(rng: random.Random) -> list[str]:
    options = ["--concise", "--no-argc", "--no-packed-struct"]
    options += [f"--no-{feature}" for feature in FEATURES if rng.random() < 0.4]
    limits = {"seed": (1, 2**31 - 1), "max-funcs": (2, 6), "max-block-depth": (2, 5),
              "max-block-size": (2, 5), "max-expr-complexity": (2, 10), "max-array-dim": (1, 2)}
    for name, (low, high) in limits.items():
        options += [f"--{name}", str(rng.randint(low, high))]
    return options


def generate(stock: Compiler, name: str, folder: pathlib.Path) -> None:
    """Draws programs until one is of moderate size and ends within a second."""
    rng = random.Random(name)
    folder.mkdir()
    source = folder / "program.c"
    with scratch_folder() as scratch:
        for _ in range(DRAWS):
            options = csmith_options(rng)
            made = run(["csmith", *options], check=False, seconds=5, folder=scratch)
            if made.returncode or len(made.stdout) not in SIZES:
                continue
            source.write_text(f"/* csmith {' '.join(options)} */\n{made.stdout}")
            run(stock.command(source, *FLAGS, "-O0", "-w", "-pipe", "-o", scratch / "reference"))
            reference = run(on_target(scratch / "reference"), check=False, seconds=1)
            if not reference.returncode:
                (folder / "checksum").write_text(reference.stdout)
                return
    raise SystemExit(f"{name}: csmith gave no usable program in {DRAWS} tries\n{made.stderr}")


def main() -> int:
    parser = campaign_parser(__doc__)
    parser.add_argument("--count", default=1000, type=int)
    parser.add_argument("--seed", default=1, type=int)
    cc, args = parse_arguments(parser)
    machine = cc.target().partition("-")[0]

    def prepare(name: str, abi: list[str]) -> Program:
        # A checksum depends on the ABI, but not on the version.
        cache = args.cache / "".join(["csmith-", machine, *(f for f in abi if "/" not in f)])
        folder = cached(cache / name, lambda draft: generate(cc.stock().plus(*abi), name, draft))
        return Program(folder / "program.c", FLAGS, (folder / "checksum").read_text())

    names = [f"csmith-{seed}" for seed in range(args.seed, args.seed + args.count)]
    return run_campaign(cc, args, names, prepare)


if __name__ == "__main__":
    sys.exit(main())
