"""The command line."""
import argparse
import gc
import io
import os
import pathlib
import signal
import sys
from typing import NoReturn

from .baseline import added_checks, verdict
from .checks import Report
from .lines import ReportError
from .records import Reader
from .sarif import write_sarif
from .sources import Sources
from .summary import print_lines, summary

ADDS_CHECKS, FAILED = 1, 2


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"'{text}' is not a number of checks")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="ranger-report",
        description="Says which run-time checks cost most, and what would remove them.",
        epilog="The exit status is 1 if --baseline finds new checks, and 2 after an error.")
    parser.add_argument("files", nargs="+", metavar="FILE",
                        help="what -fplugin-arg-ranger-report=FILE wrote, or - for standard input")
    parser.add_argument("--top", type=count, default=10, metavar="N",
                        help="how many of the costliest checks to print (default: 10)")
    parser.add_argument("--html", type=pathlib.Path, metavar="DIR",
                        help="write DIR/index.html and annotated sources")
    parser.add_argument("--sarif", type=pathlib.Path, metavar="FILE", help="write SARIF 2.1.0")
    parser.add_argument("--baseline", action="append", metavar="OLD",
                        help="list the checks that OLD lacks and that must fail or are in a hot "
                             "loop; may be repeated")
    parser.add_argument("--exclude", action="append", default=[], metavar="GLOB",
                        help="leave out the translation units that match, such as 'tests/*'")
    parser.add_argument("--keep-probes", action="store_true",
                        help="count the test programs of configure, CMake, Meson and Kbuild")
    parser.add_argument("--source-root", type=pathlib.Path, metavar="DIR",
                        help="where the sources are, if they have moved since the build")
    return parser.parse_intermixed_args()


def write_site(folder: pathlib.Path, report: Report, sources: Sources) -> None:
    try:
        # Nothing else needs Jinja2 and Pygments, which also take long to load.
        from .site import Site
    except ModuleNotFoundError as error:
        raise ReportError(f"--html needs the Python module {error.name}; on Debian, install "
                          "python3-jinja2 and python3-pygments") from None
    Site(report, sources).write(folder)


def run(args: argparse.Namespace) -> NoReturn:
    def read(paths: list[str]) -> Report:
        return Report(paths, Reader(args.exclude, args.keep_probes))

    if args.source_root and not args.source_root.is_dir():
        raise ReportError(f"--source-root {args.source_root}: no such folder")
    report, sources = read(args.files), Sources(args.source_root)
    added = added_checks(read(args.baseline), report) if args.baseline else None
    if args.sarif:
        if args.sarif.exists() and any(args.sarif.samefile(path) for path in
                                       (*args.files, *(args.baseline or ())) if path != "-"):
            raise ReportError(f"--sarif {args.sarif} would overwrite the records")
        write_sarif(args.sarif, report, sources, added)
    if args.html:
        write_site(args.html, report, sources)
    print_lines(summary(report, args.top) if added is None else verdict(report, added))
    # The output has been flushed, and freeing a large report would take a fifth of the time.
    os._exit(ADDS_CHECKS if added else 0)


def main() -> int:
    # The records hold no cycles, and searching them for some would double the time.
    gc.disable()
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        run(parse_arguments())
    except ReportError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename or 'output'}: {error.strerror}"
    print(f"ranger-report: {message}", file=sys.stderr)
    return FAILED
