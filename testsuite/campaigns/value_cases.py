"""Kernels whose checks depend on their data: filters, sums, recurrences, transforms, bit readers.

value-search.c finds the data on which each only just passes.  A kernel must use only the elements
that its buffers' shapes declare, and may be undefined only where a check catches it.
"""
import pathlib
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field

from trap_cases import Writer

PRELUDE = pathlib.Path(__file__).with_name("value-search.h").read_text(encoding="utf-8") + """\
typedef long long wide_int;
/* Sets a bit for each copy of the statement that runs. */
#if __x86_64__
#define MARK_COPY __asm__ volatile("orl $1 << (%= & 31), last_copy(%%rip)" : : : "cc")
#else
#define MARK_COPY
#endif
static __attribute__((noipa)) void put(int *place, int value) { *place = value; }
"""
SIZES = {"signed char": 1, "unsigned char": 1, "short": 2, "unsigned short": 2, "int": 4,
         "unsigned": 4, "wide_int": 8}
INT_MAX = 2**31 - 1


@dataclass
class Buffer:
    """A struct buffer_shape, which grows with each access."""
    name: str
    type: str = ""
    step: int = 1
    inner_step: int = 0
    offsets: list[int] = field(default_factory=list)
    is_read: bool = False
    is_written: bool = False

    def shape(self) -> str:
        numbers = (SIZES[self.type], "unsigned" not in self.type, self.is_read, self.is_written,
                   self.step, self.inner_step, min(self.offsets), max(self.offsets))
        return "{" + ", ".join(str(int(number)) for number in numbers) + "}"


Leaf = Callable[[], str]


class ValueWriter(Writer):
    """Writes one kernel, and a case that has it searched."""

    def __init__(self, seed: str, only_stops: bool) -> None:
        super().__init__(seed, only_stops)
        self.sum = self.pick("int", "int", "int", "wide_int")
        narrow = (("short", "short", *["int"] * 6, "unsigned short") if self.sum == "int"
                  else ("int", "int", *["wide_int"] * 3, "unsigned"))
        self.a, self.b = Buffer("a", self.pick(*narrow)), Buffer("b", self.pick(*narrow))
        self.c = Buffer("c", self.pick(self.a.type, self.a.type, self.sum))
        self.fixed_n = self.fixed_m = 0
        self.may_overrun = True
        # Whether the pointers move, in place of an index.
        self.walks = self.chance(0.3)
        self.marks = self.chance(0.5)
        # Plain sums of products have the tightest guards.
        self.variety = self.pick(0, 0.25, 0.25)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    # Values.

    def at(self, buffer: Buffer, offset: int = 0, inner: str = "") -> str:
        buffer.offsets.append(offset)
        moves = [("" if self.walks else "i", buffer.step), (inner, buffer.inner_step)]
        index = " + ".join([*(f"{name} * {step}" for name, step in moves if name and step),
                            str(offset)])
        return f"{buffer.name}[{index}]"

    def load(self, buffer: Buffer, offset: int = 0, inner: str = "") -> str:
        buffer.is_read = True
        return f"({self.sum}){self.at(buffer, offset, inner)}"

    def store_to(self, buffer: Buffer, value: str, offset: int = 0) -> None:
        buffer.is_written = True
        self.emit(f"{self.at(buffer, offset)} = {value};")

    def scalar(self) -> str:
        return self.pick("k0", "k1")

    def factor(self) -> str:
        if self.chance(0.3):
            return self.scalar()
        return str(self.pick(2, 3, 4, 5, 7, 8, 100, 181, 4096) * self.pick(1, -1))

    def varied(self, value: str, leaf: Leaf) -> str:
        """VALUE through one of the operations that have a rule for magnitudes, or that lack one."""
        unsigned = "unsigned" if self.sum == "int" else "unsigned long long"
        count = self.pick(1, 1, 2, 3, 8)
        ways: tuple[Leaf, ...] = (
            lambda: f"({value} >> {count})", lambda: f"({value} >> ({self.scalar()} & 3))",
            lambda: f"({value} / {self.pick(2, 3, 4, 7, -2)})", lambda: f"(-{value})",
            lambda: f"__builtin_{'' if self.sum == 'int' else 'll'}abs({value})",
            lambda: f"({self.sum})(({unsigned}){value} << {count})",
            lambda: f"({self.sum})(({unsigned}){value} >> {count})",
            lambda: f"({self.sum})(({unsigned}){value} - ({unsigned}){leaf()})",
            lambda: f"({self.sum})({self.pick('short', 'unsigned short')}){value}",
            lambda: f"({{ {self.sum} p = {value}, q = {leaf()}; "
                    f"{self.pick('p < q', 'p > q', 'q & 4')} ? p : q; }})",
            lambda: f"({value} + {self.pick(1, 128)})")
        return self.pick(*ways)()

    def term(self, leaf: Leaf) -> str:
        value = self.varied(leaf(), leaf) if self.chance(self.variety) else leaf()
        if self.chance(0.75):
            value = f"({value} * {leaf() if self.chance(0.15) else self.factor()})"
        return self.varied(value, leaf) if self.chance(self.variety / 2) else value

    def combination(self, *leaves: Leaf) -> str:
        """A sum with a term for each of LEAVES."""
        terms = [self.term(leaf) for leaf in leaves]
        if self.chance(0.4):
            terms.insert(self.pick(0, len(terms)), self.scalar())
        return "(" + "".join(f"{self.pick(' + ', ' - ') if i else ''}{term}"
                             for i, term in enumerate(terms)) + ")"

    def taps(self, buffer: Buffer, least: int = 1) -> list[Leaf]:
        """Loads that leave no gaps between iterations, except now and then."""
        first = self.pick(0, 0, -1, -2)
        count = max(abs(buffer.step), self.rng.randint(least, 3))
        offsets = [first + i for i in range(count)]
        offsets[-1] += self.pick(*[0] * 8, 1, 20 * max(abs(buffer.step), 1))
        self.rng.shuffle(offsets)
        return [self.tap(buffer, offset) for offset in offsets]

    def tap(self, buffer: Buffer, offset: int) -> Leaf:
        return lambda: self.load(buffer, offset)

    def variable(self, name: str) -> Leaf:
        return lambda: name

    def feedback(self, *leaves: Leaf) -> str:
        """If all weights but one are 0, a single value that is too large overflows this."""
        if self.variety:
            return self.combination(*leaves)
        weights = ["k0", *["k1"] * len(leaves)]
        return "(" + " + ".join(f"{k} * {leaf()}" for k, leaf in zip(weights, leaves)) + ")"

    def damped(self, value: str) -> str:
        return f"({value} >> {self.pick(2, 4, 8, 8, 13, 14)})"

    # Loops.

    def outer_loop(self, body: Callable[[], None]) -> None:
        counter = self.pick("int", "int", "long", "size_t")
        n = self.pick(*["n"] * 15, "job->n")
        heads = [f"{counter} i = 0; i {self.pick('<', '<', '!=')} {n}; i++"]
        if self.walks:
            heads += [f"{counter} i = n; i > 0; i--", "int i = 0; i < 2 * n; i += 2",
                      "int i = n - 1; i >= 0; i--"]
        with self.block(f"for ({self.pick(*heads)})"):
            body()
            self.mark()
            if self.chance(0.2):
                self.emit(f"progress = &{self.at(self.a, self.a.offsets[0])};")
            for buffer in (self.a, self.b, self.c):
                if self.walks and buffer.offsets and buffer.step:
                    self.emit(f"{buffer.name} += {buffer.step};")

    def mark(self) -> None:
        if self.marks:
            self.emit("MARK_COPY;")

    def inner_loop(self, body: Callable[[], None], is_never_empty: bool) -> None:
        self.fixed_m = self.pick(0, 0, 0, 0, 4, 24)
        m = str(self.fixed_m or "m")
        if is_never_empty:
            self.emit("int j = 0;")
            with self.block("do"):
                body()
            self.emit(f"while (++j < {m});")
            return
        head = self.pick(*[f"int j = 0; j < {m}; j++"] * 5, f"int j = {m} - 1; j >= 0; j--",
                         f"long j = 0; j < {m}; j++", f"int j = 0; j < {m} && j <= i; j++")
        self.may_overrun &= "<= i" not in head or not self.walks
        condition = f"if ({self.scalar()} & 3) " if self.chance(0.15) else ""
        with self.block(f"{condition}for ({head})"):
            body()

    def draw_steps(self) -> None:
        for buffer in (self.a, self.b, self.c):
            buffer.step = self.pick(*[1] * 7, -1, -1, 2, -2, 3)
        if self.chance(0.5):
            self.c.step = self.a.step
        if self.chance(0.25):
            self.b.step = 0

    # Kernels.

    def filter(self) -> None:
        self.draw_steps()

        def body() -> None:
            leaves = self.taps(self.a, 2) + (self.taps(self.b) if self.chance(0.3) else [])
            if self.chance(0.25):
                self.store_to(self.c, self.term(self.tap(self.a, 0)), self.pick(0, 1))
            self.emit(f"{self.sum} y = {self.combination(*leaves)};")
            target = self.a if self.chance(0.4 if self.a.step > 0 else 0.05) else self.c
            if self.chance(0.1):
                self.emit("if (y & 2)")
            self.store_to(target, "y", self.pick(0, 0, -1, -2, 1))
        self.outer_loop(body)

    def delay_line(self) -> None:
        """A filter that keeps the earlier elements in variables."""
        self.draw_steps()
        self.a.step = self.pick(1, 1, -1)
        self.emit(f"{self.sum} x1 = {self.scalar()}, x2 = {self.pick('0', self.scalar())};")

        def body() -> None:
            self.emit(f"{self.sum} x0 = {self.load(self.a)};")
            self.store_to(self.c, self.combination(*map(self.variable, ("x0", "x1", "x2"))))
            self.emit("x2 = x1, x1 = x0;")
        self.outer_loop(body)

    def dot_product(self) -> None:
        self.draw_steps()
        self.emit(f"{self.sum} other = {self.pick('0', '0', self.scalar())};")
        self.emit(f"total = {self.pick('0', 'k0')};")

        def body() -> None:
            for leaf in self.taps(self.a):
                second = self.pick(*self.taps(self.b), leaf, self.factor)
                self.emit(f"{'if (total & 1) ' if self.chance(0.1) else ''}"
                          f"total {self.pick('+=', '+=', '-=')} {self.term(leaf)} * {second()};")
            if self.chance(0.4):
                self.emit(f"other += {self.pick(self.variable('total'), *self.taps(self.a))()};")
            if self.chance(0.2):
                self.store_to(self.c, "total")
        self.outer_loop(body)
        self.emit("total ^= other;")

    def correlation(self) -> None:
        """A nest: a filter with a table of coefficients, or the rows of a matrix."""
        self.a.step, self.a.inner_step = self.pick(1, 1, 1, -1, 2, 9, -9, 16), self.pick(1, 1, -1)
        self.b.step, self.b.inner_step = self.pick(0, 0, 0, 0, 1), 1
        self.emit(f"{self.sum} last = {self.pick('0', self.scalar())};")
        carries = self.chance(0.25)

        def inner() -> None:
            self.emit(f"weight = {self.load(self.b, 0, 'j')};")
            value = self.load(self.a, 0, "j")
            weight = self.pick("weight", "weight", "weight", "(weight + 1)", value, self.factor())
            self.emit(f"y {self.pick('+=', '+=', '-=')} "
                      f"{'(last + weight)' if carries else weight} * {value};")
            if self.chance(0.15):
                self.emit(f"y += {self.pick('weight', 'last', self.load(self.b, 1, 'j'))};")
            if self.chance(0.1):
                self.emit("last = weight;")

        def body() -> None:
            self.emit(f"{self.sum} weight = 0, y = {self.pick('0', '0', self.scalar())};")
            self.inner_loop(inner, self.chance(0.8 if carries else 0.25))
            self.emit("last = weight;" if carries else "")
            if self.chance(0.25):
                self.emit("total += y;")
            else:
                self.store_to(self.c, self.pick("y", "y >> 4", "y * 3 + 1"))
        self.outer_loop(body)

    def predictor(self) -> None:
        """A recurrence in memory."""
        self.c.type = self.pick("short", "int", "int", self.sum)

        def body() -> None:
            delays = self.pick((1,), (1, 2), (1, 2, 3), (2, 3, 4, 5), (5, 6, 7, 8, 9), (40, 41, 42))
            past = self.feedback(*(self.tap(self.c, -delay) for delay in delays))
            self.store_to(self.c, f"{self.load(self.a)} {self.pick('+', '-')} {self.damped(past)}")
            if self.chance(0.15):
                self.store_to(self.c, self.load(self.b), self.pick(-1, -2, -9, -42))
        self.outer_loop(body)

    def resonator(self) -> None:
        """A recurrence in variables."""
        self.draw_steps()
        self.emit(f"{self.sum} y1 = {self.pick('0', self.scalar())}, y2 = 0;")

        def body() -> None:
            past = self.feedback(*map(self.variable, self.pick(("y1",), *[("y1", "y2")] * 3)))
            now = self.combination(*self.taps(self.a)) if self.variety else self.load(self.a)
            self.emit("y2 = y1, y1 = " + self.pick(
                f"{now} + {self.damped(past)};", f"{now} - {self.damped(past)};",
                f"{self.damped(f'({now} + {past})')};", f"{now} + (y1 >> 1) + ({past} & 1);",
                f"(y1 * 3 + {now}) / 2 * (1 - ({past} & 1));"))
            if self.chance(0.7):
                self.store_to(self.c, "y1")
        self.outer_loop(body)
        self.emit("total = y1 ^ y2;")

    def chain(self) -> None:
        """Two guarded parts, of which the second uses what the first has computed."""
        self.walks = self.may_overrun = False
        self.outer_loop(lambda: self.emit(f"total += {self.combination(*self.taps(self.a, 2))};"))
        leaves = [self.variable("total"), *self.taps(self.b, 2)]
        self.outer_loop(lambda: self.store_to(self.c, self.combination(*leaves)))

    def transform(self) -> None:
        """Two passes through a local array, with a factor that only just fits or fails."""
        self.sum, self.walks, self.may_overrun = "int", False, False
        self.a.type = self.pick("short", "short", "signed char", "unsigned char", "unsigned short")
        self.c.type = "int"
        self.fixed_n = self.pick(0, 0, 8, 40)
        first, second = self.pick(1, 3, -3, 5), self.pick(1, -1, 2)
        bits = 8 * SIZES[self.a.type]
        least = 0 if "unsigned" in self.a.type else -2**(bits - 1)
        ends = (least, least + 2**bits - 1)
        most = max(abs(first * x + second * y) for x in ends for y in ends)
        length = self.fixed_n or "n"
        self.emit(self.pick(f"int t[{length}];", f"int t[{length}];",
                            f"int *t = __builtin_alloca({length} * sizeof *t);"))
        self.emit(f"for (int i = 0; i < {length}; i++) "
                  f"t[i] = {self.load(self.a)} * {first} + {self.load(self.a, 1)} * {second};")
        if self.chance(0.6):
            place, value = f"t[(unsigned)m % {length}]", "k0"
            self.emit(self.pick(f"{place} = {value};", f"put(&{place}, {value});",
                                f"((char *)&{place})[2] = {value};", f"{place} *= 2;",
                                f"*(m & 1 ? &{place} : c) = {value};",
                                f"__builtin_memcpy(&{place}, &{value}, m & 4);",
                                *[f"{place} = ({value} & 1) * {most + 1};"] * 4))
        factor = (INT_MAX // most + self.pick(-1, 0, 0, 1, 1)) * self.pick(1, -1)
        slack = INT_MAX - most + self.pick(-1, 0, 1, 2)
        self.emit(f"for (int i = 0; i < {length}; i++)")
        back = f"t[{length} - 1 - i]"
        self.store_to(self.c, self.pick(f"{back} * {factor}", f"{slack} - {back}",
                                        f"{back} + {slack}", f"(t[i] + {back}) * {factor // 2}"))

    def butterflies(self) -> None:
        """Straight-line code, once or for a few rows."""
        width = self.pick(2, 3, 4)
        self.walks, self.may_overrun = False, False
        self.fixed_n, self.a.step, self.c.step = self.pick(1, 1, 4), width, width

        def stage(values: list[str]) -> list[str]:
            names = [self.fresh() for _ in values]
            for name in names:
                pair = map(self.variable, self.rng.sample(values, 2))
                self.emit(f"{self.sum} {name} = {self.combination(*pair)};")
            return names

        with self.block(f"for (int i = 0; i < {self.fixed_n}; i++)"):
            inputs = [self.fresh() for _ in range(width)]
            for offset, name in enumerate(inputs):
                self.emit(f"{self.sum} {name} = {self.load(self.a, offset)};")
            values = stage(inputs)
            self.mark()
            if self.chance(0.4):
                with self.block(f"if (m & {self.pick(1, 3)})"):
                    self.emit(f"{self.sum} late = {self.load(self.b)};")
                    self.emit(f"{values[0]} = {stage([*inputs[:1], 'late', 'late'])[0]};")
            for offset, name in enumerate(stage([*values[1:], self.pick(values[0], inputs[0])])):
                self.store_to(self.c, name, offset)

    def bit_reader(self) -> None:
        """Shifts and indices that follow from a count and a position."""
        self.sum, self.c.type, self.walks, self.may_overrun = "int", "int", True, False
        self.a.type, self.fixed_n = "int", 1
        word = self.pick("unsigned", "unsigned", "unsigned long long")
        self.emit(f"{word} bits = 0x9e3779b9u * m;")
        self.emit(f"int count = {self.pick('k0', self.load(self.a))}, place = k1;")

        def step() -> None:
            near = self.pick(0, 0, 1, 2, 3, -1)
            self.emit(self.pick(
                f"total ^= bits >> (count + {near});", f"bits ^= bits << (count + {near});",
                f"total ^= bits >> ({self.pick(12, 24, 31, 32)} - count);",
                f"total ^= 1 << (count + {near});", f"total ^= g.b[place + {near}];",
                f"total ^= g.bytes[{self.pick('place', 'count')} + {near}];",
                f"total ^= table[{15 - near} - place];", f"total ^= g.bytes[place * 2 + {near}];",
                f"count += {self.pick(1, 2, 8)};", "place++;", "total ^= 1000 / (count + 1);",
                "total ^= count * place;"))

        for number in range(self.rng.randint(5, 10)):
            if number == 3:
                self.mark()
            if number and self.chance(0.2):
                self.emit(f"if (m & {self.pick(1, 2, 6)})")
            step()
        self.emit("total ^= bits ^ count ^ place;")

    def case(self) -> None:
        self.weighted(KERNELS)(self)
        buffers = (self.a, self.b, self.c)
        head = ["const int n = job->n, m = job->m;", f"{self.sum} total = 0;",
                f"const {self.sum} k0 = job->scalars[0], k1 = job->scalars[1];",
                *(f"{buffer.type} *{buffer.name} = job->buffers[{i}];"
                  for i, buffer in enumerate(buffers))]
        text = " ".join(self.lines)
        shapes = ", ".join(each.shape() if re.search(rf"(?<![\w.]){each.name}\[", text) else "{0}"
                           for each in buffers)
        sizes = ", ".join(str(SIZES[self.sum] * (name in text)) for name in ("k0", "k1"))
        self.definitions = "\n".join([
            f"static wide_int {self.prefix}_run(const struct job *job)", "{",
            *(f"    {line}" for line in head), *self.lines, "    return total;", "}",
            f"static const struct kernel {self.prefix}_kernel = {{{self.prefix}_run, "
            f"{zlib.crc32(self.prefix.encode())}u, {{{shapes}}}, "
            f"{{{sizes}}}, {self.fixed_n}, {self.fixed_m}, {int(self.may_overrun)}}};\n"])
        self.lines = [f"    search(&{self.prefix}_kernel);"]


KERNELS: list[tuple[int, Callable[[ValueWriter], None]]] = [
    (6, ValueWriter.filter), (1, ValueWriter.delay_line), (3, ValueWriter.dot_product),
    (5, ValueWriter.correlation), (3, ValueWriter.predictor), (2, ValueWriter.resonator),
    (1, ValueWriter.chain), (2, ValueWriter.transform), (2, ValueWriter.butterflies),
    (3, ValueWriter.bit_reader),
]
