"""report_advice.py --cc GCC --flags=FLAGS --tool ranger-report --cache FOLDER --output FOLDER

The walk-through of docs/report.md.  Profiles stb's JPEG codec, rewrites a copy of its sources as
the advice on the costliest checks says, and counts the instructions before and after.
"""
import json
import pathlib
import re
import shutil

from corpus import Unit
from harness import HARDENED, Compiler, instructions, parse_arguments, run
from programs import HERE, link, units_of
from report_profile import parser_with_paths, profiled

TOP = 5


def follow(summary: str, records: pathlib.Path) -> None:
    """Makes each change that SUMMARY spells out, unless an earlier one is in its way."""
    expressions = {check["advice"]: check.get("expression")
                   for line in records.read_bytes().splitlines()
                   for check in json.loads(line)["left"] if "advice" in check}
    pattern = r"^(\S+?):(\d+):.*\n.*\n +to remove it, (write (.*?)(?:, if .*)?)$"
    for name, number, advice, new in re.findall(pattern, summary, re.MULTILINE):
        path = records.with_name(name)
        lines = path.read_bytes().splitlines(keepends=True)
        old = lines[int(number) - 1]
        changed = old.replace(expressions[advice].encode(), new.encode(), 1)
        lines[int(number) - 1] = changed
        path.write_bytes(b"".join(lines))
        print(f"{name}:{number}:", changed.decode().strip() if changed != old else "as above")


def main() -> None:
    cc, args = parse_arguments(parser_with_paths(__doc__))
    driver, = units_of(HERE / "programs/stb-jpeg", args.cache / "corpus")
    folder, library = args.output, args.cache / "corpus/libstb"
    folder.mkdir(parents=True, exist_ok=True)
    for header in library.glob("stb_image*.h"):
        shutil.copy(header, folder)
    units = [Unit(driver.source, (f"-I{folder}", *driver.flags))]
    hardened, records = cc.plus("-O2", "-w", *HARDENED), folder / "checks.jsonl"
    results = set()

    def count(title: str, compiler: Compiler) -> None:
        link(compiler, units, folder / "counted")
        results.add(run([folder / "counted"]).stdout)
        print(f"{title:24}{instructions([folder / 'counted']):14,} instructions", flush=True)

    profiled(hardened, units, records)
    summary = run([args.tool, records, "--top", str(TOP), "--html", "pages"], folder=folder).stdout
    print(summary)
    count("plain, stock", cc.stock().plus("-O2", "-w"))
    count("hardened, stock", cc.stock().plus("-O2", "-w", *HARDENED))
    count("hardened, before", hardened)
    follow(summary, records)
    count("hardened, after", hardened)
    if len(results) != 1:
        raise SystemExit("the builds print different results")


if __name__ == "__main__":
    main()
