#!/usr/bin/env python3
"""Runs random programs in every mode, and reports those on which a mode disagrees with the interpreter."""
from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path

from generator.program import PHASES, Generator
from harness import Crash, Mpa, argument_parser, report


def find_disagreement(path: Path, source: str, modes: list[str]) -> str | None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        mpa = Mpa(path, folder / "cache")
        (folder / "main.pas").write_text(source)
        checked = mpa.command(folder, "check", "main.pas")
        if checked.returncode:
            lines = checked.stderr.decode().splitlines()
            return "does not compile: " + next((line for line in lines if "error" in line), f"{checked.returncode}")
        try:
            wanted = mpa.run(folder, "interp")
            if wanted.returncode < 0 or b"phase %d " % (PHASES + 1) not in wanted.stdout:
                return f"interp: ends early, with status {wanted.returncode}"
            for mode in modes:
                got = mpa.run(folder, mode)
                for part in ("returncode", "stdout", "stderr"):
                    if getattr(got, part) != getattr(wanted, part):
                        return f"{mode}: {part} differs"
        except subprocess.TimeoutExpired as timeout:
            return f"{' '.join(timeout.cmd[1:])}: timed out"
        except Crash as crash:
            return str(crash).partition("\n")[0]
    return None


def reduce(path: Path, seed: int, modes: list[str]) -> str:
    """Leaves out ever smaller runs of statements, as long as the program still fails."""
    generator = Generator(seed)
    source = generator.program()
    fault = find_disagreement(path, source, modes)
    if not fault:
        sys.exit(f"seed {seed} does not fail")
    modes = [mode for mode in modes if fault.startswith(f"{mode}:")]
    kept = list(range(generator.count))
    step = len(kept)
    while step > 1:
        step = (step + 1) // 2
        for start in reversed(range(0, len(kept), step)):
            trial = kept[:start] + kept[start + step:]
            smaller = Generator(seed, set(range(generator.count)) - set(trial)).program()
            if smaller == source or find_disagreement(path, smaller, modes):
                kept, source = trial, smaller
    return source


def main() -> int:
    parser = argument_parser(__doc__, ["native", "switch-1", "switch-7", "paged-8"])
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--show", type=int, metavar="SEED", help="print a program")
    parser.add_argument("--reduce", type=int, metavar="SEED", help="print a smaller program that still fails")
    options = parser.parse_args()
    if options.show is not None:
        print(Generator(options.show).program(), end="")
        return 0
    if options.reduce is not None:
        print(reduce(options.mpa, options.reduce, options.modes), end="")
        return 0

    def find_fault(seed: int) -> str | None:
        fault = find_disagreement(options.mpa, Generator(seed).program(), options.modes)
        return fault and f"seed {seed}: {fault}"

    return report(range(options.first, options.first + options.count), find_fault)


if __name__ == "__main__":
    sys.exit(main())
