"""The pages in Chromium, opened as local files."""
import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from report_support import ReportTest, case
from test_command import HOSTILE

OFFLINE = ("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
           "--disable-background-networking", "--disable-component-update")


class Pages(ReportTest):
    def setUp(self) -> None:
        super().setUp()
        self.build("advice.c", case("advice.c"))
        self.build("findings.c", case("findings.c"))
        self.build("hostile.c", HOSTILE)
        self.build("long.c", "int a[9];" + "\n" * 9000 + "int f(int i) { return a[i]; }\n")
        self.report("r.jsonl", "--html", "out")
        options = webdriver.ChromeOptions()
        # Chromium will not start as root with its sandbox.
        for flag in (*OFFLINE, "--window-size=1300,900", *["--no-sandbox"] * (os.geteuid() == 0)):
            options.add_argument(flag)
        self.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                        options=options)
        self.addCleanup(self.browser.quit)
        self.browser.get((self.folder / "out/index.html").as_uri())

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])

    def texts(self, selector: str) -> list[str]:
        return list(self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter(found => found.offsetParent).map(found => found.textContent)", selector))

    def click(self, selector: str) -> None:
        self.browser.find_element("css selector", selector).click()

    def test_tables_sort_and_filter(self) -> None:
        self.assertIn("advice.c", self.texts(".bar a"))
        for descends in (True, False):
            self.click("#files th:nth-child(2) button")
            counts = list(map(int, self.texts("#files td:nth-child(2)")))
            self.assertEqual(counts, sorted(counts, reverse=descends))
            self.assertGreater(max(counts), 9)
        self.click("#costliest th:nth-child(2) button")
        kinds = self.texts("#costliest .kind")
        self.assertEqual(kinds, sorted(kinds))
        self.browser.find_element("css selector", "input").send_keys("N <= 4096")
        self.assertEqual(set(self.texts("#costliest .function")), {"count_up"})

    def test_links_lead_to_the_line_and_text_stays_text(self) -> None:
        for name, line, code, note in (("advice.c", 12, "use(samples[i]);", "assert(n <= 4096)"),
                                       ("long.c", 9001, "return a[i];", "less than 9"),
                                       ("hostile.c", 3, "<img src=x", "<img src=x")):
            self.browser.find_element("partial link text", f"{name}:{line}:").click()
            self.assertEqual(self.browser.title, name)
            self.assertEqual(self.texts(":target .numbers"), [str(line)])
            self.assertIn(code, self.texts(":target .code")[0])
            self.assertIn(note, self.texts(":target .notes")[0])
            self.assertEqual(self.texts("img, script"), [])
            # The numbers stay level with the lines.
            self.assertTrue(self.browser.execute_script(
                "return [...document.querySelectorAll('.lines:not(.marked)')].every(lines => "
                "    Math.round(lines.querySelector('.code').scrollHeight / 19) === "
                "    lines.querySelector('.numbers').textContent.split('\\n').length)"))
            self.click("nav a")
