#!/usr/bin/env python3
"""Times calls between overlays, in processor time: with every unit loaded, and with a buffer that holds only one.

The three units have 4K of code each, and a step so short that the call is most of its cost.
"""
from __future__ import annotations

import os
import resource
import subprocess
import tempfile
from pathlib import Path

from common import argument_parser

UNITS = {"Mix": 31, "Fold": 17, "Scan": 13}
UNIT = """{$O+,F+} unit %s; interface function Step(N: LongInt): LongInt; procedure Rare; implementation
var Count: Word;
procedure Rare; begin %s end;
function Step(N: LongInt): LongInt; begin Step := (N * %d + N shr 7) and $FFFFF end;
end."""
MAIN = """{$F+} uses Overlay, Mix, Fold, Scan; {$IFNDEF WHOLE} {$O Mix} {$O Fold} {$O Scan} {$ENDIF}
var Turns, Turn, Room, Sum: LongInt;
begin
  ReadLn(Turns, Room);
  OvrInit('MAIN.OVR');
  OvrSetBuf(OvrGetBuf * Room);
  if Turns < 0 then begin Mix.Rare; Fold.Rare; Scan.Rare end;
  for Turn := 1 to Turns do Sum := Scan.Step(Fold.Step(Mix.Step(Sum + Turn)));
  WriteLn(Sum)
end."""


def nanoseconds_per_call(command: list[str], turns: int, room: int, runs: int) -> float:
    def seconds() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, input=b"%d %d" % (turns, room), stdout=subprocess.DEVNULL, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(seconds() for _ in range(runs)) * 1e9 / (turns * len(UNITS))


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    mpa = str(options.mpa)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        Path("main.pas").write_text(MAIN)
        for name, factor in UNITS.items():
            Path(f"{name}.pas").write_text(UNIT % (name, "Count := Count * 3 + 1;" * 350, factor))
        print(f"{'Nanoseconds for a call':32}{'native':>8}{'interp':>8}")
        for title, symbol, turns, room in [("no overlays", "WHOLE", 20_000_000, 0),
                                           ("loaded overlays", "PARTS", 20_000_000, len(UNITS)),
                                           ("thrashing: a load each time", "PARTS", 200_000, 1)]:
            subprocess.run([mpa, "build", "--native", "-D", symbol, "main.pas"], check=True)
            commands = [["./main"], [mpa, "run", "--engine", "interp", "-D", symbol, "main.pas"]]
            times = [nanoseconds_per_call(command, turns, room, options.runs) for command in commands]
            print(f"  {title:30}" + "".join(f"{time:8.1f}" for time in times), flush=True)


if __name__ == "__main__":
    main()
