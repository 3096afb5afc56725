"""Writes index.html, and one page of annotated source for each file."""
import collections
import functools
import hashlib
import html
import math
import os
import pathlib
import pkgutil
import re
from collections.abc import Iterator
from typing import NamedTuple

import jinja2
import markupsafe
import pygments
from pygments.formatters import HtmlFormatter
from pygments.lexers import CLexer, CppLexer, FortranLexer

from . import wording
from .checks import Check, Report
from .sources import Sources

MAX_ROWS = 500
MAX_BARS = 12
# Pygments colours about 15,000 lines a second, so only the costliest files get colours.
COLOURED_LINES = 80_000
# A longer file is shown only around its checks, as a browser would be slow to lay it out.
LONGEST_WHOLE, CONTEXT = 5000, 12
HEAT_LEVELS = 5
PAGE_NAME = re.compile(r"[\w.-]*-[0-9a-f]{10}\.html")


class Stretch(NamedTuple):
    """Consecutive lines.  Only a single line has checks."""
    first: int
    last: int
    code: markupsafe.Markup
    checks: list[Check]
    follows_gap: bool


def resource(name: str) -> str:
    return (pkgutil.get_data(__package__, f"pages/{name}") or b"").decode()


@functools.cache
def page_of(path: str) -> str:
    name = re.sub(r"[^\w.-]", "_", os.path.basename(path), flags=re.ASCII)[:80]
    return f"{name}-{hashlib.sha256(path.encode(errors='replace')).hexdigest()[:10]}.html"


def shown_ranges(marked: list[int], length: int) -> list[range]:
    if length <= LONGEST_WHOLE:
        return [range(1, length + 1)]
    ranges: list[range] = []
    for line in marked:
        start = max(line - CONTEXT, 1)
        if ranges and start <= ranges[-1].stop:
            start = ranges.pop().start
        ranges.append(range(start, min(line + CONTEXT, length) + 1))
    return ranges


def coloured(path: str, lines: list[str]) -> list[str]:
    suffix = os.path.splitext(path)[1]
    lexer = CLexer if suffix == ".c" else FortranLexer if suffix[:2].lower() == ".f" else CppLexer
    marked: list[str] = pygments.highlight("\n".join([*lines, ""]), lexer(stripnl=False),
                                           HtmlFormatter(nowrap=True)).split("\n")
    return marked[:len(lines)]


class Site:
    def __init__(self, report: Report, sources: Sources) -> None:
        self.report, self.sources = report, sources
        self.colours_left = COLOURED_LINES
        self.by_path: dict[str, list[Check]] = collections.defaultdict(list)
        for check in report.checks:
            self.by_path[check.path].append(check)
        self.templates = jinja2.Environment(
            loader=jinja2.FunctionLoader(resource), autoescape=True, trim_blocks=True,
            lstrip_blocks=True, undefined=jinja2.StrictUndefined)
        self.templates.globals.update(report=report, wording=wording, page_of=page_of,
                                      heat=self.heat, has_page=self.by_path.__contains__,
                                      short_path=self.short_path)
        # What all the paths start with says nothing.
        own = [wording.shown_path(path) for path in self.by_path if not path.startswith("/usr/")]
        self.prefix = os.path.commonprefix(own).rpartition("/")[0] + "/"

    def short_path(self, path: str) -> str:
        return wording.shown_path(path).removeprefix(self.prefix if self.prefix != "/" else "")

    def heat(self, runs: float) -> int:
        """One level for each factor of 4 below the costliest check, and 0 for what never ran."""
        if not runs:
            return 0
        steps = math.log(self.report.checks[0].runs, 4) - math.log(runs, 4)
        return max(HEAT_LEVELS - max(int(steps), 0), 1)

    def markup(self, path: str, lines: list[str]) -> list[str]:
        if len(lines) > self.colours_left:
            return html.escape("\n".join(lines), quote=False).split("\n")
        self.colours_left -= len(lines)
        return coloured(path, lines)

    def stretches(self, path: str, lines: list[str],
                  by_line: dict[int, list[Check]]) -> Iterator[Stretch]:
        marked = sorted(line for line in by_line if 1 <= line <= len(lines))
        for shown in shown_ranges(marked, len(lines)):
            code = self.markup(path, lines[shown.start - 1:shown.stop - 1])
            cuts = sorted({shown.start, shown.stop,
                           *(line + step for line in shown if line in by_line for step in (0, 1))})
            for first, stop in zip(cuts, cuts[1:]):
                text = "\n".join(code[first - shown.start:stop - shown.start])
                yield Stretch(first, stop - 1, markupsafe.Markup(text), by_line.get(first, []),
                              first == shown.start > 1)

    def source_page(self, path: str) -> str:
        checks = self.by_path[path]
        lines = self.sources.lines(path)
        by_line = collections.defaultdict(list)
        for check in checks:
            by_line[check.line].append(check)
        homeless = sorted(line for line in by_line if not 1 <= line <= len(lines or ()))
        rows = [*self.stretches(path, lines or [], by_line),
                *(Stretch(line, line, markupsafe.Markup(), by_line[line], False)
                  for line in homeless)]
        return self.templates.get_template("source.html").render(
            path=path, checks=checks, rows=rows, is_missing=lines is None,
            is_short=lines is not None and any(line > 0 for line in homeless))

    def write(self, folder: pathlib.Path) -> None:
        pages = folder / "sources"
        pages.mkdir(parents=True, exist_ok=True)
        for stale in pages.iterdir():
            if PAGE_NAME.fullmatch(stale.name):
                stale.unlink()

        def save(path: pathlib.Path, text: str) -> None:
            path.write_text(text, encoding="utf-8", errors="replace")

        files = self.report.totals("path")
        save(folder / "style.css", resource("style.css") + "\n".join(
            HtmlFormatter(style="friendly").get_token_style_defs(".code")))
        save(folder / "tables.js", resource("tables.js"))
        save(folder / "index.html", self.templates.get_template("index.html").render(
            kinds=self.report.kinds, files=files, max_bars=MAX_BARS,
            costliest=self.report.costliest(MAX_ROWS)))
        for path in files:
            save(pages / page_of(path), self.source_page(path))
