"""A test that runs mpa in an empty folder, with a cache of its own."""
from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from harness import TIMEOUT, Finished, Mpa, run_to_end

HELLO = "begin WriteLn('Hello') end."
REAL_CC = f'"{shutil.which("cc")}" "$@"'


@dataclass(frozen=True)
class Result:
    status: int
    out: str
    err: str


@contextmanager
def closed_pipe() -> Iterator[int]:
    reader, writer = os.pipe()
    os.close(reader)
    try:
        yield writer
    finally:
        os.close(writer)


class CommandTest(unittest.TestCase):
    mpa_path: Path
    maxDiff = None

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name, "work")
        self.cache = Path(scratch.name, "cache")
        self.environment = Mpa(self.mpa_path, self.cache).environment()
        self.write("hello.pas", HELLO)

    def write(self, name: str, contents: str | bytes) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def files(self) -> list[str]:
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if path.is_file())

    def execute(self, *words: str, stdin: str = "", stdout: int = subprocess.PIPE, stderr: int = subprocess.PIPE,
                **variables: str) -> Result:
        """Whatever mpa prints must be valid UTF-8."""
        done = run_to_end(words, self.folder, {**self.environment, **variables}, stdin.encode(), stdout, stderr)
        return Result(done.returncode, (done.stdout or b"").decode(), (done.stderr or b"").decode())

    def execute_unprivileged(self, *words: str | Path) -> Result:
        """Permissions do not bind root."""
        nobody = [] if os.geteuid() else ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
        return self.execute(*nobody, *map(str, words))

    def mpa(self, *words: str, stdin: str = "") -> Result:
        return self.execute(str(self.mpa_path), *words, stdin=stdin)

    def run_source(self, source: str | bytes, *options: str, stdin: str = "") -> Result:
        self.write("main.pas", source)
        return self.mpa("run", *options, "main.pas", stdin=stdin)

    def mpa_on_bytes(self, data: bytes, *words: str) -> Finished:
        """For input and output that need not be UTF-8."""
        return Mpa(self.mpa_path, self.cache).command(self.folder, *words, stdin=data)

    def mpa_with(self, variables: dict[str, str], *words: str) -> Result:
        return self.execute("/usr/bin/env", *(f"{name}={value}" for name, value in variables.items()),
                            str(self.mpa_path), *words)

    def mpa_under_ulimit(self, limit: str, *words: str, stdin: str = "") -> Result:
        return self.execute("sh", "-c", f'ulimit {limit}; exec "$0" "$@"', str(self.mpa_path), *words, stdin=stdin)

    def fake_cc(self, script: str) -> None:
        self.write("../bin/cc", f"#!/bin/sh\n{script}\n")
        (self.folder / "../bin/cc").chmod(0o755)
        self.environment["PATH"] = f"{self.folder.parent}/bin:{os.environ['PATH']}"

    def is_sanitized(self) -> bool:
        return b"__asan_init" in self.mpa_path.read_bytes()

    def wait_until(self, holds: Callable[[], bool]) -> None:
        deadline = time.monotonic() + TIMEOUT
        while not holds():
            if time.monotonic() > deadline:
                self.fail(f"the wait was in vain\n{self.screen()}")
            time.sleep(0.02)

    def screen(self) -> str:
        """What a test with a terminal has on it."""
        return ""

    def commands(self) -> list[str]:
        return re.findall(r"^  (\w+)  ", self.mpa("--help").out, re.MULTILINE)

    def options(self, command: str) -> list[str]:
        return re.findall(r"^  ... (--[\w-]+)", self.mpa(command, "--help").out, re.MULTILINE)

    def assert_prints(self, result: Result, out: str) -> None:
        self.assertEqual(result, Result(0, out, ""))

    def assert_outcome(self, result: Result, case: Path) -> None:
        """That of the .expected file beside the case, with nothing on standard error unless it fails."""
        self.assertEqual(f"exit {result.status}\n{result.out}", case.with_suffix(".expected").read_text())
        if not result.status:
            self.assertEqual(result.err, "")

    def assert_refuses(self, result: Result, reason: str, status: int = 1) -> None:
        """One message, perhaps with a hint, and no other output."""
        self.assertEqual((result.status, result.out), (status, ""), result.err)
        self.assertRegex(result.err, r"\A[^\n]+\n(  hint: [^\n]+\n)?\Z")
        self.assertIn(reason, result.err)
