"""The bound behind a value guard holds: the arithmetic on magnitudes, the rule for each operator,
and the test that the guard computes in 64-bit words."""
import collections
from collections.abc import Mapping

from interpreter import Contract, Run
from machine import Aggregate, Pointer, Value, array, as_int, new, pointer_to, truth
from meaning import P32, P64, S32, S64, TYPES, U64, Operation, Type, exact, plain
from terms import (Bool, Int, Term, absolute, addends, all_of, any_of, between, differs, equal,
                   implies, maximum, negation, power_of_two, weighted)
from view import Lemmas, View

LEMMAS = Lemmas()
lemma, theorems = LEMMAS.add, LEMMAS.theorems
ESTIMATES, GUARD = "passes/values/estimates.c", "passes/values/lane-guard.c"
ONE_TYPE = (U64,)

# The factor of each product of symbols, which are in descending order.
Polynomial = dict[tuple[int, ...], Int]


def elements(start: Pointer, count: int) -> list[Value]:
    return [start.home[start.key + i] for i in range(count)]


def move(run: Run, to: Pointer, source: Pointer, count: int) -> None:
    for i, value in enumerate(elements(source, count)):
        run.store(Pointer(to.home, to.key + i), value)


def find(run: Run, start: Pointer, wanted: int, count: int) -> Value:
    found = elements(start, count)
    return Pointer(start.home, start.key + found.index(wanted)) if wanted in found else 0


STRINGS: dict[str, Contract] = {
    "memcpy": move, "memmove": move, "memchr": find,
    "memcmp": lambda run, a, b, count: int(elements(a, count) != elements(b, count)),
}


def unit_of(v: View) -> int:
    return 1 << v.run.constant("FRACTION_BITS", ESTIMATES)


def magnitude(v: View, polynomial: Mapping[tuple[int, ...], Int]) -> Pointer:
    v.run.contracts.update(STRINGS)
    terms = [Aggregate(factor=factor, symbols=array(*ids)) for ids, factor in polynomial.items()]
    return new(count=len(terms), terms=array(*terms))


def polynomial_of(m: Pointer) -> Polynomial:
    found: Polynomial = collections.defaultdict(int)
    for term in (m.target["terms"][i] for i in range(m.target["count"])):
        found[tuple(filter(None, term.part("symbols").values()))] += term["factor"]
    return found


def factors_of(term: Term) -> list[Term]:
    return [each for arg in term.args for each in factors_of(arg)] if term.op == "mul" else [term]


def expanded_product(a: Int, b: Int) -> Int:
    """A * B as a sum of products in one order, which spares the solver the laws of a ring."""
    if not isinstance(a, Term) or not isinstance(b, Term):
        return a * b
    if a.op == "sum" or b.op == "sum":
        a, b = (a, b) if a.op == "sum" else (b, a)
        return weighted((b, a.args[0]), *((expanded_product(term, b), k) for term, k in addends(a)))
    product: Int = 1
    for factor in sorted(factors_of(a) + factors_of(b), key=lambda term: term.serial):
        product *= factor
    return product


def value_of(m: Pointer, symbols: dict[int, Int]) -> Int:
    """In the units of the factors."""
    total: Int = 0
    for ids, product in polynomial_of(m).items():
        for each in ids:
            product = expanded_product(product, symbols[each])
        total += product
    return total


# magnitude.c.  No symbol is negative, so it is enough to compare the factors of like terms.

def any_polynomial(v: View, *terms: tuple[int, ...]) -> Polynomial:
    return {symbols: v.run.any("factor", 1, (unit_of(v) << 64) - 1) for symbols in terms}


def check_covers(v: View, found: Value, scale: Int, wanted: Polynomial) -> None:
    if found:
        factors = polynomial_of(found)
        v.run.conclude(all_of(*(factors[ids] * scale >= factor for ids, factor in wanted.items())),
                       "each factor is large enough")


@lemma("magnitudes", types=ONE_TYPE)
def sum_and_larger(v: View, of: Type) -> None:
    a, b = any_polynomial(v, (2, 1), (1,)), any_polynomial(v, (1,), ())
    if v.either("is_sum"):
        check_covers(v, v.run.call("magnitude_sum", magnitude(v, a), magnitude(v, b)), 1,
                     {ids: a.get(ids, 0) + b.get(ids, 0) for ids in a | b})
    else:
        larger = v.run.call("magnitude_larger", magnitude(v, a), magnitude(v, b))
        check_covers(v, larger, 1, a)
        check_covers(v, larger, 1, b)


@lemma("magnitudes", types=ONE_TYPE)
def product(v: View, of: Type) -> None:
    """The test of the factors' lengths is replaced by what it ensures."""
    left, right = v.one_of("left", (), (3, 1), (3, 2, 1)), v.one_of("right", (2,), (2, 1))
    a, b = any_polynomial(v, left), any_polynomial(v, right, (4,))
    v.run.assume(*(a[left] * factor < 1 << 120 for factor in b.values()))
    v.run.contracts["num_bit_length"] = lambda run, n: 0
    check_covers(v, v.run.call("magnitude_product", magnitude(v, a), magnitude(v, b)), unit_of(v),
                 {tuple(sorted(left + ids, reverse=True)): a[left] * b[ids] for ids in b})


@lemma("magnitudes", types=ONE_TYPE)
def shift(v: View, of: Type) -> None:
    a, count = any_polynomial(v, (1,)), v.run.any("count", 0, 100)
    check_covers(v, v.run.call("magnitude_shifted", magnitude(v, a), count), power_of_two(count), a)


@lemma("magnitudes", types=ONE_TYPE)
def number(v: View, of: Type) -> None:
    v.run.contracts.update(STRINGS)
    value = v.run.any("value", 0, 1 << 100)
    check_covers(v, v.run.call("magnitude_number", 0, value), 1, {(): value * unit_of(v)})


@lemma("magnitudes", types=ONE_TYPE)
def covering(v: View, of: Type) -> None:
    a, b = any_polynomial(v, (1,), ()), any_polynomial(v, (), v.one_of("term", (1,), (2,)))
    if v.run.decide(truth(v.run.call("magnitude_covers", magnitude(v, a), magnitude(v, b)))):
        check_covers(v, magnitude(v, a), 1, b)


@lemma("magnitudes", types=ONE_TYPE)
def substitution(v: View, of: Type) -> None:
    unit, symbols = unit_of(v), {each: v.run.any("symbol", 0, of.max) for each in (1, 3)}
    m = magnitude(v, {(2, 2): 3, (3, 2, 1): 5 * unit, (1,): 7})
    found = v.run.call("magnitude_substitute", m, 2, magnitude(v, {(1,): 2 * unit, (): 3 * unit}))
    v.run.conclude(value_of(found, symbols) >= value_of(m, {**symbols, 2: 2 * symbols[1] + 3}),
                   "the result is large enough")


# estimates.c

def check_rule(v: View, node: Pointer, op: Operation) -> None:
    """Each operand is bounded by a symbol."""
    operands, unit = elements(node.target["operands"], len(op.operands)), unit_of(v)
    symbols = {i + 1: v.run.any("symbol", 0, U64.max) for i in range(len(operands))}
    v.run.assume(*(absolute(v.values[each]) <= symbols[i + 1] for i, each in enumerate(operands)))
    v.run.contracts.update(
        bound_of=lambda run, own, value, point: magnitude(v, {(operands.index(value) + 1,): unit}),
        ranger_at=lambda run, engine, value, point: v.range_of(value))
    found = v.run.call("operation_bound", new(search=new(scope=Aggregate(owner=new()))), node,
                       inside=ESTIMATES)
    if found:
        bound = value_of(found, symbols)
        v.run.conclude(absolute(v.values[node]) * unit <= bound, "the result is within the bound")
        if op.code in ("ADD", "SUB", "MUL", "SQUARE", "NEGATE", "ABS"):
            value = exact(op.code, [v.values[each] for each in operands], op.result.precision)[0]
            v.run.conclude(absolute(value) * unit <= bound, "the exact result is within the bound")


def check_operation(v: View, code: str, to: Type, *operands: Pointer) -> None:
    op = Operation(code, to, tuple(v.types[each] for each in operands))
    check_rule(v, v.apply(code, *operands, to=to, rule="WRAPS"), op)


@lemma("estimates", *TYPES)
def arithmetic(v: View, of: Type, source: Type) -> None:
    """The overflow built-ins mix types."""
    check_operation(v, v.one_of("code", "ADD", "SUB", "MUL"), of, v.name(source), v.name(of))


@lemma("estimates", *TYPES)
def conversion(v: View, of: Type, source: Type) -> None:
    check_operation(v, "CONVERT", of, v.name(source))


@lemma("estimates")
def others(v: View, of: Type) -> None:
    code = v.one_of("code", "NEGATE", "ABS", "ABSU", "SQUARE", "MIN", "MAX", "SELECT")
    op = plain(code, of._replace(is_signed=True) if code == "ABSU" else of)
    check_operation(v, code, op.result, *map(v.name, op.operands))


@lemma("estimates", "DIV", "SHL", "SHR")
def scaling(v: View, of: Type, code: str) -> None:
    v.function.target["survives_faults"] = int(v.either("survives"))
    second = v.name(of)
    hull = v.range_of(second).target["parts"][0]
    if code != "DIV":
        end = "high" if code == "SHL" else "low"
        count = v.one_of("count", -of.is_signed, 0, 1, 16, 17, of.precision - 1, of.precision)
        v.run.assume(equal(hull[end], count))
        hull[end] = count
    v.run.assume(hull["high"] >= 0, any_of(code == "DIV", hull["low"] < of.precision))
    check_operation(v, code, of, v.name(of), second)


@lemma("estimates", types=ONE_TYPE)
def recurrence(v: View, of: Type) -> None:
    """By induction on the trips of an inner loop: the bound covers the first value, and if it
    covers one value, then with one more trip it covers the next."""
    unit, (own, start, added, trips) = unit_of(v), range(1, 5)
    gain = v.one_of("gain", 0, unit // 2, unit, unit + 1)
    following = magnitude(v, {(added,): unit, **({(own,): gain} if gain else {})})
    loop = new(latch=new(), entry=new())
    v.run.contracts.update(
        incoming_bound=lambda run, _, phi, edge: (
            following if edge == loop.target["latch"] else magnitude(v, {(start,): unit})),
        trips_of=lambda *arguments: magnitude(v, {(trips,): unit}))
    found = v.run.call("recurrence_bound", new(search=new()), v.name(S64, "PHI"), loop, own,
                       inside=ESTIMATES)
    if found:
        symbols = {each: v.run.any("symbol", 0, of.max) for each in (own, start, added, trips)}
        first, now, later = (value_of(found, {**symbols, trips: count})
                             for count in (0, symbols[trips], symbols[trips] + 1))
        v.run.conclude(symbols[start] * unit <= first, "it covers the first value")
        v.run.conclude(value_of(following, symbols) <= later, "it covers the next value",
                       symbols[own] * unit <= now)


# lane-guard.c

class Guard:
    """Stands in for the host, and evaluates each expression as it is written.  Unless MAY_WRAP,
    each sum and product has to be exact, given the tests before it."""

    CODES = ("ADD", "SUB", "MUL", "DIV", "MIN", "MAX", "LE", "ABSU", "CONVERT", "ADD_OVERFLOWS",
             "MUL_OVERFLOWS")

    def __init__(self, v: View, may_wrap: bool) -> None:
        self.v, self.may_wrap, self.chosen = v, may_wrap, new()
        self.passes: Bool = True
        self.writer = new(word=v.ranges.type(U64), scope=new(), function=v.function, lane=new(),
                          chosen=self.chosen)
        v.run.contracts.update(
            expr_binary=self.operate, require=self.require, define=lambda run, writer, value: value,
            word=lambda run, writer, value: self.leaf(U64, U64.wrap(value)),
            expr_value=lambda run, function, node: self.leaf(v.types[node], v.values[node]),
            arena_grow=lambda run, *arguments: run.allocate(None))

    def leaf(self, of: Type, value: Int) -> Pointer:
        return new(op=Aggregate(type=self.v.ranges.type(of)), result=value)

    def require(self, run: Run, writer: Pointer, test: Pointer) -> None:
        self.passes = all_of(self.passes, truth(test.target["result"]))

    def operate(self, run: Run, number: int, result_type: Pointer, *operands: Value) -> Pointer:
        code = {self.v.constant(f"OP_{each}"): each for each in self.CODES}[number]
        of = Type(result_type.target["precision"], bool(result_type.target["is_signed"]))
        values = [each.target["result"] for each in operands if each]
        value, is_defined = ((expanded_product(*values), True) if code.startswith("MUL")
                             else exact(code.removesuffix("_OVERFLOWS"), values, of.precision))
        if code.endswith("_OVERFLOWS"):
            return self.leaf(of, as_int(negation(of.holds(value))))
        if code == "CONVERT" or (code in ("ADD", "SUB") and self.may_wrap):
            return self.leaf(of, of.wrap(value))
        run.claim(implies(self.passes, is_defined, of.holds(value)), f"the guard's {code} is exact")
        return self.leaf(of, value)

    def call(self, name: str, *arguments: Value) -> Value:
        return self.v.run.call(name, self.writer, *arguments, inside=GUARD)

    def measure(self, symbol: int, most: int) -> Int:
        value, symbols = self.v.run.any("symbol", 0, most), self.writer.target.part("symbols")
        symbols[symbol] = Aggregate(value=self.leaf(U64, value), most=most)
        return value


@lemma("guard", "whole", "fractions", "feedback", types=(S32, S64))
def goal(v: View, of: Type, shape: str) -> None:
    guard, unit = Guard(v, may_wrap=False), unit_of(v)
    shapes: dict[str, Polynomial] = {
        "whole": {(2, 1): 3 * unit, (1, 1): unit, (2,): unit, (): 5 * unit},
        "fractions": {(2, 1): unit // 8, (1,): 3 * unit // 2, (): unit + 1},
        "feedback": {(3, 1): unit // 4, (2,): unit, (): unit},
    }
    bound = magnitude(v, shapes[shape])
    symbols = {i: guard.measure(i, most) for i, most in enumerate((1 << 31, 1 << 63, U64.max), 1)}
    guard.chosen.target["feedback"] = 3 * (shape == "feedback")
    most = guard.call("write_goal", new(check=new(node=v.name(of)), bound=bound))
    v.run.conclude(value_of(bound, symbols) <= of.max * unit, "the bound fits the type",
                   all_of(guard.passes, not most or symbols[3] <= most.target["result"]))


@lemma("guard", types=(S32, S64))
def watch(v: View, of: Type) -> None:
    guard, value, most = Guard(v, may_wrap=True), v.name(of), v.ranges.value("most", U64)
    before = guard.measure(1, U64.max)
    guard.chosen.target.update(feedback=1, watched=Aggregate(count=1, items=pointer_to(value)))
    guard.call("write_watches", guard.leaf(U64, most))
    test = v.run.load(v.run.get(guard.writer, "lane", "watches", "items"))
    v.run.conclude(maximum(before, absolute(v.values[value])) <= most, "the feedback is bounded",
                   all_of(guard.passes, truth(test.target["result"])))


@lemma("guard")
def measure(v: View, of: Type) -> None:
    guard, value = Guard(v, may_wrap=False), v.ranges.value("value", of)
    found = guard.call("magnitude_of", guard.leaf(of, value))
    v.run.conclude(between(absolute(value), found["value"].target["result"], found["most"]),
                   "the measure is the magnitude")


@lemma("guard", types=(P32, P64))
def apart(v: View, of: Type) -> None:
    guard = Guard(v, may_wrap=True)
    v.function.target["pointer_precision"] = of.precision
    extents, addresses = [], []
    for _ in range(2):
        start, size = v.ranges.value("start", of), v.run.any("size", 1, 1 << 31)
        offset = v.run.any("offset", 0, 1 << 31)
        v.run.assume(offset < size)
        extents.append(Aggregate(start=guard.leaf(U64, start), size=guard.leaf(U64, size)))
        addresses.append(of.wrap(start + offset))
    guard.call("require_apart", *extents)
    v.run.conclude(differs(*addresses), "no byte is in both", guard.passes)
