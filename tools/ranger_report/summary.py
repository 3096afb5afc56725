"""The one screen that the command prints."""
from collections.abc import Iterator

from .checks import Check, Report
from .wording import (CONTROLS, amount, cost_of, counted, headline, place_of, shown_path,
                      verdict_on)

MAX_FAILING = 5


def describe(report: Report, check: Check, lead: str = "") -> Iterator[str]:
    details = check.details()
    cost = "" if check.must_fail else f", {cost_of(report, check)}"
    caller = details.chain[-1] if details.chain else None
    inlined = (f" (from {shown_path(caller.path)}:{caller.line})"
               if caller and (caller.path, caller.line) != (check.path, check.line) else "")
    yield (f"{place_of(check)}: {lead}{verdict_on(check, details)} in '{details.function}'"
           f"{inlined}{cost}")
    yield f"    {details.reason}"
    if details.advice:
        yield f"    to remove it, {details.advice}"


def kinds(report: Report) -> Iterator[str]:
    yield f"{'kind':18}{'checks':>8}{'compiled':>10}{'in loops':>10}{'runs':>17}{'share':>8}"
    for kind, total in report.kinds.items():
        yield (f"{kind:18}{total.checks:8,}{total.copies:10,}{total.in_loops:10,}"
               f"{amount(report, total.runs):>17}{report.share(total.runs):8.1%}")


def summary(report: Report, top: int) -> Iterator[str]:
    yield from headline(report)
    if report.checks:
        yield ""
        yield from kinds(report)
    shown = report.failing[:max(top, MAX_FAILING)]
    if shown:
        yield ""
        yield f"{counted(len(report.failing), 'check')} must fail if reached:"
    for check in shown:
        yield from describe(report, check)
    if len(shown) < len(report.failing):
        yield f"and {len(report.failing) - len(shown):,} more; --top or --html lists them"
    costliest = report.costliest(top)
    if costliest:
        yield ""
        share = report.share(sum(check.runs for check in costliest))
        yield f"The costliest, with {share:.1%} of the runs:"
    for check in costliest:
        yield from describe(report, check)


def print_lines(lines: Iterator[str]) -> None:
    print("\n".join([line.translate(CONTROLS) for line in lines]), flush=True)
