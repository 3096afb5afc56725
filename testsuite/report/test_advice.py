"""Following each kind of advice, by the letter, removes its check."""
import re

from report_support import Json, ReportTest, case


def follow(lines: list[str], check: Json) -> None:
    """Keeps every line's number."""
    advice, own = check["advice"], check["line"] - 1
    before = re.search(r"before line (\d+)", advice)
    first = int(before[1]) - 1 if before else own
    if test := re.match(r"add (assert\(.*\)) before", advice):
        lines[first] = f"{test[1]}; {lines[first]}"
    if copied := re.search(r"(copy|std::span of) '(.*?)'", advice):
        name = re.escape(copied[2])
        for index in range(first, own + 1):
            lines[index] = re.sub(rf"(?<![\w.]){name}(?!\w)", "local", lines[index])
        declared = "unsigned" if copied[1] == "copy" else "std::span"
        lines[first] = f"{declared} local = {copied[2]}; {lines[first]}"
    if written := re.search(r"write (.*?)(, if .*)?$", advice):
        lines[own] = lines[own].replace(check["expression"], written[1], 1)
    if retyped := re.match(r"make '(\w+)' (an )?unsigned", advice):
        lines[:] = [line.replace(f"int {retyped[1]} =", f"unsigned {retyped[1]} =")
                    .replace(f"#define {retyped[1]} ", f"#define {retyped[1]} (unsigned)")
                    for line in lines]


class Advice(ReportTest):
    def follow_all(self, name: str, *flags: str) -> None:
        lines = case(name).splitlines()
        wanted = {number: found[1] for number, line in enumerate(lines, 1)
                  if (found := re.search(r"/\* advice: (.*) \*/", line))}
        checks = self.build(name, "\n".join(lines), *flags)
        for number, advice in wanted.items():
            given = [check for check in checks if check["line"] == number]
            with self.subTest(advice=advice):
                self.assertEqual({check.get("advice", "")[:len(advice)] for check in given},
                                 {advice}, given)
                follow(lines, given[0])
        left = self.build(name, "\n".join(lines), *flags)
        self.assertEqual([check for check in left if check["line"] in wanted], [])

    def test_c(self) -> None:
        self.follow_all("advice.c")

    def test_cxx(self) -> None:
        self.follow_all("advice.cc", "-std=c++20")
