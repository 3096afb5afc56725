"""The state of a symbolic run of C: memory, the condition under which the code is running, and
what has been assumed and is to be proved.

At a branch that could go either way, a run that merges takes both sides, and each store becomes
a choice between the new value and the old.  A run that forks takes one side, and leaves the other
to a later run.
"""
from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from solver import Solver
from terms import (Bool, Int, Term, all_of, any_of, bounds, conjuncts, equal, implies, ite,
                   negation, variable)

# An Int, a Pointer, a Choice, an Aggregate or a function.  0 is also the null pointer and a zeroed
# aggregate, and None is what has not been set.
Value = Any


class Aggregate(dict[Any, Value]):
    """A structure by its fields' names, an array by its indices, or the locals of a call."""

    def __init__(self, blank: int | None = 0, born: Bool = True, **fields: Value) -> None:
        super().__init__(fields)
        self.blank, self.born = blank, born

    def __missing__(self, key: Any) -> Value:
        return self.blank

    def part(self, key: Any) -> Aggregate:
        found = self[key]
        if isinstance(found, Aggregate):
            return found
        made = self[key] = Aggregate(found, self.born)
        return made


def copied(value: Value, born: Bool = True) -> Value:
    if not isinstance(value, Aggregate):
        return value
    copy = Aggregate(value.blank, born)
    copy.update((key, copied(each, born)) for key, each in value.items())
    return copy


def array(*items: Value) -> Aggregate:
    made = Aggregate()
    made.update(enumerate(items))
    return made


class Pointer:
    __slots__ = "home", "key"

    def __init__(self, home: Aggregate, key: Any) -> None:
        self.home, self.key = home, key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pointer) and self.home is other.home and self.key == other.key

    def __hash__(self) -> int:
        return hash((id(self.home), self.key))

    @property
    def target(self) -> Aggregate:
        return self.home.part(self.key)


def new(**fields: Value) -> Pointer:
    return Pointer(array(Aggregate(**fields)), 0)


def pointer_to(*items: Value) -> Pointer:
    return Pointer(array(*items), 0)


class Choice(NamedTuple):
    """One of two pointers."""
    test: Term
    first: Value
    second: Value


def select(test: Bool, a: Value, b: Value) -> Value:
    if not isinstance(test, Term):
        return a if test else b
    if a is None or b is None:
        return b if a is None else a
    if isinstance(a, (int, Term)) and isinstance(b, (int, Term)):
        return ite(test, a, b)
    if isinstance(a, Aggregate) or isinstance(b, Aggregate):
        a, b = (each if isinstance(each, Aggregate) else Aggregate() for each in (a, b))
        merged = Aggregate(a.blank if b.blank is None else b.blank)
        merged.update((key, select(test, a[key], b[key])) for key in {**a, **b})
        return merged
    return a if a == b else Choice(test, a, b)


def same(a: Value, b: Value) -> Bool:
    if isinstance(b, Choice):
        a, b = b, a
    if isinstance(a, Choice):
        return any_of(all_of(a.test, same(a.first, b)), all_of(negation(a.test), same(a.second, b)))
    return equal(a, b) if isinstance(a, Term) or isinstance(b, Term) else a == b


def truth(value: Value) -> Bool:
    return value != 0 if isinstance(value, int) else negation(same(value, 0))


def as_int(test: Bool) -> Int:
    return ite(test, 1, 0)


class Machine:
    def __init__(self, solver: Solver, decisions: list[bool] | None) -> None:
        """A run forks if it has DECISIONS, which are the sides that it takes at first."""
        self.solver, self.decisions = solver, decisions
        self.guard: Bool = True
        self.assumed: Bool = True
        self.claims: list[tuple[Bool, str]] = []
        self.premises: list[Bool] = []
        self.decided = 0
        self.untaken: list[list[bool]] = []
        self.variables = 0

    def any(self, name: str, low: int, high: int) -> Int:
        self.variables += 1
        return variable(f"{name}.{self.variables}", low, high)

    def assume(self, *facts: Bool) -> None:
        self.assumed = all_of(self.assumed, implies(self.guard, *facts))

    def claim(self, fact: Bool, text: str) -> None:
        if fact is not True:
            self.claims.append((implies(self.guard, fact), text))

    def conclude(self, fact: Bool, text: str, given: Bool = True) -> None:
        """Claims what the theorem is about.  It is vacuous unless some such GIVEN can hold."""
        self.premises.append(all_of(self.guard, given))
        self.claim(implies(given, fact), text)

    def may_hold(self, test: Bool) -> bool:
        return self.solver.may_hold(all_of(self.assumed, self.guard, test))

    def decide(self, test: Bool) -> Bool:
        """Makes TEST a constant if the run forks."""
        if self.decisions is None or not isinstance(test, Term):
            return test
        if self.decided == len(self.decisions):
            side = self.may_hold(test)
            if side and self.may_hold(negation(test)):
                self.untaken.append([*self.decisions, False])
            self.decisions.append(side)
        side = self.decisions[self.decided]
        self.decided += 1
        self.assume(test if side else negation(test))
        return side

    def branch(self, test: Bool, first: Callable[[], Value], second: Callable[[], Value]) -> Value:
        test = self.decide(test)
        if not isinstance(test, Term):
            return first() if test else second()
        before, values, ends = self.guard, [], []
        for side, action in (test, first), (negation(test), second):
            self.guard = all_of(before, side)
            values.append(None if self.guard is False else action())
            ends.append(self.guard)
        self.guard = any_of(*ends)
        return select(test, *values)

    def each_pointer(self, value: Value, action: Callable[[Pointer], Value]) -> Value:
        if isinstance(value, Pointer):
            return action(value)
        if isinstance(value, Choice):
            return self.branch(value.test, lambda: self.each_pointer(value.first, action),
                               lambda: self.each_pointer(value.second, action))
        self.claim(False, "a pointer is valid")
        return None

    def each_number(self, value: Int, action: Callable[[int], Value]) -> Value:
        def search(low: int, high: int) -> Value:
            if low == high:
                return action(low)
            middle = (low + high) // 2
            return self.branch(value <= middle, lambda: search(low, middle),
                               lambda: search(middle + 1, high))
        return search(*bounds(value))

    def narrowed(self, value: Value) -> Value:
        """Resolves the choices that the guard decides."""
        known = conjuncts(self.guard)
        while isinstance(value, Choice) or (isinstance(value, Term) and value.op == "ite"):
            test, first, second = value if isinstance(value, Choice) else value.args
            if conjuncts(test) <= known:
                value = first
            elif conjuncts(negation(test)) <= known:
                value = second
            else:
                break
        return value

    def load(self, place: Value) -> Value:
        if not isinstance(place, Pointer):
            return self.each_pointer(place, self.load)
        value = place.home[place.key]
        if isinstance(value, Aggregate):
            return copied(value)
        return value if self.guard is True else self.narrowed(value)

    def since(self, earlier: Bool) -> Bool:
        """What the guard has gained over EARLIER."""
        return self.guard is not False and all_of(*conjuncts(self.guard) - conjuncts(earlier))

    def store(self, place: Value, value: Value) -> None:
        if not isinstance(place, Pointer):
            self.each_pointer(place, lambda each: self.store(each, value))
            return
        home = place.home
        if self.guard is not True:
            value = select(self.since(home.born), value, home[place.key])
        home[place.key] = copied(value, home.born)

    def member(self, place: Value, key: Any) -> Value:
        if isinstance(place, Pointer):
            return Pointer(place.target, key)
        return self.each_pointer(place, lambda each: Pointer(each.target, key))

    def get(self, place: Value, *keys: Any) -> Value:
        """Follows KEYS from the structure at PLACE, through any pointers on the way."""
        for key in keys[:-1]:
            place = self.member(place, key)
            place = self.each_pointer(place, lambda each: each if isinstance(
                each.home[each.key], (Aggregate, int, type(None))) else self.load(each))
        return self.load(self.member(place, keys[-1]))

    def moved(self, pointer: Value, distance: Int) -> Value:
        return self.each_pointer(pointer, lambda each: self.each_number(
            distance, lambda step: Pointer(each.home, each.key + step) if step else each))

    def allocate(self, blank: int | None) -> Pointer:
        return Pointer(Aggregate(blank, self.guard), 0)
