"""report_objects.py --cc GCC --flags=FLAGS --cache FOLDER --output FOLDER [--handlers] LIST

Builds the corpus hardened, and compares by kind the checks that the report lists with the branches
to a failure in the object code.  A branch's kind comes from its instruction, or from the operator
at its line and column.  The sources are preprocessed, so that no macro hides the operator.
With --handlers a failure calls the sanitizer's library instead of trapping, which names its kind.
"""
import collections
import json
import pathlib
import re
from collections.abc import Iterable, Sequence

from corpus import Unit, corpus_parser, read_units
from harness import HARDENED, Compiler, in_parallel, parse_arguments, run
from machine_checks import OVERFLOW, TRAP, Branch, failing_tests

OPERATORS = {"bounds": rb"[][]", "shift": rb"<<|>>", "division": rb"[/%]"}
HANDLERS = {"shift": "shift", "bounds": "out_of_bounds", "division": "divrem",
            "signed-overflow": "_overflow"}
# By kind, unit, line and column.
Counts = collections.Counter[tuple[str, pathlib.Path, int, int]]


def kind_of(branch: Branch, text: bytes) -> str:
    if branch.failure != TRAP:
        return next((kind for kind, name in HANDLERS.items() if name in branch.failure),
                    "assertion")
    if branch.mnemonic in OVERFLOW:
        return "signed-overflow"
    # GCC may give the last operation of an assignment the place of the whole.
    kinds = (kind for kind, pattern in OPERATORS.items() if re.match(pattern, text)
             or (kind != "bounds" and re.match(rb"\w* ?= .*(%s)" % pattern, text)))
    return next(kinds, "unclear")


def link_alone(cc: Compiler, obj: pathlib.Path, program: pathlib.Path) -> None:
    """With a stub for each symbol that it lacks, so that every jump and call has its target."""
    missing = re.findall(r"(TLS)? +\w+ +\w+ +UND (?!_GLOBAL_OFFSET)(\S+)",
                         run(["readelf", "--wide", "--symbols", obj]).stdout)
    stubs = program.with_suffix(".s")
    stubs.write_text("".join(f".section {'.tdata' if is_local else '.text'}\n"
                             f".globl {name}\n{name}: ret\n" for is_local, name in missing))
    run([cc.driver, obj, stubs, "-nostdlib", "-static", "-o", program])


def count(cc: Compiler, hardening: Sequence[str], unit: Unit,
          output: pathlib.Path) -> tuple[Counts, Counts]:
    source = output / unit.cache_name(".i" if unit.source.suffix == ".c" else ".ii")
    program, records = source.with_suffix(""), source.with_suffix(".jsonl")
    run(unit.command(cc.stock(), *hardening, "-E", "-P", "-o", source))
    records.unlink(missing_ok=True)
    obj = source.with_suffix(".o")
    run(Unit(source, unit.flags).command(cc, *hardening, "-g1", "-c", "-o", obj,
                                         f"-fplugin-arg-ranger-report={records}"))
    link_alone(cc.stock(), obj, program)
    lines = [b"", *source.read_bytes().splitlines()]
    listed = ((check["kind"], check.get("chain", [check])[0])
              for line in records.read_bytes().splitlines() for check in json.loads(line)["left"])
    return (Counts((kind, source, place["line"], place["column"]) for kind, place in listed),
            Counts((kind_of(branch, lines[line][column - 1:]), source, line, column)
                   for branch, ((_, line, column), *_) in failing_tests(program)))


def print_table(title: str, listed: Iterable[str], found: Iterable[str]) -> None:
    ours, theirs = collections.Counter(listed), collections.Counter(found)
    ours["total"], theirs["total"] = ours.total(), theirs.total()
    print(f"{title:22}{'report':>8}{'object':>8}{'difference':>12}")
    for kind, _ in (ours | theirs).most_common():
        print(f"{kind:22}{ours[kind]:8}{theirs[kind]:8}"
              f"{ours[kind] / max(theirs[kind], 1) - 1:12.1%}")


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--output", required=True, type=pathlib.Path)
    parser.add_argument("--handlers", action="store_true")
    cc, args = parse_arguments(parser)
    hardening = [("-fno-sanitize-recover=all" if args.handlers and "trap" in flag else flag)
                 for flag in HARDENED]
    args.output.mkdir(parents=True, exist_ok=True)
    counts = list(in_parallel(args.jobs, lambda unit: count(cc, hardening, unit, args.output),
                              read_units(args.list, args.filter)))
    listed, found = (sum(column, Counts()) for column in zip(*counts))
    print_table("checks in the source", (key[0] for key in listed), (key[0] for key in found))
    print_table("with all their copies", (key[0] for key in listed.elements()),
                (key[0] for key in found.elements()))


if __name__ == "__main__":
    main()
