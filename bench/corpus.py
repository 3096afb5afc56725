"""The translation units that corpus.sh lists, and their preprocessed copies."""
import argparse
import pathlib
import re
import shlex
from dataclasses import dataclass

from harness import Compiler, Word, argument_parser, cached, digest, in_parallel, run

# Stops a compile after the early passes, which include rvrp1 and evrp.
EARLY_ONLY = ("-flto", "-fno-fat-lto-objects", "-flto-compression-level=0")


@dataclass(frozen=True)
class Unit:
    source: pathlib.Path
    flags: tuple[str, ...]

    def command(self, cc: Compiler, *words: Word) -> list[Word]:
        return cc.command(self.source, "-O2", "-w", *self.flags, *words)

    def cache_name(self, suffix: str) -> str:
        return f"{self.source.stem}-{digest(self.source, *self.flags)}{suffix}"


def corpus_parser(usage: str | None) -> argparse.ArgumentParser:
    parser = argument_parser(usage)
    parser.add_argument("list", type=pathlib.Path, help="the output of corpus.sh")
    parser.add_argument("--cache", required=True, type=pathlib.Path)
    parser.add_argument("--filter", default="", help="a pattern for the paths of the units")
    return parser


def parse_units(listing: str) -> list[Unit]:
    rows = map(shlex.split, listing.splitlines())
    return [Unit(pathlib.Path(source), tuple(flags)) for source, *flags in rows]


def read_units(listing: pathlib.Path, pattern: str = "") -> list[Unit]:
    units = [unit for unit in parse_units(listing.read_text(encoding="utf-8"))
             if re.search(pattern, str(unit.source))]
    if not units:
        raise SystemExit(f"no unit in {listing} matches {pattern!r}")
    return units


def preprocessed_units(cc: Compiler, args: argparse.Namespace) -> list[Unit]:
    folder = args.cache / "preprocessed" / cc.identity()

    def preprocess(unit: Unit) -> Unit:
        path = folder / unit.cache_name(".i" if unit.source.suffix == ".c" else ".ii")
        cached(path, lambda draft: run(unit.command(cc.stock(), "-E", "-o", draft)))
        return Unit(path, unit.flags)

    return list(in_parallel(args.jobs, preprocess, read_units(args.list, args.filter)))
