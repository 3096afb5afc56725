#!/usr/bin/env python3
"""measure.py --cc GCC --meter passmeter.so [--config NAME=FLAGS]...
                  [--raw FOLDER] [--passes REGEX] [--no-count] LIST

Compiles a corpus under passmeter and summarises the passes.  LIST is the output
of corpus.sh.  Without --config there is one, "base", with no extra flags.
--raw keeps passmeter's rows as FOLDER/NAME.tsv.

Example: measure.py --cc gcc --meter ./passmeter.so \\
             --config base= --config novrp=-fno-tree-vrp open.list
"""
import argparse
import pathlib
import shlex
from dataclasses import dataclass

from corpus import Unit, read_units
from harness import Compiler, run, scratch_folder
from meter import Totals, compile_ns, meter_flags, print_passes, read_rows

PASSES = r"vrp|ranger|thread|tree-dom|strlen|wrestrict|walloca|waccess"


@dataclass
class Measurement:
    passes: Totals
    text_bytes: int


def text_size(obj: pathlib.Path) -> int:
    """Bytes in all .text* sections of an object file."""
    table = run(["size", "-A", obj]).stdout
    return sum(int(line.split()[1]) for line in table.splitlines() if line.startswith(".text"))


def measure(units: list[Unit], configs: dict[str, Compiler], meter: pathlib.Path,
            raw: pathlib.Path | None = None, count: bool = True) -> dict[str, Measurement]:
    """Compiles each unit under every configuration in turn, one compile at a time, so that
    changes in machine load fall on all configurations alike."""
    text = dict.fromkeys(configs, 0)
    with scratch_folder() as scratch:
        rows = {name: (raw or scratch) / f"{name}.tsv" for name in configs}
        for path in rows.values():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("")
        obj = scratch / "unit.o"
        for unit in units:
            for name, cc in configs.items():
                flags = [*cc.flags, *meter_flags(meter, rows[name], count)]
                run(unit.command(cc.stock(), *flags, "-c", "-o", obj))
                text[name] += text_size(obj)
        return {name: Measurement(read_rows(rows[name]), text[name]) for name in configs}


def summarise(results: dict[str, Measurement], pattern: str) -> None:
    for name, result in results.items():
        left = result.passes["tree-optimized"]["before"]
        code = f", branches left {left}, .text {result.text_bytes}" if result.text_bytes else ""
        print(f"{name}: cpu {compile_ns(result.passes) / 1e9:.2f} s{code}")
        print_passes(result.passes, pattern)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("list", type=pathlib.Path)
    parser.add_argument("--cc", required=True)
    parser.add_argument("--meter", required=True, type=pathlib.Path)
    parser.add_argument("--config", action="append")
    parser.add_argument("--raw", type=pathlib.Path)
    parser.add_argument("--passes", default=PASSES)
    parser.add_argument("--no-count", action="store_true")
    args = parser.parse_args()
    configs = {name: Compiler(args.cc, tuple(shlex.split(flags)))
               for name, _, flags in (config.partition("=") for config in args.config or ["base="])}
    summarise(measure(read_units(args.list), configs, args.meter, args.raw, not args.no_count),
              args.passes)


if __name__ == "__main__":
    main()
