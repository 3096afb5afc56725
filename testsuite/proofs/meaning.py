"""What each operator of range-ops/ops.h means on exact integers.  The proofs trust this."""
import operator
from collections.abc import Sequence
from typing import NamedTuple

from interpreter import COMPARISONS, truncated_quotient, truncated_remainder
from machine import as_int
from terms import (Bool, Int, absolute, all_of, any_of, between, differs, equal, floor_quotient,
                   ite, maximum, minimum, negation, power_of_two, width, wrapped)


class Type(NamedTuple):
    precision: int
    is_signed: bool
    is_pointer: bool = False

    def __str__(self) -> str:
        return f"{'p' if self.is_pointer else 's' if self.is_signed else 'u'}{self.precision}"

    @property
    def min(self) -> int:
        return -(1 << (self.precision - 1)) if self.is_signed else 0

    @property
    def max(self) -> int:
        return self.min + (1 << self.precision) - 1

    def holds(self, value: Int) -> Bool:
        return between(self.min, value, self.max)

    def wrap(self, value: Int) -> Int:
        return wrapped(value, self.min, self.max)


BOOLEAN = Type(1, False)
S32, U32, S64, U64 = TYPES = tuple(Type(bits, sign) for bits in (32, 64) for sign in (True, False))
P32, P64 = Type(32, False, True), Type(64, False, True)

ORDERS = {"LT": "<", "LE": "<=", "GT": ">", "GE": ">=", "EQ": "==", "NE": "!="}
BINARY = {"ADD": operator.add, "SUB": operator.sub, "MUL": operator.mul, "AND": operator.and_,
          "OR": operator.or_, "XOR": operator.xor, "POINTER_DIFF": operator.sub}
UNARY = ("CONVERT", "NEGATE", "ABS", "ABSU", "NOT", "SQUARE")
ROUNDINGS = {"": "TO_ZERO", "EXACT": "TO_ZERO", "FLOOR": "DOWN", "CEIL": "UP", "ROUND": "NEAREST"}


def adjustment(a: Int, b: Int, rounding: str) -> Int:
    """What a way of rounding adds to the truncated quotient."""
    rest = absolute(truncated_remainder(a, b))
    is_negative = any_of(all_of(a < 0, b > 0), all_of(a >= 0, b < 0))
    moves = {"TO_ZERO": False, "DOWN": all_of(is_negative, rest > 0),
             "UP": all_of(negation(is_negative), rest > 0), "NEAREST": 2 * rest >= absolute(b)}
    return ite(moves[rounding], ite(is_negative, -1, 1), 0)


def quotient(a: Int, b: Int, rounding: str) -> Int:
    return truncated_quotient(a, b) + adjustment(a, b, rounding)


def remainder(a: Int, b: Int, rounding: str) -> Int:
    moved = adjustment(a, b, rounding)
    return truncated_remainder(a, b) - ite(moved > 0, b, ite(moved < 0, -b, 0))


def bit_length(value: Int) -> Int:
    length: Int = 0
    for place in range(width(value) - 1):
        length = ite(value >= 1 << place, place + 1, length)
    return length


def trailing_zeros(value: Int) -> Int:
    count: Int = 0
    for place in reversed(range(width(value))):
        count = ite(differs(value & ((2 << place) - 1), 0), place, count)
    return count


def exact(code: str, operands: Sequence[Int], precision: int) -> tuple[Int, Bool]:
    """The result before it is fitted to a type of PRECISION, and whether there is one."""
    a, b = operands[0], operands[len(operands) > 1]
    if code in BINARY:
        return BINARY[code](a, b), True
    if code in ORDERS:
        return as_int(COMPARISONS[ORDERS[code]](a, b)), True
    if code.endswith(("DIV", "MOD")):
        rounding = ROUNDINGS[code[:-4]]
        divides = code != "EXACT_DIV" or equal(truncated_remainder(a, b), 0)
        return ((quotient if code.endswith("DIV") else remainder)(a, b, rounding),
                all_of(differs(b, 0), divides))
    if code in ("SHL", "SHR"):
        power = power_of_two(minimum(b, precision - 1))
        shifted = a * power if code == "SHL" else floor_quotient(a, power)
        return shifted, between(0, b, precision - 1)
    if code == "POINTER_PLUS":
        return a + Type(precision, True).wrap(b), True
    return {"CONVERT": a, "NEGATE": -a, "ABS": absolute(a), "ABSU": absolute(a), "NOT": ~a,
            "SQUARE": a * a, "MIN": minimum(a, b), "MAX": maximum(a, b),
            "SELECT": ite(differs(a, 0), b, operands[-1])}[code], True


class Operation(NamedTuple):
    code: str
    result: Type
    operands: tuple[Type, ...]
    rule: str = "WRAPS"

    def __str__(self) -> str:
        types = " ".join(map(str, self.operands))
        return f"{self.code} {types} to {self.result} {self.rule}".lower()

    def apply(self, values: Sequence[Int]) -> tuple[Int, Bool]:
        """The result, and whether the program goes on with one."""
        if self.code.endswith("_OVERFLOWS"):
            value = exact(self.code.removesuffix("_OVERFLOWS"), values, 0)[0]
            return as_int(negation(self.operands[2].holds(value))), True
        value, is_defined = exact(self.code, values, self.result.precision)
        if self.code == "NOT" and not self.result.is_signed:
            return self.result.max - values[0], True
        if self.code in ("AND", "OR", "XOR", "MIN", "MAX", "SELECT", "SHR", "ABSU", "MOD"):
            return value, is_defined
        if self.rule in ("WRAPS", "REPORTS") or self.code in ("CONVERT", "SHL"):
            return self.result.wrap(value), is_defined
        return value, all_of(is_defined, self.result.holds(value))


def plain(code: str, of: Type, rule: str = "WRAPS") -> Operation:
    """The operation whose operands all have the type OF, as far as the operator allows."""
    if code == "ABSU":
        return Operation(code, Type(of.precision, False), (of,))
    arity = 1 if code in UNARY else 3 if code == "SELECT" or code.endswith("OVERFLOWS") else 2
    is_test = code in ORDERS or code.endswith("OVERFLOWS")
    return Operation(code, BOOLEAN if is_test else of, (of,) * arity, rule)


def usual(code: str) -> list[Operation]:
    """At each type, with each rule for overflow that C can give it."""
    return [plain(code, of, rule) for of in TYPES
            for rule in (("WRAPS", "UNDEFINED") if of.is_signed else ("WRAPS",))]
