"""Small C functions on floating-point numbers, run with subnormals flushed to zero or in another
rounding mode.  Their tests lie at the values where that makes a difference.
"""
from dataclasses import dataclass

from trap_cases import Writer

PRELUDE = "void set_environment(int rounding, int flush_results, int flush_operands);\n"
ROUNDING_MODES = 4
COMPARISONS = ("<", "<=", "==", "!=", ">", ">=")
# Two bounds for v, an expression in v, and numbers to compare its value with.
Shape = tuple[list[float], str, list[float]]


@dataclass(frozen=True)
class Format:
    name: str
    suffix: str
    digits: int
    # That of the least normal number.
    least_exponent: int


FORMATS = (Format("float", "f", 24, -126), Format("double", "", 53, -1022))


class FloatWriter(Writer):
    """Writes a case for a build without -frounding-math.  Such a build may take arithmetic to round
    to nearest, so in another mode only functions such as lrint have anything to round."""
    rounds_arithmetic = False

    def __init__(self, seed: str, only_stops: bool) -> None:
        super().__init__(seed, only_stops)
        self.format = self.pick(*FORMATS)

    def number(self, value: float) -> str:
        return f"({float(value).hex()}{self.format.suffix})"

    def tiny(self) -> float:
        """A number near the least normal one, on either side."""
        shift = self.pick(1 - self.format.digits, -8, -1, 0, 0, 1, 8)
        return self.pick(1, 1, 1.5) * 2.0 ** (self.format.least_exponent + shift)

    def subnormal_steps(self) -> Shape:
        scale = 2.0 ** self.pick(1, 10, 30)
        low = self.tiny() * self.pick(1, scale)
        step = self.pick(
            f"v * {self.number(1 / scale)}", f"v / {self.number(scale)}",
            f"v * {self.number(scale)}", f"v - {self.number(low * 0.75)}", "v", "v + v", "-v",
            f"v * {self.number(self.tiny())}", f"__builtin_sqrt{self.format.suffix}(v)", "(float)v",
            f"__builtin_ceil{self.format.suffix}(v)", f"__builtin_fabs{self.format.suffix}(v)")
        return [self.pick(low, low, 0), self.pick(low * 4, 1)], step, [0, 0, self.tiny()]

    def inexact_steps(self) -> Shape:
        low, last_place = self.pick(1, 3, 10), 2.0 ** -self.format.digits
        step, result = self.pick(
            (f"v {self.pick('+', '-')} {self.number(last_place / 8)}", low),
            ("v / 3 * 3", low), ("v / 10 * 10", low), (f"v * {self.number(1 - last_place)}", low),
            ("(float)(v + 0x1p-40)", low), ("(float)((int)v + 0x2000000)", 2**25 + low // 4 * 4))
        return [low, self.pick(low, low + 1)], step, [result]

    def integer_steps(self) -> Shape:
        whole = self.pick(0, 0, 1, 2, -1, -3)
        bounds = sorted(whole + self.pick(-0.5, -0.25, 0, 0.25, 0.5) for _ in range(2))
        function = self.pick("lrint", "lrint", "llrint", "irint", "rint", "nearbyint", "lround")
        step = f"__builtin_{function}{self.format.suffix}(v)"
        return bounds, step, [whole - 1, whole, whole, whole + 1]

    def case(self) -> None:
        shape = self.pick(self.subnormal_steps, self.integer_steps,
                          *[self.inexact_steps] * self.rounds_arithmetic)
        (low, high), step, limits = shape()
        flushes = shape == self.subnormal_steps
        rounding = self.rng.randrange(ROUNDING_MODES) * (self.rounds_arithmetic or not flushes)
        flush = self.pick("1, 0", "0, 1", "1, 1") if flushes else "0, 0"
        kind = self.format.name
        tests = [f"if (w {self.pick(*COMPARISONS)} {self.number(self.pick(*limits))}) out({i});"
                 for i in range(self.rng.randint(1, 3))]
        guard = f"v {self.pick('>=', '>=', '>')} {self.number(low)} && v <= {self.number(high)}"
        # A function of its own keeps the arithmetic after the change of environment.
        self.definitions = "\n    ".join([
            f"static __attribute__((noipa)) void {self.prefix}_test({kind} v)\n{{",
            f"if (!({guard})) return;", f"{kind} w = {step};", *tests]) + "\n}\n"
        inputs = [low, high, (low + high) / 2, low * 1.25, 0,
                  self.tiny() if flushes else low + 0.125]
        self.emit(f"static const {kind} inputs[] = {{{', '.join(map(self.number, inputs))}}};")
        self.emit(f"set_environment({rounding}, {flush});")
        self.emit(f"{self.prefix}_test(inputs[(n + 1) % {len(inputs)}]);")


class RoundingWriter(FloatWriter):
    """Writes a case for a build with -frounding-math."""
    rounds_arithmetic = True
