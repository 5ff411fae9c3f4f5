#!/usr/bin/env python3
"""Times mpa beside `fpc -Mtp -O3`, and prints its speed as a multiple of Free Pascal's: more is better.

Each figure compares the least wall-clock times of whole processes, run in turns. Their outputs must be equal,
or their checksums if they print one.
  native   the executable of `mpa build --native`, against fpc's
  interp   `mpa run --engine interp`, against fpc's executable
  cold     `mpa run` with an empty cache, against fpc compiling and then running
  warm     `mpa run` with the cache that earlier runs have left, against fpc's executable
"""
from __future__ import annotations

import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from chart import bar_chart
from common import HERE, argument_parser

COLUMNS = ["native", "interp", "cold", "warm"]
UNITS = HERE / "styles"
FPC = ["fpc", "-Mtp", "-O3", f"-Fu{UNITS}", "-FU.", "-opeer", "main.pas"]
# The name for --only, a title, a folder, and options for mpa.
TABLES: list[tuple[str, str, str, list[str]]] = [
    ("integer", "Integers, strings, pointers", "programs", []),
    ("styles", "Other styles", "styles", []),
    ("float", "Real, bit for bit", "programs/float", []),
    ("float", "Real in other styles", "styles/float", []),
    ("float", "Real, with --float=double", "programs/float", ["--float=double"]),
    ("protected", "Protected mode", "protected", ["--target=dpmi"]),
    ("files", "Files", "files", []),
    ("dos", "Crt, assembler, Graph, overlays", "dos", []),
]
STATEMENTS = [
    "A := (A * {0} + B + {1}) mod 30011;",
    "if A > B then B := (A - B + {1}) mod 20011 else Table[A mod 64] := B;",
    "for I := 0 to {0} do B := (B + Table[I]) mod 10007;",
    "case A mod 4 of 0: Inc(B, {0}); 1, 2: B := B xor {1}; else B := B shr 1 end;",
    "while A > {1} do A := A div 2;",
    "if Chr(65 + B mod 26) in ['A', 'E', 'I', 'O', 'U'] then Inc(A, {0});",
]


def timed(command: list[str], stdin: bytes = b"", cache: Path | None = None) -> tuple[float, bytes]:
    with tempfile.TemporaryDirectory() as empty:
        environment = {**os.environ, "XDG_CACHE_HOME": str(cache or empty)}
        start = time.perf_counter()
        done = subprocess.run(command, input=stdin, capture_output=True, env=environment)
        seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(f"{' '.join(command)} ended with {done.returncode}\n{done.stderr.decode(errors='replace')}")
    return seconds, done.stdout


@contextmanager
def virtual_display() -> Iterator[None]:
    """Free Pascal's Graph cannot run without a window, so both open theirs on an X server that shows nothing."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x1024x24"]
    before = dict(os.environ)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = server.stdout.readline() if server.stdout else b""
            if not number:
                sys.exit("Xvfb did not start")
            os.environ.update(DISPLAY=f":{int(number)}", SDL_VIDEODRIVER="x11")
            yield
        finally:
            server.terminate()
            os.environ.clear()
            os.environ.update(before)


def result_in(output: bytes) -> bytes:
    """The two units Crt send different bytes to a pipe."""
    checksum = re.search(rb"Checksum \d+", output)
    return checksum.group() if checksum else output


def measure(source: Path, mpa: str, options: list[str], runs: int) -> list[float]:
    """Returns the ratio for each of COLUMNS. The program reads how much work to do from NAME.scale."""
    Path("main.pas").write_bytes(source.read_bytes())
    scale = source.with_suffix(".scale").read_bytes()
    compiling = min(timed([*FPC, f"-Fu{source.parent}"])[0] for _ in range(runs))
    words = ["-U", str(UNITS), "-U", str(source.parent), *options, "main.pas"]
    timed([mpa, "build", "--native", *words, "-o", "ours"])
    kept = Path("cache").resolve()
    timed([mpa, "run", "--engine", "native", *words], b"1", kept)
    commands = [(["./peer"], None), (["./ours"], None), ([mpa, "run", "--engine", "interp", *words], None),
                ([mpa, "run", *words], None), ([mpa, "run", *words], kept)]
    rounds = [[timed(command, scale, cache) for command, cache in commands] for _ in range(runs)]
    if len({result_in(output) for results in rounds for _, output in results}) != 1:
        sys.exit(f"{source.stem}: the outputs differ")
    peer, native, interp, cold, warm = (min(seconds for seconds, _ in results) for results in zip(*rounds))
    return [peer / native, peer / interp, (peer + compiling) / cold, peer / warm]


def print_row(name: str, ratios: list[float]) -> None:
    print(f"{name:32}" + "".join(f"{ratio:7.2f}x" for ratio in ratios), flush=True)


def print_table(title: str, folder: str, mpa: str, options: list[str], runs: int) -> dict[Path, float]:
    """Returns each program's ratio in native code."""
    print(f"{title:32}" + "".join(f"{column:>8}" for column in COLUMNS))
    rows = {}
    for scale in sorted((HERE / folder).glob("*.scale")):
        source = scale.with_suffix(".pas")
        rows[source] = measure(source, mpa, options, runs)
        print_row(f"  {source.stem}", rows[source])
    print_row("  geometric mean", [statistics.geometric_mean(column) for column in zip(*rows.values())])
    print()
    return {source: ratios[0] for source, ratios in rows.items()}


def draw_chart(ratios: dict[Path, float]) -> str:
    namesakes = Counter(source.stem for source in ratios)
    return bar_chart("Native code, as a multiple of the speed of fpc -Mtp -O3",
                     {source.stem if namesakes[source.stem] == 1 else f"{source.parent.name}/{source.stem}": ratio
                      for source, ratio in ratios.items()})


def large_program(procedures: int, statements: int) -> str:
    dice = random.Random(1)
    lines = ["var Sum: LongInt; Table: array[0..63] of LongInt;"]
    for number in range(procedures):
        lines.append(f"procedure Step{number}; var A, B: LongInt; I: Integer; begin A := Sum; B := {number};")
        lines += [dice.choice(STATEMENTS).format(dice.randint(1, 40), dice.randint(100, 9000))
                  for _ in range(statements)]
        lines.append("Sum := (A + B) mod 30011 end;")
    return "\n".join([*lines, "begin", *(f"Step{number};" for number in range(procedures)), "WriteLn(Sum) end."])


def print_latency(title: str, source: str, command: list[str], runs: int) -> None:
    Path("main.pas").write_text(source)
    peer, ours = (min(timed(words)[0] for _ in range(runs)) for words in (FPC, command))
    print(f"{title:32}{peer / ours:7.1f}x   {1000 * ours:.1f} ms; fpc compiles it in {1000 * peer:.0f} ms", flush=True)


def print_paging(mpa: str, runs: int) -> None:
    """The paged engine's speed, as a share of the interpreter's."""
    ways = [["--engine", "interp"], ["--engine", "paged"], ["--buffers", "8"]]
    rows = []
    for source in sorted((HERE / "programs").glob("*.pas")):
        scale = source.with_suffix(".scale").read_bytes()
        whole, *paged = (min(timed([mpa, "run", *way, str(source)], scale)[0] for _ in range(runs)) for way in ways)
        rows.append([whole / seconds for seconds in paged])
    for way, shares in zip(ways[1:], zip(*rows)):
        print(f"{' '.join(way):32}{statistics.geometric_mean(shares):8.0%} of interp; the slowest {min(shares):.0%}")
    print(flush=True)


def print_grading(mpa: str, programs: int, cases: int, runs: int) -> None:
    Path("cases").mkdir()
    for case in range(cases):
        Path(f"cases/{case}.in").write_text(f"{1000 * case}\n")
        Path(f"cases/{case}.out").write_text(f"{sum(range(1000 * case + 1))}\n")
    names = [f"pupil{number}.pas" for number in range(programs)]
    for number, name in enumerate(names):
        Path(name).write_text(f"var N, I, Sum{number}: LongInt; begin ReadLn(N);\n"
                              f"for I := 1 to N do Inc(Sum{number}, I); WriteLn(Sum{number}) end.")
    seconds = min(timed([mpa, "test", "cases", *names])[0] for _ in range(runs))
    print(f"{f'Grade {programs} programs on {cases} cases':32}{seconds:7.2f} s\n", flush=True)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=2)
    parser.add_argument("--only", choices=["integer", "styles", "float", "protected", "files", "dos", "paging",
                                           "grading", "latency"])
    parser.add_argument("--chart", type=Path, help="write the ratios of native code to this SVG file")
    options = parser.parse_args()
    mpa, runs = str(options.mpa), options.runs
    chart = options.chart and options.chart.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        native: dict[Path, float] = {}
        for group, title, folder, words in TABLES:
            if options.only in (None, group):
                with virtual_display() if group == "dos" else nullcontext():
                    native = print_table(title, folder, mpa, words, runs) | native
        if chart:
            chart.write_text(draw_chart(native))
        if options.only in (None, "paging"):
            print_paging(mpa, runs)
        if options.only in (None, "grading"):
            print_grading(mpa, 200, 10, runs)
        if options.only in (None, "latency"):
            print_latency("Run a one-line program", "begin WriteLn('Hi') end.", [mpa, "run", "main.pas"], 10 * runs)
            print_latency("Build 100,000 lines", large_program(1000, 100), [mpa, "build", "main.pas"], runs)


if __name__ == "__main__":
    main()
