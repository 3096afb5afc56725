"""What the other theorems take for granted: the nums, the builder and the operations on sets."""
import functools
import itertools
from collections.abc import Callable, Iterator

import meaning
from contracts import (BASICS, NUMS, ROUNDING_MODES, Piece, Ranges, allows, exactly, has, in_parts,
                       pieces)
from interpreter import Run, truncated_quotient
from machine import Aggregate, Pointer, Value, new, pointer_to, truth
from meaning import TYPES, Type
from solver import Detail, order_laws, sign_laws
from terms import Bool, absolute, all_of, any_of, conjuncts, differs, equal, implies, negation
from theorems import Theorem

# Holds every sum and difference of 64-bit values.
WIDE = Type(67, True)


def number_function(name: str, least: int, run: Run) -> None:
    """The function NAME of one num agrees with its contract."""
    n = run.any("n", least, WIDE.max)
    run.contracts.update(
        BASICS, __builtin_constant_p=lambda run, value: 0,
        __builtin_clzll=lambda run, word: 64 - meaning.bit_length(word))
    arguments = (n,) if name == "num_bit_length" else (0, n)
    run.conclude(equal(run.call(name, *arguments), NUMS[name](run, *arguments)), "it is exact")


def division(mode: int, run: Run) -> None:
    ranges = Ranges(run)
    del run.contracts["num_div"], run.contracts["num_mod"]
    run.contracts["truncated_quotient"] = exactly(truncated_quotient)
    a, b = ranges.value("a", WIDE), ranges.value("b", WIDE)
    run.assume(differs(b, 0))
    for name in "num_div", "num_mod":
        run.conclude(equal(run.call(name, 0, a, b, mode), NUMS[name](run, 0, a, b, mode)),
                     f"{name} is exact")


def product_laws(run: Run) -> None:
    """The laws that solver.py gives to Z3 in place of products."""
    a, b, c, d = (run.any(name, -1 << 200, 1 << 200) for name in "abcd")
    laws = all_of(sign_laws((a, b, a * b)), equal(absolute(a) * absolute(b), absolute(a * b)))
    a, b, c, d = (run.any(name, 0, 1 << 200) for name in "abcd")
    laws = all_of(laws, order_laws((a, b, a * b), (c, d, c * d)))
    run.conclude(not any(run.solver.check(negation(law), Detail.EXACT) for law in conjuncts(laws)),
                 "the laws hold")


def ascending(parts: list[Piece]) -> Bool:
    return all_of(*(implies(part.is_there, part.low <= part.high) for part in parts),
                  *(implies(second.is_there, first.high + 1 < second.low)
                    for first, second in itertools.pairwise(parts)))


class Sets:
    """Any value X of a type, and ranges that may or may not have it."""

    def __init__(self, run: Run, of: Type) -> None:
        self.run, self.of, self.ranges = run, of, Ranges(run)
        self.x = self.ranges.value("x", of)

    def range(self, name: str, count: int) -> Pointer:
        parts = [[self.ranges.value(f"{name}.{end}", self.of) for end in ("low", "high")]
                 for _ in range(count)]
        self.run.assume(ascending([Piece(True, *part) for part in parts]))
        return self.ranges.record(self.of, *(Aggregate(low=low, high=high) for low, high in parts))

    def has(self, values: Value) -> Bool:
        return has(self.run, values, self.x)

    def is_in_order(self, values: Value) -> None:
        def check(record: Pointer) -> None:
            self.run.claim(ascending(pieces(self.run, record)), "the intervals ascend apart")
        self.run.each_pointer(values, check)


def insertion(s: Sets) -> None:
    builder = s.range("old", s.run.each_number(s.run.any("count", 0, 3), lambda count: count))
    part = s.range("new", 1)
    expected = any_of(s.has(builder), s.has(part))
    s.run.call("irange_insert", builder, *part.target["parts"][0].values())
    s.run.conclude(all_of(implies(expected, s.has(builder)), implies(s.has(builder), expected)),
                   "the builder has the old values and the new")
    s.is_in_order(builder)


def wrapping(s: Sets) -> None:
    """The interval starts in any period, and may be of any length."""
    builder, size = s.range("old", 0), s.of.max - s.of.min + 1
    value = s.x + size * s.run.any("period", -1 << 66, 1 << 66)
    low, high = value - s.run.any("below", 0, 1 << 130), value + s.run.any("above", 0, 1 << 130)
    s.run.call("irange_add_wrapped", builder, low, high)
    s.run.conclude(s.has(builder), "the builder has the wrapped value")


def union(s: Sets) -> None:
    a, b = s.range("a", 2), s.range("b", 2)
    both = s.run.call("range_union", a, b)
    s.run.conclude(s.has(both), "the union has the value", any_of(s.has(a), s.has(b)))
    s.is_in_order(both)


def intersection(s: Sets) -> None:
    a, b = s.range("a", 2), s.range("b", 2)
    both = s.run.call("range_intersect", a, b)
    s.run.conclude(s.has(both), "the intersection has the value", all_of(s.has(a), s.has(b)))
    s.is_in_order(both)


def queries(s: Sets) -> None:
    a, b = s.range("a", 2), s.range("b", 2)
    s.run.assume(s.has(a))
    s.run.conclude(truth(s.run.call("irange_contains", a, s.x)), "it contains the value")
    s.run.conclude(truth(s.run.call("irange_overlaps", a, b)), "they overlap", s.has(b))
    s.run.conclude(s.has(b), "one is within the other", truth(s.run.call("range_within", a, b)))


def splitting(s: Sets) -> None:
    """Splitting a range into pieces loses no value."""
    values, room = s.range("a", 2), pointer_to(None)
    s.run.assume(s.has(values))
    found = s.run.call("split_tiny_parts", values, 4, 1, room, inside="range-ops/pairs.c")
    s.run.conclude(in_parts(s.run, new(count=found["count"], parts=found["parts"].home), s.x),
                   "some piece has the value")


def implied_bits(s: Sets) -> None:
    values = s.range("a", 2)
    s.run.conclude(allows(s.run.call("irange_extended_bits", values), s.x), "the bits allow it",
                   s.has(values))


def tightening(s: Sets) -> None:
    """Intervals and bits may tighten each other, and keep the value."""
    builder, bits = s.range("a", 1), pointer_to(s.ranges.bits_around("bits", s.of, s.x))
    s.run.assume(s.has(builder))
    s.run.call("tighten", builder, bits, inside="range-ops/builder.c")
    s.run.conclude(all_of(s.has(builder), allows(bits.target, s.x)), "the value stays")


def theorems() -> Iterator[Theorem]:
    yield Theorem("nums/product-laws", product_laws)
    for name in "num_smear", "num_bit_length":
        yield Theorem(f"nums/{name}", functools.partial(number_function, name, 0))
    for mode, name in enumerate(ROUNDING_MODES):
        yield Theorem(f"nums/division {name.lower()}", functools.partial(division, mode))

    def theorem(body: Callable[[Sets], None], of: Type, forks: bool) -> Theorem:
        return Theorem(f"ranges/{body.__name__.replace('_', '-')} {of}",
                       lambda run: body(Sets(run, of)), forks)
    yield from (theorem(body, meaning.S64, True) for body in (union, intersection))
    for of in TYPES:
        yield from (theorem(body, of, True) for body in (insertion, wrapping))
        for body in queries, splitting, implied_bits, tightening:
            yield theorem(body, of, False)
