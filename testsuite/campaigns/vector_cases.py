"""C++ loops over vectors that grow, shrink, move and alias one another while they are indexed.

Every access is checked, by _GLIBCXX_ASSERTIONS or by the container itself.  Freed memory is
overwritten, so a stale data pointer changes the output, and a stale size changes where a run stops.
"""
from collections.abc import Callable

from trap_cases import Writer

PRELUDE = """\
#include <utility>
#include <vector>
#define OPAQUE __attribute__((noipa))
#define BURN if (!--fuel) { out(-99); return; }
#if __x86_64__
#define MARK __asm__ volatile("movl $%=+1, last_copy(%%rip)" : :)
#else
#define MARK
#endif
using std::size_t;
extern "C" {
void out(long), reset(), panic() __attribute__((noreturn));
long checksum();
extern void (*const cases[])(int, int, int, long);
}
static volatile unsigned short fuel;
alignas(16) static unsigned char heap[1 << 20];
static size_t heap_used;
template <class T> struct poisoning {
    using value_type = T;
    static OPAQUE T *allocate(size_t count)
    {
        T *block = (T *)(heap + heap_used);
        heap_used += (count * sizeof(T) + 31) / 16 * 16;
        if (heap_used > sizeof heap)
            panic();
        return block;
    }
    static OPAQUE void deallocate(T *block, size_t count)
    {
        __builtin_memset((void *)block, 9, count * sizeof(T));
    }
    poisoning() = default;
    template <class U> poisoning(const poisoning<U> &) {}
    bool operator==(const poisoning &) const { return true; }
    bool operator!=(const poisoning &) const { return false; }
};
template <class T> using list = std::vector<T, poisoning<T>>;
using ints = list<int>;
struct triple { int x, y, z; };
/* Its elements may lie on its own length. */
template <class T> struct counted {
    T room[8], length, rest[24], *data;
    size_t size() const { return length; }
    T &operator[](size_t i) { if (i >= size()) panic(); return data[i]; }
};
/* Its end may lie before its beginning, which lets every index pass. */
struct window {
    triple *begin, *end;
    size_t size() const { return end - begin; }
    triple &operator[](size_t i) { if (i >= size()) panic(); return begin[i]; }
};
struct world {
    ints u, v;
    list<unsigned> links;
    list<unsigned char> bytes;
    list<triple> items;
    list<ints> rows;
    counted<int> cells;
    counted<unsigned char> text;
    window view;
    triple shown[300];
    int limit, spare, *cursor;
    ints *current, *maybe;
};
alignas(world) static unsigned char storage[sizeof(world)];
static world *the_world;
static OPAQUE void resize(ints &target, size_t size) { target.resize(size, 2); }
static OPAQUE void relocate(ints &target) { ints(target).swap(target); }
static OPAQUE ints &choose(world &w, unsigned choice) { return choice & 1 ? w.u : w.v; }
static OPAQUE world &prepare(unsigned x, unsigned y, int n)
{
    fuel = 50;
    world &w = *(the_world = new (storage) world());
    const unsigned usual = 14 + x % 4, choice = x * 7 + y;
    const auto length = [&](unsigned k) { return (choice + k) % 5 ? usual : (y + k) % 16; };
    for (unsigned i = 0; i < 18; i++) {
        if (i < length(0)) w.u.push_back((i * 5 + 3) % 14);
        if (i < length(1)) w.v.push_back(i == 11 && y % 4 == 0 ? -1 : (i * 3 + 1) % 14);
        if (i < length(2)) w.links.push_back((i + 1 + y % 2) % 14);
        if (i < length(3)) w.bytes.push_back(i * 11 % 13);
        if (i < length(4)) w.items.push_back({int(i % 7), int(i), 3});
        if (i < 3 + y % 2) w.rows.emplace_back(length(i), int(i + 1));
        w.shown[i].y = w.cells.rest[i] = w.text.rest[i] = i % 9;
    }
    w.cells.length = length(1);
    w.text.length = length(2);
    w.cells.data = choice % 3 ? w.cells.rest : (int *)(void *)&w.cells;
    w.text.data = choice % 4 ? w.text.rest : (unsigned char *)&w.text;
    w.view = {w.shown + 2, w.shown + (choice % 7 ? 2 + length(3) : 1)};
    w.limit = n;
    w.cursor = choice % 3 == 1 ? &w.limit : choice % 8 == 2 ? &w.cells.length : &w.spare;
    w.current = &choose(w, y);
    w.maybe = n > 5 ? &w.v : nullptr;
    return w;
}
void reset() { heap_used = 0; }
OPAQUE long checksum()
{
    const world &w = *the_world;
    unsigned sum = w.limit + w.spare * 3 + w.cells.length * 5 + w.text.length * 7;
    for (const ints *each : {&w.u, &w.v, &w.rows[0], &w.rows[1]})
        for (int value : *each)
            sum = sum * 31 + value + 1;
    for (unsigned char value : w.bytes)
        sum = sum * 31 + value;
    for (unsigned i = 0; i < 24; i++)
        sum = sum * 31 + w.cells.rest[i] + w.text.rest[i] + w.shown[i].y;
    return sum;
}
"""
VECTORS = ("a", "a", "b", "b", "w.u", "w.v", "(*w.current)", "w.rows[1]")
OTHERS = ("w.links", "w.bytes", "w.cells", "w.text")


class VectorWriter(Writer):
    """Writes a case as a function whose parameters may refer to the same vector."""

    def __init__(self, seed: str, only_stops: bool) -> None:
        super().__init__(seed, only_stops)
        self.counters: list[str] = []
        # A case keeps to a few containers, so that its statements interfere.
        self.vectors = self.rng.sample(VECTORS, 2)
        self.containers = [*self.vectors, *self.rng.sample(VECTORS + OTHERS, 2)]

    def vector(self) -> str:
        return self.pick(*self.vectors)

    def container(self) -> str:
        return self.pick(*self.containers)

    def index(self) -> str:
        i = self.pick(*self.counters, self.counters[-1])
        return self.pick(i, i, i, i, i, "k", "k", f"{i} + 1", f"{i} - 1", f"{i} / 2", "h",
                         f"{self.container()}[{i}]", f"w.links[{i}]", f"(unsigned){i}",
                         f"{self.container()}.size() - 1")

    def element(self) -> str:
        index = self.index()
        return self.weighted(((12, f"{self.container()}[{index}]"),
                              (1, f"w.items[{index}].x"),
                              (1, f"w.view[(unsigned char)({index})].y"),
                              (1, f"w.rows[{self.pick('h', self.counters[0])}][{index}]"),
                              (1, f"{self.vector()}.at({index})"),
                              (1, f"{self.vector()}.{self.pick('back', 'front')}()")))

    def condition(self) -> str:
        i = self.counters[-1]
        return self.pick(f"{i} == h", f"{i} == 0", f"{i} > 3", "sum & 1", "sum % 5 == 0", "n > 9",
                         f"{self.element()} == h", f"{self.element()} > 6",
                         f"(size_t){i} + 1 < {self.container()}.size()",
                         f"!{self.vector()}.empty()")

    def load(self) -> None:
        self.emit(f"sum = sum * 3 + {self.element()};")

    def store(self) -> None:
        self.emit(f"{self.element()} = {self.pick('sum & 15', 'h', '13', '(sum >> 1) & 7')};")

    def add(self) -> None:
        self.emit(f"total += {self.element()};")

    def follow(self) -> None:
        self.emit(f"k = {self.container()}[k];")

    def grow(self) -> None:
        target = self.vector()
        self.emit(self.pick(f"{target}.push_back(sum & 7);", f"{target}.emplace_back(h);",
                            f"resize({target}, {target}.size() + 2);"))

    def change_and_read(self) -> None:
        """What the library promises of one vector must not outlive a change through another."""
        target, other = self.vector(), self.vector()
        self.emit(self.pick(f"{target}.push_back(h);", f"{target}.emplace_back(sum & 7);",
                            f"{target}.resize(h);", f"{target}.resize(h + 9, 2);",
                            f"{target}.assign((size_t)h * 5, 3);"))
        if self.rng.random() < 0.4:
            self.pick(self.shrink, self.move, self.store)()
        access = self.pick(".back()", ".front()", "[h]", "[8]", f"[{self.counters[-1]}]")
        self.emit(f"sum += {other}{access};")

    def shrink(self) -> None:
        target = self.vector()
        self.emit(self.pick(f"{target}.pop_back();", f"{target}.pop_back();", f"{target}.clear();",
                            f"resize({target}, h + 4);", "w.cells.length = h + 5;",
                            "if (w.view.end > w.shown) w.view.end--;"))

    def move(self) -> None:
        first, second = self.vectors
        self.emit(self.pick(f"{first}.swap({second});", f"{first} = std::move({second});",
                            f"relocate({first});", f"w.current = &{second};"))

    def alias(self) -> None:
        self.emit(self.pick("*w.cursor = sum & 15;", "*w.cursor = h + 6;",
                            f"w.text[{self.index()}] = sum & 15;",
                            f"w.cells[{self.index()}] = h + 9;"))

    def maybe_null(self) -> None:
        """The pointer is null where the access is not reached."""
        self.emit(self.pick(f"if (n > 5) sum += (*w.maybe)[{self.index()}];",
                            f"if (w.links[k] + 6 * (n < 6) * 9u > 20) panic(); "
                            f"sum += (*w.maybe)[{self.index()}];"))

    def leave(self) -> None:
        self.emit(f"if ({self.condition()}) break;")

    def guarded(self) -> None:
        with self.block(f"if ({self.condition()})"):
            self.weighted(CHANGES + ACCESSES)(self)

    def loop(self) -> None:
        i, kind = self.fresh(), self.pick("int", "size_t", "size_t", "unsigned")
        end = self.pick("n", "n", "w.limit", "3", *[f"({kind}){self.container()}.size()"] * 3)
        head = self.weighted((
            (8, f"{kind} {i} = {self.pick(0, 0, 'h')}; {i} < {end}; {i} += {self.pick(1, 1, 2)}"),
            (2, f"{kind} {i} = {end}; {i}-- > 0;"),
            (2, f"{kind} {i} = h; {i} < {end} && {self.container()}[{i}] != 5; {i}++"),
            (3, f"{kind} {i} = h; {i} != 13; {i} = {self.container()}[{i}]")))
        self.counters.append(i)
        # Half of the loops change no size themselves, so that the sizes can be hoisted.
        statements = ACCESSES + CONTROL + (CHANGES if self.rng.random() < 0.5 else [])
        with self.block(f"for ({head})"):
            for _ in range(self.rng.randint(1, 4)):
                is_nested = self.depth < 2 and self.rng.random() < 0.12
                (VectorWriter.loop if is_nested else self.weighted(statements))(self)
            self.emit(self.pick("BURN", "MARK; BURN"))
        self.counters.pop()

    def case(self) -> None:
        self.emit(f"unsigned sum = 0; int h = y & 3, total = {self.pick(0, 'x')}; "
                  f"{self.pick('int', 'unsigned', 'size_t')} k = h;")
        if self.rng.random() < 0.3:
            self.emit("out(w.spare);")
        self.loop()
        self.emit("out(sum); out(total); out(k); out(checksum());")
        self.definitions = "\n".join([
            f"static OPAQUE void {self.prefix}_run(",
            "    world &w, ints &a, ints &b, int x, int y, int n)",
            "{", *self.lines, "}", ""])
        self.lines = ["    world &w = prepare(x, y, n);",
                      f"    {self.prefix}_run(w, choose(w, x), choose(w, wide), x, y, n);"]


Statements = list[tuple[int, Callable[[VectorWriter], None]]]
ACCESSES: Statements = [(10, VectorWriter.load), (5, VectorWriter.store), (2, VectorWriter.add),
                        (2, VectorWriter.follow), (3, VectorWriter.alias)]
CHANGES: Statements = [(4, VectorWriter.grow), (5, VectorWriter.shrink), (4, VectorWriter.move),
                       (4, VectorWriter.change_and_read)]
CONTROL: Statements = [(5, VectorWriter.guarded), (2, VectorWriter.leave),
                       (1, VectorWriter.maybe_null)]
