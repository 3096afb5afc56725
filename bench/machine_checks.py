"""Finds the run-time checks in an x86-64 program by its instructions and line tables alone, so that
the report can be compared with something that the plugin had no part in."""
import itertools
import json
import pathlib
import re
import subprocess
from collections.abc import Container
from typing import NamedTuple

from harness import run

INSTRUCTION = re.compile(r"^ *([0-9a-f]+):\t(?:notrack |bnd )?(\S+) *(.*)$", re.MULTILINE)
FAILURE = re.compile(r"<(abort|\w*(assert_fail|throw_out_of_range|chk_fail|ubsan_handle)\w*)"
                     r"(@plt)?>")
PART = re.compile(r"^0*([0-9a-f]+) <\S+\.part\.\d+>:\n((?:.+\n)*)", re.MULTILINE)
# The most instructions that set up the arguments of a failure.
REACH = 24
# The most instructions from one branch of a check to its next.
GAP = 8
OVERFLOW = ("jo", "jno")
TRAP = "ud2"


class Branch(NamedTuple):
    address: int
    # Counts instructions, and skips GAP at each place where paths meet.
    position: int
    mnemonic: str
    # TRAP, or the function that is called.
    failure: str

    def may_be_a_part(self) -> bool:
        """The check of a shift or a division may take several branches."""
        return self.mnemonic not in OVERFLOW and bool(re.search("ud2|shift|divrem", self.failure))


class Frame(NamedTuple):
    file: str
    line: int
    column: int


def failing_branches(program: pathlib.Path, ignored: Container[int] = ()) -> list[Branch]:
    """The conditional jumps with one side that leads straight to a trap or a failure's call.
    The traps at the IGNORED addresses do not count."""
    listing = run(["objdump", "-d", "--no-show-raw-insn", program]).stdout
    listing = re.sub(rf"^( *(\w+):\t){TRAP}",
                     lambda trap: f"{trap[1]}ret" if int(trap[2], 16) in ignored else trap[0],
                     listing, flags=re.MULTILINE)
    code = INSTRUCTION.findall(listing)
    # Partial inlining moves a failure, with any message that it prints, into a function of its own.
    parts = {address: found[1] for address, body in PART.findall(listing)
             if "\tret" not in body and (found := FAILURE.search(body) or re.search("(ud2)", body))}
    index_of = {address: index for index, (address, _, _) in enumerate(code)}

    def target(operands: str) -> int:
        return index_of.get(operands.partition(" ")[0], len(code))

    def ending(index: int) -> str:
        for _ in range(REACH):
            _, mnemonic, operands = code[index] if index < len(code) else ("", "ret", "")
            if mnemonic == TRAP:
                return TRAP
            if mnemonic == "call":
                found = FAILURE.search(operands)
                return found[1] if found else parts.get(operands.partition(" ")[0], "")
            if mnemonic == "ret" or (mnemonic[0] == "j" and mnemonic != "jmp"):
                break
            index = target(operands) if mnemonic == "jmp" else index + 1
        return ""

    joins = {target(operands) for _, mnemonic, operands in code if mnemonic[0] == "j"}
    positions = list(itertools.accumulate(1 + GAP * (index in joins) for index in range(len(code))))
    return [Branch(int(address, 16), positions[index], mnemonic, end)
            for index, (address, mnemonic, operands) in enumerate(code)
            if mnemonic[0] == "j" and mnemonic != "jmp"
            and (end := ending(target(operands)) or ending(index + 1))]


def failing_tests(program: pathlib.Path) -> list[tuple[Branch, list[Frame]]]:
    """The first branch of each check, with its inlining chain.  Its others lie close behind."""
    branches = failing_branches(program)
    placed = list(zip(branches, frames_at(program, branches)))
    return placed[:1] + [
        (branch, frames) for (last, last_frames), (branch, frames) in zip(placed, placed[1:])
        if not (branch.may_be_a_part() and last.may_be_a_part() and frames == last_frames
                and branch.position - last.position <= GAP)]


def frames_at(program: pathlib.Path, branches: list[Branch]) -> list[list[Frame]]:
    """For each branch its inlining chain, innermost first."""
    answer = subprocess.run(["llvm-symbolizer", f"--obj={program}", "--output-style=JSON"],
                            input="".join(f"{branch.address:#x}\n" for branch in branches),
                            capture_output=True, text=True, check=True).stdout
    return [[Frame(frame["FileName"], frame["Line"], frame["Column"])
             for frame in json.loads(line)["Symbol"]] for line in answer.splitlines()]
