#!/usr/bin/env python3
"""Times switches between processes, and `mpa explore` beside Spin, in processor time.

Spin's time is that of generating, compiling and running its verifier, with whichever of -O0 and -O2 is faster in all.
"""
from __future__ import annotations

import os
import re
import resource
import shutil
import subprocess
import tempfile

from common import HERE, argument_parser

PROGRAMS = HERE / "processes"
ROUNDS = b"5000000"


def timed(commands: list[list[str]], runs: int, stdin: bytes = b"") -> tuple[float, str]:
    """The least time that the commands take together, and all that the last one prints."""
    def once() -> tuple[float, str]:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        texts = [subprocess.run(command, input=stdin, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                check=True).stdout for command in commands]
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, texts[-1].decode()

    return min(once() for _ in range(runs))


def figure(pattern: str, text: str) -> int:
    return int(re.findall(pattern, text)[0])


def time_switches(mpa: str, runs: int) -> None:
    print(f"{'Million switches a second':28}{'fifo':>8}{'random':>8}")
    for name in ["switches", "yields"]:
        results = [timed([[mpa, f"--sched={policy}", "--sched-stats", str(PROGRAMS / f"{name}.pas")]], runs, ROUNDS)
                   for policy in ["fifo", "random"]]
        rates = [figure(r"(\d+) switches", text) / seconds / 1e6 for seconds, text in results]
        print(f"  {name:26}" + "".join(f"{rate:8.1f}" for rate in rates), flush=True)


def time_spin(count: int, runs: int) -> tuple[float, int]:
    shutil.copy(PROGRAMS / "philosophers.pml", ".")
    seconds, text = min(timed([["spin", f"-DCOUNT={count}", "-a", "philosophers.pml"],
                               ["cc", level, "-DSAFETY", "-w", "-o", "pan", "pan.c"],
                               ["./pan", "-m1000000", "-w20"]], runs) for level in ["-O0", "-O2"])
    if "errors: 0" not in text or "too small" in text:
        raise SystemExit(f"Spin did not finish its search:\n{text}")
    return seconds, figure(r"(\d+) states, stored", text)


def time_searches(mpa: str, runs: int) -> None:
    print(f"{'From source to verdict':28}{'seconds':>8}{'states':>10}")
    for count, symbol in [(5, "FIVE"), (8, "EIGHT")]:
        explore = [mpa, "explore", "-D", symbol, str(PROGRAMS / "philosophers.pas")]
        seconds, text = timed([explore], runs)
        rows = [("mpa", seconds, figure(r"(\d+) states", text))]
        if shutil.which("spin"):
            rows.append(("spin", *time_spin(count, runs)))
        for tool, seconds, states in rows:
            print(f"  {f'{count} philosophers, {tool}':26}{seconds:8.3f}{states:10}", flush=True)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        time_switches(str(options.mpa), options.runs)
        time_searches(str(options.mpa), options.runs)


if __name__ == "__main__":
    main()
