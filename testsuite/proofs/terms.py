"""Formulas over exact integers.  Constants are Python's own, and equal terms are one object.

Nothing wraps, and bit operations act on two's complement.  Each term knows bounds on its value,
which decide many conditions at once and give its width as a bit-vector.
"""
from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Any, Union

Int = Union[int, "Term"]
Bool = Union[bool, "Term"]

_interned: dict[tuple[Any, ...], Term] = {}


class Term:
    """A "sum" has the arguments (constant, term, factor, term, factor, ...)."""

    def __init__(self, op: str, args: tuple[Any, ...], low: int, high: int) -> None:
        self.op, self.args, self.low, self.high = op, args, low, high
        self.serial = len(_interned)
        # A choice among constants, as the count of a list is.
        self.is_table: bool = op == "ite" and all(
            not isinstance(arm, Term) or arm.is_table for arm in args[1:])

    def __bool__(self) -> bool:
        raise TypeError("a formula has no truth value")

    def __add__(self, other: Int) -> Int:
        return weighted((self, 1), (other, 1))

    def __sub__(self, other: Int) -> Int:
        return weighted((self, 1), (other, -1))

    def __rsub__(self, other: Int) -> Int:
        return weighted((self, -1), (other, 1))

    def __neg__(self) -> Int:
        return weighted((self, -1))

    def __invert__(self) -> Int:
        return weighted((self, -1), (-1, 1))

    def __mul__(self, other: Int) -> Int:
        if not isinstance(other, Term):
            return weighted((self, other))
        corners = [a * b for a in bounds(self) for b in bounds(other)]
        return _make("mul", _ordered((self, other)), min(corners), max(corners))

    def __and__(self, other: Int) -> Int:
        return _bitwise("bvand", self, other)

    def __or__(self, other: Int) -> Int:
        return _bitwise("bvor", self, other)

    def __xor__(self, other: Int) -> Int:
        return _bitwise("bvxor", self, other)

    def __le__(self, other: Int) -> Bool:
        return _at_most(self, other)

    def __ge__(self, other: Int) -> Bool:
        return _at_most(other, self)

    def __lt__(self, other: Int) -> Bool:
        return negation(_at_most(other, self))

    def __gt__(self, other: Int) -> Bool:
        return negation(_at_most(self, other))

    def __radd__(self, other: int) -> Int:
        return self + other

    def __rmul__(self, other: int) -> Int:
        return self * other

    def __rand__(self, other: int) -> Int:
        return self & other

    def __ror__(self, other: int) -> Int:
        return self | other

    def __rxor__(self, other: int) -> Int:
        return self ^ other


def _make(op: str, args: tuple[Any, ...], low: int = 0, high: int = 1) -> Term:
    key = (op, *args)
    term = _interned.get(key)
    if term is None:
        term = _interned[key] = Term(op, args, low, high)
    return term


def _ordered(terms: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(sorted(terms, key=lambda term: term.serial))


def forget() -> None:
    """Starts afresh, so that what the solver is told does not depend on earlier proofs."""
    _interned.clear()
    caches: tuple[Any, ...] = _at_most, equal, _scaled_table, _bitwise, conjuncts
    for cache in caches:
        cache.cache_clear()


def bounds(value: Int) -> tuple[int, int]:
    return (value.low, value.high) if isinstance(value, Term) else (value, value)


def width(value: Int) -> int:
    """The bits that VALUE needs, with its sign."""
    return max((~end if end < 0 else end).bit_length() for end in bounds(value)) + 1


def variable(name: str, low: int, high: int) -> Int:
    return low if low == high else _make("variable", (name, low, high), low, high)


@functools.cache
def _scaled_table(table: Int, factor: int, constant: int) -> Int:
    if not isinstance(table, Term):
        return table * factor + constant
    return ite(table.args[0], *(_scaled_table(arm, factor, constant) for arm in table.args[1:]))


def addends(term: Term) -> Iterable[tuple[Term, int]]:
    return zip(term.args[1::2], term.args[2::2])


def weighted(*parts: tuple[Int, int]) -> Int:
    constant = 0
    factors: dict[Term, int] = {}
    for value, weight in parts:
        if not isinstance(value, Term):
            constant += value * weight
        elif value.op == "sum":
            constant += value.args[0] * weight
            for term, factor in addends(value):
                factors[term] = factors.get(term, 0) + factor * weight
        else:
            factors[value] = factors.get(value, 0) + weight
    terms = _ordered(term for term in factors if factors[term])
    if not terms:
        return constant
    if len(terms) == 1 and (constant, factors[terms[0]]) == (0, 1):
        return terms[0]
    if len(terms) == 1 and terms[0].is_table:
        return _scaled_table(terms[0], factors[terms[0]], constant)
    args: list[Int] = [constant]
    low = high = constant
    for term in terms:
        args += term, factors[term]
        ends = term.low * factors[term], term.high * factors[term]
        low, high = low + min(ends), high + max(ends)
    return _make("sum", tuple(args), low, high)


def is_mask(value: Int) -> bool:
    return not isinstance(value, Term) and value > 0 and value & (value + 1) == 0


@functools.cache
def _bitwise(op: str, a: Int, b: Int) -> Int:
    if not isinstance(a, Term):
        return _bitwise(op, b, a) if isinstance(b, Term) else {
            "bvand": a & b, "bvor": a | b, "bvxor": a ^ b}[op]
    if a.is_table and (not isinstance(b, Term) or b.is_table):
        return ite(a.args[0], _bitwise(op, a.args[1], b), _bitwise(op, a.args[2], b))
    if a is b:
        return 0 if op == "bvxor" else a
    if b == 0:
        return 0 if op == "bvand" else a
    if b == -1:
        return a if op == "bvand" else -1 if op == "bvor" else ~a
    if op == "bvand" and is_mask(b) and a.low >= 0 and a.high <= bounds(b)[1]:
        return a
    size = 1 << (max(width(a), width(b)) - 1)
    limits = [high for low, high in (bounds(a), bounds(b)) if low >= 0]
    args = _ordered((a, b)) if isinstance(b, Term) else (a, b)
    if op == "bvand" and limits:
        return _make(op, args, 0, min(limits))
    return _make(op, args, 0 if len(limits) == 2 else -size, size - 1)


def power_of_two(count: Int) -> Int:
    """COUNT is taken to be from 0 to 255."""
    count = minimum(maximum(count, 0), 255)
    if not isinstance(count, Term):
        return 1 << count
    return _make("power", (count,), 1 << count.low, 1 << count.high)


def floor_quotient(a: Int, b: Int) -> Int:
    """B is taken to be positive."""
    b = maximum(b, 1)
    if b == 1:
        return a
    corners = [x // y for x in bounds(a) for y in bounds(b)]
    low, high = min(corners), max(corners)
    return low if low == high else _make("div", (a, b), low, high)


def minimum(a: Int, b: Int) -> Int:
    return _extremum(a <= b, a, b, *(min(ends) for ends in zip(bounds(a), bounds(b))))


def maximum(a: Int, b: Int) -> Int:
    return _extremum(a >= b, a, b, *(max(ends) for ends in zip(bounds(a), bounds(b))))


def absolute(a: Int) -> Int:
    return _extremum(a >= 0, a, -a, 0, max(abs(end) for end in bounds(a)))


def _extremum(test: Bool, a: Int, b: Int, *ends: int) -> Int:
    if not isinstance(test, Term):
        return a if test else b
    return ends[0] if ends[0] == ends[1] else _make("pick", (test, a, b), *ends)


def ite(test: Bool, a: Int, b: Int) -> Int:
    if not isinstance(test, Term):
        return a if test else b
    if test.op == "not":
        test, a, b = test.args[0], b, a
    if a == b or equal(a, b) in conjuncts(test):
        return b
    (a_low, a_high), (b_low, b_high) = bounds(a), bounds(b)
    return _make("ite", (test, a, b), min(a_low, b_low), max(a_high, b_high))


def _either(test: Bool, a: Bool, b: Bool) -> Bool:
    return a if a is b else any_of(all_of(test, a), all_of(negation(test), b))


@functools.cache
def _at_most(a: Int, b: Int) -> Bool:
    (a_low, a_high), (b_low, b_high) = bounds(a), bounds(b)
    if a is b or a_high <= b_low or a_low > b_high:
        return a is b or a_high <= b_low
    if isinstance(a, Term) and a.is_table and not isinstance(b, Term):
        return _either(a.args[0], a.args[1] <= b, a.args[2] <= b)
    if not isinstance(a, Term):
        return negation(_at_most(b, a - 1))
    return _make("<=", (a, b))


@functools.cache
def equal(a: Int, b: Int) -> Bool:
    if not isinstance(a, Term):
        return equal(b, a) if isinstance(b, Term) else a == b
    low, high = bounds(b)
    if a is b or a.high < low or a.low > high:
        return a is b
    if isinstance(b, Term):
        return _make("=", _ordered((a, b)))
    if a.is_table:
        return _either(a.args[0], equal(a.args[1], b), equal(a.args[2], b))
    return _make("=", (a, b))


def differs(a: Int, b: Int) -> Bool:
    return negation(equal(a, b))


def between(low: Int, value: Int, high: Int) -> Bool:
    return all_of(low <= value, value <= high)


def negation(test: Bool) -> Bool:
    if not isinstance(test, Term):
        return not test
    return test.args[0] if test.op == "not" else _make("not", (test,))


@functools.cache
def conjuncts(test: Bool) -> frozenset[Term]:
    """TEST is not False."""
    if not isinstance(test, Term):
        return frozenset()
    return frozenset(test.args if test.op == "and" else (test,))


def all_of(*tests: Bool) -> Bool:
    parts: set[Term] = set()
    for test in tests:
        if test is False:
            return False
        parts |= conjuncts(test)
    if any(part.op == "not" and conjuncts(part.args[0]) <= parts for part in parts):
        return False
    if len(parts) <= 1:
        return parts.pop() if parts else True
    return _make("and", _ordered(parts))


def any_of(*tests: Bool) -> Bool:
    sets = [conjuncts(test) for test in tests if test is not False]
    if not sets:
        return False
    common = frozenset.intersection(*sets)
    return all_of(*common, negation(all_of(*(negation(all_of(*each - common)) for each in sets))))


def implies(test: Bool, *consequences: Bool) -> Bool:
    return negation(all_of(test, negation(all_of(*consequences))))


def wrapped(value: Int, low: int, high: int) -> Int:
    """VALUE modulo the size of the interval from LOW to HIGH, which is a power of two."""
    least, most = bounds(value)
    return value if low <= least and most <= high else ((value - low) & (high - low)) + low
