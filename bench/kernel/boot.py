"""boot.py --cc GCC --flags=FLAGS --cache FOLDER --output FOLDER [--filter REGEX]

Builds a small Linux with trapping checks of bounds and shifts: stock, with the plugin, and under
`verify`.  Each must boot, do init.c's work, and trap at the faults of planted.c and nowhere else.
The plugin must add no warning.  Also counts the branches to traps in the object code.
"""
import collections
import json
import os
import pathlib
import re
import shutil
import struct

from harness import (Compiler, Word, argument_parser, cached, digest, parse_arguments, run,
                     shell_words, tally)
from machine_checks import TRAP, failing_branches

HERE = pathlib.Path(__file__).absolute().parent
PLANTED = (HERE / "planted.c", HERE / "planted.h")
STEPS = ["memory", "files", "processes", "faults"]
FAULTS = ["planted_index", "planted_loop", "planted_shift"]
BOOT_SECONDS = 600
# By the function's name, without the suffix of a clone or of its cold part.
Counts = collections.Counter[str]


def unpack(source: pathlib.Path) -> None:
    run([HERE / "unpack.sh", source])
    with (source / "kernel/Makefile").open("a") as makefile:
        makefile.write("obj-y += planted.o\n")


def build(cc: Compiler, source: pathlib.Path, folder: pathlib.Path, jobs: int) -> None:
    """From nothing, as Kbuild would not notice a new build of the plugin."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    make: list[Word] = ["make", "-s", f"-j{jobs}", "-C", source, f"O={folder}", "ARCH=x86",
                        f"CC={cc.driver}"]
    run([*make, "tinyconfig"])
    with (folder / ".config").open("a") as config:
        config.write((HERE / "config").read_text())
    run([*make, "olddefconfig"])
    messages = run([*make, f"KCFLAGS={shell_words(cc.flags)}", "bzImage"]).stderr
    (folder / "messages").write_text(messages)


def warnings(folder: pathlib.Path) -> set[str]:
    """The compiler's and objtool's, without the offsets that any change of code moves."""
    return {re.sub(r"\+0x[0-9a-f]+", "", line)
            for line in (folder / "messages").read_text().splitlines() if "warning:" in line}


def make_archive(cc: Compiler, folder: pathlib.Path, archive: pathlib.Path) -> None:
    """The initial file system, by the tool that the build in FOLDER has made."""
    init, listing = archive.with_name("init"), archive.with_suffix(".list")
    run(cc.command(HERE / "init.c", "-O2", "-static", f"-I{HERE.parents[1]}", "-o", init))
    major = re.findall(r"PLANTED_MAJOR (\d+)", (HERE / "planted.h").read_text())[0]
    listing.write_text("dir /dev 755 0 0\nnod /dev/console 600 0 0 c 5 1\n"
                       f"nod /dev/planted 600 0 0 c {major} 0\nfile /init init 755 0 0\n")
    run(["sh", "-c", '"$0" "$1" > "$2"', folder / "usr/gen_init_cpio", listing, archive],
        folder=archive.parent)


def boots(folder: pathlib.Path, archive: pathlib.Path, log: pathlib.Path) -> bool:
    run(["timeout", str(BOOT_SECONDS), "qemu-system-x86_64", "-nodefaults", "-nic", "none",
         "-display", "none", "-no-reboot", "-serial", f"file:{log}", "-initrd", archive,
         "-kernel", folder / "arch/x86/boot/bzImage", "-append", "console=ttyS0 panic=-1"],
        check=False)
    console = log.read_text(errors="replace") if log.exists() else ""
    traps = re.findall(r"invalid opcode: .*?RIP: \w+:(\w+)", console, re.DOTALL)
    return (re.findall(r"init: (\w+) passed", console) == STEPS and traps == FAULTS
            and "WARNING:" not in console)


def bug_traps(kernel: pathlib.Path) -> set[int]:
    """Where BUG() and WARN() trap.  Each entry of their table starts with that, as an offset."""
    size, start, offset = (int(number, 16) for number in re.findall(
        r"__bug_table +(\w+) +(\w+) +\w+ +(\w+)", run(["objdump", "-h", kernel]).stdout)[0])
    entries = struct.Struct("<i8x")
    table = kernel.read_bytes()[offset:offset + size]
    return {start + index * entries.size + distance
            for index, (distance,) in enumerate(entries.iter_unpack(table))}


def branches_to_traps(folder: pathlib.Path) -> Counts:
    kernel = folder / "vmlinux"
    branches = [branch for branch in failing_branches(kernel, bug_traps(kernel))
                if branch.failure == TRAP]
    names = run(["addr2line", "--functions", "-e", kernel,
                 *(f"{branch.address:x}" for branch in branches)]).stdout.splitlines()[::2]
    return Counts(name.partition(".")[0] for name in names)


def checks_in_slow_copies(report: pathlib.Path) -> Counts:
    records = map(json.loads, report.read_bytes().splitlines())
    return Counts(record["function"].partition(".")[0] for record in records
                  for check in record["left"]
                  if check["guarded"] and check["kind"] in ("bounds", "shift"))


def print_counts(stock: pathlib.Path, ours: pathlib.Path) -> None:
    before, after = branches_to_traps(stock), branches_to_traps(ours)
    # One branch for each check, though a shift may have two, and never more than are there.
    outside = after - checks_in_slow_copies(ours / "report.jsonl")
    print("Branches to the sanitizers' traps")
    for title, counts in (("stock", before), ("with the plugin", after),
                          ("outside slow copies", outside)):
        print(f"  {title:22}{counts.total():6}{counts.total() / before.total():6.2f}")


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--cache", required=True, type=pathlib.Path)
    parser.add_argument("--output", required=True, type=pathlib.Path)
    parser.add_argument("--filter", default="")
    cc, args = parse_arguments(parser)
    cache, output = args.cache.absolute() / "kernel", args.output.absolute()
    if not cc.target().startswith("x86_64"):
        raise SystemExit(f"the kernel is for x86-64, but {cc.driver} is for {cc.target()}")
    if re.search(r"[\s:]", f"{cache}{output}"):
        raise SystemExit("Linux cannot be built in a path with white space or a colon; "
                         "choose another BUILD and CACHE")
    # Our own make's variables mean something else to Kbuild.
    os.environ.pop("MAKEFLAGS", None)

    source = cached(cache / "source", unpack)
    for file in PLANTED:
        shutil.copy(file, source / "kernel")
    inputs = digest(cc.identity(), *(file.read_text() for file in (HERE / "config", *PLANTED)))
    stock = cached(cache / f"stock-{inputs}",
                   lambda folder: build(cc.stock(), source, folder, args.jobs))
    output.mkdir(parents=True, exist_ok=True)
    archive = output / "initramfs.cpio"
    make_archive(cc.stock(), stock, archive)

    variants = {"stock": cc.stock(), "verify": cc.verifying(),
                "plugin": cc.plus(f"-fplugin-arg-ranger-report={output}/plugin/report.jsonl")}
    results = []
    for name in filter(re.compile(args.filter).search, ("stock", "plugin", "verify")):
        folder, log = stock if name == "stock" else output / name, output / f"{name}.log"
        if name != "stock":
            build(variants[name], source, folder, args.jobs)
        log.unlink(missing_ok=True)
        results.append(boots(folder, archive, log))
        print(f"{name}: boots, and traps at the planted faults alone" if results[-1]
              else f"FAIL: {name}; see {log}", flush=True)
        if name == "plugin":
            added = sorted(warnings(folder) - warnings(stock))
            results.append(not added)
            for warning in added:
                print(f"FAIL: only with the plugin: {warning}")
            print_counts(stock, folder)
    return tally(results.count(True), results.count(False))


if __name__ == "__main__":
    raise SystemExit(main())
