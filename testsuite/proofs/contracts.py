"""What stands in for the arena and the nums, and the making of types and ranges for a theorem."""
import operator
from collections.abc import Callable
from typing import NamedTuple

import meaning
from interpreter import Contract, Run
from machine import Aggregate, Choice, Pointer, Value, array, as_int, new, truth
from meaning import Operation, Type
from terms import (Bool, Int, absolute, all_of, any_of, between, bounds, differs, equal,
                   floor_quotient, maximum, minimum, negation, power_of_two)

ROUNDING_MODES = ("TO_ZERO", "DOWN", "UP", "NEAREST")


def smeared(value: Int) -> Int:
    value, step = maximum(value, 0), 1
    while step < bounds(value)[1].bit_length():
        value |= floor_quotient(value, 1 << step)
        step *= 2
    return value


def given(requirement: Callable[..., Bool], result: Callable[..., Int], text: str) -> Contract:
    def contract(run: Run, *arguments: Value) -> Int:
        run.claim(requirement(*arguments), text)
        return result(*arguments)
    return contract


def is_natural(n: Int) -> Bool:
    return n >= 0


def exactly(function: Callable[..., Int]) -> Contract:
    return lambda run, memory, *numbers: function(*numbers)


def shift_count(run: Run, count: Int) -> Int:
    run.claim(count <= 255, "a num is shifted by less than 256")
    return power_of_two(count)


def dividing(function: Callable[[Int, Int, str], Int]) -> Contract:
    return given(lambda memory, a, b, mode: differs(b, 0),
                 lambda memory, a, b, mode: function(a, b, ROUNDING_MODES[mode]),
                 "a num is not divided by zero")


NUMS: dict[str, Contract] = {
    "num_lt": lambda run, a, b: as_int(a < b),
    "num_le": lambda run, a, b: as_int(a <= b),
    "num_eq": lambda run, a, b: as_int(equal(a, b)),
    "num_min": lambda run, a, b: minimum(a, b),
    "num_max": lambda run, a, b: maximum(a, b),
    "num_add": exactly(operator.add),
    "num_sub": exactly(operator.sub),
    "num_mul": exactly(operator.mul),
    "num_abs": exactly(absolute),
    "num_and": exactly(operator.and_),
    "num_or": exactly(operator.or_),
    "num_xor": exactly(operator.xor),
    "num_not": exactly(operator.invert),
    "num_shl": lambda run, memory, n, count: n * shift_count(run, count),
    "num_shr": lambda run, memory, n, count: floor_quotient(n, shift_count(run, count)),
    "num_ones": lambda run, memory, count: shift_count(run, count) - 1,
    "num_div": dividing(meaning.quotient),
    "num_mod": dividing(meaning.remainder),
    "num_smear": given(lambda memory, n: is_natural(n), lambda memory, n: smeared(n),
                       "num_smear gets no negative number"),
    "num_bit_length": given(is_natural, meaning.bit_length,
                            "num_bit_length gets no negative number"),
    "num_ctz": given(lambda n: differs(n, 0), meaning.trailing_zeros, "num_ctz gets no zero"),
}

BASICS: dict[str, Contract] = {
    "arena_alloc": lambda run, memory, size: run.allocate(None),
    "arena_zalloc": lambda run, memory, size: run.allocate(0),
    "__builtin_expect": lambda run, value, expected: value,
}


def allows(bits: Aggregate, value: Int) -> Bool:
    return equal(value & ~bits["unknown"], bits["ones"])


def interval(low: Int, high: Int) -> Aggregate:
    return Aggregate(low=low, high=high)


class Ranges:
    """A pool of types and ranges."""

    def __init__(self, run: Run) -> None:
        self.run, self.pool = run, new()
        self.types: dict[Type, Pointer] = {}
        run.contracts.update(BASICS, **NUMS)

    def type(self, of: Type) -> Pointer:
        if of not in self.types:
            self.types[of] = (
                self.run.call("type_pointer", self.pool, of.precision) if of.is_pointer
                else self.run.call("type_integer", self.pool, of.precision, int(of.is_signed)))
        return self.types[of]

    def operation(self, op: Operation) -> Aggregate:
        return Aggregate(type=self.type(op.result), code=self.run.constant(f"OP_{op.code}"),
                         overflow=self.run.constant(f"OVERFLOW_{op.rule}"))

    def value(self, name: str, of: Type) -> Int:
        return self.run.any(name, of.min, of.max)

    def interval_around(self, name: str, of: Type, value: Int) -> Aggregate:
        low, high = self.value(f"{name}.low", of), self.value(f"{name}.high", of)
        self.run.assume(between(low, value, high))
        return interval(low, high)

    def around(self, name: str, of: Type, value: Int) -> Value:
        """Any range of one interval that has VALUE."""
        part = self.interval_around(name, of, value)
        return self.run.call("irange_between", self.type(of), part["low"], part["high"])

    def record(self, of: Type, *parts: Aggregate, **fields: Value) -> Pointer:
        return new(type=self.type(of), count=len(parts), parts=array(*parts), **fields)

    def bits_around(self, name: str, of: Type, value: Int) -> Aggregate:
        """Any known bits that allow VALUE, in the extended form of range-ops/bits.h."""
        unknown = self.value(f"{name}.unknown", of)
        return Aggregate(ones=value & ~unknown, unknown=unknown)


class Piece(NamedTuple):
    is_there: Bool
    low: Int
    high: Int


def is_listed(values: Value) -> bool:
    if isinstance(values, Choice):
        return is_listed(values.first) or is_listed(values.second)
    return "pieces" in values.target


def pieces(run: Run, values: Value) -> list[Piece]:
    """The intervals of a range or a builder.  The model of a builder lists them as "pieces"."""
    if isinstance(values, Choice) and is_listed(values):
        sides = (values.test, values.first), (negation(values.test), values.second)
        return [piece._replace(is_there=all_of(test, piece.is_there))
                for test, each in sides for piece in pieces(run, each)]
    if is_listed(values):
        return list(values.target["pieces"])
    count = run.get(values, "count")
    slots = ((i, run.get(values, "parts", i)) for i in range(bounds(count)[1]))
    return [Piece(i < count, part["low"], part["high"]) for i, part in slots if part]


def in_parts(run: Run, values: Value, value: Int) -> Bool:
    return any_of(*(all_of(is_there, between(low, value, high))
                    for is_there, low, high in pieces(run, values)))


def in_bits(run: Run, values: Value, value: Int) -> Bool:
    return truth(run.each_pointer(values, lambda each: run.branch(
        truth(run.get(each, "has_bits")), lambda: as_int(allows(run.get(each, "bits"), value)),
        lambda: 1)))


def has(run: Run, values: Value, value: Int) -> Bool:
    """What it means that a range has VALUE."""
    return all_of(in_parts(run, values, value), in_bits(run, values, value))
