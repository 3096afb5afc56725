"""run_report_tests.py --cc GCC --flags=FLAGS --tool ranger-report GROUP...

Runs the tests in test_GROUP.py.  A GROUP may go on to name a class or a test, after dots.
"""
import io
import pathlib
import sys
import unittest

from harness import argument_parser, parse_arguments, tally
from report_support import ReportTest


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--tool", required=True, type=pathlib.Path)
    parser.add_argument("groups", nargs="+")
    ReportTest.cc, args = parse_arguments(parser)
    ReportTest.tool = args.tool.resolve()
    tests = unittest.defaultTestLoader.loadTestsFromNames([f"test_{name}" for name in args.groups])
    result = unittest.TextTestRunner(stream=io.StringIO()).run(tests)
    faults = result.failures + result.errors
    for test, trace in faults:
        print(f"FAIL: {test}\n{trace}")
    return tally(max(result.testsRun - len(faults), 0), len(faults))


if __name__ == "__main__":
    sys.exit(main())
