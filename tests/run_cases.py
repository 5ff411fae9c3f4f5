#!/usr/bin/env python3
"""Runs cases in every mode, and compares each with its .expected file. docs/testing.md describes the format."""
from __future__ import annotations

import difflib
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import MODES, ROOT, Mpa, argument_parser, report

FIRST_ERROR = re.compile(rb"^(?:.*/)?([^/:\n]+):(\d+):\d+: error: .*\[E(\d+)\]$", re.MULTILINE)
KNOWN_FAILURES = ROOT / "tests/known-failures.txt"


def find_cases(path: Path) -> Iterator[Path]:
    if (path / "main.pas").exists() or path.suffix == ".pas":
        yield path
    elif path.is_dir():
        for entry in sorted(path.iterdir()):
            yield from find_cases(entry)


def read_beside(case: Path, suffix: str) -> bytes:
    path = case.with_suffix(suffix)
    return path.read_bytes() if path.exists() else b""


def compiler_options(case: Path) -> list[str]:
    """Those in the options.txt of the case's folder, or of the folder above it."""
    files = [folder / "options.txt" for folder in list(case.resolve().parents)[:2]]
    return [word for file in files if file.exists() for word in file.read_text().split()]


def observe(mpa: Mpa, case: Path, mode: str) -> tuple[bytes, bytes]:
    """Returns the outcome, in the form of an .expected file, and standard error."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "case")
        if case.is_dir():
            shutil.copytree(case, folder)
        else:
            folder.mkdir()
            shutil.copyfile(case, folder / "main.pas")
        if mode == "check":
            ran = mpa.command(folder, "check", *mpa.options, "main.pas")
        else:
            ran = mpa.run(folder, mode, read_beside(case, ".args").decode().split(), read_beside(case, ".in"))
        error = FIRST_ERROR.search(ran.stderr)
        if error and ran.returncode == 1:
            return b"error %s %s:%s\n" % (error[3], error[1].lower(), error[2]), ran.stderr
        results = [entry.read_bytes() for entry in folder.iterdir() if entry.name.upper() == "RESULT.TXT"]
        output = results[0] if results else ran.stdout
        return b"exit %d\n" % ran.returncode + output.replace(b"\r\n", b"\n"), ran.stderr


def find_difference(mpa: Mpa, case: Path, modes: list[str]) -> str | None:
    expected = read_beside(case, ".expected")
    for mode in ["check", *([] if expected.startswith(b"error") else modes)]:
        outcome, errors = observe(mpa, case, mode)
        wanted = b"exit 0\n" if mode == "check" and expected.startswith(b"exit") else expected
        if outcome != wanted:
            sides = [side.decode("cp437").splitlines() for side in (wanted, outcome)]
            lines = list(difflib.unified_diff(sides[0], sides[1], lineterm="", n=0))[2:16]
            return "\n    ".join([f"{case} ({mode})", *lines, *errors.decode(errors="replace").splitlines()[:8]])
    return None


def main() -> int:
    parser = argument_parser(__doc__, MODES)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT / "tests/cases"], help="cases, or their folders")
    options = parser.parse_args()
    known = {KNOWN_FAILURES.parent / "cases" / line for line in KNOWN_FAILURES.read_text().splitlines()
             if line and not line.startswith("#")}
    for missing in (case for case in known if not case.exists()):
        sys.exit(f"{KNOWN_FAILURES} lists {missing}, which does not exist")

    def find_fault(case: Path) -> str | None:
        with tempfile.TemporaryDirectory() as cache:
            difference = find_difference(Mpa(options.mpa, Path(cache), compiler_options(case)), case, options.modes)
        if case.resolve() not in known:
            return difference
        return None if difference else f"{case} passes now: take it out of {KNOWN_FAILURES.name}"

    cases = [case for path in options.paths for case in find_cases(path)]
    if listed := sum(case.resolve() in known for case in cases):
        print(f"{listed} of the cases are known failures, and must fail")
    return report(cases, find_fault)


if __name__ == "__main__":
    sys.exit(main())
