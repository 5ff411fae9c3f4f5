"""What the test programs share: running mpa in each of its modes, and reporting."""
from __future__ import annotations

import argparse
import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parent.parent
HIDDEN = ("MPA_", "NO_COLOR", "DISPLAY", "WAYLAND_DISPLAY", "SDL_")  # no test opens a window on the desktop
TIMEOUT = int(os.environ.get("TEST_TIMEOUT", 120))  # seconds
CRASHES = (signal.SIGSEGV, signal.SIGBUS, signal.SIGILL, signal.SIGFPE, signal.SIGABRT)
SANITIZER_REPORT = re.compile(rb"ERROR: \w+Sanitizer|\.[ch]:\d+:\d+: runtime error: ")
Finished = subprocess.CompletedProcess[bytes]
T = TypeVar("T")

# The options of each way to run a program. `auto` comes before `native`, while the cache is still cold.
MODES: dict[str, list[str]] = {
    "interp": ["--engine", "interp"],
    "auto": [],
    "native": ["--engine", "native"],
    "switch-1": ["--switch-engines-every", "1"],
    "switch-7": ["--switch-engines-every", "7"],
    "paged": ["--engine", "paged"],
    "paged-8": ["--buffers", "8"],
    "image": ["--engine", "interp"],
    "step": ["--engine", "step"],
}


class Crash(AssertionError):
    pass


def run_to_end(words: Sequence[str | Path], folder: Path, environment: dict[str, str], stdin: bytes,
               stdout: int = subprocess.PIPE, stderr: int = subprocess.PIPE) -> Finished:
    """A crash fails a test, even one that looks only at the output or expects a failure."""
    done = subprocess.run(words, cwd=folder, env=environment, input=stdin, stdout=stdout, stderr=stderr,
                          timeout=TIMEOUT)
    said = done.stderr or b""
    if -done.returncode in CRASHES or SANITIZER_REPORT.search(said):
        raise Crash(f"{' '.join(map(str, words))}: status {done.returncode}\n{said.decode(errors='replace')[-4000:]}")
    return done


@dataclass(frozen=True)
class Mpa:
    path: Path
    cache: Path
    options: Sequence[str] = ()  # for the compiler

    def environment(self) -> dict[str, str]:
        kept = {name: value for name, value in os.environ.items() if not name.startswith(HIDDEN)}
        return {**kept, "XDG_CACHE_HOME": str(self.cache)}

    def command(self, folder: Path, *words: str, stdin: bytes = b"") -> Finished:
        return run_to_end([self.path, *words], folder, self.environment(), stdin)

    def run(self, folder: Path, mode: str, arguments: Sequence[str] = (), stdin: bytes = b"") -> Finished:
        """Runs the folder's main.pas."""
        program = [*self.options, "main.pas"]
        if mode == "image":
            if (built := self.command(folder, "build", *program, "-o", "main.pcode")).returncode:
                return built
            program = ["main.pcode"]
        if mode == "paged-8":
            return self.run_in_fewest_buffers(folder, arguments, stdin)
        words = ["run", *MODES[mode], *program, *arguments]
        return self.command(folder, *words, stdin=stdin)

    def run_in_fewest_buffers(self, folder: Path, arguments: Sequence[str], stdin: bytes) -> Finished:
        """A program whose string constants lock all of the buffers starts afresh with twice as many."""
        with tempfile.TemporaryDirectory() as scratch:
            original = shutil.copytree(folder, Path(scratch, "original"))
            for buffers in (8, 16, 32, 64, 128, 256, 512):
                ran = self.command(folder, "run", "--buffers", str(buffers), *self.options, "main.pas", *arguments,
                                   stdin=stdin)
                if b"out of swap buffers" not in ran.stderr:
                    break
                shutil.rmtree(folder)
                shutil.copytree(original, folder)
        return ran


def built_program(path: str) -> Path:
    if not Path(path).is_file():
        raise argparse.ArgumentTypeError(f"{path} is not built; run ./make.sh build")
    return Path(path).resolve()


def add_mpa_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--mpa", type=built_program, default=str(ROOT / "build/mpa"))


def argument_parser(description: str | None, modes: Iterable[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    add_mpa_option(parser)
    parser.add_argument("--modes", nargs="+", choices=MODES, default=list(modes))
    return parser


def report(subjects: Sequence[T], find_fault: Callable[[T], str | None]) -> int:
    """Tests the subjects in parallel, prints the faults and a count, and returns the exit status."""
    def try_subject(subject: T) -> str | None:
        try:
            return find_fault(subject)
        except (Crash, subprocess.TimeoutExpired) as error:
            return f"{subject}: {error}"

    failed = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for fault in pool.map(try_subject, subjects):
            if fault:
                failed += 1
                print("FAIL", fault, flush=True)
    print(f"{len(subjects) - failed} passed, {failed} failed")
    return int(failed > 0 or not subjects)
