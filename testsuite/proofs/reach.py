"""Finds the statements that no lemma has run, so that a new rule needs a new lemma."""
import pathlib
import re
from collections.abc import Iterator

from interpreter import steps_of
from syntax import Node, Sources

# Each file, and a pattern for the functions that the lemmas must run in full.
REQUIRED = {
    "gori/relations/implied.c": ".*",
    "gori/relations/expand.c": "(?!expand_offset).*",
    "gori/relations/congruence.c": ".*",
    "gori/relations/modular.c": ".*",
    "gori/relations/outcome.c": ".*",
    "gori/relations/signs.c": ".*",
    "gori/relations/linear.c": "(?!is_defined_later).*",
    "gori/relations/guards.c": "add_.*|tests_equality",
    "gori/relations/prove.c": "by_.*|prove|subtract_fact",
    "passes/values/estimates.c": "operation_bound|shift_bound|may_turn_huge",
    "passes/values/lane-guard.c": "write_goal|write_watches|scaled_value|combined|scale_of",
}
# To give up is always sound.
GIVES_UP = re.compile(r"return( 0| false| \(\(void ?\*\)0\)| values| type->varying)?;"
                      r"|continue;|break;|default:|\{|\w+->invalid = (1|true);")
# These conclude that a point is never reached, so a lemma about an execution must not get there.
CONTRADICTIONS = ("signs_contradict", "by_range", "prove")


def missed_in(node: Node, path: str, reached: set[tuple[str, int]]) -> Iterator[int]:
    for step in steps_of(node):
        if (path, step["offset"]) not in reached:
            yield step["offset"]
        yield from missed_in(step, path, reached)


def unreached(sources: Sources, path: str, reached: set[tuple[str, int]]) -> Iterator[str]:
    unit, own_text = sources.unit(path), pathlib.Path(path).read_text(encoding="utf-8")
    for name, function in unit.functions.items():
        if re.fullmatch(REQUIRED[path], name) and re.search(rf"(?m)^\w.*\b{name}\(", own_text):
            for line in map(unit.line_at, missed_in(function["inner"][-1], path, reached)):
                is_contradiction = name in CONTRADICTIONS and line in ("return 1;", "return true;")
                if not is_contradiction and not GIVES_UP.fullmatch(line):
                    yield f"{name}: `{line}`"
