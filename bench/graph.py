#!/usr/bin/env python3
"""Times unit Graph's drawing, and with --tp7 the same program under Turbo Pascal 7 in DOSBox.

Each figure is processor time for one call, less that of a run which draws nothing."""
from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from common import HERE, argument_parser

# The calls in a round, and the rounds for DOSBox. Megapascal does more, so that its time can be measured.
KINDS = {"PutPixel": (100_000, 10), "Line": (1000, 20), "Bar": (1000, 4), "FillPoly": (100, 10),
         "FillEllipse": (100, 20), "FloodFill": (10, 10), "PutImage": (1000, 10)}
MORE_ROUNDS = 40
DOSBOX_SETTINGS = "[cpu]\ncore=dynamic\ncycles=max\n[render]\nframeskip=10\n[mixer]\nnosound=true\n"


def processor_time(command: list[str], folder: Path) -> float:
    surroundings = {"XDG_CACHE_HOME": str(folder), "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    child = subprocess.Popen(command, cwd=folder, env={**os.environ, **surroundings}, stdin=subprocess.DEVNULL,
                             stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    return float(usage.ru_utime + usage.ru_stime)


def dosbox_command(tp7: Path, line: str) -> list[str]:
    lines = [f'mount t "{tp7}"', "mount c .", "c:", line, "exit"]
    return ["dosbox", "-conf", "dosbox.conf", *(word for line in lines for word in ("-c", line))]


def each_call(command: Callable[[int], list[str]], folder: Path, calls: int, rounds: int, tries: int) -> float:
    idle, busy = (min(processor_time(command(count), folder) for _ in range(tries)) for count in (0, rounds))
    return (busy - idle) / (calls * rounds)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--tp7", type=Path, help="your own Turbo Pascal 7, with BIN, UNITS and BGI")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copy(HERE / "graph/draw.pas", folder)
        if options.tp7:
            (folder / "dosbox.conf").write_text(DOSBOX_SETTINGS)
            processor_time(dosbox_command(options.tp7, r"t:\bin\tpc /Ut:\units draw.pas"), folder)
        for kind, (calls, rounds) in KINDS.items():
            ours = each_call(lambda count: [str(options.mpa), "run", "--headless", "draw.pas", kind, str(count)],
                             folder, calls, rounds * MORE_ROUNDS, 3)
            print(f"{kind:12}{ours * 1e6:10.3f} us", end="")
            if options.tp7:
                theirs = each_call(lambda count: dosbox_command(options.tp7, rf"draw {kind} {count} t:\bgi"),
                                   folder, calls, rounds, 1)
                print(f"{theirs * 1e6:12.2f} us in DOSBox{theirs / ours:8.0f} times as fast", end="")
            print(flush=True)


if __name__ == "__main__":
    main()
