"""Each step of the prover's search is sound, and so is its arithmetic on forms.

A tactic is proved on its own: where it asks for a subgoal, it gets any answer that is sound.  By
induction on the depth of the search, so is the whole.  Values and constants are arbitrary; the
factors of the forms are the small ones listed here, except in the lemmas of linear.c.
"""
from contracts import has, interval
from interpreter import Run
from machine import Aggregate, Pointer, Value, array, as_int, copied, new, pointer_to, truth
from meaning import S32, S64, U64, Type
from terms import Bool, Int, all_of, any_of, between, differs, equal, implies, ite, negation
from view import PROVER, Lemmas, View

LEMMAS = Lemmas()
lemma, theorems = LEMMAS.add, LEMMAS.theorems
ONE_TYPE = (S64,)
MOST_FACTOR, MOST_CONSTANT = (1 << 33) - 1, (1 << 88) - 1


def any_form(v: View, *terms: tuple[Int, Pointer]) -> Aggregate:
    return v.form(v.run.any("constant", -1 << 70, 1 << 70), *terms)


def any_answer(v: View, is_sound: Bool) -> Int:
    """True only where IS_SOUND."""
    return as_int(all_of(v.run.any("answer", 0, 1) > 0, is_sound))


# linear.c

def widest_form(v: View, names: list[Pointer]) -> Aggregate:
    terms = [(v.run.any("factor", -MOST_FACTOR, MOST_FACTOR), name) for name in names]
    v.run.assume(*(differs(factor, 0) for factor, _ in terms))
    return v.form(v.run.any("constant", -MOST_CONSTANT, MOST_CONSTANT), *terms)


def check_factors(v: View, form: Aggregate, constant: Int, factors: dict[Pointer, Int]) -> None:
    terms = [form["terms"][i] for i in range(form["count"])]
    found = {term["name"]: term["factor"] for term in terms}
    ids = [term["name"].target["id"] for term in terms]
    v.run.conclude(all_of(equal(form["constant"], constant), ids == sorted(set(ids)),
                          *(differs(factor, 0) for factor in found.values()),
                          *(equal(found.get(name, 0), factor) for name, factor in factors.items())),
                   "each name has its factor", v.is_valid(form))


@lemma("linear", types=ONE_TYPE)
def weighted_sum(v: View, of: Type) -> None:
    x, y, z = v.name(of), v.name(of), v.name(of)
    a, b = widest_form(v, [x, y]), widest_form(v, [y, z])
    total, times = pointer_to(copied(a)), v.run.any("times", -1 << 64, 1 << 64)
    v.run.call("linear_add", total, pointer_to(b), times)
    own, added = ([term["factor"] for term in form["terms"].values()] for form in (a, b))
    check_factors(v, total.target, a["constant"] + b["constant"] * times,
                  {x: own[0], y: own[1] + added[0] * times, z: added[1] * times})


@lemma("linear", types=ONE_TYPE)
def added_term(v: View, of: Type) -> None:
    names = [v.name(of) for _ in range(3)]
    form, factor = pointer_to(widest_form(v, names[::2])), v.run.any("added", -1 << 66, 1 << 66)
    expected = {term["name"]: term["factor"] for term in form.target["terms"].values()}
    constant, name = form.target["constant"], v.one_of("name", *names, v.number(U64))
    v.run.call("linear_add_term", form, name, factor)
    if name in names:
        expected[name] = expected.get(name, 0) + factor
    else:
        constant += v.values[name] * factor
    check_factors(v, form.target, constant, expected)


@lemma("linear", types=(S64, U64))
def bounds(v: View, of: Type) -> None:
    form, found = widest_form(v, [v.name(of), v.name(of)]), new()
    v.run.focus.append(v.value_of(form))
    is_reached = truth(v.run.call("linear_bounds", v.query, pointer_to(form), v.point, found))
    is_within = between(found.target["low"], v.value_of(form), found.target["high"])
    v.run.conclude(all_of(is_reached, is_within), "the value is within the bounds")


@lemma("linear", (4, -6), (-3, 9), (2, 3), types=ONE_TYPE)
def reduction(v: View, of: Type, *factors: int) -> None:
    form = pointer_to(any_form(v, *((factor, v.name(of)) for factor in factors)))
    before = v.holds(form.target)
    v.run.call("linear_reduce", form)
    v.run.conclude(equal(as_int(before), as_int(v.holds(form.target))), "it means the same")


# prove.c

class Search:
    """A goal over the names X and Y."""

    def __init__(self, v: View, of: Type, *factors: int) -> None:
        self.v, self.x, self.y = v, v.name(of), v.name(of)
        self.goal = new(form=any_form(v, *zip(factors, (self.x, self.y))))
        self.where = new(query=v.query.target, base=v.query, point=v.point)
        self.setting = new(where=self.where, budget=new(splits=1, depth=9, steps=9),
                           steps_left=pointer_to(9), store=new(query=v.query), may_use_siblings=1)
        self.is_true = v.holds(self.goal.target["form"])
        v.run.contracts.update(
            prove=self.answer,
            prove_where=lambda run, store, budget, form, *rest: any_answer(
                v, v.can_be_shown(form.target)),
            situation_begin=lambda run, where, base, point: where.target.update(
                query=v.query.target, point=point))

    def answer(self, run: Run, setting: Pointer, goal: Pointer, *rest: Value) -> Int:
        """Stands in for a tactic."""
        return any_answer(self.v, self.v.can_be_shown(goal.target["form"]))

    @property
    def first_term(self) -> Pointer:
        return Pointer(self.goal.target["form"]["terms"], 0)

    def fact(self, *factors: int) -> Aggregate:
        return any_form(self.v, *zip(factors, (self.x, self.y)))

    def guards(self, form: Aggregate, is_nonzero: bool) -> Pointer:
        value = self.v.value_of(form)
        self.v.run.assume(differs(value, 0) if is_nonzero else value >= 0)
        return new(count=1, guards=array(new(form=form, is_nonzero=int(is_nonzero))))

    def check(self, tactic: str, *arguments: Value) -> None:
        answer = self.v.run.call(tactic, self.setting, self.goal, *arguments, inside=PROVER)
        self.v.run.conclude(self.is_true, "the goal holds", truth(answer))


@lemma("prove", (1, -1, 1, -1), (2, -3, 3, 1), (-3, 1, -2, -2), (2, 1, -1, 1), (2, 2, 2, 1),
       types=ONE_TYPE)
def by_guard(v: View, of: Type, *factors: int) -> None:
    search, others = Search(v, of, *factors[:2]), new()
    search.check("by_shrinking", search.guards(search.fact(*factors[2:]), v.either("is_nonzero")),
                 search.y, others)


@lemma("prove", types=ONE_TYPE)
def by_wider_guard(v: View, of: Type) -> None:
    search, others = Search(v, of, 2), new()
    guards = search.guards(search.fact(3, -1), False)
    search.check("by_shrinking", guards, search.x, others)
    search.check("by_other_guards", guards, others)


@lemma("prove", (1, -1), (-1, 1), types=ONE_TYPE)
def by_inequality(v: View, of: Type, *factors: int) -> None:
    search, spacing = Search(v, of, 1, -1), v.one_of("spacing", 1, 4)
    nonzero = search.fact(*factors)
    v.run.assume(equal(v.value_of(nonzero), spacing * v.run.any("multiple", -1 << 70, 1 << 70)))
    v.run.contracts["step_spacing"] = lambda run, query, test: spacing
    search.check("by_other_guards", search.guards(nonzero, True), new())


@lemma("prove", types=(S32, U64))
def spacing(v: View, of: Type) -> None:
    names = v.name(of), v.name(of)
    bits = {v.range_of(name): v.ranges.bits_around("bits", of, v.values[name]) for name in names}
    v.run.contracts["irange_extended_bits"] = lambda run, values: bits[values]
    least = v.run.call("step_spacing", v.query, v.apply("NE", *names))
    a, b = (v.values[name] for name in names)
    v.run.conclude(any_of(a - b >= least, b - a >= least), "they are that far apart", differs(a, b))


@lemma("prove", 1, -1, types=ONE_TYPE)
def by_one_side(v: View, of: Type, sign: int) -> None:
    search = Search(v, of, sign)
    search.check("by_other_guards", search.guards(search.fact(2, -1), True), new())


@lemma("prove", 0, 1, types=ONE_TYPE)
def by_definition(v: View, of: Type, are_cases: int) -> None:
    search = Search(v, of, 2, -1)
    items = [Aggregate(fact=search.fact(factor, -1), conditions=array()) for factor in (1, 3)]
    for item in items:
        if not are_cases:
            item["conditions"] = array(search.fact(1), search.fact(-1, 1))
        conditions = [v.holds(item["conditions"].part(i)) for i in range(2)]
        v.run.assume(any_of(*(v.holds(each["fact"]) for each in items)) if are_cases
                     else implies(all_of(*conditions), v.holds(item["fact"])))
    v.run.contracts["implied_bounds"] = lambda run, *arguments: run.store(
        arguments[-1], Aggregate(count=2, are_cases=are_cases, items=array(*items)))
    search.check("by_definition", search.first_term)


@lemma("prove", 2, -2, types=ONE_TYPE)
def by_range(v: View, of: Type, factor: int) -> None:
    search = Search(v, of, factor, 1)
    search.check("by_range", search.first_term)


@lemma("prove", "join", "loop", types=ONE_TYPE)
def by_split(v: View, of: Type, kind: str) -> None:
    """On the edge that was taken, a name that is not defined above the join had another value.  A
    hypothesis may be used only of the goal itself."""
    above, operands = v.name(of), (v.name(of), v.name(of))
    join, is_first = v.add_block(v.block, v.block), v.run.any("edge", 0, 1) > 0
    taken = {v.edge(join, 0): is_first, v.edge(join, 1): negation(is_first)}
    phi = v.node("PHI", of, ite(is_first, *(v.values[each] for each in operands)), *operands)
    search = Search(v, of)
    terms = ((-1, above), (2, phi)) if v.either("is_above") else ((2, phi), (-1, search.x))
    form = search.goal.target["form"] = any_form(v, *terms)
    search.is_true = v.holds(form)
    earlier = {**v.values, search.x: v.ranges.value("earlier", of)}

    def prove(run: Run, setting: Pointer, goal: Pointer) -> Int:
        edge = run.call("ir_point_edge", run.get(setting, "where", "point"), inside=PROVER)
        run.claim(equal(v.value_of(run.get(setting, "splits", "claim", "form")), v.value_of(form)),
                  "the hypothesis is the goal")
        subgoal = goal.target["form"]
        holds = all_of(v.is_valid(subgoal), v.value_of(subgoal, earlier) >= 0)
        return any_answer(v, implies(taken[edge], holds))

    def cross(run: Run, where: Pointer, edge: Pointer, before: Pointer) -> Int:
        before.target.update(query=v.query.target, point=run.call("ir_along", edge, inside=PROVER))
        return 1 - any_answer(v, negation(taken[edge]))
    v.run.contracts.update(
        prove=prove, situation_cross=cross, ir_heads_loop=lambda run, block: int(kind == "loop"))
    search.check("by_split", join)


@lemma("prove", types=ONE_TYPE)
def by_sibling(v: View, of: Type) -> None:
    """Whatever the steps suggest, the guess has to be proved."""
    starts = v.name(of), v.number(of, 0)
    header = v.add_block(v.block, v.block)
    v.edge(header, 1).target["from"] = header
    own, other = (v.name(of, "PHI", start, start) for start in starts)
    header.target["first"], own.target["next"] = own, other
    search = Search(v, of)
    form = search.goal.target["form"] = any_form(v, (v.one_of("side", 1, -1), own))
    search.is_true = v.holds(form)

    def step(run: Run, query: Pointer, phi: Pointer, nesting: int, found: Pointer) -> int:
        found.target["amount"] = interval(1, 2)
        return int(phi == other or v.either("has_step"))
    v.run.contracts.update(step_of_iteration=step, by_split=search.answer)
    search.check("by_sibling", search.first_term)


@lemma("prove", (), (2,), (2, -4), types=ONE_TYPE)
def whole_search(v: View, of: Type, *factors: int) -> None:
    """The entry points and prove() itself, given that the tactics are sound."""
    search = Search(v, of, *factors)
    del v.run.contracts["prove"], v.run.contracts["prove_where"]
    tactics = "shrinking", "other_guards", "definition", "split", "sibling", "range"
    v.run.contracts.update(
        {f"by_{name}": search.answer for name in tactics}, ir_heads_loop=lambda run, block: 1,
        guards_gather=lambda run, *given: given[-1].target.update(join_count=1, joins=array(new())))
    search.y.target["kind"] = v.constant("IR_PHI")
    setting = search.setting.target
    answer = v.run.call("prove_nonnegative", setting["store"], setting["budget"],
                        pointer_to(search.goal.target["form"]), v.point, 0)
    v.run.conclude(search.is_true, "the goal holds", truth(answer))


# signs.c

@lemma("signs", *range(7), types=ONE_TYPE)
def narrowing(v: View, of: Type, asked: int) -> None:
    search = Search(v, of, 1, -1)
    difference = search.goal.target["form"]
    guards = search.guards(search.fact(-1, 1), True) if asked in (0, 2, 5) else new()
    v.run.contracts.update(
        guards_gather=lambda run, *arguments: run.store(arguments[-1], guards.target))
    left = v.run.call("signs_narrow", new(), new(), pointer_to(difference), v.point,
                      v.constant("REL_ORDERED"), asked)
    value = v.value_of(difference)
    v.run.conclude(all_of(*(implies(holds, left & v.constant(f"REL_{name}") != 0) for name, holds
                            in (("LT", value < 0), ("EQ", equal(value, 0)), ("GT", value > 0)))),
                   "the true order is left")


@lemma("signs", 1, -1, types=(S32, U64))
def contradiction(v: View, of: Type, sign: int) -> None:
    """Facts that all hold do not contradict each other."""
    search = Search(v, of)
    first, second = (search.guards(search.fact(*factors), False).target["guards"][0]
                     for factors in ((sign,), (1, -1)))
    first.target["next"] = second
    v.run.contracts.update(
        guards_of_edge=lambda *arguments: first,
        situation_constrain=lambda run, _, name, values: as_int(has(run, values, v.values[name])))
    edge = v.branch("NE", search.y, v.number(of, 0), True)
    is_dead = truth(v.run.call("signs_contradict", new(), new(), edge))
    v.run.conclude(negation(is_dead), "the edge stays")


# trips.c

@lemma("trips", 1, -1)
def count_by_step(v: View, of: Type, sign: int) -> None:
    """A variable that moves by at least its step, and does not wrap, soon leaves its range."""
    phi, trips = v.name(of, "PHI"), v.run.any("trips", 1, 1 << 70)
    hull, moved = v.range_of(phi).target["parts"][0], v.run.any("moved", 1, 1 << 64)
    least, most = v.run.any("least", 1, 1 << 64), v.run.any("most", 1, 1 << 64)
    amount = interval(least, most) if sign > 0 else interval(-most, -least)
    found = v.run.call("count_by_step", v.query, phi, v.range_of(phi), new(amount=amount),
                       inside="gori/induction/trips.c")
    v.run.conclude(of.holds(v.values[phi] + sign * moved), "it does not wrap",
                   all_of(found >= 0, between(least, moved, most)))
    v.run.conclude(trips <= found, "the count is enough", all_of(
        found >= 0, (trips - 1) * least <= hull["high"] - hull["low"]))
