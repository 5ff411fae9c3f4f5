#!/usr/bin/env python3
"""Compiles and runs sources that are large in one way, at two sizes, to show that time and memory grow in step.

It fails if a result is wrong, or if a run passes the sandbox's limits on time and memory.
"""
from __future__ import annotations

import resource
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from common import argument_parser

Files = dict[str, str]


def each(count: int, text: str, between: str = "") -> str:
    """The text so many times, with its # counting from 0."""
    return between.join(text.replace("#", str(number)) for number in range(count))


def program(declarations: str, statements: str) -> Files:
    return {"main.pas": f"{declarations} var N: LongInt; begin {statements}; Write(N) end."}


def units(count: int) -> Files:
    unit = "unit U#; interface function F#: Byte; implementation function F#: Byte; begin F# := 1 end; end."
    return {**{f"u{number}.pas": unit.replace("#", str(number)) for number in range(count)},
            **program(f"uses {each(count, 'U#', ',')};", each(count, "Inc(N, F#);\n"))}


def includes(count: int) -> Files:
    return {**{f"i{number}.inc": f"const C{number} = {number + 1};" for number in range(count)},
            **program(each(count, "{$I I#.INC}\n"), f"N := C{count - 1}")}


# The lesser size, and what makes a program that prints its size.
SHAPES: dict[str, tuple[int, Callable[[int], Files]]] = {
    "Statements on one line": (20000, lambda n: program("", each(n, "N := N + 1; "))),
    "Terms of one expression": (2400, lambda n: program("const One: Byte = 1;", "N := N" + each(n, " + One"))),
    "Constants": (30000, lambda n: program("const " + each(n + 1, "C# = #;\n"), f"N := C{n}")),
    "Variables": (6000, lambda n: program("var " + each(n, "V#: Byte;\n"), each(n, "V# := 1; Inc(N, V#);\n"))),
    "Routines": (3000, lambda n: program(each(n, "procedure P#(var N: LongInt); begin Inc(N) end;\n"),
                                         each(n, "P#(N);\n"))),
    "Units": (100, units),
    "Include files": (500, includes),
    "Labels of one case": (6000, lambda n: program("", f"N := {n}; case Word(N) of {each(n + 1, '#: N := #;')} end")),
}


def measure(mpa: Path, files: Files, size: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        # The peak that the kernel reports for a child starts from its parent's, so a small parent must ask.
        words = ["time", "--format", "%M", str(mpa), "--engine=interp", "--cpu-limit=10", "main.pas"]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(words, cwd=folder, capture_output=True, text=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode or done.stdout != str(size):
        raise SystemExit(f"Expected {size}, not '{done.stdout}': {done.stderr}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return f"{size:9,}{1000 * seconds:6.0f} ms{int(done.stderr) / 1024:5.0f} MB"


def main() -> None:
    mpa = argument_parser(__doc__).parse_args().mpa
    for name, (size, make) in SHAPES.items():
        print(f"{name:24}", *(measure(mpa, make(count), count) for count in (size, 10 * size)), sep="  ", flush=True)


if __name__ == "__main__":
    main()
