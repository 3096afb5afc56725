"""Finds the run-time checks in an x86-64 program by its instructions and line tables alone, so that
the report can be compared with something that the plugin had no part in."""
import json
import pathlib
import re
import subprocess
from typing import NamedTuple

from harness import run

INSTRUCTION = re.compile(r"^ *([0-9a-f]+):\t(?:notrack |bnd )?(\S+) *(.*)$", re.MULTILINE)
FAILURE = re.compile(r"<(abort|\w*(assert_fail|throw_out_of_range|chk_fail)\w*)(@plt)?>")
# The most instructions that set up the arguments of a failure.
REACH = 24
# The most instructions from one branch of a check to its next.
GAP = 8
OVERFLOW = ("jo", "jno")


class Branch(NamedTuple):
    address: int
    # Counts instructions.
    position: int
    mnemonic: str
    # To a trap, and not to a call.
    traps: bool


class Frame(NamedTuple):
    file: str
    line: int
    column: int


def failing_branches(program: pathlib.Path) -> list[Branch]:
    """The conditional jumps with one side that leads straight to a trap or a failure's call."""
    code = INSTRUCTION.findall(run(["objdump", "-d", "--no-show-raw-insn", program]).stdout)
    index_of = {address: index for index, (address, _, _) in enumerate(code)}

    def target(operands: str) -> int:
        return index_of.get(operands.partition(" ")[0], len(code))

    def ending(index: int) -> str:
        for _ in range(REACH):
            _, mnemonic, operands = code[index] if index < len(code) else ("", "ret", "")
            if mnemonic == "ud2" or (mnemonic == "call" and FAILURE.search(operands)):
                return str(mnemonic)
            # Partial inlining moves a failure into a function of its own.
            jumps = mnemonic == "jmp" or (mnemonic == "call" and ".part." in operands)
            if not jumps and (mnemonic in ("call", "ret") or mnemonic[0] == "j"):
                break
            index = target(operands) if jumps else index + 1
        return ""

    return [Branch(int(address, 16), index, mnemonic, end == "ud2")
            for index, (address, mnemonic, operands) in enumerate(code)
            if mnemonic[0] == "j" and mnemonic != "jmp"
            and (end := ending(target(operands)) or ending(index + 1))]


def failing_tests(program: pathlib.Path) -> list[tuple[Branch, list[Frame]]]:
    """The first branch of each check, with its inlining chain.  The check of a shift or a division
    may take several, which lie close together."""
    branches = failing_branches(program)
    placed = list(zip(branches, frames_at(program, branches)))
    return placed[:1] + [
        (branch, frames) for (last, last_frames), (branch, frames) in zip(placed, placed[1:])
        if not (branch.traps and branch.mnemonic not in OVERFLOW and frames == last_frames
                and last.mnemonic not in OVERFLOW and branch.position - last.position <= GAP)]


def frames_at(program: pathlib.Path, branches: list[Branch]) -> list[list[Frame]]:
    """For each branch its inlining chain, innermost first."""
    answer = subprocess.run(["llvm-symbolizer", f"--obj={program}", "--output-style=JSON"],
                            input="".join(f"{branch.address:#x}\n" for branch in branches),
                            capture_output=True, text=True, check=True).stdout
    return [[Frame(frame["FileName"], frame["Line"], frame["Column"])
             for frame in json.loads(line)["Symbol"]] for line in answer.splitlines()]
