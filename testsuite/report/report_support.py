"""What the tests of the report share: a scratch folder, the compiler and the command."""
import json
import pathlib
import shutil
import tempfile
import unittest
from typing import Any

from harness import HARDENED, Compiler, Outcome, Word, run

CASES = pathlib.Path(__file__).resolve().parents[1] / "cases/report"
Json = dict[str, Any]


class ReportTest(unittest.TestCase):
    # Set before the tests run.
    cc: Compiler
    tool: pathlib.Path

    def setUp(self) -> None:
        self.folder = pathlib.Path(tempfile.mkdtemp(prefix="report é "))
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name: str, text: str) -> pathlib.Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def compile(self, name: str, text: str, *flags: Word, hardened: bool = True) -> Outcome:
        self.write(name, text)
        return run(self.cc.command(pathlib.Path(name), "-O2", "-w", "-S", *(HARDENED * hardened),
                                   *flags), folder=self.folder)

    def build(self, name: str, text: str, *flags: Word, into: str = "r.jsonl",
              hardened: bool = True) -> list[Json]:
        """Appends to INTO, and returns the checks that this build has left."""
        start = len(self.records(into))
        self.compile(name, text, f"-fplugin-arg-ranger-report={into}", *flags, hardened=hardened)
        return [check for record in self.records(into)[start:] for check in record["left"]]

    def records(self, name: str = "r.jsonl") -> list[Json]:
        path = self.folder / name
        return list(map(json.loads, path.read_bytes().splitlines())) if path.exists() else []

    def report(self, *words: Word, status: int = 0) -> str:
        """What the command prints: to standard error if STATUS is 2."""
        done = run([self.tool, *words], check=False, folder=self.folder)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertNotIn("Traceback", done.stderr)
        return done.stderr if status == 2 else done.stdout


def case(name: str) -> str:
    return (CASES / name).read_text(encoding="utf-8")
