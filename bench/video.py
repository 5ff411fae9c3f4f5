#!/usr/bin/env python3
"""Times stores to the screen of mode 13h beside the same loops on an array, and stores to the planes of mode X."""
from __future__ import annotations

import os
import subprocess
import tempfile
from pathlib import Path

from common import argument_parser

PROGRAM = """uses Dos; var R: Registers; Frame, I, X, Y: Word; Pixels: array[0..63999] of Byte;
procedure Plot(X, Y: Word; Colour: Byte); begin {pixel}Y * 320 + X] := Colour end;
begin
  R.AX := $13; Intr($10, R); {setup}
  for Frame := 1 to {frames} do {loop};
  Write({pixel}100])
end."""
LOOPS = {
    "one loop": "for I := 0 to 63999 do {pixel}I] := I + Frame",
    "rows and columns": "for Y := 0 to 199 do for X := 0 to 319 do {pixel}Y * 320 + X] := X xor Y + Frame",
    "a procedure": "for Y := 0 to 199 do for X := 0 to 319 do Plot(X, Y, X + Frame)",
}
SCREEN, ARRAY, UNCHAIN = "Mem[$A000:", "Pixels[", "PortW[$3C4] := $0604;"


def nanoseconds(mpa: Path, engine: str, loop: str, pixel: str, frames: int, setup: str = "") -> float:
    """Of the processor, for each pixel. The first run fills the cache."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "main.pas").write_text(
            PROGRAM.format(pixel=pixel, setup=setup, frames=frames, loop=loop.format(pixel=pixel)))
        times: list[float] = []
        for _ in range(4):
            child = subprocess.Popen([mpa, "run", "--headless", "--engine", engine, "main.pas"], cwd=scratch,
                                     stdout=subprocess.DEVNULL, env={**os.environ, "XDG_CACHE_HOME": scratch})
            _, status, usage = os.wait4(child.pid, 0)
            assert status == 0
            times.append(usage.ru_utime + usage.ru_stime)
        return min(times) * 1e9 / (frames * 64000)


def main() -> None:
    mpa = argument_parser(__doc__).parse_args().mpa
    print(f"{'Nanoseconds for a pixel':32}{'array':>8}{'mode 13h':>10}{'ratio':>8}{'mode X':>8}")
    for engine, frames in [("interp", 500), ("native", 10000)]:
        for name, loop in LOOPS.items():
            array, screen = (nanoseconds(mpa, engine, loop, pixel, frames) for pixel in (ARRAY, SCREEN))
            planes = nanoseconds(mpa, engine, loop, SCREEN, 100, UNCHAIN)
            title = f"{engine}, {name}"
            print(f"  {title:30}{array:8.2f}{screen:10.2f}{screen / array:7.2f}x{planes:8.1f}", flush=True)


if __name__ == "__main__":
    main()
