"""regressions.py --cache FOLDER CASES

Tries programs that the stock compiler gets right, and that the plugin must not make worse.  A case
is built with the flags in its `/* flags: ... */` comment, and must exit 0.  One that has
`/* shows: REGEX */` or `/* hides: REGEX */` comments is only compiled, and its assembly and
messages are searched.  A case that fails without the plugin too is left out.
"""
import os
import pathlib
import re
import sys

from harness import (Compiler, argument_parser, cached, ending, in_parallel, on_target, own_flags,
                     parse_arguments, run, scratch_folder, sources, tally)

SECONDS = 20
# Its decimal point takes two bytes.
LOCALE = "ps_AF"


def build_locale(folder: pathlib.Path) -> None:
    folder.mkdir()
    run(["localedef", "-i", LOCALE, "-f", "UTF-8", folder / f"{LOCALE}.UTF-8"])


def fault_of(cc: Compiler, case: pathlib.Path) -> str | None:
    rules = re.findall(r"/\* (shows|hides): (.*?) \*/", case.read_text(encoding="utf-8"))
    with scratch_folder() as scratch:
        output = ["-S", "-o", "-"] if rules else ["-lm", "-o", str(scratch / "case")]
        built = run(cc.command(case, *own_flags(case), "-fchecking", *output), check=False,
                    seconds=SECONDS)
        if built.returncode:
            return f"does not build\n{built.stderr}"
        if not rules:
            done = run(on_target(scratch / "case"), check=False, seconds=SECONDS)
            return f"ends with {ending(done)}" if done.returncode else None
    text = re.sub(r"\.file.*", "", built.stdout) + built.stderr
    broken = [f"{'lacks' if rule == 'shows' else 'has'} {pattern}" for rule, pattern in rules
              if bool(re.search(pattern, text)) != (rule == "shows")]
    return ", ".join(broken) or None


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("cases", type=pathlib.Path)
    parser.add_argument("--cache", required=True, type=pathlib.Path)
    cc, args = parse_arguments(parser)
    os.environ["LOCPATH"] = str(cached(args.cache.absolute() / "locales", build_locale))

    cases = sources(args.cases)
    passed = worse = 0
    for case, fault in zip(cases, in_parallel(args.jobs, lambda case: fault_of(cc, case), cases)):
        if not fault:
            passed += 1
        elif fault_of(cc.stock(), case):
            print(f"left out: {case.name} fails without the plugin too")
        else:
            worse += 1
            print(f"FAIL: {case.name} {fault}")
    return tally(passed, worse)


if __name__ == "__main__":
    sys.exit(main())
