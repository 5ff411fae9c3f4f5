#!/usr/bin/env python3
"""Runs the tests of the command line, which are in commands/."""
from __future__ import annotations

import argparse
import io
import sys
import unittest

from commands.base import CommandTest
from harness import ROOT, add_mpa_option, report


def find_fault(test: unittest.TestCase) -> str | None:
    log = io.StringIO()
    result = unittest.TextTestRunner(log).run(test)
    for _, reason in result.skipped:
        print(f"SKIP {test.id()}: {reason}", flush=True)
    return None if result.wasSuccessful() else log.getvalue()


def flatten(suite: unittest.TestSuite | unittest.TestCase) -> list[unittest.TestCase]:
    return [suite] if isinstance(suite, unittest.TestCase) else [test for part in suite for test in flatten(part)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_mpa_option(parser)
    parser.add_argument("word", nargs="?", default="", help="run only the tests with this in their name")
    options = parser.parse_args()
    CommandTest.mpa_path = options.mpa
    suite = unittest.defaultTestLoader.discover(str(ROOT / "tests/commands"), "*_test.py", str(ROOT / "tests"))
    return report([test for test in flatten(suite) if options.word in test.id()], find_fault)


if __name__ == "__main__":
    sys.exit(main())
