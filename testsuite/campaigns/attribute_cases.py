"""Small C functions that call one another, and whose attributes give each its own rule for signed
overflow.  A function that has no such rule overflows nothing.
"""
from trap_cases import Writer


class AttributeWriter(Writer):
    """Writes a case for a build without checks."""
    # Each set of attributes, and whether overflow is then defined or caught.
    RULES: tuple[tuple[str, bool], ...] = (
        ('optimize("trapv")', True), ('optimize("trapv")', True), ('optimize("wrapv")', True),
        ("", False))

    def __init__(self, seed: str, only_stops: bool) -> None:
        super().__init__(seed, only_stops)
        self.functions: list[str] = []

    def arithmetic(self, a: str, b: str) -> str:
        return self.pick(f"{a} + {b}", f"{a} - {b}", f"{a} * {b}", f"{a} * {a}", f"-{a}",
                         f"({a} & MAX) + {self.pick(1, 2, 255)}")

    def call(self, *names: str) -> str:
        arguments = [self.pick(name, name, f"{name} & MAX", f"{name} & 7")
                     for name in self.rng.choices(names, k=2)]
        return f"{self.pick(*self.functions)}({', '.join(arguments)})"

    def use(self, value: str, other: str) -> str:
        """An expression that cannot overflow, and for which ranges may make VALUE needless."""
        return self.pick(value, f"{value} < 0", f"{value} >> 31", f"{value} & 7",
                         f"({value} ^ 5) & ({other} >> 3)", f"{other} > 7 ? {value} : 1",
                         f"{other} < 8 || {value} > 0")

    def define(self) -> None:
        rule, may_overflow = self.pick(*self.RULES)
        operands = ("a", "b") if may_overflow else ("(a & 1023)", "(b & 255)")
        value = self.arithmetic(*operands)
        if self.functions and self.rng.random() < 0.3:
            value = self.call("a", "b")
        result = self.pick("value", "value", self.use("value", f"{self.prefix}_digit(b)"))
        attributes = ", ".join(filter(None, (rule, self.pick("noinline", "noinline", ""))))
        self.functions.append(f"{self.prefix}_{len(self.functions)}")
        self.definitions += (f"static __attribute__(({attributes})) int {self.functions[-1]}"
                             f"(int a, int b)\n{{\n    int value = {value};\n"
                             f"    return {result};\n}}\n")

    def case(self) -> None:
        self.definitions = (f"static __attribute__((noinline)) int {self.prefix}_digit(int a) "
                            "{ return a & 7; }\n")
        for _ in range(self.rng.randint(1, 3)):
            self.define()
        for _ in range(self.rng.randint(1, 2)):
            name = self.fresh()
            self.emit(f"int {name} = {self.call(*self.names)};")
            self.emit(f"out({self.use(name, f'{self.prefix}_digit({self.name()})')});")
            self.names.append(name)


class ExemptionWriter(AttributeWriter):
    """Writes a case for a build that checks for overflow."""
    EXEMPT = 'no_sanitize("signed-integer-overflow")'
    RULES = (("", True), ("", True), (EXEMPT, False), (f'{EXEMPT}, optimize("wrapv")', True),
             (f'{EXEMPT}, optimize("trapv")', True))
