"""Runs the product's C on a Machine.  Each function is translated to closures when first called.

A run also has to prove that its arithmetic is defined, that it follows no null pointer, and that
C's own operators meet only those nums for which they are right (range-ops/num.h).
A size counts elements, not bytes.  Floating values are arbitrary.
"""
from __future__ import annotations

import operator
import re
from collections.abc import Callable
from typing import Any

from machine import Aggregate, Machine, Pointer, Value, as_int, copied, same, select, truth
from solver import Solver, Undecided
from syntax import Node, Sources, Unit
from terms import (Bool, Int, Term, absolute, all_of, any_of, between, bounds, differs, equal,
                   floor_quotient, ite, negation, power_of_two, wrapped)

SMALL = -(1 << 124), (1 << 124) - 1
MAX_ITERATIONS = 200
BITS = {"char": 8, "short": 16, "int": 32, "long": 64, "long long": 64, "__int128": 128}
PLAIN: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul,
    "&": operator.and_, "|": operator.or_, "^": operator.xor,
}
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": same, "!=": lambda a, b: negation(same(a, b)),
}
REALS = ("float", "double")

Contract = Callable[..., Value]


class Run(Machine):
    """CONTRACTS stand in for the functions of their names, and get the run as first argument."""

    def __init__(self, program: Program, solver: Solver, decisions: list[bool] | None) -> None:
        super().__init__(solver, decisions)
        self.program = program
        self.contracts: dict[str, Contract] = {}
        # The products that the others are to be compared with.
        self.focus: list[Int] = []

    def call(self, name: str, *arguments: Value, inside: str = "range-ops/ops.c") -> Value:
        return self.program.function(name, self.program.sources.unit(inside))(self, *arguments)

    def constant(self, name: str, inside: str = "range-ops/ops.c") -> int:
        return self.program.sources.unit(inside).enumerators[name]


class Frame(Aggregate):
    def __init__(self, run: Run) -> None:
        super().__init__(None, run.guard)
        self.run = run
        self.results: list[tuple[Bool, Value]] = []
        self.breaks: list[Bool] = []
        self.continues: list[Bool] = []


Code = Callable[[Frame], Value]


def limits(type_name: str) -> tuple[int, int]:
    """Any other name is that of an enumeration."""
    if type_name in ("_Bool", "bool"):
        return 0, 1
    bits = BITS.get(type_name.removeprefix("unsigned ").removeprefix("signed "), 32)
    if type_name.removeprefix("signed ") in BITS:
        return -(1 << (bits - 1)), (1 << (bits - 1)) - 1
    return 0, (1 << bits) - 1


def truncated_quotient(a: Int, b: Int) -> Int:
    size = floor_quotient(absolute(a), absolute(b))
    return ite(any_of(all_of(a < 0, b > 0), all_of(a >= 0, b < 0)), -size, size)


def truncated_remainder(a: Int, b: Int) -> Int:
    size = absolute(a) - floor_quotient(absolute(a), absolute(b)) * absolute(b)
    return ite(a < 0, -size, size)


def arithmetic(op: str, type_name: str, where: str) -> Callable[[Run, Value, Value], Value]:
    if type_name.endswith("*"):
        return lambda run, a, b: run.moved(a, b if op == "+" else -b)
    if type_name in REALS:
        return lambda run, a, b: 0
    low, high = SMALL if type_name == "__int128" else limits(type_name)
    bits = (limits(type_name)[1] - limits(type_name)[0]).bit_length()

    def apply(run: Run, a: Value, b: Value) -> Value:
        if a is None or b is None:
            run.claim(False, f"the operands are set in {where}")
            return 0
        if isinstance(a, Pointer):
            return a.key - b.key
        if op in PLAIN:
            exact = PLAIN[op](a, b)
        elif op in "/%":
            run.claim(differs(b, 0), f"the divisor is not zero in {where}")
            exact = truncated_quotient(a, b) if op == "/" else truncated_remainder(a, b)
        else:
            run.claim(between(0, b, bits - 1), f"the shift count is valid in {where}")
            exact = a * power_of_two(b) if op == "<<" else floor_quotient(a, power_of_two(b))
        if low == 0:
            return wrapped(exact, low, high)
        for value in (exact, a, b) if bits == 128 else (exact,):
            if bounds(value)[0] < low or bounds(value)[1] > high:
                run.claim(between(low, value, high), f"nothing overflows in {where}")
        return exact
    return apply


class Function:
    def __init__(self, program: Program, name: str, user: Unit) -> None:
        self.program, self.name, self.user = program, name, user
        self.body: Code | None = None
        self.parameters: list[str] = []

    def __call__(self, run: Run, *arguments: Value) -> Value:
        contract = run.contracts.get(self.name)
        return contract(run, *arguments) if contract else self.interpret(run, arguments)

    def interpret(self, run: Run, arguments: tuple[Value, ...]) -> Value:
        if not self.body:
            unit = self.program.sources.defining(self.name, self.user)
            if not unit:
                run.claim(False, f"{self.name} is not called")
                return None
            inner = unit.functions[self.name]["inner"]
            self.parameters = [each["id"] for each in inner if each["kind"] == "ParmVarDecl"]
            self.body = Translator(self.program, unit, self.name).translate(inner[-1])
        frame = Frame(run)
        for key, value in zip(self.parameters, arguments, strict=True):
            frame[key] = copied(value, run.guard)
        self.body(frame)
        run.guard, result = frame.born, None
        for test, value in reversed(frame.results):
            result = select(test, value, result)
        return result


class Program:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.functions: dict[tuple[str, str], Function] = {}
        self.statics: dict[tuple[str, str], Aggregate] = {}
        # The statements that a run which forks has reached, by file and offset.
        self.reached: set[tuple[str, int]] = set()

    def function(self, name: str, user: Unit) -> Function:
        if (name, user.path) not in self.functions:
            self.functions[name, user.path] = Function(self, name, user)
        return self.functions[name, user.path]


def steps_of(node: Node) -> list[Node]:
    """The statements directly below NODE."""
    inner: list[Node] = node.get("inner", [])
    return {"CompoundStmt": inner, "IfStmt": inner[1:], "ForStmt": inner[-1:],
            "WhileStmt": inner[-1:], "DoStmt": inner[:1], "SwitchStmt": inner[-1:],
            "CaseStmt": inner[-1:], "DefaultStmt": inner}.get(node["kind"], [])


class Translator:
    """Has a method for each kind of node.  The code of an lvalue gives its address."""

    def __init__(self, program: Program, unit: Unit, function: str) -> None:
        self.program, self.unit, self.function = program, unit, function

    def translate(self, node: Node) -> Code:
        if not node:
            return lambda frame: 1
        method: Callable[..., Code] | None = getattr(self, "on_" + node["kind"], None)
        if not method:
            raise Undecided(f"{node['kind']} is not supported in {self.where(node)}")
        return method(node, *node.get("inner", []))

    def where(self, node: Node) -> str:
        return f"{self.function}: `{self.unit.line_at(node['offset'])}`"

    def condition(self, node: Node) -> Callable[[Frame], Bool]:
        code = self.translate(node)

        def test(frame: Frame) -> Bool:
            value = code(frame)
            if value is None:
                frame.run.claim(False, f"the condition is set in {self.where(node)}")
            return value is not None and truth(value)
        return test

    def step(self, node: Node) -> Code:
        code, mark = self.translate(node), (self.unit.path, node["offset"])

        def run_step(frame: Frame) -> None:
            if frame.run.guard is not False:
                if frame.run.decisions is not None:
                    self.program.reached.add(mark)
                code(frame)
        return run_step

    def on_CompoundStmt(self, node: Node, *inner: Node) -> Code:
        steps = list(map(self.step, inner))

        def block(frame: Frame) -> None:
            for step in steps:
                step(frame)
        return block

    def on_DeclStmt(self, node: Node, *inner: Node) -> Code:
        variables = [each for each in inner if each["kind"] == "VarDecl"]
        self.unit.variables.update((each["id"], each) for each in variables
                                   if each.get("storageClass") == "static")
        starts = [(each["id"], self.translate(each["inner"][0]) if "init" in each else None)
                  for each in variables if "storageClass" not in each]

        def declare(frame: Frame) -> None:
            for key, start in starts:
                frame.pop(key, None)
                if start:
                    frame[key] = copied(start(frame), frame.run.guard)
        return declare

    def on_IfStmt(self, node: Node, test: Node, *sides: Node) -> Code:
        holds, first = self.condition(test), self.step(sides[0])
        second = self.step(sides[1]) if sides[1:] else self.translate({})
        return lambda frame: frame.run.branch(holds(frame), lambda: first(frame),
                                              lambda: second(frame))

    def on_ForStmt(self, node: Node, start: Node, _: Node, test: Node, advance: Node,
                   body: Node) -> Code:
        begin, holds = self.translate(start), self.condition(test)
        go_on, repeat = self.translate(advance), self.step(body)
        skips_first_test = node["kind"] == "DoStmt"

        def loop(frame: Frame) -> None:
            run, outer = frame.run, (frame.breaks, frame.continues)
            begin(frame)
            before, returns, frame.breaks = run.guard, len(frame.results), []
            for count in range(MAX_ITERATIONS):
                goes = (skips_first_test and not count) or run.decide(holds(frame))
                if isinstance(goes, Term) and count >= 2 and not run.may_hold(goes):
                    goes = False
                frame.breaks.append(all_of(run.guard, negation(goes)))
                run.guard, frame.continues = all_of(run.guard, goes), []
                repeat(frame)
                run.guard = any_of(run.guard, *frame.continues)
                if run.guard is False:
                    break
                go_on(frame)
            else:
                raise Undecided(f"the loop does not end in {self.where(node)}")
            run.guard = before if returns == len(frame.results) else any_of(*frame.breaks)
            frame.breaks, frame.continues = outer
        return loop

    def on_WhileStmt(self, node: Node, test: Node, body: Node) -> Code:
        return self.on_ForStmt(node, {}, {}, test, {}, body)

    def on_DoStmt(self, node: Node, body: Node, test: Node) -> Code:
        return self.on_ForStmt(node, {}, {}, test, {}, body)

    def label(self, node: Node) -> int:
        if node["kind"] in ("ConstantExpr", "ImplicitCastExpr"):
            return self.label(node["inner"][0])
        return self.unit.enumerators[node["referencedDecl"]["name"]]

    def on_SwitchStmt(self, node: Node, subject: Node, body: Node) -> Code:
        value_of = self.translate(subject)
        # A label's value, which is None for the default, or else a statement.
        items: list[tuple[int | None, Code | None, int]] = []
        for each in body["inner"]:
            while each["kind"] in ("CaseStmt", "DefaultStmt"):
                label = self.label(each["inner"][0]) if each["kind"] == "CaseStmt" else None
                items.append((label, None, each["offset"]))
                each = each["inner"][-1]
            items.append((None, self.step(each), each["offset"]))
        labels = [label for label, _, _ in items]

        def jump(frame: Frame, value: int) -> None:
            run, outer, frame.breaks = frame.run, frame.breaks, []
            wanted, is_inside = value if value in labels else None, False
            for label, code, offset in items:
                if not code and label == wanted:
                    is_inside = True
                    if run.decisions is not None:
                        self.program.reached.add((self.unit.path, offset))
                elif code and is_inside:
                    code(frame)
            run.guard, frame.breaks = any_of(run.guard, *frame.breaks), outer
        return lambda frame: frame.run.each_number(value_of(frame), lambda at: jump(frame, at))

    def on_ReturnStmt(self, node: Node, *inner: Node) -> Code:
        code = self.translate(inner[0] if inner else {})

        def leave(frame: Frame) -> None:
            value = code(frame)
            frame.results.append((frame.run.since(frame.born), value))
            frame.run.guard = False
        return leave

    def on_BreakStmt(self, node: Node) -> Code:
        def leave(frame: Frame) -> None:
            waiting = frame.breaks if node["kind"] == "BreakStmt" else frame.continues
            waiting.append(frame.run.guard)
            frame.run.guard = False
        return leave

    on_ContinueStmt = on_BreakStmt

    def on_ParenExpr(self, node: Node, inner: Node) -> Code:
        return self.translate(inner)

    on_ConstantExpr = on_ParenExpr

    def on_IntegerLiteral(self, node: Node) -> Code:
        value = int(node.get("value", 0))
        return lambda frame: value

    on_ImplicitValueInitExpr = on_IntegerLiteral

    def on_FloatingLiteral(self, node: Node) -> Code:
        return lambda frame: 0

    def on_UnaryExprOrTypeTraitExpr(self, node: Node, *inner: Node) -> Code:
        length = re.search(r"\[(\d+)\]$", inner[0]["type"] if inner else "")
        return lambda frame: int(length[1]) if length else 1

    def on_DeclRefExpr(self, node: Node) -> Code:
        declared = node["referencedDecl"]
        name, key = declared["name"], declared["id"]
        if declared["kind"] in ("EnumConstantDecl", "FunctionDecl"):
            value = (self.program.function(name, self.unit) if declared["kind"] == "FunctionDecl"
                     else self.unit.enumerators[name])
            return lambda frame: value
        static = self.unit.variables.get(key)
        if not static:
            return lambda frame: Pointer(frame, key)
        if "init" not in static:
            start = self.on_IntegerLiteral({})
        else:
            start = self.translate(static["inner"][0])
        home = self.program.statics.setdefault((self.unit.path, key), Aggregate())

        def address(frame: Frame) -> Pointer:
            if not home:
                home[0] = start(frame)
            return Pointer(home, 0)
        return address

    def on_MemberExpr(self, node: Node, base: Node) -> Code:
        code, name = self.translate(base), node["name"]
        if not name:
            return code
        if node["isArrow"] or base["valueCategory"] == "lvalue":
            return lambda frame: frame.run.member(code(frame), name)
        return lambda frame: (code(frame) or Aggregate())[name]

    def on_ArraySubscriptExpr(self, node: Node, base: Node, index: Node) -> Code:
        start, distance = self.translate(base), self.translate(index)
        return lambda frame: frame.run.moved(start(frame), distance(frame))

    def on_InitListExpr(self, node: Node, *inner: Node) -> Code:
        items = list(map(self.translate, inner or node.get("array_filler", [])[1:]))
        is_array = node["type"].endswith("]")
        keys = range(len(items)) if is_array else self.unit.fields.get(node["type"])
        if keys is None:
            raise Undecided(f"the structure has no name in {self.where(node)}")

        def build(frame: Frame) -> Aggregate:
            made = Aggregate()
            made.update((key, item(frame)) for key, item in zip(keys or (), items))
            return made
        return build

    def on_CompoundLiteralExpr(self, node: Node, inner: Node) -> Code:
        code = self.translate(inner)

        def temporary(frame: Frame) -> Pointer:
            place = frame.run.allocate(None)
            frame.run.store(place, code(frame))
            return place
        return temporary

    def on_ImplicitCastExpr(self, node: Node, inner: Node) -> Code:
        kind, code = node["castKind"], self.translate(inner)
        if kind == "LValueToRValue":
            return lambda frame: frame.run.load(code(frame))
        if kind == "ArrayToPointerDecay":
            return lambda frame: frame.run.member(code(frame), 0)
        if kind in ("IntegralToBoolean", "PointerToBoolean"):
            holds = self.condition(inner)
            return lambda frame: as_int(holds(frame))
        if kind in ("NoOp", "BitCast", "NullToPointer", "ToVoid", "FunctionToPointerDecay",
                    "BuiltinFnToFnPtr", "IntegralToFloating", "FloatingCast"):
            return code
        if kind != "IntegralCast":
            raise Undecided(f"{kind} is not supported in {self.where(node)}")
        (low, high), (least, most) = limits(node["type"]), limits(inner["type"])
        if low <= least and most <= high:
            return code

        def convert(frame: Frame) -> Value:
            value = code(frame)
            return None if value is None else wrapped(value, low, high)
        return convert

    on_CStyleCastExpr = on_ImplicitCastExpr

    def on_CallExpr(self, node: Node, callee: Node, *inner: Node) -> Code:
        function, arguments = self.translate(callee), list(map(self.translate, inner))
        return lambda frame: function(frame)(frame.run, *[each(frame) for each in arguments])

    def on_ConditionalOperator(self, node: Node, test: Node, *sides: Node) -> Code:
        holds, (first, second) = self.condition(test), map(self.translate, sides)
        return lambda frame: frame.run.branch(holds(frame), lambda: first(frame),
                                              lambda: second(frame))

    def on_UnaryOperator(self, node: Node, inner: Node) -> Code:
        op, code = node["opcode"], self.translate(inner)
        if op in ("&", "*", "+", "__extension__"):
            return code
        if op == "!":
            holds = self.condition(inner)
            return lambda frame: as_int(negation(holds(frame)))
        apply = arithmetic("+" if op == "++" else "-", node["type"], self.where(node))
        if op in ("-", "~"):
            return lambda frame: apply(frame.run, 0 if op == "-" else -1, code(frame))

        def count(frame: Frame) -> Value:
            place = code(frame)
            old = frame.run.load(place)
            new = apply(frame.run, old, 1)
            frame.run.store(place, new)
            return old if node["isPostfix"] else new
        return count

    def on_BinaryOperator(self, node: Node, left: Node, right: Node) -> Code:
        op = node["opcode"]
        if op in ("&&", "||"):
            return self.logical(op == "&&", self.condition(left), self.condition(right))
        first, second = self.translate(left), self.translate(right)
        if op == ",":
            return lambda frame: (first(frame), second(frame))[1]
        if op in COMPARISONS:
            return self.comparison(node, left["type"], first, second)
        if op != "=":
            apply = arithmetic(op, node["type"], self.where(node))
            return lambda frame: apply(frame.run, first(frame), second(frame))

        def assign(frame: Frame) -> Value:
            value = second(frame)
            frame.run.store(first(frame), value)
            return value
        return assign

    def logical(self, is_and: bool, first: Callable[[Frame], Bool],
                second: Callable[[Frame], Bool]) -> Code:
        def combine(frame: Frame) -> Int:
            left = frame.run.decide(first(frame))
            goes_on = left if is_and else negation(left)
            right: list[Bool] = []
            frame.run.branch(goes_on, lambda: right.append(second(frame)), lambda: None)
            if not right:
                return int(not is_and)
            return as_int(all_of(left, right[0]) if is_and else any_of(left, right[0]))
        return combine

    def comparison(self, node: Node, type_name: str, first: Code, second: Code) -> Code:
        holds = COMPARISONS[node["opcode"]]

        def compare(frame: Frame) -> Int:
            run, a, b = frame.run, first(frame), second(frame)
            if type_name in REALS:
                return as_int(equal(run.any("outcome", 0, 1), 1))
            if a is None or b is None:
                run.claim(False, f"the operands are set in {self.where(node)}")
                return 0
            if type_name.endswith("*") and node["opcode"] not in ("==", "!="):
                a, b = (run.each_pointer(each, lambda at: at.key) for each in (a, b))
            elif type_name == "__int128":
                is_right = any_of(*(between(SMALL[0], each, SMALL[1]) for each in (a, b)))
                if is_right is not True:
                    run.claim(is_right, f"one side is small in {self.where(node)}")
            return as_int(holds(a, b))
        return compare

    def on_CompoundAssignOperator(self, node: Node, left: Node, right: Node) -> Code:
        address, operand, type_name = self.translate(left), self.translate(right), node["type"]
        working = node["computeResultType"]["name"].strip()
        apply = arithmetic(node["opcode"][:-1], working, self.where(node))

        def update(frame: Frame) -> Value:
            value, place = operand(frame), address(frame)
            value = apply(frame.run, frame.run.load(place), value)
            if limits(type_name) == (0, 1):
                value = as_int(truth(value))
            elif working != type_name:
                value = wrapped(value, *limits(type_name))
            frame.run.store(place, value)
            return value
        return update
