"""The operators on known bits in range-ops/bits.h, and the bounds of and, or and exclusive or."""
import functools
import itertools
import operator
from collections.abc import Callable, Iterator

from contracts import Ranges, allows, in_parts
from interpreter import Run
from machine import Aggregate, Pointer, new, pointer_to, truth
from meaning import S32, TYPES, U64, Type, plain
from operators import LISTS
from terms import (Bool, Int, all_of, between, differs, equal, floor_quotient, implies, minimum,
                   negation, power_of_two, weighted)
from theorems import Theorem

BYTES = Type(8, True), Type(8, False)
WITH_COMPLEMENTS = Type(65, True)
BINARY: dict[str, Callable[[Int, Int], Int]] = {
    "and": operator.and_, "or": operator.or_, "xor": operator.xor,
    "add": operator.add, "sub": operator.sub,
}


class Inputs:
    """Any values X and Y of a type, and any known bits A and B that allow them."""

    def __init__(self, run: Run, of: Type) -> None:
        self.run, self.of, self.ranges = run, of, Ranges(run)
        run.contracts["num_popcount"] = lambda run, n: (
            n.bit_count() if isinstance(n, int) else run.any("popcount", 0, 128))
        self.x, self.y = self.ranges.value("x", of), self.ranges.value("y", of)
        self.a = self.ranges.bits_around("a", of, self.x)
        self.b = self.ranges.bits_around("b", of, self.y)

    def keeps(self, value: Int, function: str, *arguments: object) -> None:
        self.run.conclude(allows(self.run.call(function, 0, *arguments), value),
                          f"{function} allows the result")

    def keeps_wrapped(self, value: Int, function: str, *arguments: object) -> None:
        bits = self.run.call(function, 0, *arguments, self.of.precision)
        wrapped = self.run.call("bits_wrap", self.ranges.type(self.of), bits)
        self.run.conclude(allows(wrapped, self.of.wrap(value)), f"{function} allows the result")

    def count(self) -> Int:
        return self.run.any("count", 0, self.of.precision - 1)


def binary(name: str, s: Inputs) -> None:
    s.keeps(BINARY[name](s.x, s.y), f"bits_{name}", s.a, s.b)


def lattice(s: Inputs) -> None:
    s.keeps(~s.x, "bits_not", s.a)
    s.keeps(s.x, "bits_join", s.a, s.b)
    s.keeps(s.y, "bits_join", s.a, s.b)
    both = allows(s.b, s.x)
    s.run.conclude(allows(s.run.call("bits_meet", 0, s.a, s.b), s.x), "bits_meet keeps it", both)
    s.run.conclude(negation(truth(s.run.call("bits_conflict", 0, s.a, s.b))), "no conflict", both)
    s.run.conclude(both, "bits_within is right", truth(s.run.call("bits_within", 0, s.a, s.b)))
    s.run.conclude(truth(s.run.call("bits_allow", 0, s.a, s.x)), "bits_allow is right")


def shifts(s: Inputs) -> None:
    count = s.count()
    s.keeps(s.x * power_of_two(count), "bits_shl", s.a, count)
    s.keeps(floor_quotient(s.x, power_of_two(count)), "bits_shr", s.a, count)


def low_bits(s: Inputs) -> None:
    mask = power_of_two(count := s.count()) - 1
    s.keeps((s.x & mask) | (s.y & ~mask), "bits_keep_low", s.a, count)
    zeros = s.run.call("bits_low_zeros", 0, s.a, s.of.precision)
    s.run.conclude(equal(s.x & (power_of_two(zeros) - 1), 0), "the low bits are zero")
    known = s.run.call("bits_low_known", s.a, s.of.precision)
    s.run.conclude(equal(s.a["unknown"] & (power_of_two(known) - 1), 0), "the low bits are known")


def conversions(s: Inputs) -> None:
    for to in TYPES:
        s.run.conclude(allows(s.run.call("bits_wrap", s.ranges.type(to), s.a), to.wrap(s.x)),
                       "bits_wrap allows the result")


def shared_prefix(s: Inputs) -> None:
    s.keeps(s.x, "bits_between", *s.ranges.interval_around("part", s.of, s.x).values())


def rounding_up(s: Inputs) -> None:
    s.run.assume(s.y <= s.x)
    place = pointer_to(s.y)
    is_found = truth(s.run.call("bits_round_up", 0, s.a, place))
    s.run.conclude(all_of(is_found, between(s.y, s.run.load(place), s.x),
                          allows(s.a, s.run.load(place))), "it finds the next value")


def snapping(s: Inputs) -> None:
    part = pointer_to(s.ranges.interval_around("part", s.of, s.x))
    is_left = truth(s.run.call("bits_snap", 0, s.a, part))
    s.run.conclude(all_of(is_left, between(part.target["low"], s.x, part.target["high"])),
                   "the value stays")


def low_bits_of_product(s: Inputs) -> None:
    """With A and B for the known ones, x * y is A * B + (x - A) * y + A * (y - B).  The solver is
    told only that in the last two products the trailing zeros of the factors add up."""
    def zeros(varying: Aggregate, other: Aggregate) -> Int:
        return weighted((s.run.call("bits_low_known", varying, s.of.precision), 1),
                        (s.run.call("bits_low_zeros", 0, other, s.of.precision), 1))

    def known_product(run: Run, memory: int, p: Int, q: Int) -> Int:
        run.claim(all_of(equal(p, s.a["ones"]), equal(q, s.b["ones"])), "the ones are multiplied")
        return known
    known, rest = s.ranges.value("known", s.of), s.ranges.value("rest", s.of)
    shared = minimum(minimum(zeros(s.a, s.b), zeros(s.b, s.a)), s.of.precision)
    s.run.assume(equal(rest & (power_of_two(shared) - 1), 0))
    s.run.contracts.update(num_mul=known_product, is_sparse_constant=lambda run, bits: 0)
    s.keeps_wrapped(known + rest, "bits_mul", s.a, s.b)


def scaling(factor: int, s: Inputs) -> None:
    s.keeps_wrapped(s.x * factor, "bits_mul", s.a, Aggregate(ones=factor))


def cofactor(factor: int | None, s: Inputs) -> None:
    by = s.y if factor is None else factor
    s.run.assume(differs(by, 0))
    bits = s.ranges.bits_around("product", s.of, s.of.wrap(s.x * by))
    s.keeps_wrapped(s.x, "bits_cofactor", bits, by)


def is_just_below(bound: Int, value: Int) -> Bool:
    return all_of(bound <= value, implies(value >= 0, bound >= 0))


def least_and(s: Inputs) -> None:
    parts = [s.ranges.interval_around("part", s.of, value) for value in (s.x, s.y)]
    s.run.assume(*(implies(part["high"] >= 0, part["low"] >= 0) for part in parts))
    least = s.run.call("least_and", 0, *map(pointer_to, parts), inside="range-ops/bitwise.c")
    s.run.conclude(is_just_below(least, s.x & s.y), "it is a lower bound of the same sign")


def bitwise_bounds(code: str, s: Inputs) -> None:
    def any_least_and(run: Run, memory: int, *parts: Pointer) -> Int:
        """Any result that the theorem above allows.  At 64 bits the real one is slow to prove."""
        least, ends = s.ranges.value("least", WITH_COMPLEMENTS), [part.target for part in parts]
        run.claim(all_of(*(implies(end["high"] >= 0, end["low"] >= 0) for end in ends)),
                  "each interval has one sign")
        for pair in itertools.product((s.x, ~s.x), (s.y, ~s.y)):
            are_in = (between(end["low"], value, end["high"]) for end, value in zip(ends, pair))
            run.assume(implies(all_of(*are_in), is_just_below(least, pair[0] & pair[1])))
        return least
    s.run.contracts.update(LISTS)
    if s.of == U64:
        s.run.contracts["least_and"] = any_least_and
    op, out = plain(code, s.of), new()
    s.run.call("irange_begin", out, s.ranges.type(s.of))
    parts = (pointer_to(s.ranges.interval_around("part", s.of, value)) for value in (s.x, s.y))
    s.run.call("add_bitwise", out, pointer_to(s.ranges.operation(op)), *parts,
               inside="range-ops/bitwise.c")
    s.run.conclude(in_parts(s.run, out, op.apply((s.x, s.y))[0]), "the result is within the bounds")


def theorems() -> Iterator[Theorem]:
    def theorem(name: str, body: Callable[[Inputs], None], of: Type) -> Theorem:
        return Theorem(f"known-bits/{name} {of}", lambda run: body(Inputs(run, of)),
                       forks=name.startswith("bounds"))
    for of in TYPES:
        for name in BINARY:
            yield theorem(name, functools.partial(binary, name), of)
        for body in (lattice, shifts, low_bits, conversions, shared_prefix, rounding_up, snapping,
                     low_bits_of_product):
            yield theorem(body.__name__.replace("_", "-"), body, of)
        for factor in 8, 10:
            yield theorem(f"times-{factor}", functools.partial(scaling, factor), of)
        yield theorem("cofactor-of-8", functools.partial(cofactor, 8), of)
    yield theorem("least-and", least_and, WITH_COMPLEMENTS)
    for of in S32, U64:
        for code in "AND", "OR", "XOR":
            yield theorem(f"bounds-of-{code.lower()}", functools.partial(bitwise_bounds, code), of)
    for of in BYTES:
        yield theorem("cofactor", functools.partial(cofactor, None), of)
