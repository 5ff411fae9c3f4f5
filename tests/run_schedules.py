#!/usr/bin/env python3
"""Explores random concurrent programs with and without reduction, which must agree.

Either both searches fail, and each saved schedule repeats its failure; or both list the same outcomes, among which are
those of ordinary runs. A program that is too large for the unreduced search is passed over.
"""
from __future__ import annotations

import argparse
import re
import sys
import tempfile
from pathlib import Path

from generator.concurrent import concurrent_program
from harness import Mpa, add_mpa_option, report

LIMIT_STATUS = 233
SEARCHES: list[list[str]] = [["--no-reduction"], []]
REPLAY = ["--replay=main.schedule", "--max-steps=100000"]
RUNS = [["--seed=2"], ["--seed=3", "--cpus=2"], ["--sched=fifo"]]


def outcomes(listing: bytes) -> set[bytes]:
    return {text.rstrip(b"\n") for text in re.findall(rb"^--- outcome.*\n((?:(?!---).*\n)*)", listing, re.MULTILINE)}


def find_fault(path: Path, seed: int, most_states: int) -> str | None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        mpa = Mpa(path, folder / "cache")
        (folder / "main.pas").write_text(concurrent_program(seed))
        found = []
        for options in SEARCHES:
            search = mpa.command(folder, "explore", "--outcomes", f"--max-states={most_states}", *options, "main.pas")
            if search.returncode == LIMIT_STATUS and options:
                print(f"SKIP seed {seed}: it has too many states", flush=True)
                return None
            if search.returncode not in (0, 230, 231, 232):
                return f"seed {seed}: status {search.returncode} with {options}: {search.stderr!r}"
            replay = mpa.command(folder, *REPLAY, "main.pas") if search.returncode else search
            if replay.returncode != search.returncode:
                return f"seed {seed}: the schedule from {options} does not repeat error {search.returncode}"
            found.append(None if search.returncode else outcomes(search.stdout))
        if found[0] != found[1]:
            return f"seed {seed}: unreduced {found[0]}, but reduced {found[1]}"
        # A search that ignores the output has more to reduce.
        if bool(mpa.command(folder, "explore", "main.pas").returncode) != (found[0] is None):
            return f"seed {seed}: the verdict changes without --outcomes"
        for options in RUNS:
            output = mpa.command(folder, "--max-steps=5000", *options, "main.pas")
            has_ended = output.returncode != LIMIT_STATUS
            if has_ended and found[0] is not None and output.stdout.rstrip(b"\n") not in found[0]:
                return f"seed {seed}: a run with {options} wrote {output.stdout!r}, which is no outcome"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_mpa_option(parser)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--max-states", type=int, default=200000)
    parser.add_argument("--show", type=int, metavar="SEED", help="print the program for a seed")
    options = parser.parse_args()
    if options.show is not None:
        print(concurrent_program(options.show), end="")
        return 0
    seeds = range(options.first, options.first + options.count)
    return report(seeds, lambda seed: find_fault(options.mpa, seed, options.max_states))


if __name__ == "__main__":
    sys.exit(main())
