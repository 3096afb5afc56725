"""The plugin lists the checks that are there, at the user's lines and in the user's words."""
import json
import pathlib
import re

from harness import HARDENED, on_target, run
from report_support import Json, ReportTest, case

LOOP = """int a[4096];
void use(int);
void first(int n) {
    for (int i = 0; i < n; i++)
        use(a[i]);
}
int second(int i) { return a[i]; }
"""


class Findings(ReportTest):
    def compare(self, name: str, *flags: str) -> list[Json]:
        text = case(name)
        checks = self.build(name, text, "-U_FORTIFY_SOURCE", "-D_FORTIFY_SOURCE=2", *flags)
        self.assertEqual({check["file"] for check in checks}, {name})
        for number, line in enumerate(text.splitlines(), 1):
            found = {("fails" if check.get("must_fail") else "left", check["kind"], check["reason"])
                     for check in checks if check["line"] == number}
            wanted = re.search(r"/\* (left|fails): (\S+) (.*?) ?\*/", line)
            with self.subTest(line=line):
                self.assertEqual({(state, kind, reason[:len(wanted[3])] if wanted else reason)
                                  for state, kind, reason in found},
                                 {wanted.groups()} if wanted else set(), found)
        return checks

    def train(self, text: str, *flags: str) -> None:
        """Leaves the profile of TEXT as x.c."""
        self.write("x.c", text)
        run(self.cc.command(pathlib.Path("x.c"), "-O2", *flags, "-fprofile-generate", "-o", "x"),
            folder=self.folder)
        run(on_target(self.folder / "x"))

    def test_c(self) -> None:
        self.compare("findings.c")

    def test_cxx(self) -> None:
        check = next(check for check in self.compare("findings.cc") if check["line"] == 21)
        self.assertEqual([(frame["function"], pathlib.Path(frame["file"]).name)
                          for frame in check["chain"]],
                         [("operator[]", "stl_vector.h"), ("walk", "findings.cc")])

    def test_code_without_hardening_has_no_checks(self) -> None:
        text = """#include <vector>
            [[noreturn]] void complain(const char *, int, int, int);
            void need(int ok, int n) { if (!ok) complain("a value", n, n ^ 5, n | 3); }
            void twice(int a, int b) { need(a, b); need(b, a); }
            struct node { node *next; int key; };
            int find(node *p) { while (p && p->key) p = p->next; return p->next->key; }
            void add(std::vector<long> &v) { v.push_back(1); }
            bool carries(unsigned a, unsigned b, unsigned *c) { *c = a + b; return a + b < a; }"""
        self.assertEqual(self.build("plain.cc", text, hardened=False), [])

    def test_handlers_have_the_kinds_of_traps(self) -> None:
        text = "int f(int x, int m, int n) { int z = 0; return n ? (x >> m) ^ (x >> n) : x / z; }"
        checks = self.build("x.c", text, "-fsanitize=shift,integer-divide-by-zero", hardened=False)
        self.assertEqual(sorted((check["kind"], check["expression"], "must_fail" in check)
                                for check in checks),
                         [("division", "x / z", True), ("shift", "x >> m", False),
                          ("shift", "x >> n", False)])

    def test_wrapper_outside_the_system_headers_is_not_the_place(self) -> None:
        self.write("fortify-string.h", """void fortify_panic(void) __attribute__((noreturn));
            extern inline __attribute__((gnu_inline, always_inline))
            void fill(char *to, unsigned long n) { if (n > 8) fortify_panic(); to[n] = 0; }""")
        text = '#include "fortify-string.h"\nvoid f(char *to, long n) { fill(to, n); }'
        check, = self.build("x.c", text)
        self.assertEqual((check["file"], check["line"], check["chain"][0]["file"]),
                         ("x.c", 2, "fortify-string.h"))

    def test_library_function_that_is_not_inlined_is_placed_at_its_call(self) -> None:
        self.write("system/library.h", "static __attribute__((noinline)) int quotient(int a, int b)"
                                       "{ return a / b; }")
        text = "#include <library.h>\n\nint f(int a, int b) { return quotient(a, b); }"
        self.assertEqual({(check["file"], check["line"])
                          for check in self.build("x.c", text, "-isystem", "system")}, {("x.c", 3)})

    def test_source_with_byte_order_mark_and_crlf(self) -> None:
        text = "\ufeffint é[9]; int f(int i) { /* é */ return é[i\r\n ^ 1]; }\r\n"
        self.assertEqual([check["expression"] for check in self.build("x.c", text)], ["é[i ^ 1]"])

    def test_missing_source_leaves_the_names_of_variables(self) -> None:
        check, = self.build("x.c", '#line 3 "gone.y"\nint a[9]; int f(int i) { return a[i]; }')
        self.assertRegex(check["reason"], "^'i' is not known to be at least 0 and less than 9")

    def test_records_name_their_version_and_unit_and_none_is_empty(self) -> None:
        self.build("sub/x.c", LOOP + "int plain(void) { return 1; }")
        self.assertEqual([(record["version"], record["function"], record["unit"],
                           record["directory"]) for record in self.records()],
                         [(2, name, "sub/x.c", str(self.folder)) for name in ("first", "second")])

    def test_link_step_names_each_unit(self) -> None:
        self.write("x.c", LOOP)
        run(self.cc.command(pathlib.Path("x.c"), "-O2", *HARDENED, "-flto", "-shared", "-fPIC",
                            "-fplugin-arg-ranger-report=r.jsonl"), folder=self.folder)
        self.assertEqual({record["unit"] for record in self.records() if record["left"]}, {"x.c"})

    def test_profile_gives_real_counts(self) -> None:
        text = """int a[64], b[64]; volatile int seed = 5;
            __attribute__((noipa)) void rare(int n) { for (; n; n--) a[seed] ^= 1; }
            __attribute__((noipa)) void common(void) { b[seed] ^= 1; }
            __attribute__((noipa)) void unused(void) { b[seed] ^= 2; }
            int main(void) { rare(50); for (int i = 0; i < 5000; i++) common(); }"""
        flags = ("-fsanitize=bounds", HARDENED[1])
        self.train(text, *flags)
        counts = dict.fromkeys((2, 3, 4), 0)
        for check in self.build("x.c", text, *flags, "-fprofile-use", hardened=False):
            counts[check["line"]] += check["count"]
        # GCC rounds the counts of a loop that it reshapes.
        self.assertAlmostEqual(counts.pop(2), 50, delta=1)
        self.assertEqual(counts, {3: 5000, 4: 0})
        self.assertRegex(self.report("r.jsonl"), r"costliest.*\nx.c:3:.*5,000 runs \(99.0%\)")

    def test_counts_of_a_loop_with_a_fast_lane_add_up(self) -> None:
        text = """int data[4000], out[4000], table[256]; volatile int seed;
            __attribute__((noipa)) void filter(int *restrict to, const int *x, int n) {
                for (int i = 0; i < n; i++) {
                    to[i] = x[i] * 3 + x[i + 1] * 5 + x[i + 2] * 7 + x[i + 3] * 9 + x[i + 4] * 11;
                    to[i] ^= table[seed];
                }
            }
            int main(void) { for (int i = 0; i < 100; i++) filter(out, data, 3000); }"""
        self.train(text, *HARDENED)
        checks = self.build("x.c", text, "-fprofile-use")
        self.assertIn("fast lane", (self.folder / "r.jsonl").read_text())
        self.assertAlmostEqual(sum(check["count"] for check in checks if check["line"] == 5),
                               300_000, delta=6000)

    def test_counts_of_a_function_that_is_inlined_into_itself_add_up(self) -> None:
        text = """int a[64]; volatile int seed = 5;
            inline int walk(unsigned depth) {
                return depth ? walk(depth - 1) ^ a[seed] ^ walk(depth - 1) / 2 : 1;
            }
            extern int walk(unsigned);
            int main(void) { seed = walk(seed + 11); }"""
        self.train(text, *HARDENED)
        checks = [check for check in self.build("x.c", text, "-fprofile-use")
                  if check["kind"] == "bounds"]
        self.assertGreater(len(checks), 1)
        self.assertAlmostEqual(sum(check["count"] for check in checks), 1 << 16, delta=1000)

    def test_copies_are_those_of_the_machine_code(self) -> None:
        merged = """void one(void), two(void), end(int);
            void f(int a, int *b) {
                if (a) { one(); end(*b + 7); } else { two(); end(*b + 7); }
            }"""
        unrolled = """int f(const int *p, long n) {
                int sum = 0;
                for (long i = 0; i < n; i++)
                    sum ^= p[i] * p[sum & 7];
                return sum;
            }"""
        for text, flag, counts in ((merged, "-Os", [1]),
                                   (unrolled, "-funroll-loops", range(2, 99))):
            checks = self.build("x.c", text, flag)
            jumps = re.findall(r"\tjn?o\t", (self.folder / "x.s").read_text())
            if not jumps:
                self.skipTest("the target is not x86")
            self.assertEqual(len(checks), len(jumps))
            self.assertIn(len(checks), counts)

    def test_check_with_several_branches_counts_once(self) -> None:
        checks = self.build("x.c", "int f(int x, int n) { return x << n; }"
                                   "int g(unsigned char *n) { return 1 << *n; }")
        self.assertEqual([check["kind"] for check in checks], ["shift", "shift"])

    def test_words_do_not_corrupt_structured_diagnostics(self) -> None:
        form = "sarif-stderr" if self.cc.major() >= 13 else "json"
        output = self.compile("x.c", LOOP, "-fplugin-arg-ranger-report",
                              f"-fdiagnostics-format={form}").stderr
        self.assertIn("bounds check left", json.dumps(json.loads(output)))

    def test_explain_tells_of_the_checks_on_its_line_only(self) -> None:
        notes = self.compile("x.c", LOOP, "-fplugin-arg-ranger-explain=x.c:5").stderr
        self.assertRegex(notes, r"x.c:5:\d+: note: .*bounds check left.*'i' is not known")
        self.assertIn("add assert(n <= 4096) before line 4", notes)
        self.assertNotIn("x.c:7", notes)

    def test_graph_of_one_function(self) -> None:
        self.compile("x.c", LOOP, "-fplugin-arg-ranger-graph=second")
        graph = next(self.folder.glob("*.rvrp1.dot")).read_text()
        self.assertEqual(re.findall(r'cluster_\d+ {\s+label="(\w+)"', graph), ["second"])
        self.assertRegex(self.compile("x.c", LOOP, "-fplugin-arg-ranger-graph=secon").stderr,
                         "no graph of .secon.")

    def test_report_changes_no_code(self) -> None:
        outputs = set()
        for flags in ((), ("-fplugin-arg-ranger-report",)):
            self.compile("x.c", case("findings.c"), "-g", "-gno-record-gcc-switches", *flags)
            outputs.add((self.folder / "x.s").read_text())
        self.assertEqual(len(outputs), 1)
