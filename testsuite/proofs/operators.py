"""Each operator's rules keep every value that can occur: forwards, backwards and for overflow.

The code runs from op_fold, op_solve and op_may_overflow down, on operands of any one interval.  The
builder is modelled as a plain list, which ranges.py justifies.  The intervals of a result and its
bits are proved apart, as they suit different theories.
"""
import functools
import itertools
from collections.abc import Callable, Iterator

from contracts import Piece, Ranges, allows, has, in_bits, interval, pieces
from interpreter import Contract, Run
from machine import Aggregate, Pointer, Value, as_int, new, pointer_to, select, truth
from meaning import (ORDERS, P32, P64, S32, S64, TYPES, U32, U64, Operation, Type, exact, plain,
                     usual)
from terms import Bool, Int, all_of, any_of, between, equal, implies, maximum, minimum, negation
from theorems import Theorem


def begin(run: Run, builder: Pointer, of: Value) -> None:
    builder.target.update(type=of, count=0, is_capped=0, pieces=[])


def append(run: Run, builder: Pointer, low: Int, high: Int) -> None:
    run.claim(low <= high, "irange_insert gets no empty interval")
    builder.target["pieces"].append(Piece(run.guard, low, high))
    count = run.get(builder, "count")
    run.store(run.moved(run.member(run.member(builder, "parts"), 0), count), interval(low, high))
    run.store(run.member(builder, "count"), count + 1)


def finish(run: Run, builder: Pointer, **fields: Value) -> Value:
    made = new(**{**run.load(builder), **fields})
    return select(run.get(builder, "count") > 0, made, run.get(builder, "type", "empty"))


def listed(run: Run, like: Value, parts: list[Piece]) -> Value:
    builder = run.allocate(None)
    begin(run, builder, run.get(like, "type"))
    for is_there, low, high in parts:
        run.branch(is_there, lambda: append(run, builder, low, high), lambda: None)
    return finish(run, builder)


def common(run: Run, a: Value, b: Value) -> list[Piece]:
    return [Piece(all_of(x.is_there, y.is_there, x.low <= y.high, y.low <= x.high),
                  maximum(x.low, y.low), minimum(x.high, y.high))
            for x in pieces(run, a) for y in pieces(run, b)]


def extreme(end: str, pick: Callable[[Int, Int], Int], start: str) -> Contract:
    def of_record(run: Run, values: Pointer) -> Value:
        run.claim(run.get(values, "count") > 0, "a range whose bound is read is not empty")
        found = run.get(values, "type", start)
        for piece in pieces(run, values):
            found = select(piece.is_there, pick(found, getattr(piece, end)), found)
        return found
    return lambda run, values: run.each_pointer(values, lambda each: of_record(run, each))


def no_bits(run: Run, *arguments: Value) -> Aggregate:
    return Aggregate(ones=0, unknown=-1)


# Lists of intervals are in no order here, so what relies on their order is modelled too.
LISTS: dict[str, Contract] = {
    "irange_begin": begin,
    "irange_insert": append,
    "irange_finish": finish,
    "irange_low": extreme("low", minimum, "max"),
    "irange_high": extreme("high", maximum, "min"),
    "irange_contains": lambda run, values, value: as_int(has(run, values, value)),
    "range_intersect": lambda run, a, b: listed(run, a, common(run, a, b)),
    "range_union": lambda run, a, b: listed(run, a, pieces(run, a) + pieces(run, b)),
    "split_tiny_parts": lambda run, values, *rest: run.call("parts_of", values),
    "solve_by_trial": lambda run, op, which, result, operands: run.load(run.moved(operands, which)),
    "num_popcount": lambda run, n: run.any("popcount", 0, 128),
}

WITHOUT_BITS: dict[str, Contract] = {
    "irange_finish_with_bits": lambda run, builder, bits: run.call("irange_finish", builder),
    "irange_with_bits": lambda run, values, bits: values,
    **dict.fromkeys(("irange_extended_bits", "bits_mul", "bits_cofactor", "bits_keep_low",
                     "shift_bits_by_any", "shared_low_bits", "dividend_bits"), no_bits),
}


class Instance:
    """An operation on any values, each in any range."""

    def __init__(self, run: Run, op: Operation) -> None:
        self.run, self.ranges, self.op = run, Ranges(run), op
        run.contracts.update(LISTS, irange_overlaps=self.overlaps)
        self.values = [self.ranges.value(name, of) for name, of in zip("abc", op.operands)]
        self.result, is_defined = op.apply(self.values)
        run.assume(is_defined)
        run.focus += self.result, is_defined
        if op.code == "POINTER_PLUS" and op.rule == "UNDEFINED":
            run.assume(implies(equal(self.result, 0), equal(self.values[0], 0)))
        self.operation = pointer_to(self.ranges.operation(op))

    def overlaps(self, run: Run, a: Value, b: Value) -> Int:
        """Any answer, unless they share one of the theorem's values."""
        shared = (all_of(has(run, a, x), has(run, b, x)) for x in (*self.values, self.result))
        return as_int(any_of(run.any("overlaps", 0, 1) > 0, *shared))

    def bits_around(self, name: str, of: Type, value: Int) -> Aggregate:
        return self.ranges.bits_around(name, of, value)

    def range_around(self, name: str, of: Type, value: Int) -> Value:
        part, bits = self.ranges.interval_around(name, of, value), self.bits_around(name, of, value)
        has_bits = self.run.any(f"{name}.has_bits", 0, 1) > 0
        self.run.assume(allows(bits, part["low"]), allows(bits, part["high"]),
                        implies(has_bits, part["low"] < part["high"]))
        return select(has_bits, self.ranges.record(of, part, has_bits=1, bits=bits),
                      self.run.call("irange_between", self.ranges.type(of), *part.values()))

    def has(self, values: Value, value: Int) -> Bool:
        return has(self.run, values, value)

    def operands(self) -> Pointer:
        return pointer_to(*map(self.range_around, "abc", self.op.operands, self.values))

    def fold(self) -> None:
        folded = self.run.call("op_fold", self.operation, self.operands())
        self.run.conclude(self.has(folded, self.result), "the folded range has the result")

    def solve(self, which: int) -> None:
        result = self.range_around("result", self.op.result, self.result)
        solved = self.run.call("op_solve", self.operation, which, result, self.operands())
        self.run.conclude(self.has(solved, self.values[which]), "the solved range has the operand")

    def overflow(self) -> None:
        value = exact(self.op.code, self.values, self.op.result.precision)[0]
        may = truth(self.run.call("op_may_overflow", self.operation, self.operands()))
        self.run.conclude(self.op.result.holds(value), "the exact result fits", negation(may))


class Intervals(Instance):
    """Leaves out the bits."""

    def __init__(self, run: Run, op: Operation) -> None:
        super().__init__(run, op)
        run.contracts.update(WITHOUT_BITS)

    def bits_around(self, name: str, of: Type, value: Int) -> Aggregate:
        return no_bits(self.run)

    def fold(self) -> None:
        if self.op.code in ("MUL", "SQUARE", "SHL") or self.op.code.endswith("MOD"):
            self.run.contracts["irange_add_wrapped"] = self.add_wrapped
        super().fold()

    def add_wrapped(self, run: Run, builder: Pointer, low: Int, high: Int) -> None:
        """Stands in where a result may wrap too often for the solver to count.  The interval gives
        the result if it has the exact one for these operands, or for congruent ones."""
        size = 0 if self.op.result.is_signed or self.op.code != "MUL" else self.op.result.max + 1
        results = [exact(self.op.code, each, self.op.result.precision)[0]
                   for each in itertools.product(*((value, value - size) for value in self.values))]
        run.focus += results
        run.branch(any_of(*(between(low, each, high) for each in results)),
                   lambda: append(run, builder, self.result, self.result), lambda: None)


class Bitwise(Instance):
    """Has both intervals and bits.  The rule for a pair of intervals is proved in known_bits.py."""

    def __init__(self, run: Run, op: Operation) -> None:
        super().__init__(run, op)
        self.implied: dict[Value, Aggregate] = {}
        run.contracts.update(
            irange_finish_with_bits=self.finish_with_bits, irange_implied_bits=self.implied_bits,
            irange_with_bits=lambda run, values, bits: self.finish_with_bits(
                run, listed(run, values, pieces(run, values)), bits),
            range_intersect=self.intersection, is_short_for_mask=lambda run, values, mask: 0,
            add_bitwise=self.add_bitwise)
        # The values that are combined, and what they give.
        self.pair, self.combined = self.values, self.result

    def solve(self, which: int) -> None:
        if self.op.code == "XOR":
            self.pair, self.combined = [self.result, self.values[1 - which]], self.values[which]
        super().solve(which)

    def add_bitwise(self, run: Run, out: Pointer, op: Pointer, *parts: Value) -> None:
        gives = any_of(*(all_of(*(between(run.get(part, "low"), value, run.get(part, "high"))
                                  for part, value in zip(parts, pair)))
                         for pair in (self.pair, self.pair[::-1])))
        run.branch(gives, lambda: append(run, out, self.combined, self.combined), lambda: None)

    def finish_with_bits(self, run: Run, builder: Value, bits: Aggregate) -> Value:
        bits = run.call("bits_wrap", run.get(builder, "type"), bits)
        return run.each_pointer(builder, lambda each: finish(run, each, has_bits=1, bits=bits))

    def implied_bits(self, run: Run, values: Value) -> Value:
        """Any bits that allow those of the theorem's values that the range has."""
        if values not in self.implied:
            of = run.get(values, "type")
            ones, unknown = (run.any(name, run.get(of, "min"), run.get(of, "max"))
                             for name in ("ones", "unknown"))
            self.implied[values] = Aggregate(ones=ones & ~unknown, unknown=unknown)
        witnesses = [*self.values, self.result]
        if self.op.code == "OR":
            witnesses += [self.op.result.wrap(~value) for value in witnesses]
        run.assume(*(implies(has(run, values, value), allows(self.implied[values], value))
                     for value in witnesses))
        return self.implied[values]

    def intersection(self, run: Run, operand: Value, values: Value) -> Value:
        """The operand has the value in question."""
        return values


class Bits(Bitwise):
    """Leaves out the intervals of the result."""

    def __init__(self, run: Run, op: Operation) -> None:
        super().__init__(run, op)
        run.contracts.update(
            dict.fromkeys(("apply_to_pairs", "irange_add", "irange_insert", "irange_add_wrapped"),
                          lambda *arguments: None),
            irange_begin=self.begin, exact_results=lambda run, out, result, *rest: self.begin(
                run, out, run.get(result, "type")))

    def range_around(self, name: str, of: Type, value: Int) -> Value:
        if name == "b" and self.op.code in ("SHL", "SHR"):
            return self.ranges.record(of, interval(value, value))
        return super().range_around(name, of, value)

    def begin(self, run: Run, builder: Pointer, of: Value) -> None:
        begin(run, builder, of)
        append(run, builder, run.get(of, "min"), run.get(of, "max"))

    def has(self, values: Value, value: Int) -> Bool:
        return in_bits(self.run, values, value)


def theorems_of(kind: type[Instance], op: Operation, directions: str) -> Iterator[Theorem]:
    """DIRECTIONS has f to fold, o for overflow, and the operands to solve for."""
    def body(direction: str, run: Run) -> None:
        instance = kind(run, op)
        if direction.isdigit():
            instance.solve(int(direction))
        elif direction == "f":
            instance.fold()
        else:
            instance.overflow()
    for direction in directions:
        task = {"f": "fold", "o": "overflow"}.get(direction, f"solve-{direction}")
        yield Theorem(f"{kind.__name__.lower()}/{task} {op}", functools.partial(body, direction))


def pointer_operations() -> Iterator[Operation]:
    for pointer, offset, difference in (P32, U32, S32), (P64, U64, S64):
        for rule in "WRAPS", "UNDEFINED":
            yield Operation("POINTER_PLUS", pointer, (pointer, offset), rule)
            yield Operation("POINTER_DIFF", difference, (pointer, pointer), rule)


def mixed_operations() -> Iterator[Operation]:
    """As the overflow built-ins and widening products have."""
    for code in "ADD", "SUB", "MUL":
        yield Operation(code, U32, (S32, U64))
        yield Operation(code, S64, (U32, S32))


def interval_cases() -> Iterator[tuple[Operation, str]]:
    for code, directions in {"ADD": "f01", "SUB": "f01", "MUL": "f0", "DIV": "f01", "MOD": "f01",
                             "NEGATE": "f0", "ABS": "f0", "SQUARE": "f"}.items():
        for op in usual(code):
            if op.rule == "WRAPS":
                yield op, "fo" if code == "MUL" else f"{directions}o"
            else:
                yield op, directions
    for op in pointer_operations():
        yield op, "f01"
    for op in mixed_operations():
        yield op, "fo" if op.code == "MUL" else "f01o"
    for of in TYPES:
        for code in "FLOOR_DIV", "CEIL_DIV", "ROUND_DIV", "EXACT_DIV":
            yield plain(code, of, "UNDEFINED" if of.is_signed else "WRAPS"), "f0"
        for code in *ORDERS, "MIN", "MAX", "ADD_OVERFLOWS", "SUB_OVERFLOWS":
            yield plain(code, of), "f01"
        for code, directions in {"MUL_OVERFLOWS": "f0", "SELECT": "f012", "NOT": "f0", "SHL": "fo",
                                 "SHR": "f0"}.items():
            yield plain(code, of), directions
        if of.is_signed:
            yield plain("ABSU", of), "f0"
        for source in TYPES:
            yield Operation("CONVERT", of, (source,)), "f0o"


def bit_cases() -> Iterator[tuple[Operation, str]]:
    for of in S32, U64:
        for code, directions in {"ADD": "f0", "SUB": "f01", "NOT": "f0", "SHL": "f",
                                 "SHR": "f0"}.items():
            yield plain(code, of), directions
    for of in S32, S64:
        yield plain("ABS", of), "f0"
    for of, source in itertools.permutations(TYPES, 2):
        yield Operation("CONVERT", of, (source,)), "f0"


def theorems() -> Iterator[Theorem]:
    for op, directions in interval_cases():
        yield from theorems_of(Intervals, op, directions)
    for op, directions in bit_cases():
        yield from theorems_of(Bits, op, directions)
    for code, of in itertools.product(("AND", "OR", "XOR"), (S32, U64)):
        yield from theorems_of(Bitwise, plain(code, of), "f0")
