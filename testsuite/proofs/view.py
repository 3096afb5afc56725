"""Builds a function as ir/ir.h has it, in which each node has a value as a formula.

The ranger is replaced by an oracle: it answers with any interval that has the value.
"""
import functools
import itertools
import math
from collections.abc import Callable
from typing import Any, TypeVar

from contracts import Ranges, interval
from interpreter import Run
from machine import Aggregate, Pointer, Value, array, new, pointer_to
from meaning import BOOLEAN, TYPES, Operation, Type, plain
from terms import Bool, Int, all_of, any_of, between, equal, implies, ite
from theorems import Theorem

T = TypeVar("T")
PROVER = "gori/relations/prove.c"


class View:
    def __init__(self, run: Run) -> None:
        self.run, self.ranges = run, Ranges(run)
        self.values: dict[Pointer, Int] = {}
        self.types: dict[Pointer, Type] = {}
        self.known: dict[tuple[Pointer, Pointer | None], Pointer] = {}
        # Whether each edge is taken, for those of which the oracle may know more.
        self.taken: dict[Pointer, Bool] = {}
        # The names that some condition has tested.
        self.tested: list[Pointer] = []
        self.function = new(ordered=1, pointer_precision=64)
        self.blocks = 0
        self.block = self.add_block()
        self.query = new(at=self.oracle, is_settled=lambda run, query: 0)
        run.contracts.update(
            num_gcd=lambda run, memory, a, b: math.gcd(a, b), map_get=lambda *arguments: 0,
            sites_may_relate=lambda run, name: 1, sites_nearest=lambda *arguments: 0,
            sites_tested_with=lambda run, name, point, found: run.store(
                found, Aggregate(count=len(self.tested), names=array(*self.tested))))

    def constant(self, name: str) -> int:
        return self.run.constant(name, PROVER)

    @property
    def point(self) -> Aggregate:
        return Aggregate(block=self.block, position=self.constant("IR_BLOCK_END"))

    def add_block(self, *sources: Pointer) -> Pointer:
        """Each block dominates those that are added later."""
        self.blocks += 1
        self.block = new(function=self.function, is_read=1, order=self.blocks, last_dominated=99)
        edges = (Aggregate(0, True, **{"from": source, "to": self.block}) for source in sources)
        self.block.target.update(preds=pointer_to(*edges), pred_count=len(sources))
        return self.block

    def edge(self, block: Pointer, index: int) -> Pointer:
        return Pointer(block.target["preds"].home, index)

    def node(self, kind: str, of: Type, value: Int, *operands: Pointer, **fields: Value) -> Pointer:
        number = len(self.values) + 1
        made = new(**{"kind": self.constant(f"IR_{kind}"), "id": number, "position": number,
                      "op": Aggregate(type=self.ranges.type(of)), "block": self.block,
                      "arity": len(operands), "operands": pointer_to(*operands), **fields})
        self.values[made], self.types[made] = value, of
        return made

    def name(self, of: Type, kind: str = "PARAMETER", *operands: Pointer,
             **fields: Value) -> Pointer:
        return self.node(kind, of, self.ranges.value("name", of), *operands, **fields)

    def number(self, of: Type, value: int | None = None) -> Pointer:
        """By default, any constant."""
        exact = self.ranges.value("constant", of) if value is None else of.wrap(value)
        known = (self.ranges.type(of).target["zero"] if value == 0
                 else self.ranges.record(of, interval(exact, exact)))
        return self.node("CONSTANT", of, exact, known=known, id=0, block=0)

    def apply(self, code: str, *operands: Pointer, to: Type | None = None, rule: str = "",
              kind: str = "OPERATION") -> Pointer:
        """By default, signed arithmetic must not overflow and unsigned arithmetic wraps."""
        types = tuple(self.types[each] for each in operands)
        to = to or plain(code, types[-1] if code == "SELECT" else types[0]).result
        op = Operation(code, to, types,
                       rule or ("UNDEFINED" if to.is_signed or to.is_pointer else "WRAPS"))
        value, is_defined = op.apply([self.values[each] for each in operands])
        self.run.focus += value, is_defined
        if code in ("DIV", "MOD", "SHL", "SHR", "EXACT_DIV"):
            value = self.after_fault(op, operands[1], value, is_defined)
        else:
            self.run.assume(is_defined)
        return self.node(kind, to, value, *operands, op=self.ranges.operation(op))

    def after_fault(self, op: Operation, second: Pointer, value: Int, is_defined: Bool) -> Int:
        """An invalid operation gives any value where range-ops/ops.h and ir/ir.h say so."""
        function, hull = self.function.target, self.range_of(second).target["parts"][0]
        goes_on: Bool = all_of(bool(function["survives_faults"]), equal(self.values[second], 0))
        if op.code == "EXACT_DIV":
            goes_on = bool(function["has_early_tests"])
        elif op.code in ("SHL", "SHR"):
            goes_on = any_of(bool(function["survives_faults"] or function["has_early_tests"]),
                             hull["high"] < 0, hull["low"] >= op.result.precision)
        self.run.assume(any_of(is_defined, goes_on))
        if goes_on is False:
            return value
        return ite(is_defined, value, self.ranges.value("after-fault", op.result))

    def branch(self, code: str, a: Pointer, b: Pointer, outcome: bool) -> Pointer:
        """Ends the block with a test, and returns the edge for OUTCOME, which is taken."""
        test = self.block.target["branch"] = self.apply(code, a, b, to=BOOLEAN, kind="BRANCH")
        self.run.assume(equal(self.values[test], int(outcome)))
        edge = self.edge(self.add_block(self.block), 0)
        edge.target["kind"] = self.constant("EDGE_IF_TRUE" if outcome else "EDGE_IF_FALSE")
        return edge

    def range_of(self, node: Pointer, edge: Pointer | None = None) -> Pointer:
        if node.target["known"]:
            return Pointer(node.target["known"].home, 0)
        if (node, edge) not in self.known:
            of = self.types[node]
            low, high = self.ranges.value("low", of), self.ranges.value("high", of)
            self.run.assume(low <= high, implies(self.taken[edge] if edge else True,
                                                 between(low, self.values[node], high)))
            self.known[node, edge] = self.ranges.record(of, interval(low, high))
        return self.known[node, edge]

    def oracle(self, run: Run, query: Pointer, node: Pointer, point: Aggregate) -> Pointer:
        edge = run.call("ir_point_edge", point, inside=PROVER)
        return self.range_of(node, edge if edge in self.taken else None)

    def form(self, constant: Int, *terms: tuple[Int, Pointer]) -> Aggregate:
        return Aggregate(constant=constant, count=len(terms), terms=array(
            *(Aggregate(factor=factor, name=name) for factor, name in terms)))

    def value_of(self, form: Aggregate, values: dict[Pointer, Int] | None = None) -> Any:
        terms = (form.part("terms")[i] for i in range(form["count"]))
        return sum((term["factor"] * (values or self.values)[term["name"]] for term in terms),
                   form["constant"])

    def is_valid(self, form: Aggregate) -> Bool:
        return equal(form["invalid"], 0)

    def holds(self, form: Aggregate) -> Bool:
        """An invalid form says nothing."""
        return form["invalid"] == 1 or implies(self.is_valid(form), self.value_of(form) >= 0)

    def can_be_shown(self, form: Aggregate) -> Bool:
        return form["invalid"] != 1 and all_of(self.is_valid(form), self.value_of(form) >= 0)

    def either(self, name: str) -> bool:
        """Both outcomes are tried."""
        return self.run.decide(self.run.any(name, 0, 1) > 0) is True

    def one_of(self, name: str, *choices: T) -> T:
        """Each is tried."""
        return choices[self.run.each_number(self.run.any(name, 0, len(choices) - 1), lambda at: at)]


class Lemmas:
    """Theorems that fork, and whose bodies take a view, a type and the arguments of a variant."""

    def __init__(self) -> None:
        self.listed: list[Theorem] = []

    def add(self, group: str, *variants: object,
            types: tuple[Type, ...] = TYPES) -> Callable[[Callable[..., None]], None]:
        def start(body: Callable[..., None], arguments: tuple[object, ...], run: Run) -> None:
            body(View(run), *arguments)

        def register(body: Callable[..., None]) -> None:
            for variant, of in itertools.product(variants or ((),), types):
                given = variant if type(variant) is tuple else (variant,)
                words = f"{group}/{body.__name__.replace('_', '-')}", *map(str, given), str(of)
                bound = functools.partial(start, body, (of, *given))
                self.listed.append(Theorem(" ".join(words).lower(), bound, forks=True))
        return register

    def theorems(self) -> list[Theorem]:
        return self.listed
