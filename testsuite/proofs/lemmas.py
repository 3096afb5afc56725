"""The facts that the prover starts from are true.

Each lemma builds a few statements on any values, lets the product's code write its linear forms
for them, and proves those forms.
"""
import itertools

from contracts import has
from interpreter import Run
from machine import Aggregate, Pointer, Value, array, as_int, new, pointer_to, truth
from meaning import BOOLEAN, ORDERS, P32, P64, S32, S64, TYPES, U32, U64, Type
from operators import LISTS, WITHOUT_BITS
from terms import Bool, Int, all_of, any_of, differs, equal, implies, ite, negation
from view import Lemmas, View

LEMMAS = Lemmas()
lemma, theorems = LEMMAS.add, LEMMAS.theorems


def operand(v: View, of: Type) -> Pointer:
    return v.number(of) if v.either("is_constant") else v.name(of)


def any_rule(v: View, of: Type) -> str:
    return "UNDEFINED" if (of.is_signed or of.is_pointer) and v.either("is_exact") else "WRAPS"


def may_survive_faults(v: View) -> None:
    is_set = int(v.either("survives"))
    v.function.target.update(survives_faults=is_set, has_early_tests=is_set)


# implied.c

def check_implied(v: View, node: Pointer, *others: Pointer) -> None:
    side, found = 1 if v.either("side") else -1, new()
    goal = v.form(0, (side, node), *((-side, other) for other in others))
    v.run.call("implied_bounds", v.query, node, side, pointer_to(goal), v.point, found)
    items = [found.target.part("items")[i] for i in range(found.target["count"])]
    if found.target["are_cases"]:
        v.run.conclude(any_of(*(v.holds(item["fact"]) for item in items)), "one of the cases holds")
        return
    for item in items:
        v.run.conclude(v.holds(item["fact"]), "the fact holds",
                       all_of(*map(v.can_be_shown, item["conditions"].values())))


@lemma("implied", "MIN", "MAX", "AND", "OR", "XOR")
def binary(v: View, of: Type, code: str) -> None:
    check_implied(v, v.apply(code, v.name(of), operand(v, of)))


@lemma("implied", "DIV", "FLOOR_DIV", "EXACT_DIV", "MOD", "SHR")
def division(v: View, of: Type, code: str) -> None:
    may_survive_faults(v)
    check_implied(v, v.apply(code, v.name(of), operand(v, of), rule=any_rule(v, of)))


@lemma("implied")
def selection(v: View, of: Type) -> None:
    check_implied(v, v.apply("SELECT", v.name(BOOLEAN), v.name(of), v.name(of)))


@lemma("implied", "ABS", "ABSU", types=(S32, S64))
def magnitude(v: View, of: Type, code: str) -> None:
    check_implied(v, v.apply(code, v.name(of), rule=any_rule(v, of)))


@lemma("implied", "ADD", "SUB")
def wrapped_sum(v: View, of: Type, code: str) -> None:
    check_implied(v, v.apply(code, v.name(of), operand(v, of), rule=any_rule(v, of)))


@lemma("implied", types=(P32, P64))
def moved_pointer(v: View, of: Type) -> None:
    offset = operand(v, Type(of.precision, False))
    check_implied(v, v.apply("POINTER_PLUS", v.name(of), offset, rule=any_rule(v, of)))


@lemma("implied")
def product(v: View, of: Type) -> None:
    check_implied(v, v.apply("MUL", v.name(of), v.name(of), rule=any_rule(v, of)))


@lemma("implied")
def common_factor(v: View, of: Type) -> None:
    """An empty range for each factor leaves out the facts of the lemma above."""
    common, rule = v.name(of), any_rule(v, of)
    products = (v.apply("MUL", v.name(of), common, rule=rule),
                v.apply("MUL", common, v.name(of), rule=rule))

    def may_overflow(run: Run, op: Pointer, operands: Pointer) -> Int:
        node = next(each for each in products if each.target is op.home)
        a, b = (v.values[each] for each in node.target["operands"].home.values())
        return as_int(any_of(run.any("may_overflow", 0, 1) > 0, negation(of.holds(a * b))))
    v.run.contracts.update(range_is_empty=lambda run, values: 1, op_may_overflow=may_overflow)
    check_implied(v, *products)


@lemma("implied")
def rounded(v: View, of: Type) -> None:
    may_survive_faults(v)
    size = v.name(of)
    v.run.contracts["bound_product"] = lambda *arguments: None
    check_implied(v, v.apply("MUL", v.apply("DIV", v.name(of), size), size, rule="WRAPS"))


@lemma("implied")
def tested_quotient(v: View, of: Type) -> None:
    may_survive_faults(v)
    size = v.name(of)
    v.tested += v.name(of), v.apply("DIV", v.name(of), size)
    v.run.contracts["bound_product"] = lambda *arguments: None
    check_implied(v, v.apply("MUL", v.name(of), size, rule="WRAPS"))


@lemma("implied", types=(S64,))
def tested_other_quotient(v: View, of: Type) -> None:
    source = v.one_of("source", U32, U64)
    size = v.name(source)
    v.tested.append(v.apply("DIV", v.name(source), size))
    v.run.contracts["bound_product"] = lambda *arguments: None
    check_implied(v, v.apply("MUL", v.name(of), v.apply("CONVERT", size, to=of), rule="WRAPS"))


@lemma("implied")
def tested_product(v: View, of: Type) -> None:
    size = v.name(of)
    v.tested.append(v.apply("MUL", v.name(of), size, rule=any_rule(v, of)))
    check_implied(v, v.apply("DIV", v.name(of), size))


@lemma("implied", *itertools.permutations(TYPES, 2), types=(S64,))
def conversions(v: View, of: Type, own: Type, other: Type) -> None:
    source = v.name(of)
    check_implied(v, v.apply("CONVERT", source, to=own), v.apply("CONVERT", source, to=other))


@lemma("implied", "MOD", "MAX", types=(S32, U64))
def twins(v: View, of: Type, code: str) -> None:
    a, b = v.name(of), v.name(of)
    check_implied(v, v.apply(code, a, b), v.apply(code, a if v.either("same") else v.name(of), b))


@lemma("implied", types=(S64, P64))
def call(v: View, of: Type) -> None:
    """The summary is assumed: the callee converts its arguments, and bounds its result by them."""
    side, only_on_success = 1 if v.either("at_least") else -1, v.either("only_on_success")
    bound = Aggregate(side=side, gap=v.run.any("gap", -9, 9), arguments=0b101,
                      only_on_success=int(only_on_success),
                      parameter=v.ranges.type(U32).target["varying"])
    arguments = v.name(S32), v.name(S32), v.name(U32)
    node = v.name(of, "CALL", *arguments, summary=new(bound_count=1, bounds=array(bound)))
    limit = bound["gap"] + sum(U32.wrap(v.values[each]) for each in arguments[::2])
    v.run.assume(implies(not only_on_success or v.values[node] >= int(of.is_pointer),
                         side * (v.values[node] - limit) >= 0))
    check_implied(v, node)


# expand.c

def is_multiple(value: Int, precision: int) -> Bool:
    return equal(value & ((1 << precision) - 1), 0)


def check_expansion(v: View, node: Pointer) -> None:
    form = new()
    if v.either("is_modular"):
        v.run.call("expand_modular", v.query, form, node, 1, v.point)
        holds = is_multiple(v.value_of(form.target) - v.values[node], v.types[node].precision)
    else:
        v.run.call("expand_form", v.query, pointer_to(v.form(1, (-3, node))), v.point, form)
        holds = equal(v.value_of(form.target), 1 - 3 * v.values[node])
    v.run.conclude(holds, "the form equals the value", v.is_valid(form.target))


@lemma("expand", "ADD", "SUB")
def sums(v: View, of: Type, code: str) -> None:
    check_expansion(v, v.apply(code, v.name(of), operand(v, of), rule=any_rule(v, of)))


@lemma("expand", *TYPES)
def mixed_sum(v: View, of: Type, source: Type) -> None:
    check_expansion(v, v.apply("SUB", v.name(source), operand(v, U32), to=of, rule="WRAPS"))


@lemma("expand", "NEGATE", "NOT")
def unary(v: View, of: Type, code: str) -> None:
    check_expansion(v, v.apply(code, v.name(of), rule=any_rule(v, of)))


@lemma("expand", *TYPES)
def conversion(v: View, of: Type, source: Type) -> None:
    check_expansion(v, v.apply("CONVERT", v.name(source), to=of))


@lemma("expand", ("MUL", 3), ("MUL", -2), ("MUL", 1 << 40), ("SHL", 2), ("SHL", 64))
def scaled(v: View, of: Type, code: str, amount: int) -> None:
    check_expansion(v, v.apply(code, v.name(of), v.number(of, amount), rule=any_rule(v, of)))


@lemma("expand")
def wraps_on_the_way(v: View, of: Type) -> None:
    """As in `(int)((unsigned)x + c - y)`."""
    inner = v.apply("ADD", v.apply("CONVERT", v.name(of), to=U32), v.number(U32))
    check_expansion(v, v.apply("CONVERT", v.apply("SUB", inner, v.name(U32)), to=of))


@lemma("expand", types=(S32,))
def repeated_load(v: View, of: Type) -> None:
    first = v.name(of, "LOAD")
    check_expansion(v, v.node("LOAD", of, v.values[first], same_as=first))


@lemma("expand", types=(P32, P64))
def pointer_sum(v: View, of: Type) -> None:
    offset = operand(v, Type(of.precision, False))
    check_expansion(v, v.apply("POINTER_PLUS", v.name(of), offset, rule=any_rule(v, of)))


def check_distance(v: View, end: Pointer, start: Pointer) -> None:
    signed = Type(v.types[end].precision, True)
    check_expansion(v, v.apply("POINTER_DIFF", end, start, to=signed, rule=any_rule(v, signed)))


@lemma("expand", types=(P32, P64))
def size_in_elements(v: View, of: Type) -> None:
    may_survive_faults(v)
    start, signed, word = v.name(of), Type(of.precision, True), Type(of.precision, False)
    count = v.apply("EXACT_DIV", v.name(signed), v.number(signed, 4))
    size = v.apply("MUL", v.apply("CONVERT", count, to=word), v.number(word, 8))
    check_distance(v, v.apply("POINTER_PLUS", start, size, rule="WRAPS"), start)


@lemma("expand", ("EQ", True), ("NE", False), ("NE", True), ("LE", True), types=(P64,))
def limit_reached(v: View, of: Type, code: str, outcome: bool) -> None:
    start = v.name(of)
    limit = v.apply("POINTER_PLUS", start, v.name(U64), rule="WRAPS")
    v.add_block()
    end = v.name(of, "OPAQUE")
    v.branch(code, end, limit, outcome)
    blocks = iter([v.block])
    v.run.contracts["sites_nearest"] = lambda run, name, *_: next(blocks, 0) if name == end else 0
    check_distance(v, end, start)


def joined_pointer(v: View, of: Type, start: Pointer) -> Pointer:
    word = Type(of.precision, False)
    ends = [v.apply("POINTER_PLUS", start, offset, rule="WRAPS")
            for offset in (v.number(word, 4), v.name(word))]
    block, is_first = v.add_block(v.block, v.block), v.run.any("edge", 0, 1) > 0
    v.taken.update({v.edge(block, 0): is_first, v.edge(block, 1): negation(is_first)})
    v.run.contracts["ir_heads_loop"] = lambda run, block: 0
    return v.node("PHI", of, ite(is_first, *(v.values[end] for end in ends)), *ends)


@lemma("expand", types=(P32, P64))
def join(v: View, of: Type) -> None:
    start = v.name(of)
    check_distance(v, joined_pointer(v, of, start), start)


@lemma("expand", types=(P32,))
def widened_join(v: View, of: Type) -> None:
    """GCC widens a pointer in one step where it is narrower than a word, as on x32."""
    check_expansion(v, v.apply("CONVERT", joined_pointer(v, of, v.name(of)), to=U64))


@lemma("expand", 1, -1, types=(P32, P64))
def counted_loop(v: View, of: Type, pace: int) -> None:
    """Modulo the size of memory, the counter has moved by the number of iterations times PACE."""
    word = Type(of.precision, False)
    start, first = v.name(of), v.name(word)
    header = v.add_block(v.block, v.block)
    v.edge(header, 1).target["from"] = header
    v.run.contracts["ir_heads_loop"] = lambda run, block: 1
    counter = v.name(word, "PHI", first, first)
    trips = pace * (v.values[counter] - v.values[first])
    pointer = v.node("PHI", of, of.wrap(v.values[start] + 4 * trips), start, start)
    header.target["first"], pointer.target["next"] = pointer, counter
    for phi, code, step in (pointer, "POINTER_PLUS", 4), (counter, "ADD", pace):
        phi.target["operands"].home[1] = v.apply(code, phi, v.number(word, step), rule="WRAPS")
    check_distance(v, pointer, start)


# guards.c and outcome.c

def check_guards(v: View, edge: Pointer) -> None:
    fact = v.run.call("guards_of_edge", new(query=v.query), edge)
    while fact:
        form = fact.target["form"]
        v.run.conclude(differs(v.value_of(form), 0) if fact.target["is_nonzero"] else v.holds(form),
                       "the guard holds")
        fact = fact.target["next"]


@lemma("guards", *ORDERS)
def comparison(v: View, of: Type, code: str) -> None:
    check_guards(v, v.branch(code, v.name(of), operand(v, of), v.either("outcome")))


@lemma("guards", "LT", "NE", types=(S32, S64))
def multiples(v: View, of: Type, code: str) -> None:
    a, b = (v.apply("MUL", v.name(of), v.number(of, factor)) for factor in (4, 6))
    check_guards(v, v.branch(code, a, v.apply("ADD", b, v.number(of)), v.either("outcome")))


def check_truth_of(v: View, value: Pointer) -> None:
    check_guards(v, v.branch("EQ" if v.either("code") else "NE", value,
                             v.number(v.types[value], 0), v.either("outcome")))


@lemma("guards", "ADD_OVERFLOWS", "SUB_OVERFLOWS")
def overflow_flag(v: View, of: Type, code: str) -> None:
    check_truth_of(v, v.apply(code, v.name(S32), v.name(U64), v.number(of, 0)))


@lemma("guards", "XOR", "SUB", types=(S32, U64))
def zero_difference(v: View, of: Type, code: str) -> None:
    check_truth_of(v, v.apply(code, v.name(of), v.name(of), rule="WRAPS"))


@lemma("guards", "AND", "OR", types=(BOOLEAN, S32))
def connective(v: View, of: Type, code: str) -> None:
    tests = [v.apply("LT", v.name(S32), v.name(S32)) for _ in range(2)]
    tests[1] = v.apply("NOT", tests[1])
    check_truth_of(v, v.apply(code, *(v.apply("CONVERT", test, to=of) for test in tests)))


# congruence.c and modular.c

def check_congruence(v: View, a: Pointer, b: Pointer) -> None:
    proviso: Value = new() if v.either("takes_proviso") else 0
    are_equal = truth(v.run.call("congruent", v.query, a, b, v.point, proviso))
    if proviso and proviso.target["a"]:
        are_equal = all_of(are_equal, equal(*(v.values[proviso.target[key]] for key in "ab")))
    v.run.conclude(equal(v.values[a], v.values[b]), "the values are equal", are_equal)


@lemma("congruence", "ADD", "SUB", "MUL", "DIV", "MOD", "AND", "OR", "XOR", "MIN", "MAX", "SHR",
       "LT", types=(S32,))
def alike(v: View, of: Type, code: str) -> None:
    may_survive_faults(v)
    a, b = v.name(of), v.name(of)
    swapped = (b, a) if v.either("is_swapped") else (v.name(of), b)
    if code == "SHR":
        # A count that is never valid gives an unknown value, but the same one each time.
        for count in b, swapped[1]:
            hull = v.range_of(count).target["parts"][0]
            v.run.assume(hull["high"] >= 0, hull["low"] < of.precision)
    check_congruence(v, v.apply(code, a, b), v.apply(code, *swapped))


@lemma("congruence", types=(S32, S64))
def copies_and_squares(v: View, of: Type) -> None:
    a = v.name(of, "LOAD")
    copy = v.apply("CONVERT", v.node("LOAD", of, v.values[a], same_as=a))
    check_congruence(v, v.apply("MAX", v.apply("SQUARE", a), v.number(of)),
                     v.apply("MAX", v.apply("MUL", copy, a), v.number(of)))


@lemma("modular", types=(U32, S64))
def difference(v: View, of: Type) -> None:
    v.run.contracts.update(LISTS, **WITHOUT_BITS)
    a, b = v.name(of), v.name(of)
    moved = v.apply("ADD", a, v.number(of), rule="WRAPS")
    pair = (moved, b) if v.either("sign") else (b, moved)
    v.tested += a, v.apply("SUB", b, v.name(of), rule="WRAPS"), v.apply("SUB", *pair, rule="WRAPS")
    b = moved if v.either("has_one_name") else b
    found = v.run.call("modular_difference", v.query, a, b, v.ranges.type(of), v.point)
    v.run.conclude(has(v.run, found, of.wrap(v.values[a] - v.values[b])), "it has the difference")
