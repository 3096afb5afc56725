"""What a theorem is, and how one is proved."""
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from interpreter import Program, Run
from solver import Solver
from terms import all_of, forget, negation

Body = Callable[[Run], None]


@dataclass(frozen=True)
class Theorem:
    """BODY makes inputs, calls the product, and claims something of the outcome."""
    name: str
    body: Body
    forks: bool = False


class Refuted(Exception):
    pass


class Vacuous(Exception):
    pass


def runs(theorem: Theorem, program: Program, solver: Solver) -> Iterator[Run]:
    waiting: list[list[bool] | None] = [[] if theorem.forks else None]
    while waiting:
        run = Run(program, solver, waiting.pop())
        theorem.body(run)
        waiting += run.untaken
        yield run


def prove(theorem: Theorem, program: Program, solver: Solver) -> None:
    """Raises Refuted, Vacuous or Undecided unless every claim holds, and one can be reached."""
    forget()
    is_reached = False
    for run in runs(theorem, program, solver):
        if solver.can_hold(all_of(run.assumed, negation(all_of(*(c for c, _ in run.claims)))),
                           run.focus):
            for claim, text in run.claims:
                if solver.can_hold(all_of(run.assumed, negation(claim)), run.focus):
                    raise Refuted(f"not so: {text}, for {solver.example}")
        is_reached = is_reached or any(solver.can_hold(all_of(run.assumed, premise), run.focus)
                                       for premise in run.premises)
    if not is_reached:
        raise Vacuous("no input meets the assumptions and reaches a conclusion")
