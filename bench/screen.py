#!/usr/bin/env python3
"""Times 100,000 full-screen Crt redraws into a pipe and onto a terminal, and measures what waiting costs."""
from __future__ import annotations

import os
import pty
import subprocess
import tempfile
import termios
import time
from pathlib import Path

from common import argument_parser

REDRAWS = """uses Crt; var Frame: LongInt; Y: Integer; Line: string[79];
begin
  Line[0] := #79;
  for Frame := 1 to 100000 do begin
    FillChar(Line[1], 79, 65 + Frame mod 26);
    for Y := 1 to 25 do begin GotoXY(1, Y); TextAttr := 1 + (Frame + Y) mod 15; Write(Line) end
  end
end."""
WAITS = {
    "KeyPressed": "uses Crt; var T: LongInt; begin ClrScr; T := MemL[$40:$6C]; "
                  "repeat until KeyPressed or (MemL[$40:$6C] > T + 54) end.",
    "the tick count": "var T: LongInt; begin T := MemL[$40:$6C]; repeat until MemL[$40:$6C] > T + 54 end.",
    "the retrace": "var I: Integer; begin for I := 1 to 210 do repeat until Port[$3DA] and 8 <> 0 end.",
}


def measure(mpa: Path, source: str, on_terminal: bool) -> tuple[float, float, int]:
    """Returns the elapsed seconds, the processor's, and the bytes written."""
    reader, writer = pty.openpty() if on_terminal else os.pipe()
    if on_terminal:
        termios.tcsetwinsize(writer, (25, 80))
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "main.pas").write_text(source)
        start = time.perf_counter()
        child = subprocess.Popen([mpa, "run", "main.pas"], cwd=scratch, stdout=writer,
                                 stdin=writer if on_terminal else subprocess.DEVNULL,
                                 env={**os.environ, "TERM": "xterm-256color", "XDG_CACHE_HOME": scratch})
        os.close(writer)
        size = 0
        try:
            while piece := os.read(reader, 1 << 16):
                size += len(piece)
        except OSError:  # how a terminal says that the other side has gone
            pass
        usage = os.wait4(child.pid, 0)[2]
        os.close(reader)
        return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, size


def main() -> None:
    parser = argument_parser(__doc__)
    mpa = parser.parse_args().mpa
    for place, on_terminal in [("into a pipe", False), ("on a terminal", True)]:
        elapsed, busy, size = measure(mpa, REDRAWS, on_terminal)
        print(f"100,000 redraws {place:16}{elapsed:6.2f} s, {busy:.2f} s of processor, {size:,} bytes")
    for name, source in WAITS.items():
        elapsed, busy, _ = measure(mpa, source, True)
        print(f"Polling {name:24}{100 * busy / elapsed:6.1f}% of a core")


if __name__ == "__main__":
    main()
