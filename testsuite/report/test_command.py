"""ranger-report, on records that the plugin writes and on those of its first release."""
import html
import json
import re
import shutil

from report_support import CASES, ReportTest, case

BASE = """int a[100], b[100];
void use(int);
void walk(const int *p, int n) {
    for (int i = 0; i < n; i++) {
        use(a[p[i]]);
    }
}
int once(int i) { return b[i]; }
"""
FAILING = "int wrong(void) { return a[100]; }\n"
HOSTILE = ("int a[9];\n/* </pre><script>document.title = 'run'</script> {{ 7 * 7 }} \f é */\r\n"
           "int f(int i) { return a[i + sizeof \"<img src=x onerror=alert(1)>\x1b\"]; }\n")
RELEASED = CASES / "version-1.jsonl"


class Summary(ReportTest):
    def test_one_screen_has_kinds_failures_and_advice(self) -> None:
        self.build("x.c", case("findings.c"))
        self.build("y.c", case("advice.c"))
        text = self.report("r.jsonl", "--top", "3")
        self.assertRegex(text, r"(?s)in 2 units.*not the gain.*\nshift +\d+.*fail if reached:\n"
                               r"x.c:54:\d+: bounds check must fail.*costliest.*to remove it, add")
        self.assertEqual(text.count("check left"), 3)

    def test_rebuilds_count_once_in_any_order(self) -> None:
        self.build("x.c", BASE + FAILING, into="old.jsonl")
        self.build("x.c", "\n\n" + BASE)
        once = self.report("r.jsonl")
        self.build("x.c", "\n\n" + BASE)
        self.build("x.c", "\n\n" + BASE, "-o", "pic.s")
        self.assertIn("2 checks left in 1 unit", once)
        self.assertEqual(self.report("r.jsonl", "old.jsonl", "r.jsonl"), once)

    def test_rebuild_without_checks_supersedes(self) -> None:
        self.build("x.c", BASE)
        self.build("x.c", "int nothing;")
        self.assertIn("0 checks left", self.report("r.jsonl"))

    def test_function_that_the_linker_shares_counts_once(self) -> None:
        self.write("x.h", "extern int a[9];"
                          "[[gnu::noinline]] inline int get(int i) { return a[i]; }")
        for name in "xy":
            self.build(f"{name}.cc", f'#include "x.h"\nint {name}(int i) {{ return get(i); }}')
        self.assertRegex(self.report("r.jsonl"), "1 check left .* compiled to 1 ")

    def test_probes_and_excluded_units(self) -> None:
        for name in ("conftest.c", "CMakeFiles/CMakeScratch/T-1/src.c", "tests/t.c", "x.c"):
            self.build(name, BASE)
        self.assertIn("4 checks left in 2 units", self.report("r.jsonl"))
        self.assertIn("8 checks left in 4 units", self.report("r.jsonl", "--keep-probes"))
        self.assertIn("2 checks left in 1 unit", self.report("r.jsonl", "--exclude", "tests/*"))

    def test_first_release(self) -> None:
        text = self.report(RELEASED, RELEASED, "--html", "out", "--sarif", "out.sarif",
                           "--source-root", CASES)
        self.assertIn("3 checks left in 1 unit, compiled to 3", text)
        self.assertRegex(text, r"released.c:9:16: bounds check left in 'scatter', about [\d.]+ a "
                               "call\n    the index is unknown, and the bound is 4095")
        self.assertIn("left in a slow copy in 'clear'", text)
        self.assertIn("where", next(self.folder.glob("out/sources/*")).read_text())

    def test_members_of_the_first_release_keep_their_meaning(self) -> None:
        self.build("released.c", case("released.c"), "-fno-sanitize=signed-integer-overflow")
        old, = (record for record in map(json.loads, RELEASED.read_text().splitlines())
                if record["function"] == "mix")
        new, = (record for record in self.records() if record["function"] == "mix")
        self.assertLessEqual(old.keys(), new.keys())
        self.assertLessEqual(old["left"][0].keys(), new["left"][0].keys())
        for name in ("file", "line", "column", "emitted", "checks_left"):
            self.assertEqual(old[name], new[name])

    def test_files_as_editors_save_them(self) -> None:
        self.write("saved.jsonl", "\ufeff" + RELEASED.read_text().replace("\n", "\r\n\r\n"))
        self.assertEqual(self.report("saved.jsonl"), self.report(RELEASED))

    def test_totals_say_what_the_checks_do(self) -> None:
        self.build("x.c", case("findings.c"), "-funroll-loops")
        self.build("y.c", case("released.c"), "-funroll-loops")
        self.write("rewritten.jsonl", "".join(json.dumps({**record, "totals": None}) + "\n"
                                              for record in self.records()))
        self.assertEqual(*(sorted(self.report(name, "--top", "99").splitlines())
                           for name in ("r.jsonl", "rewritten.jsonl")))

    def test_bad_lines_are_named(self) -> None:
        self.build("x.c", BASE)
        good, whole = self.records()[0], (self.folder / "r.jsonl").read_text().partition("\n")[0]

        def changed(**members: object) -> str:
            return json.dumps({**good, **members})

        for line, cause in (
                (changed()[:90], "cut short"), ("make: Entering", "not one line of JSON"),
                (whole[:-40], "cut short"), (whole[:-40] + whole, "cut short"),
                (whole.replace('"reason": "', '"reason": '), "cut short or damaged"),
                (whole.replace('"bounds",', "", 1), "'totals' are damaged"),
                (whole.replace('"left": [', '"left": [], "was": ['), "do not fit"),
                ("[" * 100000, "not one line of JSON"), ("[1]", "not a JSON object"),
                ('{"level": "info"}', "no member 'function'"), (changed(version=3), "version is 3"),
                (changed(left=7), "'left' cannot be 7"), (changed(left=[1]), "not a JSON object"),
                (changed(file=None), "'file' cannot be null"),
                (changed(left=[{**good["left"][0], "frequency": "x"}]), "'frequency' cannot be"),
                (changed(left=[{**good["left"][0], "chain": [{}]}]), "no member 'function'")):
            self.write("bad.jsonl", f"\n\n{line}\n")
            with self.subTest(cause=cause):
                self.assertRegex(self.report("bad.jsonl", status=2), f"bad.jsonl:3: .*{cause}")
        self.write("empty.jsonl", "")
        self.assertIn("empty.jsonl: no records", self.report("empty.jsonl", status=2))
        self.assertIn("none.jsonl: No such file", self.report("none.jsonl", status=2))
        self.assertIn("overwrite", self.report("r.jsonl", "--sarif", "./r.jsonl", status=2))


class Baseline(ReportTest):
    def after(self, text: str, status: int, name: str = "x.c") -> str:
        self.build("x.c", BASE, into="old.jsonl")
        (self.folder / "r.jsonl").unlink(missing_ok=True)
        self.build(name, text)
        return self.report("r.jsonl", "--baseline", "old.jsonl", status=status)

    def test_moving_and_renaming_add_nothing(self) -> None:
        self.after("\n\n\n" + BASE.replace("use(a", "  use( a"), 0, "elsewhere/x.c")
        self.after(BASE.replace("p[i]", "(p + 1)[i]"), 0)
        self.after(BASE.replace("walk", "visit"), 0)
        self.after(BASE, 0, "y.c")

    def test_check_outside_loops_is_allowed(self) -> None:
        self.after(BASE + "int more(int i) { return a[i]; }", 0)

    def test_check_in_a_hot_loop(self) -> None:
        text = self.after(BASE.replace("use(a", "use(b[*p]);\nuse(a"), 1)
        self.assertEqual(re.findall(r"x.c:(\d+):\d+: new", text), ["5"])

    def test_check_that_must_fail(self) -> None:
        self.assertIn("new bounds check must fail in 'wrong'", self.after(BASE + FAILING, 1))

    def test_first_release_as_baseline(self) -> None:
        self.build("released.c", "\n" + case("released.c"))
        self.report("r.jsonl", "--baseline", RELEASED)


class Files(ReportTest):
    def test_sarif(self) -> None:
        runs = []
        for text in (BASE, "\n" + BASE + "/* é */ " + FAILING):
            self.build("a b/x.c", text)
            self.report("r.jsonl", "--sarif", "r.sarif")
            runs += json.loads((self.folder / "r.sarif").read_text())["runs"]
        wrong, *others = runs[1]["results"]
        self.assertEqual((wrong["level"], wrong["ruleId"]), ("error", "bounds/must-fail"))
        self.assertEqual(wrong["locations"][0]["physicalLocation"],
                         {"artifactLocation": {"uri": "a%20b/x.c", "uriBaseId": "SRCROOT"},
                          "region": {"startLine": 10, "startColumn": 35}})
        self.assertEqual([result["partialFingerprints"] for result in others],
                         [result["partialFingerprints"] for result in runs[0]["results"]])

    def test_source_text_stays_text(self) -> None:
        self.build("<b>&.c", HOSTILE)
        self.assertNotIn("\x1b", self.report("r.jsonl", "--html", "out"))
        page = next(self.folder.glob("out/sources/*")).read_text()
        for text in (page, (self.folder / "out/index.html").read_text()):
            self.assertNotRegex(text, "<img|<script>|<b>&|https?:")
        self.assertIn("{{ 7 * 7 }}", html.unescape(page))
        self.assertRegex(re.sub("<.*?>", "", page.partition('id="L3"')[2]), r"\nint f\(int i\)")

    def test_missing_source_is_no_error(self) -> None:
        self.build("src/x.c", BASE)
        shutil.move(self.folder / "src", self.folder / "moved")
        for flags, shows_code in (((), False), (("--source-root", "moved"), True)):
            self.report("r.jsonl", "--html", "out", *flags)
            page, = (path.read_text() for path in self.folder.glob("out/sources/*"))
            self.assertIn("is not known to be", page)
            self.assertEqual("was not found" not in page, shows_code)
