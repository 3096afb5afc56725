"""Reads the `{ dg-... }` directives in GCC's tests, and decides their selectors.

Few of GCC's effective targets are known here, so a selector is true, false or None, for unknown.
That is enough to compare two builds: what is tried in vain fails in both.
"""
import fnmatch
import re
from collections.abc import Sequence
from dataclasses import dataclass

from harness import Compiler, run

Truth = bool | None

DIRECTIVE = re.compile(r"\{[ \t]+(dg-[-a-z]+[ \t].*)[ \t]\}")
PLAIN_WORD = re.compile(r'"((?:\\.|[^"\\])*)"|((?:\\.|\S)+)')
ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "f": "\f", "v": "\v", "a": "\a", "b": "\b"}

EVERYWHERE = ("native", "fpic", "pie", "lto", "pthread", "tls", "int32", "int32plus", "size32plus",
              "c99_runtime", "hosted", "alloca", "fenv", "fopenmp", "hard_float", "vect_int")
NOWHERE = ("run_expensive_tests", "int16", "newlib", "short_enums", "keeps_null_pointer_checks",
           "vect_variable_length", "vect_partial_vectors", "vect_load_lanes")
ON_X86 = re.compile(r"x86|(sse[234]?|avx2?)(_runtime)?")
# The effective targets of one architecture start with its name.
ARCHITECTURES = re.compile(r"(aarch64|arm|powerpc|riscv|s390|mips|loongarch|avr)_.*")
LANGUAGE_STANDARD = re.compile(r"c\+\+(\d\d)(_only|_down)?")
STANDARDS = ("98", "11", "14", "17", "20", "23", "26", "29")


def closing_brace(text: str) -> int:
    """The position of the brace that matches the one with which TEXT starts."""
    depth = 0
    for match in re.finditer(r"\\.|[{}]", text):
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        if not depth:
            return match.start()
    return len(text)


def tcl_words(text: str) -> list[str]:
    words = []
    while text := text.lstrip():
        if text[0] == "{":
            end = closing_brace(text)
            words.append(text[1:end])
            text = text[end + 1:]
        else:
            match = PLAIN_WORD.match(text)
            assert match
            word = match[1] or match[2] or ""
            words.append(re.sub(r"\\(.)", lambda m: ESCAPES.get(m[1], m[1]), word))
            text = text[match.end():]
    return words


def read_directives(text: str) -> list[list[str]]:
    """Each directive's name and arguments."""
    return [words for words in map(tcl_words, DIRECTIVE.findall(text)) if len(words) > 1]


def negation(truth: Truth) -> Truth:
    return None if truth is None else not truth


def any_of(truths: Sequence[Truth]) -> Truth:
    return True if True in truths else None if None in truths else False


@dataclass(frozen=True)
class Target:
    triplet: str
    lp64: bool
    # One of STANDARDS, or None for C.
    standard: str | None = None

    def is_x86(self) -> bool:
        return bool(re.match(r"x86_64|i.86", self.triplet))

    def has(self, name: str) -> Truth:
        if "-" in name:
            return fnmatch.fnmatch(self.triplet, name)
        if match := LANGUAGE_STANDARD.fullmatch(name):
            if not self.standard or match[1] not in STANDARDS:
                return False
            newer = STANDARDS.index(self.standard) - STANDARDS.index(match[1])
            return {"_only": newer == 0, "_down": newer <= 0}.get(match[2], newer >= 0)
        if ON_X86.fullmatch(name):
            return self.is_x86()
        if match := ARCHITECTURES.fullmatch(name):
            return None if self.triplet.startswith(match[1]) else False
        return {"c": not self.standard, "c++": bool(self.standard), "lp64": self.lp64,
                "int128": self.lp64, "ilp32": not self.lp64, "llp64": False,
                "ia32": self.is_x86() and not self.lp64,
                **dict.fromkeys(EVERYWHERE, True), **dict.fromkeys(NOWHERE, False)}.get(name)

    def satisfies(self, expression: str) -> Truth:
        words = tcl_words(expression)
        if words == [expression]:
            return self.has(expression)
        if words[:1] == ["!"]:
            return negation(self.satisfies(expression.partition("!")[2]))
        truths = [self.satisfies(word) for word in words if word not in ("&&", "||")]
        if "&&" in words:
            return negation(any_of([negation(truth) for truth in truths]))
        return any_of(truths)

    def selects(self, selectors: Sequence[str]) -> Truth:
        """Whether a directive that ends in SELECTORS, none or one, applies and should pass."""
        clauses = re.split(r"\b(target|xfail)\b", " ".join(selectors))
        against = [self.satisfies(expression) if keyword == "xfail"
                   else negation(self.satisfies(expression))
                   for keyword, expression in zip(clauses[1::2], clauses[2::2])]
        return negation(any_of(against))


def target_of(cc: Compiler) -> Target:
    macros = run([cc.driver, *cc.flags, "-dM", "-E", "-x", "c", "/dev/null"]).stdout
    # Debian leaves out the vendor, which the tests' patterns expect.
    triplet = re.sub(r"^([^-]+)-linux", r"\1-pc-linux", cc.target())
    return Target(triplet, "__LP64__" in macros)


def requested_flags(directives: Sequence[Sequence[str]], target: Target,
                    default: Sequence[str] = ()) -> list[str]:
    options, additional = list(default), []
    for name, argument, *selectors in directives:
        if name == "dg-options" and target.selects(selectors):
            options = argument.split()
        elif name == "dg-additional-options" and target.selects(selectors):
            additional += argument.split()
        elif (name, argument) == ("dg-add-options", "vect_early_break") and target.is_x86():
            additional.append("-msse4.1")
    return options + additional
