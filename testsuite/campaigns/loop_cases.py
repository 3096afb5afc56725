"""Small C functions that are mostly loops, whose guards often only just pass or only just fail.

A loop that might run long burns fuel, and returns when there is none left.
"""
from collections.abc import Callable

from trap_cases import Writer

PRELUDE = """\
void panic_at(long) __attribute__((noreturn));
void panic(void) __attribute__((noreturn));
static volatile unsigned short fuel;
/* A store to its last byte changes its length. */
struct text { unsigned char *data, room[16]; size_t length; } letters;
struct slice rows[3], *volatile slices[2] = {0, &view};
int cells[48];
#define BURN if (!--fuel) { out(-99); return; }
/* Tells the driver which copy of a loop ran last, without the compiler's knowing. */
#if __x86_64__
#define MARK __asm__ volatile("movl $%=+1, last_copy(%%rip)" : :)
#else
#define MARK
#endif
static inline int *item(const struct slice *s, size_t i)
{
    if (i >= size(s))
        panic();
    return s->begin + i;
}
static inline unsigned char *letter(struct text *t, size_t i)
{
    if (i >= t->length)
        panic_at(i);
    return t->data + i;
}
static inline int *cell(int i, int count)
{
    if (i < 0 || i >= count)
        panic();
    return cells + i;
}
static __attribute__((noipa)) struct text *prepare(unsigned choice)
{
    fuel = 60;
    letters = (struct text){(unsigned char *)&letters + sizeof(void *), {3, 1, 4, 1, 5, 9, 2, 6, 5},
                            17 - choice % 4 * (choice % 3)};
    for (unsigned i = 0; i < 48; i++)
        cells[i] = i * 7 % 11;
    for (unsigned i = 0; i < 3; i++)
        rows[i] = (struct slice){cells + 16 * i, cells + 16 * i + 16 - (choice >> i & 1) * 9};
    return &letters;
}
long checksum(void)
{
    unsigned sum = letters.length;
    for (unsigned i = 0; i < 48; i++)
        sum = sum * 31 + cells[i] + whole[i % 10] + letters.room[i % 16];
    return sum;
}
"""
TYPES = ("int", "int", "int", "size_t", "size_t", "unsigned", "long", "unsigned char", "short")


class LoopWriter(Writer):
    """Writes a case of one or two nests."""

    def __init__(self, seed: str, only_stops: bool) -> None:
        super().__init__(seed, only_stops)
        self.counters: list[str] = []

    def fixed(self) -> str:
        return self.pick("n", "n", "w", "w", "h", "x", "y", "1", "2", "n - 1", "n / 2")

    def counter(self) -> str:
        return self.pick(*self.counters, self.counters[-1])

    def index(self) -> str:
        i, j, fixed = self.counter(), self.counter(), self.fixed()
        return self.pick(i, i, i, i, f"{i} + 1", f"{i} - 1", f"{i} + {fixed}", f"{fixed} - {i}",
                         f"{self.counters[0]} * w + {j}", f"({j} + 1) * w + {i} - 1",
                         f"2 * {i} + 1", f"{i} * {fixed}", f"{i} + {j}", f"{i} - {j}",
                         f"{i} / 2", f"{i} >> 1",
                         f"{i} & {fixed}", f"{i} % (w + 1)", f"min({i}, {fixed})", fixed, "k",
                         f"{i} > 0 ? {i} - 1 : 0", f"g.bytes[{i} & 15] & 7", f"{i} * {i}")

    def element(self) -> str:
        index = self.index()
        places = [f"*item(&view, {index})", f"*item(&rows[1], {index})", f"*letter(t, {index})",
                  f"*letter(t, {index})", f"*cell({index}, count)", f"*cell({index}, count)",
                  f"*item(&rows[{self.counters[0]} & 1], {index})"]
        if self.only_stops:
            places += [f"g.b[{index}]", f"grid[{self.counters[0]}][{index}]"]
        return self.pick(*places)

    def condition(self) -> str:
        i, fixed = self.counter(), self.fixed()
        return self.pick(f"{i} > 0", f"{i} != 0", f"{i} < n - 1", f"{i} != n - 1", f"{i} + 1 < n",
                         f"{i} >= 2 && {i} + 2 < n", f"{i} == 0 || {i} == n - 1", f"{i} < {fixed}",
                         f"{i} >= {fixed}", f"(unsigned)({i} - 1) < {fixed}", f"{fixed} > 3",
                         f"{i} + {self.counter()} < {fixed}", f"cells[{i} & 31] > 4")

    def load(self) -> None:
        self.emit(f"sum = sum * 3 + {self.element()};")

    def read(self) -> None:
        """A loop that does nothing but read, and may fail one of several checks."""
        i, (start, end) = self.fresh(), self.pick(("0", "n"), ("h", "w"), ("x", "y"), ("1", "n"))
        head = self.pick(f"{i} = {start}; {i} {self.pick('<', '<=')} {end}; {i}++",
                         f"{i} = {end}; {i} > {start}; {i}--")
        with self.block(f"for ({self.pick('int', 'long', 'size_t', 'unsigned')} {head})"):
            for _ in range(self.rng.randint(1, 3)):
                self.emit(f"sum = sum * 3 + *item(&{self.pick('view', 'rows[0]', 'rows[2]')}, "
                          f"(size_t){i} + {self.pick(0, 0, 1, -1, 'h')});")

    def store(self) -> None:
        self.emit(f"{self.element()} = (sum + {self.counter()}) & 7;")

    def arithmetic(self) -> None:
        i, fixed = self.counter(), self.fixed()
        value = self.pick(f"(int){i} * {fixed}", f"(int){i} + x", f"y - (int){i}", f"1 << {fixed}",
                          f"(int){i} * x + y", f"(int){i} * w * y", f"cells[{i} & 31] / ({fixed})",
                          f"sum >> {i}", f"(int){i} << 28", f"wide + {i}", f"wide * {i}",
                          f"g.bytes[{i} & 15] * x", f"x % ((int){i} + {fixed})")
        self.emit(f"sum = sum * 3 + ({value});")

    def total(self) -> None:
        i = self.counter()
        self.emit(f"total {self.pick('+=', '+=', '-=')} "
                  f"{self.pick('1', 'y', 'w', f'(int){i}', f'g.bytes[{i} & 15]')};")

    def advance(self) -> None:
        self.emit(f"k += {self.pick('1', '1', '2', 'w', '-1', 'sum & 1')};")

    def maybe_null(self) -> None:
        """The pointer is null where the access is not reached."""
        test = self.pick("n > 5", f"{self.counter()} > 90 || n > 5")
        self.emit(f"if ({test}) sum += *item(s, {self.index()});")

    def guarded(self) -> None:
        with self.block(f"if ({self.condition()})"):
            self.body()
        if self.rng.random() < 0.4:
            self.emit("else sum += 5;")

    def leave(self) -> None:
        self.emit(f"if (!({self.condition()})) break;")

    def output(self) -> None:
        self.emit("out(sum);")

    def body(self, most: int = 2) -> None:
        for _ in range(self.rng.randint(1, most)):
            self.weighted(LOOP_STATEMENTS if self.depth < 3 else LOOP_STATEMENTS[:-2])(self)

    def head(self, i: str) -> tuple[str, bool]:
        """A loop's head, and whether it is sure to end soon."""
        kind, step = self.pick(*TYPES), self.pick(1, 1, 1, 2, 3, 4)
        end = self.pick("n", "n", "w", "h", "size(&view)", "t->length", *self.counters[-1:])
        start = self.pick("0", "0", "0", "1", "h", *(f"{j} + 1" for j in self.counters[-1:]))
        limit = self.pick("MAX", "255", "32767", "-1u", "MIN + 9")
        heads = (
            (4, f"int {i} = {self.pick(0, 0, 1)}; {i} < {self.pick('n', 'w', 'h')}; {i} += {step}"),
            (2, f"size_t {i} = 0; {i} < {self.pick('w', 'size(&view)')}; {i} += {step}"),
            (6, f"{kind} {i} = {start}; {i} {self.pick('<', '<', '<=', '!=')} {end}; "
                f"{i} += {step}"),
            (1, f"{kind} {i} = {start}; {i} + {step} <= {end}; {i} += {step}"),
            (2, f"{kind} {i} = {end}; {i} {self.pick('>', '>=', '!=')} {start}; {i} -= {step}"),
            (1, f"{kind} {i} = {end}; {i}-- > 0;"),
            (1, f"{kind} {i} = {end} - 1; {i} < {end}; {i}--"),
            (2, f"{kind} {i} = {start}; {i} < {end}; {i} += {self.pick('w', 'y', 'h - 2')}"),
            (1, f"{kind} {i} = {start}; {i} < {end}; {i} += 1 + (cells[{i} & 31] & 1)"),
            (1, f"{kind} {i} = 0, {i}_end = {end}; {i} < {i}_end; {i}++, {i}_end--"),
            (1, f"{kind} {i} = {limit} - w; {i} {self.pick('<', '<=', '!=')} x; {i} += {step}"),
            (1, f"{kind} {i} = x; {i} {self.pick('<', '<=')} y; {i} += {step}"),
            (1, f"{kind} {i} = 0; {i} < {end} && {i} < {self.fixed()}; {i}++, k++"),
            (1, f"{kind} {i} = 0, {i}_other = 0; {i} < n && {i}_other < w; "
                f"k++, cells[k & 31] & 1 ? {i}++ : {i}_other++"),
        )
        chosen = self.weighted(heads)
        return f"for ({chosen})", chosen in (heads[0][1], heads[1][1])

    def loop(self) -> None:
        i = self.fresh()
        head, is_short = self.head(i)
        self.counters.append(i)
        with self.block(head):
            self.body(3)
            if self.rng.random() < 0.5:
                self.emit("MARK;")
            if not is_short:
                self.emit("BURN")
        self.counters.pop()

    def bordered(self) -> None:
        """A loop that is long enough to be split."""
        i = self.fresh()
        head = self.pick(f"{i} = {self.pick(0, 0, 'h')}; {i} < n; {i} += {self.pick(1, 1, 2)}",
                         f"{i} = n; {i}-- > 0;")
        self.counters.append(i)
        with self.block(f"if (n >= 0) for ({self.pick('int', 'size_t', 'unsigned')} {head})"):
            for _ in range(self.rng.randint(1, 2)):
                self.emit(f"if ({self.condition()})")
                self.pick(self.load, self.store, self.total)()
            self.emit(f"sum = sum * 5 + {i};")
        self.counters.pop()

    def walk(self) -> None:
        """A loop whose counter is a pointer."""
        p, test = self.fresh(), self.pick("!=", "<")
        self.counters.append("k")
        with self.block(f"for (int *{p} = rows[0].begin; {p} {test} rows[0].end; {p}++, k++)"):
            self.emit(f"sum += *{p};")
            self.body()
        self.counters.pop()

    def case(self) -> None:
        self.emit("struct text *t = prepare(y); struct slice *s = slices[n > 5];")
        self.emit("int w = x & 7, h = y & 3, count = 48 - (wide & 7) * 6; unsigned sum = 0;")
        self.emit(f"int total = {self.pick('0', 'x', 'MAX - 40', 'MIN + 300')}; "
                  f"{self.pick('int', 'size_t', 'unsigned')} k = {self.pick('0', '0', 'h')};")
        for _ in range(self.pick(1, 1, 2)):
            self.weighted(((1, self.walk), (2, self.read), (2, self.bordered), (12, self.loop)))()
            self.emit("out(sum); out(total); out(k); out(checksum());")


LOOP_STATEMENTS: list[tuple[int, Callable[[LoopWriter], None]]] = [
    (10, LoopWriter.load), (7, LoopWriter.store), (5, LoopWriter.arithmetic), (3, LoopWriter.total),
    (2, LoopWriter.advance), (1, LoopWriter.maybe_null), (1, LoopWriter.leave),
    (1, LoopWriter.output), (6, LoopWriter.guarded), (6, LoopWriter.loop),
]
