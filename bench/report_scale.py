"""report_scale.py --tool ranger-report [--records 100000] FILE...

Times ranger-report on a large build.  The real records in the FILEs are repeated, each time in another
folder that leads to the same sources, so that no two are merged and each source gets its own page.
"""
import argparse
import itertools
import json
import pathlib

from harness import processor_seconds, scratch_folder


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--tool", required=True, type=pathlib.Path)
    parser.add_argument("--records", default=100_000, type=int)
    parser.add_argument("files", nargs="+", type=pathlib.Path)
    args = parser.parse_args()
    lines = [line for path in args.files for line in path.read_text("utf-8").splitlines()]
    with scratch_folder() as scratch:
        def repeated(index: int) -> list[str]:
            (scratch / str(index)).symlink_to("/")
            return [line.replace('": "/', f'": "{scratch}/{index}/')
                    .replace('"shared_symbol": "', f'"shared_symbol": "{index}') for line in lines]

        chosen = list(itertools.islice(itertools.chain.from_iterable(
            map(repeated, itertools.count())), args.records))
        records = scratch / "report.jsonl"
        records.write_text("\n".join(chosen), "utf-8")
        checks = sum(json.loads(line)["checks_left"] for line in chosen)
        print(f"{len(chosen):,} records with {checks:,} checks, {records.stat().st_size >> 20} MB")
        print(f"summary {processor_seconds([args.tool, records]):6.2f} s", flush=True)
        seconds = processor_seconds([args.tool, records, "--html", scratch / "pages"])
        print(f"pages   {seconds:6.2f} s, for {len(list(scratch.glob('pages/sources/*'))):,} files")


if __name__ == "__main__":
    main()
