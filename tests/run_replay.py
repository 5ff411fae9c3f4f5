#!/usr/bin/env python3
"""Gives the fuzzing targets the inputs that once broke them, and seeded random scripts and debugging sessions."""
from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from fuzz_seeds import script, session
from harness import ROOT, built_program, report

SCRIPTS_PER_PROCESS = 400
REPORT_LINES = 60


def replay(program: Path, target: str, inputs: list[Path]) -> str | None:
    ran = subprocess.run([program, target, *inputs], capture_output=True, check=False)
    if not ran.returncode:
        return None
    lines = ran.stderr.decode(errors="replace").rpartition("replay: ")[2].splitlines() or [""]
    return "\n".join([f"{target} {lines[0]}: status {ran.returncode}", *lines[1:][-REPORT_LINES:]])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replay", type=built_program, default=str(ROOT / "build/tests/fuzz/replay"))
    parser.add_argument("--first", type=int, default=0, help="the first script's seed")
    parser.add_argument("--count", type=int, default=48, help="of scripts, and of sessions")
    parser.add_argument("--show", type=int, metavar="SEED", help="write that script to standard output")
    options = parser.parse_args()
    if options.show is not None:
        sys.stdout.buffer.write(script(options.show))
        return 0
    inputs = {folder.name: sorted(folder.iterdir()) for folder in sorted((ROOT / "tests/fuzz/inputs").iterdir())}
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(options.first, options.first + options.count):
            for target, make in ("machine", script), ("adapter", session):
                inputs.setdefault(target, []).append(Path(scratch, f"{target}-seed-{seed}"))
                inputs[target][-1].write_bytes(make(seed))
        batches = [(target, paths[start:start + SCRIPTS_PER_PROCESS]) for target, paths in inputs.items()
                   for start in range(0, len(paths), SCRIPTS_PER_PROCESS)]
        return report(batches, lambda batch: replay(options.replay, *batch))


if __name__ == "__main__":
    sys.exit(main())
