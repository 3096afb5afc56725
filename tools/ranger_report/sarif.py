"""The checks as SARIF 2.1.0, for code scanning and editors."""
import collections
import hashlib
import json
import os
import pathlib
import re
import urllib.parse

from .baseline import traits_of
from .checks import Check, Report
from .lines import Json
from .sources import Sources
from .wording import cost_of, shown_path, verdict_on

# GitHub shows no more.
MAX_RESULTS = 5000


def location(sources: Sources, path: str, line: int, column: int) -> Json:
    shown = shown_path(path)
    uri = urllib.parse.quote(shown, errors="replace")
    place: Json = {"artifactLocation": {"uri": f"file://{uri}"} if os.path.isabs(shown)
                   else {"uri": uri, "uriBaseId": "SRCROOT"}}
    if line > 0:
        place["region"] = {"startLine": line}
    if line > 0 and column > 0:
        place["region"]["startColumn"] = sources.character_column(path, line, column)
    return {"physicalLocation": place}


def plain_text(text: str) -> Json:
    """Brackets would start a link, and braces a placeholder."""
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[][\\]", r"\\\g<0>", text))}


def rule_of(check: Check) -> str:
    return f"{check.kind}/{'must-fail' if check.must_fail else 'left'}"


def result(report: Report, check: Check, sources: Sources) -> Json:
    details = check.details()
    cost = "" if check.must_fail else f", {cost_of(report, check)}"
    advice = f" To remove it, {details.advice}." if details.advice else ""
    found = {
        "ruleId": rule_of(check),
        "level": "error" if check.must_fail else "note",
        "message": plain_text(f"{verdict_on(check, details)}{cost}: {details.reason}.{advice}"),
        "locations": [{**location(sources, check.path, check.line, check.column),
                       "logicalLocations": [{"name": details.function, "kind": "function"}]}],
        "properties": {"copies": check.copies,
                       "count" if check.is_measured else "frequency": check.runs},
    }
    if details.chain:
        found["relatedLocations"] = [
            {"id": index, **location(sources, *frame[1:]),
             "message": plain_text(f"in '{frame.function}'")}
            for index, frame in enumerate(details.chain)]
    return found


def fingerprints(checks: list[Check]) -> dict[int, str]:
    """By each check's id(), a name that stays when lines move."""
    seen: collections.Counter[str] = collections.Counter()
    names = {}
    for check in sorted(checks, key=Check.place):
        digest = hashlib.sha256(json.dumps(traits_of(check)).encode()).hexdigest()[:20]
        seen[digest] += 1
        names[id(check)] = f"{digest}:{seen[digest]}"
    return names


def write_sarif(path: pathlib.Path, report: Report, sources: Sources,
                added: list[Check] | None) -> None:
    """ADDED is None without a baseline."""
    new = {id(check) for check in added or ()}
    checks = sorted(report.checks,
                    key=lambda check: (not check.must_fail, id(check) not in new))[:MAX_RESULTS]
    names = fingerprints(checks)
    results = [result(report, check, sources) for check in checks]
    for check, found in zip(checks, results):
        found["partialFingerprints"] = {"rangerCheck/v1": names[id(check)]}
        if id(check) in new:
            found.update(baselineState="new", level="error" if check.must_fail else "warning")
    rules = [{"id": rule, "shortDescription": plain_text(
                 f"A run-time check of the kind '{check.kind}' "
                 + ("fails whenever it is reached" if check.must_fail else "is left in the code"))}
             for rule, check in sorted({rule_of(check): check for check in checks}.items())]
    root = pathlib.Path.cwd().as_uri().rstrip("/") + "/"
    run = {"tool": {"driver": {"name": "ranger-report", "rules": rules}},
           "originalUriBaseIds": {"SRCROOT": {"uri": root}},
           "columnKind": "unicodeCodePoints", "results": results,
           "properties": {"resultsLeftOut": len(report.checks) - len(checks)}}
    path.write_text(json.dumps({"version": "2.1.0", "runs": [run]}) + "\n", encoding="utf-8")
