#!/usr/bin/env python3
"""Times the debugger: recording against the interpreter, and steps back from all over a long run."""
from __future__ import annotations

import math
import random
import re
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from common import HERE, argument_parser

INSTRUCTIONS_IN_A_TURN = 48  # of P-code, in the second loop
LONG_RUN = """var Table: array[0..8191] of LongInt; Blocks: array[0..7] of ^Byte; Turns, Turn, Sum: LongInt;
  Page: array[0..4095] of Byte;
function Mix(N: LongInt): LongInt;
begin
  Mix := N * 31 + N shr 7
end;
begin
  ReadLn(Turns); Page[0] := 0;
  for Turn := 0 to 7 do GetMem(Blocks[Turn], 60000);
  for Turn := 1 to Turns do
  begin
    Sum := Mix(Sum + Turn);
    Table[Turn and 8191] := Sum;
    Mem[Seg(Blocks[Turn and 7]^):Sum and $7FFF] := Turn
  end
end."""


class Session:
    def __init__(self, mpa: Path, source: Path, numbers: Path) -> None:
        self.process = subprocess.Popen([str(mpa), "debug", "--input", str(numbers), str(source)], text=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.moment = 0
        self.seconds_for("")

    def seconds_for(self, command: str) -> float:
        assert self.process.stdin and self.process.stdout
        began = time.perf_counter()
        print(f"{command}\nwhen", file=self.process.stdin, flush=True)
        while not (found := re.search(r"Moment (\d+) of", line := self.process.stdout.readline())):
            assert line, "the debugger has gone"
        self.moment = int(found[1])
        return time.perf_counter() - began

    def family(self) -> list[Path]:
        """The folders in /proc of the debugger and all its copies."""
        members = [Path(f"/proc/{self.process.pid}")]
        for member in members:
            children = (member / "task" / member.name / "children").read_text()
            members += [Path("/proc", child) for child in children.split()]
        return [member for member in members if (member / "exe").exists()]

    def megabytes(self) -> float:
        sizes = [re.search(r"Pss: +(\d+)", (member / "smaps_rollup").read_text()) for member in self.family()]
        return sum(int(size[1]) for size in sizes if size) / 1024

    def close(self) -> None:
        self.process.communicate("")


def processor_seconds(command: list[str], text: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, input=text.encode(), stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_recording(mpa: Path, runs: int, share: float, numbers: Path) -> None:
    print(f"{'Processor, s':16}{'interp':>8}{'debug':>8}{'ratio':>8}")
    ratios = []
    for source in sorted((HERE / "programs").rglob("*.pas")):
        numbers.write_text(f"{max(1, round(int(source.with_suffix('.scale').read_text()) * share))}\n")
        pairs = [(processor_seconds([str(mpa), "run", "--engine", "interp", str(source)], numbers.read_text()),
                  processor_seconds([str(mpa), "debug", "--input", str(numbers), str(source)], "continue"))
                 for _ in range(runs)]
        plain, recorded = (min(times) for times in zip(*pairs))
        ratios.append(recorded / plain)
        print(f"  {source.stem:14}{plain:8.2f}{recorded:8.2f}{ratios[-1]:8.2f}", flush=True)
    print(f"  {'geometric mean':30}{math.exp(statistics.mean(map(math.log, ratios))):8.2f}")


def time_points(mpa: Path, source: Path, numbers: Path) -> None:
    numbers.write_text("5000000\n")
    plain = processor_seconds([str(mpa), "run", "--engine", "interp", str(source)], numbers.read_text())
    print("\nRatio to the interpreter, with")
    for title, commands in [("a watchpoint", "next\nwatch Turns"),
                            ("two watchpoints", "next\nwatch Turns\nwatch Turns"),
                            ("a watched array of 32 bytes", "until 10\nwatch Blocks"),
                            ("a watched array of 4K", "watch Page"),
                            ("a condition on every turn", "break 13 if Turn < 0")]:
        seconds = processor_seconds([str(mpa), "debug", "--input", str(numbers), str(source)], f"{commands}\ncontinue")
        print(f"  {title:30}{seconds / plain:8.1f}", flush=True)
    numbers.write_text("10000000\n")
    trace = [str(mpa), "trace", "-o", str(source.with_suffix(".json")), "--from", "50000000", "--steps", "1"]
    seconds = processor_seconds([*trace, str(source)], numbers.read_text())
    print(f"\nSteps before a trace's window: {50 / seconds:.0f} million a second", flush=True)


def time_steps_back(mpa: Path, source: Path, numbers: Path, turns: int, places: int) -> None:
    numbers.write_text(f"{turns}\n")
    session = Session(mpa, source, numbers)
    session.seconds_for("continue")
    jumps, steps = [], []
    for moment in random.Random(1).sample(range(2, session.moment), places):
        jumps.append(1000 * session.seconds_for(f"goto {moment}"))
        steps.append(1000 * session.seconds_for("reverse-step"))
    print(f"  {turns * INSTRUCTIONS_IN_A_TURN // 10 ** 6:>8,} million"
          f"{statistics.median(steps):10.1f}{max(steps):8.1f}{max(jumps):10.1f}"
          f"{len(session.family()):11}{session.megabytes():6.0f}", flush=True)
    session.close()


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--share", type=float, default=0.2, help="of each program's usual work")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        source, numbers = Path(scratch, "long.pas"), Path(scratch, "numbers")
        source.write_text(LONG_RUN)
        time_recording(options.mpa, options.runs, options.share, numbers)
        time_points(options.mpa, source, numbers)
        print("\nInstructions            step back, ms    jump, ms")
        print(f"{'median':>28}{'worst':>8}{'worst':>10}{'processes':>11}{'MB':>6}")
        for turns, places in [(2_100_000, 200), (210_000_000, 30)]:
            time_steps_back(options.mpa, source, numbers, turns, places)


if __name__ == "__main__":
    main()
