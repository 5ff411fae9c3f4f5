#!/usr/bin/env python3
"""Times the programs that are mostly assembler, in seconds of processor time.

If TP7_DIR names an installation of Turbo Pascal 7, they are also built with it and run under DOSBox, with the dynamic
core and as many cycles as it can take. The time that DOSBox needs for no work at all is subtracted.
"""
from __future__ import annotations

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from common import HERE, argument_parser

DOSBOX_SETTINGS = """[cpu]
core=dynamic
cycles=max 100%
[render]
frameskip=10
[mixer]
nosound=true
[autoexec]
mount c .
mount t "{tp7}"
c:
{command}
exit
"""


def processor_seconds(command: list[str], stdin: bytes = b"") -> tuple[float, bytes]:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    headless = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    before = used()
    output = subprocess.run(command, input=stdin, capture_output=True, check=True, env=headless).stdout
    return used() - before, output


def in_dosbox(command: str) -> float:
    Path("dosbox.conf").write_text(DOSBOX_SETTINGS.format(tp7=os.environ["TP7_DIR"], command=command))
    return processor_seconds(["dosbox", "-conf", "dosbox.conf"])[0]


def time_dosbox(scale: bytes, runs: int) -> tuple[float, bytes]:
    in_dosbox("t:\\bin\\tpc main.pas")
    seconds = []
    for work in (b"0\n", scale):
        Path("WORK.TXT").write_bytes(work.replace(b"\n", b"\r\n"))
        seconds.append(min(in_dosbox("main < work.txt > output.txt") for _ in range(runs)))
    return seconds[1] - seconds[0], Path("OUTPUT.TXT").read_bytes().replace(b"\r\n", b"\n")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    mpa = str(options.mpa)
    print(f"{'Assembler':24}{'interp':>8}{'native':>8}{'DOSBox':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for source in sorted((HERE / "programs/assembler").glob("*.pas")):
            Path("main.pas").write_bytes(source.read_bytes())
            scale = source.with_suffix(".scale").read_bytes()
            subprocess.run([mpa, "build", "--native", "main.pas", "-o", "ours"], check=True)
            results = [min(processor_seconds(command, scale) for _ in range(options.runs))
                       for command in ([mpa, "run", "--engine", "interp", "main.pas"], ["./ours"])]
            if "TP7_DIR" in os.environ:
                results.append(time_dosbox(scale, options.runs))
            if len({output for _, output in results}) != 1:
                sys.exit(f"{source.stem}: the outputs differ")
            print(f"  {source.stem:22}" + "".join(f"{seconds:8.2f}" for seconds, _ in results), flush=True)
    print()


if __name__ == "__main__":
    main()
