"""Finds the checks that a change adds, without relying on line numbers."""
import collections
import os
import re
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from .checks import Check, Report
from .summary import describe
from .wording import counted

# With a profile, a loop is hot for a check that has this share of all runs.
HOT_SHARE = 0.001


class Traits(NamedTuple):
    kind: str
    must_fail: bool
    file: str
    function: str
    expression: str


# From the closest match to the loosest: unchanged, edited in its function, moved with its function,
# and in a function that was renamed.
MATCHES: tuple[Callable[[Traits], Hashable], ...] = (
    lambda traits: traits,
    lambda traits: traits._replace(expression=""),
    lambda traits: traits._replace(file=""),
    lambda traits: traits._replace(function=""),
)


def traits_of(check: Check) -> Traits:
    details = check.details()
    # Inlining and cloning change how a function is named.
    function = re.sub(r"<.*>|\..*", "", details.function).rpartition("::")[2]
    return Traits(check.kind, check.must_fail, os.path.basename(check.path), function,
                  "".join(details.expression.split()))


def watched(report: Report) -> list[tuple[Check, Traits]]:
    """In the order of the source, so that of two equal checks the later one counts as new."""
    checks = (check for check in report.checks if check.must_fail or check.in_loop)
    return [(check, traits_of(check)) for check in sorted(checks, key=Check.place)]


def is_hot(report: Report, check: Check) -> bool:
    return report.share(check.runs) >= HOT_SHARE if check.is_measured else check.weight > 1


def added_checks(old: Report, new: Report) -> list[Check]:
    """Those that must fail or are in a hot loop, and had no counterpart."""
    before, after = [traits for _, traits in watched(old)], watched(new)
    for match in MATCHES:
        unmatched = collections.defaultdict(list)
        for traits in before:
            unmatched[match(traits)].append(traits)
        added = []
        for check, traits in after:
            if twins := unmatched[match(traits)]:
                twins.pop()
            else:
                added.append((check, traits))
        before, after = [traits for twins in unmatched.values() for traits in twins], added
    return sorted((check for check, _ in after if check.must_fail or is_hot(new, check)),
                  key=lambda check: (not check.must_fail, -check.runs))


def verdict(report: Report, added: list[Check]) -> Iterator[str]:
    failing = sum(check.must_fail for check in added)
    yield (f"Since the baseline: {counted(len(added) - failing, 'new check')} in hot loops, "
           f"and {failing:,} that must fail.")
    for check in added:
        yield from describe(report, check, "new ")
