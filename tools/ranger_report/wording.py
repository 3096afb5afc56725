"""Words and numbers that the summary, the pages and SARIF share."""
import functools
import os

from .checks import Check, Details, Report

# The records name files and quote sources, which must not reach a terminal as commands.
CONTROLS = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7f, 0xa0))}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@functools.cache
def shown_path(path: str) -> str:
    """Relative to the current folder, if it lies below that."""
    return path.removeprefix(os.path.join(os.getcwd(), ""))


def place_of(check: Check) -> str:
    return f"{shown_path(check.path)}:{check.line}:{check.column}"


def amount(report: Report, runs: float) -> str:
    return f"{runs:,.0f}" if report.is_measured or runs >= 100 else f"{runs:.3g}"


def cost_of(report: Report, check: Check) -> str:
    if check.is_measured and check.details().is_guarded:
        return "run only if a guard fails"
    if check.is_measured:
        return f"{counted(int(check.runs), 'run')} ({report.share(check.runs):.1%})"
    return "no profile" if report.is_measured else f"about {amount(report, check.runs)} a call"


def verdict_on(check: Check, details: Details) -> str:
    state = ("must fail" if check.must_fail
             else "left in a slow copy" if details.is_guarded else "left")
    return f"{check.kind} check {state}"


def headline(report: Report) -> list[str]:
    copies = sum(total.copies for total in report.kinds.values())
    lines = [f"{counted(len(report.checks), 'check')} left in {counted(report.units, 'unit')}, "
             f"compiled to {copies:,} in the object code."]
    if report.proved:
        lines.append(f"{report.proved:,} more were proved safe.  That is not the gain: GCC alone "
                     "removes many of those.")
    if report.units_left_out:
        lines.append(f"Left out, as probes or excluded: {counted(report.units_left_out, 'unit')}.")
    if report.unmeasured:
        lines.append(f"Not ranked, for lack of a profile: {counted(report.unmeasured, 'check')}.")
    elif report.checks and not report.is_measured:
        lines.append("Runs are GCC's estimates for one call of each function.  Build with "
                     "-fprofile-use for real counts.")
    return lines
