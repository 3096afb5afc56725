"""report_objects.py --cc GCC --flags=FLAGS --cache FOLDER --output FOLDER LIST

Builds the corpus hardened, and compares by kind the checks that the report lists with the branches
to a failure in the object code.  A branch's kind comes from its instruction, or from the operator at
its line and column.  The sources are preprocessed, so that no macro hides the operator.
"""
import collections
import json
import pathlib
import re

from corpus import Unit, corpus_parser, read_units
from harness import HARDENED, Compiler, in_parallel, parse_arguments, run
from machine_checks import Branch, failing_branches, frames_at

TOLERANCE = 0.02
OPERATORS = {"bounds": rb"[][]", "shift": rb"<<|>>", "division": rb"[/%]"}
Counts = collections.Counter[str]


def kind_of(branch: Branch, text: bytes) -> str:
    if branch.mnemonic in ("jo", "jno"):
        return "signed-overflow"
    kinds = (kind for kind, pattern in OPERATORS.items() if branch.traps and re.match(pattern, text))
    return next(kinds, "unclear" if branch.traps else "assertion")


def count(cc: Compiler, unit: Unit, output: pathlib.Path) -> tuple[Counts, Counts]:
    source = output / unit.cache_name(".i" if unit.source.suffix == ".c" else ".ii")
    program, records = source.with_suffix(""), source.with_suffix(".jsonl")
    run(unit.command(cc.stock(), *HARDENED, "-E", "-P", "-o", source))
    records.unlink(missing_ok=True)
    run(Unit(source, unit.flags).command(
        cc, *HARDENED, "-g1", f"-fplugin-arg-ranger-report={records}", "-nostartfiles",
        "-Wl,--unresolved-symbols=ignore-all,--noinhibit-exec", "-o", program))
    lines, branches = [b"", *source.read_bytes().splitlines()], failing_branches(program)
    return (collections.Counter(check["kind"] for line in records.read_bytes().splitlines()
                                for check in json.loads(line)["left"]),
            collections.Counter(kind_of(branch, lines[frames[0].line][frames[0].column - 1:])
                                for branch, frames in zip(branches, frames_at(program, branches))))


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--output", required=True, type=pathlib.Path)
    cc, args = parse_arguments(parser)
    args.output.mkdir(parents=True, exist_ok=True)
    counts = list(in_parallel(args.jobs, lambda unit: count(cc, unit, args.output),
                              read_units(args.list, args.filter)))
    listed, found = (sum(column, Counts()) for column in zip(*counts))
    listed["total"], found["total"] = listed.total(), found.total()
    print(f"{'checks left':18}{'report':>8}{'object':>8}{'difference':>12}")
    for kind, _ in (listed | found).most_common():
        difference = listed[kind] / max(found[kind], 1) - 1
        print(f"{kind:18}{listed[kind]:8}{found[kind]:8}{difference:12.1%}",
              "!" * (abs(difference) > TOLERANCE))


if __name__ == "__main__":
    main()
