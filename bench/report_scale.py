"""report_scale.py --tool ranger-report FILE...

Times ranger-report on 100,000 checks, and on 100,000 records.  The real records in the FILEs are
repeated, each time in another folder that leads to the same sources, so that no two are merged and
each source gets its own page.
"""
import argparse
import itertools
import json
import pathlib
import re

from harness import processor_seconds, scratch_folder

SIZE = 100_000


def measure(tool: pathlib.Path, lines: list[str], count: int) -> None:
    with scratch_folder() as scratch:
        def repeated(index: int) -> list[str]:
            (scratch / str(index)).symlink_to("/")
            return [re.sub(r'(?<=[{ ]")/', f"{scratch}/{index}/", line)
                    .replace('"shared_symbol": "', f'"shared_symbol": "{index}') for line in lines]

        records = scratch / "report.jsonl"
        copies = itertools.chain.from_iterable(map(repeated, itertools.count()))
        records.write_text("\n".join(itertools.islice(copies, count)), "utf-8")
        summary = processor_seconds([tool, records])
        pages = processor_seconds([tool, records, "--html", scratch / "pages"])
        print(f"{records.stat().st_size >> 20} MB: summary {summary:.2f} s, and {pages:.1f} s for "
              f"{len(list(scratch.glob('pages/sources/*'))):,} pages", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--tool", required=True, type=pathlib.Path)
    parser.add_argument("files", nargs="+", type=pathlib.Path)
    args = parser.parse_args()
    lines = [line for path in args.files for line in path.read_text("utf-8").splitlines()]
    density = sum(json.loads(line)["checks_left"] for line in lines) / len(lines)
    for count in (round(SIZE / density), SIZE):
        print(f"{count:,} records with about {count * density:,.0f} checks", end=", ")
        measure(args.tool, lines, count)


if __name__ == "__main__":
    main()
