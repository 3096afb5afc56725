"""Small C functions whose checks often fail, and often only just pass.

To add a shape, write a method of Writer and list it in STATEMENTS or EXPRESSIONS with a weight.
A case must end soon or put out a value in each round, and may be undefined only where a check
catches it.
"""
import contextlib
import random
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Choice = TypeVar("Choice")

# Each array's length.  They lie between pads, where a slightly wrong index does no harm.
ARRAYS = {"g.a": 8, "g.b": 12, "g.bytes": 16}

PRELUDE = """\
#define MAX 2147483647
#define MIN (-MAX - 1)
typedef __SIZE_TYPE__ size_t;
void out(long), abort(void);
struct slice { int *begin, *end; };
struct { int pad0[16], a[8], pad1[16], b[12], pad2[16]; unsigned char bytes[16], pad3[16]; } g;
int whole[10], grid[4][5];
struct slice view;
static const signed char table[16] = {3, 0, 7, 1, 5, 2, 8, 4, 6, 11, 12, 0, -1, 9, 15, 2};
static inline int min(int a, int b) { return a < b ? a : b; }
static inline size_t size(const struct slice *s) { return s->end - s->begin; }
static inline int *at(const struct slice *s, size_t i)
{
    if (i >= size(s))
        abort();
    return s->begin + i;
}
static __attribute__((noinline)) int square(int a) { return a * a; }
void reset(void)
{
    __builtin_memset(&g, 0, sizeof g);
    __builtin_memset(grid, 0, sizeof grid);
    for (unsigned i = 0; i < 8; i++)
        g.a[i] = i * i, g.b[i] = i == 5 ? MAX - 3 : 7 - i, g.bytes[2 * i] = 255 - i;
    for (unsigned i = 0; i < 10; i++)
        whole[i] = i;
    view = (struct slice){whole, whole + 9};
}
"""


class Writer:
    """Writes the body of one case."""

    def __init__(self, seed: str, only_stops: bool) -> None:
        self.rng = random.Random(seed)
        # Whether a failed index check is sure to end the run.
        self.only_stops = only_stops
        # For the names that the case defines outside itself, and their definitions.
        self.prefix = seed.replace("-", "_")
        self.definitions = ""
        self.lines: list[str] = []
        self.names = ["x", "y", "n"]
        self.count = 0
        self.depth = 0

    def pick(self, *choices: Choice) -> Choice:
        return self.rng.choice(choices)

    def weighted(self, table: Sequence[tuple[int, Choice]]) -> Choice:
        return self.rng.choices([item for _, item in table], [weight for weight, _ in table])[0]

    def near(self, value: int) -> int:
        return value + self.pick(-1, 0, 0, 0, 0, 1)

    def length(self) -> int:
        return self.near(self.pick(*ARRAYS.values(), 4))

    def name(self) -> str:
        """A variable in scope, more often a recent one."""
        return self.names[max(self.rng.randrange(len(self.names)) for _ in range(2))]

    def fresh(self) -> str:
        self.count += 1
        return f"v{self.count}"

    def emit(self, line: str) -> None:
        self.lines.append("    " * (self.depth + 1) + line)

    @contextlib.contextmanager
    def block(self, head: str, *names: str) -> Iterator[None]:
        outer = self.names
        self.emit(head + " {")
        self.names, self.depth = [*outer, *names], self.depth + 1
        yield
        self.names, self.depth = outer, self.depth - 1
        self.emit("}")

    def body(self, most: int = 2) -> None:
        for _ in range(self.rng.randint(1, most)):
            self.weighted(STATEMENTS if self.depth < 2 else SIMPLE_STATEMENTS)(self)

    def case(self) -> None:
        self.body(3)
        self.body(1)

    # Expressions, all of type int.

    def expression(self) -> str:
        return self.weighted(EXPRESSIONS)(self)

    def operand(self) -> str:
        name = self.name()
        return self.pick(name, name, name, f"({name} & {self.pick(3, 7, 15, 31, 255, 65535)})",
                         f"({name} % {self.length()})", f"min({name}, {self.length()})")

    def index(self) -> str:
        name = self.name()
        return self.pick(self.operand(), self.operand(), f"{name} + 1", f"{name} - 1",
                         f"{self.length()} - {name}", f"{name} - {self.name()}", f"{name} / 2",
                         f"2 * {name}", f"table[{name} & {self.pick(3, 7, 15)}]")

    def element(self) -> str:
        places = [f"{array}[{self.index()}]" for array in ARRAYS]
        places.append(f"*at(&view, {self.index()})")
        if self.only_stops:
            places.append(f"grid[{self.index()}][{self.operand()}]")
        return self.pick(*places)

    def with_constant(self) -> str:
        constant = self.pick(1, 1, 2, 3, 255, self.near(2**31 - 16), self.near(2**28), 2**15)
        return f"{self.operand()} {self.pick(*'++-*')} {constant}"

    def with_variable(self) -> str:
        return f"{self.operand()} {self.pick(*'+--*/%', '<<', '>>')} {self.operand()}"

    def unary(self) -> str:
        name = self.name()
        return self.pick(f"-{name}", f"{name} * {name}", f"square({name})", f"1 << {name}",
                         f"(int)({self.operand()} * {self.pick('0.5', '1.5', '32768.5')})",
                         f"(int)((wide + {self.operand()}) & 31)", f"(int)((long){name} * y >> 32)")

    def condition(self) -> str:
        a, b = self.name(), self.name()
        return self.pick(f"{a} >= {self.near(0)} && {a} < {self.length()}",
                         f"(unsigned){a} < {self.length()}", f"{a} {self.pick('<', '<=')} {b}",
                         f"{a} >= 0 && {a} {self.pick('<', '<=', '!=')} {b}",
                         f"{a} < MAX - {self.pick(0, 1, 2, 255)}", f"{a} > {self.near(0)}",
                         f"{a} > -46341 && {a} < {self.near(46341)}", f"{a} != {self.near(0)}",
                         f"(size_t){a} {self.pick('<', '<', '<=')} size(&view)")

    # Statements.

    def output(self) -> None:
        self.emit(f"out({self.expression()});")

    def define(self) -> None:
        name = self.fresh()
        self.emit(f"int {name} = {self.expression()};")
        self.emit(f"out({name});")
        self.names.append(name)

    def store(self) -> None:
        name = self.name()
        self.emit(f"{self.element()} = {name};")

    def only_tested(self) -> None:
        """A check whose value has no use but in tests that ranges may decide."""
        name, operand = self.fresh(), self.operand()
        value = self.pick(f"{operand} * {operand}", f"({operand} & MAX) + {self.near(2)}",
                          f"square({operand})")
        self.emit(f"int {name} = {value};")
        self.emit(self.pick(f"out({name} < 0);", f"out({name} >> 31); out({name} < -5);",
                            f"if ({name} < 0) out({name});", f"if ({name} / 2 >= 0) out(1);"))

    def builtin(self) -> None:
        name = self.fresh()
        self.emit(f"{self.pick('int', 'int', 'unsigned char', 'unsigned')} {name};")
        self.emit(f"if (__builtin_{self.pick('add', 'sub', 'mul')}_overflow({self.operand()}, "
                  f"{self.operand()}, &{name})) {self.pick('abort()', 'out(-1)')};")
        self.emit(f"out({name});")

    def address(self) -> None:
        self.emit(f"out(&{self.pick('g.a', 'g.b')}[{self.index()}] == 0);")

    def fill(self) -> None:
        length = self.pick(f"(unsigned){self.name()} % {self.near(41)}", f"{self.name()} & 63")
        self.emit(f"__builtin___memset_chk(whole, 0, {length}, sizeof whole);")
        self.emit("out(whole[9]);")

    def shrink(self) -> None:
        self.emit(f"view.end = whole + ({self.name()} & 7);")

    def leave(self) -> None:
        self.emit(f"if (!({self.condition()})) return;")

    def guarded(self) -> None:
        with self.block(f"if ({self.condition()})"):
            self.body(3)

    def variable_array(self) -> None:
        if not self.only_stops:
            return
        array, i = self.fresh(), self.fresh()
        with self.block(""):
            self.emit(f"int {array}[n];")
            self.emit(f"for (int {i} = 0; {i} {self.pick('<', '<', '<=')} n; {i}++)")
            self.emit(f"    {array}[{i}] = {i};")
            self.emit(f"out({array}[{self.pick('n - 1', 'n / 2', self.index())}]);")

    def loop_head(self, i: str) -> str:
        end = self.pick(str(self.length()), str(self.length()), "n", f"min(n, {self.length()})",
                        "(int)size(&view)")
        return self.pick(
            f"for (int {i} = {self.pick(0, 0, 1)}; {i} {self.pick('<', '<', '<=')} {end}; "
            f"{i} += {self.pick(1, 1, 1, 2, 3)})",
            f"for (int {i} = {end} - 1; {i} >= {self.near(0)}; {i}--)",
            f"for (int {i} = 0; (size_t){i} {self.pick('<', '<', '<=')} size(&view); {i}++)")

    def loop(self) -> None:
        i = self.fresh()
        with self.block(self.loop_head(i), i):
            if self.rng.random() < 0.2:
                self.emit(f"if ({self.condition()}) {self.pick('break', 'continue')};")
            self.body()

    def loop_at_limit(self) -> None:
        i = self.fresh()
        with self.block(f"for (int {i} = MAX - 6; {i} {self.pick('<', '<=')} {self.name()}; "
                        f"{i} += {self.pick(1, 1, 2)})", i):
            self.emit(f"out({i});")
            self.body(1)
            if self.rng.random() < 0.5:
                self.emit(f"if (++{i} != {self.name()}) out({i} + {self.pick(1, 1, 2)});")

    def cursor(self) -> None:
        """Unsigned arithmetic that wraps if a test is off by one."""
        at, skip, head = self.fresh(), self.fresh(), self.pick(1, 2)
        with self.block(f"for (size_t {at} = 0; size(&view) - {at} >= {self.near(head + 1) - 1};)"):
            self.emit(f"size_t {skip} = *at(&view, {at} + {head - 1}) + {self.name()} & 3;")
            self.emit(f"out({at} += {head});")
            self.emit(f"if ({skip} > size(&view) - {at} + {self.pick(0, 0, 1)}) break;")
            self.emit(f"if ({skip}) out(*at(&view, {at} + {skip} - {self.pick(1, 1, 0)}));")
            self.emit(f"{at} += {skip};")

    def accumulate(self) -> None:
        total, i, trips = self.fresh(), self.fresh(), self.pick(4, 8, 15)
        step, most = self.pick(("1", 1), (f"(g.a[{i} & 7] > 3)", 1), ("(x & 7)", 7),
                               (f"g.bytes[{i}]", 255), (i, trips - 1))
        start = self.pick("0", f"MAX - {self.near(trips * most)}", self.name())
        self.emit(f"int {total} = {start};")
        with self.block(f"for (int {i} = 0; {i} < {trips}; {i}++)", i, total):
            self.emit(f"{total} += {step};")
            if self.rng.random() < 0.4:
                self.body(1)
        self.emit(f"out({total});")
        self.names.append(total)


EXPRESSIONS: list[tuple[int, Callable[[Writer], str]]] = [
    (5, Writer.element), (3, Writer.with_constant), (4, Writer.with_variable), (2, Writer.unary),
]
SIMPLE_STATEMENTS: list[tuple[int, Callable[[Writer], None]]] = [
    (10, Writer.output), (8, Writer.define), (4, Writer.store), (2, Writer.only_tested),
    (2, Writer.builtin), (1, Writer.address), (1, Writer.fill), (1, Writer.shrink),
    (3, Writer.leave),
]
STATEMENTS = SIMPLE_STATEMENTS + [
    (10, Writer.guarded), (10, Writer.loop), (1, Writer.loop_at_limit), (3, Writer.accumulate),
    (1, Writer.variable_array), (1, Writer.cursor),
]
