#!/usr/bin/env python3
"""giant.py - print one very large C function of a shape that generators emit.

Usage: giant.py SHAPE N [SEED] > giant.c
       giant.py --list

The source grows linearly with N and depends only on the arguments.  It defines
"int giant(const int *in, int *out)" and calls the external "void sink(int)".
Most shapes hold some tests that a range analysis can decide; they guard calls
of the external "void dead(void)", so each such call left in the output is a
missed fold.  Those that call sprintf are for the warnings.  The code is meant
to be compiled, not run.
"""
import random
import sys
from collections.abc import Callable, Iterator

Lines = Iterator[str]
Shape = Callable[[int, random.Random], Lines]
SHAPES: dict[str, Shape] = {}


def shape(function: Shape) -> Shape:
    SHAPES[function.__name__] = function
    return function


@shape
def ifchain(n: int, rng: random.Random) -> Lines:
    """A validator: N variables, each range-checked early and used late."""
    for i in range(n):
        yield f"int v{i} = in[{i}];"
        yield f"if (v{i} < {rng.randrange(50)}) return {i};"
        yield f"if (v{i} > {rng.randrange(100, 1000)}) return -{i};"
    for i in range(n):
        yield f"if (v{i} > 1000) dead();"
        yield f"if (v{i} > {rng.randrange(60, 90)}) sink(v{i});"


@shape
def elseif(n: int, rng: random.Random) -> Lines:
    """One value tested against N scattered constants: a range with N holes."""
    yield "int x = in[0];"
    keys = rng.sample(range(20 * n), n)
    for i, key in enumerate(keys):
        yield f"if (x == {key}) return in[{i + 1}];"
        yield f"out[{i}] = x;"
        if i % 16 == 15:
            yield f"sink({i}); if (x == {rng.choice(keys[:i])}) dead();"


@shape
def interp(n: int, rng: random.Random) -> Lines:
    """A bytecode loop: one switch of N opcodes over eight registers."""
    yield "unsigned " + ", ".join(f"r{k} = in[{k}]" for k in range(8)) + ";"
    yield "for (const int *pc = in + 8;;) { int op = *pc++; switch (op) {"
    for i in range(n):
        a, b, c = (f"r{k}" for k in rng.sample(range(8), 3))
        limit = rng.randrange(2, 4096)
        body = rng.choice([
            f"{a} = {b} + {limit}; if ({a} < {c}) pc += *pc;",
            f"{a} = {b} % {limit}; if ({a} > {limit}) dead();",
            f"if ({a} >= {limit}) return {i}; {b} = out[{a}];",
            f"if ({a} > {b}) {c} = {a} - {b}; else sink({limit});"])
        yield f"case {i}: {body} break;"
    yield "default: return op; } }"


@shape
def lexer(n: int, rng: random.Random) -> Lines:
    """An re2c or Ragel scanner: N states that test a byte and jump."""
    yield "const unsigned char *p = (const unsigned char *) in, *end = p + out[0];"
    yield "unsigned char c; int token = 0;"
    for i in range(n):
        low, mid, high = sorted(rng.sample(range(33, 127), 3))
        yield f"s{i}: if (p == end) {{ out[1] = {i}; return token; }} c = *p++;"
        if i % 8 == 0:
            yield f"token = {i};"
        yield f"if (c <= {mid}) {{ if (c == {low}) goto s{rng.randrange(n)};"
        yield f"  if (c > {high}) dead(); goto s{(i + 1) % n}; }}"
        yield f"if (c <= {high}) goto s{rng.randrange(max(0, i - 8), min(n, i + 8))};"
        yield "if (token == 0) return -1;"


@shape
def fsm(n: int, rng: random.Random) -> Lines:
    """A switch on a state variable in a loop; N states assign constants to it."""
    yield "int state = 0;"
    yield "for (;;) { int c = *in++; switch (state) {"
    for i in range(n):
        yield (f"case {i}: if (c < {rng.randrange(128)}) state = {(i + 1) % n}; "
               f"else if (c > 200) return {i}; "
               f"else {{ *out++ = {i}; state = {rng.randrange(n)}; }} break;")
    yield "default: dead(); return -1; } }"


@shape
def defchain(n: int, rng: random.Random) -> Lines:
    """N definitions, each computed from the two before, with occasional tests."""
    yield "unsigned v0 = in[0] & 255, v1 = in[1] & 255;"
    for i in range(2, n + 2):
        mask = (1 << rng.randrange(8, 16)) - 1
        yield f"unsigned v{i} = (v{i - 1} * {rng.randrange(3, 9)} + v{i - 2}) & {mask};"
        if i % 8 == 0:
            yield f"if (v{i} < {rng.randrange(1, 50)}) return {i};"
            yield f"if (v{i} + v{i - 1} > 65536) dead();"
    yield f"out[0] = v{n + 1};"


@shape
def booltree(n: int, rng: random.Random) -> Lines:
    """Netlist logic: N and/or gates over comparisons, sharing their inputs."""
    for k in range(16):
        yield f"int x{k} = in[{k}]; _Bool b{k} = x{k} > {k};"
    for i in range(16, n + 16):
        k, bound = rng.randrange(16), rng.randrange(100, 10000)
        first, second = rng.choice([("&", "|"), ("|", "&")])
        yield (f"_Bool b{i} = (b{i - 1} {first} (x{k} < {bound})) "
               f"{second} b{i - rng.randrange(2, 16)};")
        if i % 4 == 0:
            yield (f"if (b{i} & (x{k} < {bound})) "
                   f"{{ sink({i}); if (x{k} > {bound + 5}) dead(); }}")


@shape
def diamonds(n: int, rng: random.Random) -> Lines:
    """N if/else diamonds whose conditions repeat and follow from earlier ones."""
    yield "int " + ", ".join(f"x{k} = in[{k}]" for k in range(8)) + ", t = 0;"
    for i in range(n):
        k, bound = i // 4 % 8, rng.randrange(1000)
        yield (f"if (x{k} > {bound}) {{ t = {rng.randrange(1, 9)}; sink({i}); }} "
               f"else {{ t = 0; out[{i}] = x{k}; }}")
        if i % 4 == 3:
            yield f"if (t) x{(k + 3) % 8} = in[{i}]; if (t > 9) dead();"


@shape
def loops(n: int, rng: random.Random) -> Lines:
    """N triangular loop nests of depth three with bounds checks."""
    yield "int size = in[0]; if (size < 1 || size > 1000) return -1;"
    for i in range(n):
        yield "for (int a = 0; a < size; a++) for (int b = 0; b < a; b++)"
        yield "  for (int c = b; c < a; c++) { if (c >= size) dead();"
        yield f"    if (in[c] > {rng.randrange(1000)}) out[b] += a + {i}; }}"


@shape
def relations(n: int, rng: random.Random) -> Lines:
    """N variables ordered by comparisons, then compared with earlier ones."""
    yield "int v0 = in[0];"
    for i in range(1, n + 1):
        yield f"int v{i} = in[{i}]; if (v{i} {rng.choice(['<', '<='])} v{i - 1}) return {i};"
        if i > 4:
            yield f"if (v{i} < v{i - rng.randrange(2, 5)}) dead();"
            yield f"if (v{i} == v{rng.randrange(i)}) sink({i});"


@shape
def checked(n: int, rng: random.Random) -> Lines:
    """A size computation: N overflow-checked additions and capacity checks."""
    yield "long capacity = in[0]; int total = 0;"
    for i in range(n):
        yield f"if (__builtin_add_overflow(total, in[{i + 1}] & 255, &total)) dead();"
        yield f"if (total + {rng.randrange(1, 9)}L > capacity) return {i};"
        yield f"out[total] = {i};"


@shape
def cursor(n: int, rng: random.Random) -> Lines:
    """A deserialiser: N fields read through a pointer checked against an end."""
    yield "const unsigned char *p = (const unsigned char *) in, *end = p + out[0];"
    yield "unsigned size;"
    for i in range(n):
        yield f"if (end - p < {rng.randrange(2, 9)}) return {i};"
        yield f"size = *p++; if (size > {rng.randrange(8, 64)}) return -1;"
        yield f"if (*p & 1) {{ out[{i}] = p[size]; p += size; if (size * 4 > 256) dead(); }}"


@shape
def straight(n: int, rng: random.Random) -> Lines:
    """One chain of N definitions, with a single test at its end."""
    yield "unsigned x = *(const volatile int *) in;"
    for _ in range(n // 4):
        yield f"x = (x * 3 + {rng.randrange(1, 9)}) % {rng.randrange(900, 1000)} ^ 5;"
    yield "if (x > 1023) dead();"
    yield "out[0] = x;"


@shape
def nested(n: int, rng: random.Random) -> Lines:
    """N conditions, each inside the one before."""
    yield "int x = in[0];"
    for i in range(n):
        yield f"if (x > {i} && in[{rng.randrange(1, 64)}]) {{ sink({i});"
    yield "if (x < 0) dead();"
    yield "}" * n


@shape
def names(n: int, rng: random.Random) -> Lines:
    """N calls of sprintf that print from constant tables of 1,000 strings and of 1,000 records."""
    words = [f'"w{rng.randrange(10 ** rng.randrange(1, 7))}"' for _ in range(1000)]
    yield f"static const char *const names[] = {{{', '.join(words)}}};"
    yield "static const struct { const char *name; char tag[8]; } records[] = {"
    yield ", ".join(f"{{{word}, {word}}}" for word in words) + "};"
    for i in range(n):
        string = rng.choice(["names[%s]", "names[%s] + 1", "records[%s].name", "records[%s].tag"])
        yield f'__builtin_sprintf((char *) out, "%s:", {string % f"in[{i}]"}); sink({i});'


@shape
def buffer(n: int, rng: random.Random) -> Lines:
    """N calls of sprintf that print from zeroed buffers of a megabyte."""
    for i in range(n):
        yield f"{{ char text[1 << 20] = {{0}}; text[{rng.randrange(8)}] = in[{i}];"
        yield f'  __builtin_sprintf((char *) out, "%s:", text); sink({i}); }}'


def generate(name: str, n: int, seed: int = 1) -> str:
    body = "".join(f"  {line}\n" for line in SHAPES[name](n, random.Random(seed)))
    return ("void sink(int);\nvoid dead(void);\n\nint giant(const int *in, int *out)\n"
            f"{{\n{body}  return 0;\n}}\n")


def main(argv: list[str]) -> None:
    if argv == ["--list"]:
        for name, function in SHAPES.items():
            print(f"{name:10} {function.__doc__}")
        return
    if (len(argv) not in (2, 3) or argv[0] not in SHAPES
            or not all(a.isdigit() for a in argv[1:]) or int(argv[1]) < 1):
        sys.exit(__doc__)
    print(generate(argv[0], *map(int, argv[1:])), end="")


if __name__ == "__main__":
    main(sys.argv[1:])
