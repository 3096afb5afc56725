"""Small C functions without checks or undefined behaviour: tangled jumps between blocks that set
and test flags, states, members, array elements and static variables.

Every value fits a short, so that no sum or product of two overflows.
"""
from collections.abc import Callable

from trap_cases import Writer

PRELUDE = """\
struct record { int first, second; unsigned low : 4, middle : 8; signed char tag; short part[4]; };
union overlay { int whole; short half[2]; signed char byte[4]; };
static volatile int sink, three = 3;
static const short steps[8] = {2, 0, 3, 1, 7, 7, -4, 5};
static inline void swap(int *restrict a, int *restrict b) { int t = *a; *a = *b; *b = t; }
static inline void raise_to(int *place, int least) { if (*place < least) *place = least; }
"""
# Each case has its own, so that their ranges come from that case alone.
HELPERS = """\
static int mode_{0};
static __attribute__((noinline)) int clamp_{0}(int a, int most) {{ return a > most ? most : a; }}
static __attribute__((noinline)) int fetch_{0}(int *to, int a)
{{
    if (a < {1})
        return 0;
    *to = a % {2};
    return 1;
}}
static __attribute__((noinline)) void bump_{0}(void) {{ if (mode_{0} < {2}) mode_{0} += {3}; }}
"""


class FlowWriter(Writer):
    """Writes a case of labelled blocks.  A jump backwards uses up a turn."""

    def __init__(self, seed: str, only_stops: bool) -> None:
        super().__init__(seed, only_stops)
        self.blocks = self.rng.randint(3, 8)
        self.current = 0
        memory = ["r.first", "r.second", "r.low", "r.middle", "r.tag", "r.part[1]", "u.half[0]",
                  "u.byte[1]", "p->first", "p->tag", "*q", "row[2]", f"mode_{self.prefix}"]
        self.names = ["a", "b", "state", "flag", *self.rng.sample(memory, self.pick(0, 1, 2, 4))]

    def small(self) -> int:
        return self.pick(0, 0, 1, 1, 2, 3, 4, 7, -1)

    def name(self) -> str:
        if self.rng.random() < 0.08:
            return f"{self.pick('row', 'r.part')}[{self.pick(*self.names)} & 3]"
        return self.pick(*self.names)

    def expression(self) -> str:
        a, b, modulus = self.name(), self.name(), self.pick(2, 3, 4, 5, 8, 100)
        return self.pick(
            str(self.small()), str(self.small()), str(self.small()), a, f"-{a}",
            f"({a} + {self.small()}) % {modulus}", f"({a} {self.pick(*'+-*')} {b}) % {modulus}",
            f"{a} & {self.pick(1, 3, 6, 7)}", f"{a} / {modulus}", f"steps[{a} & {self.pick(3, 7)}]",
            f"min({a}, {b})", f"clamp_{self.prefix}({a}, {self.small()})", self.test(),
            f"{self.test()} ? {a} : {self.small()}", f"{a} < {modulus} ? {a} + 1 : {self.small()}")

    def test(self) -> str:
        a, order = self.name(), self.pick("<", "<=", "==", "!=", ">", ">=")
        return self.pick(f"!{a}", f"{a} != 0", f"{a} {order} {self.small()}",
                         f"{a} {order} {self.small()}", f"{a} {order} {self.name()}",
                         f"{a} - {self.name()} {order} {self.small()}",
                         f"(unsigned){a} < {self.pick(2, 4)}", f"({a} & {self.pick(1, 2)}) != 0")

    def condition(self) -> str:
        return self.pick(self.test(), self.test(),
                         f"{self.test()} {self.pick('&&', '||')} {self.test()}")

    def assign(self) -> None:
        self.emit(f"{self.name()} = {self.expression()};")

    def observe(self) -> None:
        self.emit(self.pick(f"sum = sum * 3 + {self.name()};", f"sink = {self.name()};",
                            f"out({self.name()});", f"sum += {self.test()};"))

    def call(self) -> None:
        place = self.pick("q", "&r.first", "&row[2]", "&row[a & 3]", "&p->second")
        self.emit(self.pick(f"flag = fetch_{self.prefix}({place}, {self.name()});",
                            f"bump_{self.prefix}();", f"raise_to({place}, {self.small()});",
                            "swap(&row[flag & 1], &row[2 + (state & 1)]);", "swap(&a, &b);"))

    def overwrite(self) -> None:
        self.emit(self.pick(
            f"__builtin_memset(r.part, {self.pick(0, 1, -1)}, {self.pick(3, 4, 8)});",
            f"__builtin_memset(row, {self.pick(0, -1)}, 4 * ({self.name()} & 3));", "r = other;",
            "*p = (struct record){0};", f"u.whole = {self.name()} * 3;",
            f"p = {self.test()} ? &r : &other;", f"q = {self.test()} ? &row[2] : &r.second;"))

    def guarded(self) -> None:
        with self.block(f"if ({self.condition()})"):
            self.statements()

    def loop(self) -> None:
        """The array's length bounds the rounds, although the limit does not show it."""
        self.emit(f"i = {self.pick(0, 0, 1)};")
        with self.block("do"):
            self.emit(self.pick("sum += row[i];", f"row[i] = {self.expression()};"))
            if self.rng.random() < 0.5:
                self.statements()
            if self.rng.random() < 0.3:
                self.emit(f"if ({self.condition()}) {self.jump()}")
        self.emit(f"while (++i < {self.pick('three', 'three', '4', '(n & 3)')});")

    def statements(self) -> None:
        for _ in range(self.rng.randint(1, 3)):
            self.weighted(STATEMENTS if self.depth == 0 else SIMPLE_STATEMENTS)(self)

    def jump(self) -> str:
        target = self.rng.randrange(self.blocks)
        if target > self.current:
            return f"goto block_{target};"
        return f"{{ if (--turns < 0) goto end; goto block_{target}; }}"

    def branch(self) -> None:
        if self.rng.random() < 0.75:
            self.emit(f"if ({self.condition()}) {self.jump()}")
            return
        with self.block(f"switch ({self.name()})"):
            for value in self.rng.sample(range(-1, 9), self.rng.randint(2, 5)):
                self.emit(f"case {value}: {self.name()} = {self.small()}; {self.jump()}")

    def case(self) -> None:
        self.emit(f"int a = x % {self.pick(4, 9, 1000)}, b = y & 7, state = n % 4, flag = 0, i;")
        self.emit("int row[4] = {1, n}, turns = three + 9, *q = &row[2];")
        self.emit("struct record r = {a, 2}, other = {3, b, 5, 6, -7}, *p = &other;")
        self.emit("union overlay u = {b};")
        self.emit("unsigned sum = wide;")
        self.current = -1
        self.branch()
        for self.current in range(self.blocks):
            self.emit(f"block_{self.current}:;")
            self.statements()
            self.branch()
        self.emit("end: out(sum); out(turns);")
        self.emit(" ".join(f"out({name});" for name in self.names))
        self.definitions = HELPERS.format(self.prefix, self.small(), self.pick(2, 3, 5, 8),
                                          self.pick(1, 1, 2))


SIMPLE_STATEMENTS: list[tuple[int, Callable[[FlowWriter], None]]] = [
    (10, FlowWriter.assign), (4, FlowWriter.observe), (2, FlowWriter.call),
    (1, FlowWriter.overwrite),
]
STATEMENTS = SIMPLE_STATEMENTS + [(4, FlowWriter.guarded), (3, FlowWriter.loop)]
