"""Pairs of C functions that GCC's identical code folding may merge: their bodies are equal once
they are simplified, but one of them knows more about its argument than holds for the other.
"""
from trap_cases import Writer

PRELUDE = """\
static const unsigned char most[4] = {3, 5, 7, 9};
static __attribute__((noipa)) int seen(int value) { return value; }
"""
# Every one of these holds, or ends, for an `a` of 3 or less.  The loops need -ffinite-loops.
PROMISES = (
    "if (a > {0}) __builtin_unreachable();",
    "if (a > most[b & 3]) __builtin_unreachable();",
    "unsigned turns = 0; while (a > {0}) turns++;",
    "unsigned turns = 0; while (a > most[b & 3]) turns++;",
    "unsigned turns = 0; while (a > most[b & 3]) turns++;",
    # Here only the callers tell.
    "",
    "if (a > {0}) out(-1);",
)
DEAD_CODE = ("", "", "if (most[b & 3] > 9) out(-2);", "if (a % 8 + b % 8 > 14) out(-3);")


class TwinWriter(Writer):
    """Writes a case that calls a narrow twin with small numbers, and a wide one with any."""

    def function(self, name: str, parameters: str, body: str, linkage: str = "static ") -> str:
        return (f"{linkage}__attribute__((noinline)) int {self.prefix}_{name}({parameters})\n"
                f"{{\n    {body}\n}}\n")

    def shared_body(self) -> str:
        factor = self.rng.randint(2, 13)
        value = self.pick(f"a * {factor}", f"a + {factor}", f"a ^ {factor}", f"a / 2 + {factor}")
        leaf = f"{self.prefix}_leaf({value})"
        return self.pick(
            f"return {leaf};", f"return {leaf};", f"return {leaf} + seen(b);", f"return {value};",
            f"return seen({value}) + (({value}) >> 8);",
            f"unsigned sum = b; for (unsigned i = 0; i < (a & 255); i++) "
            f"sum += seen(i + {factor}); return sum;")

    def case(self) -> None:
        body, linkage = self.shared_body(), self.pick("static ", "static ", "")
        starts = {"narrow": self.pick(*PROMISES).format(self.pick(3, 7, 9)),
                  "wide": self.pick(*DEAD_CODE)}
        # GCC keeps one of the two, by their order.
        order = self.rng.sample(list(starts), 2)
        self.definitions = self.function(
            "leaf", "unsigned a", f"return a > 200 ? seen({self.rng.getrandbits(16)}) : seen(0);")
        for name in order:
            self.definitions += self.function(name, "unsigned a, unsigned b",
                                              f"{starts[name]} {body}", linkage)
        arguments = {"narrow": self.pick("x & 3", "seen(x & 3)", "seen(x & 3)"),
                     "wide": self.pick("x", "x & 1023", "seen(x)")}
        for name in self.rng.sample(order, 2):
            call = f"{self.prefix}_{name}({arguments[name]}, y)"
            self.emit(f"out({self.pick(call, call, f'{call} > 200')});")
