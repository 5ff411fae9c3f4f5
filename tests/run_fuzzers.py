#!/usr/bin/env python3
"""Runs the libFuzzer targets of tests/fuzz, each until its first finding or the end of its processor time."""
from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

from fuzz_seeds import SEEDS, dictionary
from harness import ROOT, Mpa, add_mpa_option, built_program, report

LONGEST_SEED = {"image": 18000, "overlay": 12000}
USUAL_LONGEST_SEED = 3000


def plant(target: str, mpa: Mpa, corpus: Path) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS[target](mpa)):
        if 0 < len(seed) <= LONGEST_SEED.get(target, USUAL_LONGEST_SEED):
            (corpus / f"seed-{number}").write_bytes(seed)


def fuzz(target: str, options: argparse.Namespace) -> str | None:
    folder = options.fuzzer.parent / target
    if not (folder / "corpus").is_dir():
        plant(target, Mpa(options.mpa, folder / "cache"), folder / "corpus")
    (folder / "words").write_text(dictionary(target))
    # The fuzzer finds a hang by processor time, so that it may run on a busy machine.
    # Printing new functions would keep a symbolizer running, which the debugger would wait for as one of its workers.
    command = [options.fuzzer, folder / "corpus", f"-dict={folder}/words", f"-artifact_prefix={folder}/", "-timeout=0",
               "-close_fd_mask=2", "-len_control=10", "-print_funcs=0", "-print_final_stats=1",
               "-report_slow_units=3600"]
    settings = {"FUZZ_TARGET": target, "FUZZ_SECONDS": str(options.seconds), "UBSAN_OPTIONS": "print_stacktrace=1",
                "ASAN_OPTIONS": "malloc_context_size=8:quarantine_size_mb=32"}
    with (folder / "log").open("wb") as log:
        process = subprocess.Popen(command, stderr=log, env={**os.environ, **settings})
        _, process.returncode, usage = os.wait4(process.pid, 0)
    text = (folder / "log").read_text(errors="replace")
    runs = re.search(r"number_of_executed_units: (\d+)", text)
    print(f"{target}: {runs[1] if runs else '?'} runs in {usage.ru_utime + usage.ru_stime:.0f} s", flush=True)
    return f"{target}: see {folder}/log" if process.returncode else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_mpa_option(parser)
    parser.add_argument("--fuzzer", type=built_program, default=str(ROOT / "build-fuzz/tests/fuzz/fuzzer"))
    parser.add_argument("--seconds", type=int, default=600, help="of processor time, for each target")
    parser.add_argument("--targets", nargs="+", choices=SEEDS, default=list(SEEDS))
    options = parser.parse_args()
    return report(options.targets, lambda target: fuzz(target, options))


if __name__ == "__main__":
    sys.exit(main())
