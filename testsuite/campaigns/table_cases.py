"""Small C functions that read a constant table of a random type, by member and as raw bytes."""
from dataclasses import dataclass, field

from trap_cases import Writer

PRELUDE = """\
#define RAW(type, table, offset) \\
    (*(const struct __attribute__((packed, may_alias)) { type value; } *) \\
         ((const char *)&table + (offset))).value
"""
SCALARS = ("char", "unsigned char", "short", "unsigned short", "int", "long long")
WIDTHS = {"unsigned char": 1, "short": 2, "int": 4, "long long": 8}


@dataclass
class Type:
    """An array if it has a length, else a structure or a union if it has parts."""
    name: str
    parts: list["Type"] = field(default_factory=list)
    length: int = 0
    is_union: bool = False


class TableWriter(Writer):
    """Writes a case whose table has gaps, runs and members out of order in its initialiser."""

    def array(self, depth: int) -> Type:
        made = Type(self.fresh(), [self.any_type(depth - 1)], self.rng.randint(1, 5))
        self.emit(f"typedef {made.parts[0].name} {made.name}[{made.length}];")
        return made

    def record(self, depth: int) -> Type:
        made, members = Type(self.fresh(), is_union=self.rng.random() < 0.2), ""
        for number in range(self.rng.randint(1, 4)):
            bits = self.pick(0, 0, 0, 0, 0, 1, 4, 8, 9, 16, 24)
            made.parts.append(Type(self.pick("int", "unsigned")) if bits
                              else self.any_type(depth - 1))
            members += f" {made.parts[-1].name} m{number}{f' : {bits}' if bits else ''};"
        packing = self.pick("", "", " __attribute__((packed))")
        self.emit(f"typedef {'union' if made.is_union else 'struct'}{packing} {{{members} }} "
                  f"{made.name};")
        return made

    def any_type(self, depth: int) -> Type:
        if not depth or self.rng.random() < 0.25:
            return Type(self.pick(*SCALARS))
        return self.pick(self.array, self.record)(depth)

    def initialiser(self, of: Type) -> str:
        if not of.parts:
            return str(self.pick(0, 1, -1, self.rng.randint(-128, 127), self.rng.getrandbits(31)))
        if not of.length:
            chosen = self.rng.sample(range(len(of.parts)),
                                     1 if of.is_union else self.rng.randint(1, len(of.parts)))
            return "{" + ", ".join(f".m{i} = {self.initialiser(of.parts[i])}" for i in chosen) + "}"
        if of.parts[0].name.endswith("char") and self.rng.random() < 0.5:
            return f'"{"abcde"[:self.rng.randint(0, of.length)]}"'
        items = []
        for _ in range(self.rng.randint(1, 3)):
            first = self.rng.randrange(of.length)
            run = self.pick("", f" ... {self.rng.randrange(first, of.length)}")
            items.append(f"[{first}{run}] = {self.initialiser(of.parts[0])}")
        return "{" + ", ".join(items) + "}"

    def member(self, of: Type) -> str:
        if of.length:
            return f"[(unsigned){self.name()} % {of.length}]{self.member(of.parts[0])}"
        number = self.rng.randrange(len(of.parts)) if of.parts else 0
        return f".m{number}{self.member(of.parts[number])}" if of.parts else ""

    def case(self) -> None:
        whole = self.pick(self.array, self.record)(3)
        self.emit(f"static const {whole.name} values = {self.initialiser(whole)};")
        for _ in range(3):
            self.emit(f"out(values{self.member(whole)} >> {self.pick(0, 0, 7)});")
        for _ in range(6):
            kind = self.pick(*WIDTHS)
            step = self.pick(1, WIDTHS[kind])
            span = WIDTHS[kind] + step
            start = f"{self.rng.randrange(999)} % (sizeof values - {span} + 1) / {step} * {step}"
            self.emit(f"if (sizeof values >= {span}) "
                      f"out(RAW({kind}, values, {start} + ({self.name()} & 1) * {step}));")
