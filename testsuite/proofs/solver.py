"""Asks Z3 whether formulas can hold together.

Those with bit operations go as bit-vectors, each term wide enough never to wrap.  The rest go as
integers.  There a product is at first just a variable that obeys a few laws, which keeps the
problem linear; Z3 sees the real product only if that does not refute the formulas.
"""
import contextlib
import enum
import itertools
import resource
import subprocess
from collections.abc import Iterator, Sequence

from terms import (Bool, Int, Term, absolute, addends, all_of, any_of, equal, implies, is_mask, ite,
                   width)

CPU_SECONDS = 40
CONDITIONS = ("<=", "=", "not", "and")
BIT_BLASTING = "(check-sat-using (then simplify propagate-values solve-eqs bit-blast sat))"
# Z3's older solver is the quicker one on linear problems, but on a few it does not end.
SIMPLEX = ("(set-option :rlimit 4000000)(check-sat-using (using-params smt :arith.solver 2))"
           "(set-option :rlimit 0)")

# Two factors and their product.
Product = tuple[Int, Int, Int]


class Detail(enum.IntEnum):
    """How much Z3 is told about integers.  A proof with less detail stands with more."""
    LAWS = 0
    REMAINDERS = 1
    EXACT = 2


class Undecided(Exception):
    pass


def sign_laws(product: Product) -> Bool:
    a, b, p = product
    return all_of(
        implies(any_of(equal(a, 0), equal(b, 0)), equal(p, 0)),
        *(law for x, y in ((a, b), (b, a)) for s in (1, -1) for t in (1, -1)
          for law in (implies(all_of(s * x >= 1, t * y >= 1), s * t * p >= s * x + t * y - 1),
                      implies(equal(x, s), equal(p, s * y)))))


def order_laws(first: Product, second: Product) -> Bool:
    """In magnitude, a product grows with each factor: by the other one at each step."""
    (a, b, p), (c, d, q) = map(absolute, first), map(absolute, second)
    return all_of(*(law for x, y in ((a, b), (b, a)) for u, v in ((c, d), (d, c))
                    for law in (implies(all_of(x <= u, y <= v), p + ite(x < u, v, 0) <= q),
                                implies(all_of(u <= x + 1, v <= y), q <= p + v))))


def subterms(roots: Sequence[Int]) -> list[Term]:
    """Each comes after its arguments."""
    seen: set[Term] = set()
    stack = list(roots)
    while stack:
        term = stack.pop()
        if isinstance(term, Term) and term not in seen:
            seen.add(term)
            stack += term.args
    return sorted(seen, key=lambda term: term.serial)


def is_hard_quotient(term: Term) -> bool:
    return term.op == "div" and isinstance(term.args[1], Term)


def products_in(roots: Sequence[Int]) -> list[Product]:
    return [(term.args[0], term.args[1], term) if term.op == "mul"
            else (term, term.args[1], term * term.args[1])
            for term in subterms(roots) if term.op == "mul" or is_hard_quotient(term)]


def number(value: Int) -> str:
    if isinstance(value, Term):
        return f"i{value.serial}"
    return str(value) if value >= 0 else f"(- {-value})"


def wraps_often(term: Term) -> bool:
    if term.op != "bvand" or not is_mask(term.args[1]):
        return False
    value, size = term.args[0], term.args[1] + 1
    return bool(value.high // size - value.low // size > 4)


def is_nonlinear(term: Term) -> bool:
    return term.op in ("mul", "power") or is_hard_quotient(term)


def as_integer(term: Term) -> str | None:
    """None for a term that the solver is to choose."""
    if term.op == "variable" or is_nonlinear(term) or wraps_often(term):
        return None
    args = list(map(number, term.args))
    if term.op == "sum":
        return f"(+ {args[0]} {' '.join(f'(* {k} {x})' for x, k in zip(args[1::2], args[2::2]))})"
    if term.op == "bvand":
        size = term.args[1] + 1
        ends = [size * k for k in range(term.args[0].low // size, term.args[0].high // size + 1)]
        text = number(ends[0])
        for end in map(number, ends[1:]):
            text = f"(ite (<= {end} {args[0]}) {end} {text})"
        return f"(- {args[0]} {text})"
    return f"({'ite' if term.op == 'pick' else term.op} {' '.join(args)})"


def facts_about(term: Term, detail: Detail) -> Iterator[str]:
    """For a term that the solver is to choose."""
    name = number(term)
    yield f"(<= {number(term.low)} {name} {number(term.high)})"
    if wraps_often(term):
        value, mask = map(number, term.args)
        yield f"(=> (<= 0 {value} {mask}) (= {name} {value}))"
        if detail >= Detail.REMAINDERS:
            yield f"(= {name} (mod {value} (+ {mask} 1)))"
    elif detail == Detail.EXACT and term.op == "mul":
        yield f"(= {name} (* {' '.join(map(number, term.args))}))"
    elif detail == Detail.EXACT and term.op == "power":
        for count in range(term.args[0].low, term.args[0].high + 1):
            yield f"(= (= {number(term.args[0])} {count}) (= {name} {1 << count}))"


def vector(value: Int, bits: int) -> str:
    if not isinstance(value, Term):
        return f"(_ bv{value % (1 << bits)} {bits})"
    if value.op in CONDITIONS:
        return f"b{value.serial}"
    return resized(f"b{value.serial}", width(value), bits)


def resized(text: str, old: int, new: int) -> str:
    if new < old:
        return f"((_ extract {new - 1} 0) {text})"
    return f"((_ sign_extend {new - old}) {text})" if new > old else text


def sum_as_vector(term: Term) -> str:
    bits = width(term)
    if term.args[0] == -1 and term.args[2:] == (-1,):
        return f"(bvnot {vector(term.args[1], bits)})"
    text = vector(term.args[0], bits)
    for addend, factor in addends(term):
        text = (f"({'bvadd' if factor > 0 else 'bvsub'} {text} "
                f"(bvmul {vector(abs(factor), bits)} {vector(addend, bits)}))")
    return text


def exponent(value: Int) -> Int | None:
    if isinstance(value, Term):
        return value.args[0] if value.op == "power" else None
    return value.bit_length() - 1 if is_mask(value - 1) else None


def as_vector(term: Term) -> str | None:
    op, args, bits = term.op, term.args, width(term)
    if op == "variable":
        return None
    if op == "sum":
        return sum_as_vector(term)
    if op in ("<=", "=", "div"):
        bits = max(map(width, args))
    if op == "power":
        op, args = "bvshl", (1, args[0])
    elif op == "mul" and exponent(args[0]) is not None:
        op, args = "bvshl", (args[1], exponent(args[0]))
    elif op in ("mul", "div") and exponent(args[1]) is not None:
        op, args = "bvshl" if op == "mul" else "bvashr", (args[0], exponent(args[1]))
    texts = [vector(arg, bits) for arg in args]
    if op == "div":
        a, b = texts
        text = (f"(ite (bvslt {a} {vector(0, bits)}) (bvnot (bvudiv (bvnot {a}) {b})) "
                f"(bvudiv {a} {b}))")
    else:
        name = {"<=": "bvsle", "pick": "ite", "mul": "bvmul"}.get(op, op)
        text = f"({name} {' '.join(texts)})"
    return resized(text, bits, width(term)) if term.op == "div" else text


class Solver:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            ["z3", "-in"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS)))
        self.example = ""

    def close(self) -> None:
        self.process.kill()
        with contextlib.suppress(BrokenPipeError):
            self.process.communicate()

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(f'{command}\n(echo "end")\n')
        self.process.stdin.flush()
        lines = []
        while (line := self.process.stdout.readline()) != "end\n":
            if not line:
                raise Undecided(f"Z3 has stopped; it may take {CPU_SECONDS} s")
            lines.append(line.strip())
        return " ".join(lines)

    def check(self, formula: Bool, detail: Detail) -> bool:
        if not isinstance(formula, Term):
            return formula
        declarations, bindings = [], []
        facts: list[str] = []
        terms = subterms([formula])
        as_vectors = has_bit_operations(terms)
        for term in terms:
            name = f"{'b' if as_vectors else 'i'}{term.serial}"
            text = as_vector(term) if as_vectors else as_integer(term)
            if text:
                bindings.append(f"(let (({name} {text}))")
            elif as_vectors:
                bits = width(term)
                declarations.append(f"(declare-const {name} (_ BitVec {bits}))")
                facts += (f"(bvsle {vector(term.low, bits)} {name})",
                          f"(bvsle {name} {vector(term.high, bits)})")
            else:
                declarations.append(f"(declare-const {name} Int)")
                facts += facts_about(term, detail)
        is_linear = detail < Detail.EXACT or not any(map(is_nonlinear, terms))
        method = BIT_BLASTING if as_vectors else SIMPLEX if is_linear else "(check-sat)"
        answer = self.ask(f"(push){''.join(declarations)}"
                          f"(assert {''.join(bindings)}(and {name} {' '.join(facts)})"
                          f"{')' * len(bindings)}){method}")
        if method == SIMPLEX and answer not in ("sat", "unsat"):
            answer = self.ask("(check-sat)")
        if answer == "sat" and detail == Detail.EXACT:
            self.example = ", ".join(f"{term.args[0]} = {self.value_of(term, as_vectors)}"
                                     for term in terms if term.op == "variable")
        self.ask("(pop)")
        if answer not in ("sat", "unsat"):
            raise Undecided(f"Z3 says: {answer}")
        return answer == "sat"

    def value_of(self, term: Term, as_vectors: bool) -> int:
        if not as_vectors:
            return int(self.ask(f"(eval {number(term)})").strip("()").replace(" ", ""))
        value = int("0" + self.ask(f"(eval b{term.serial} :completion true)")[1:], 0)
        return value - (value >> (width(term) - 1) << width(term))

    def may_hold(self, formula: Bool) -> bool:
        """False only if it cannot.  This is quick, as it knows nothing of products."""
        return self.check(formula, Detail.LAWS)

    def can_hold(self, formula: Bool, focus: Sequence[Int] = ()) -> bool:
        """If so, sets self.example.  Products are compared with those in FOCUS, if it has any."""
        self.example, terms = "any input", subterms([formula])
        if has_bit_operations(terms):
            return self.check(formula, Detail.EXACT)
        formula = all_of(formula, *product_laws(products_in([formula]), products_in(focus)),
                         *power_laws(terms))
        return ((not any(map(wraps_often, terms)) or self.check(formula, Detail.LAWS))
                and (not any(map(is_nonlinear, terms)) or self.check(formula, Detail.REMAINDERS))
                and self.check(formula, Detail.EXACT))


def product_laws(products: list[Product], focus: list[Product]) -> Iterator[Bool]:
    for product in products:
        yield sign_laws(product)
        first, divisor, multiple = product
        if isinstance(first, Term) and is_hard_quotient(first) and divisor is first.args[1]:
            yield all_of(multiple <= first.args[0], first.args[0] < multiple + divisor)
    for pair in itertools.permutations(products, 2):
        if not focus or any(product in focus for product in pair):
            yield order_laws(*pair)


def power_laws(terms: list[Term]) -> Iterator[Bool]:
    for p, q in itertools.permutations((term for term in terms if term.op == "power"), 2):
        yield implies(p.args[0] <= q.args[0], p + ite(p.args[0] < q.args[0], p, 0) <= q)


def has_bit_operations(terms: list[Term]) -> bool:
    return any(term.op in ("bvor", "bvxor") or (term.op == "bvand" and not is_mask(term.args[1]))
               for term in terms)
