"""The overlay manager against a simple model, on seeded random calls between units of unequal sizes."""
from __future__ import annotations

import random
import re
from dataclasses import dataclass, field

from commands.base import CommandTest, Result

UNITS = range(7)
SEEDS = range(40)
ENGINES = [["--engine", "interp"], ["--engine", "native"], ["--switch-engines-every", "3"], ["--buffers", "8"]]
RETURN, CLEAR = -1, -2

# Play reads steps until RETURN. A unit's Enter calls it again, so that the unit is active for those steps.
MAIN = """{$F+,M 32768,0,655360} uses Overlay, %(names)s; %(directives)s
const Entries: array[0..%(last)d] of procedure(Inside: Pointer) = (%(entries)s);
var Failing: Word; Standard: OvrReadFunc; Size: LongInt;
function Faulty(Stub: Word): Integer;
begin
  Faulty := Standard(Stub);
  if OvrLoadCount = Failing then
    if Odd(Failing) then Faulty := 5 else Inc(Mem[MemW[Stub:16]:MemW[Stub:8] div 2])
end;
procedure Show;
var I: Integer; Entry: Pointer; Place: Word;
begin
  Write(OvrTrapCount, ' ', OvrLoadCount);
  for I := 0 to High(Entries) do begin
    Entry := @Entries[I];
    Place := MemW[Seg(Entry^):16];
    if Place = 0 then Write(' -1') else Write(' ', Place - OvrHeapOrg)
  end;
  WriteLn
end;
procedure Play;
var Step: Integer;
begin
  repeat
    Show;
    Read(Step);
    case Step of -2: OvrClearBuf; %(calls)s end
  until Step = -1
end;
begin
  OvrInit('MAIN.OVR');
  Read(Size); OvrSetBuf(Size); Read(Size); OvrSetRetry(Size); Read(Failing);
  Standard := OvrReadBuf;
  if Failing > 0 then OvrReadBuf := Faulty;
  Play
end.
"""


@dataclass
class Model:
    """Sizes and places are in paragraphs, from the start of the buffer."""
    sizes: list[int]
    end: int
    retry: int
    spares_active: bool
    places: dict[int, int] = field(default_factory=dict)  # oldest first
    probation: set[int] = field(default_factory=set)
    reprieved: set[int] = field(default_factory=set)
    stack: list[int] = field(default_factory=list)
    next: int = 0
    traps: int = 0
    loads: int = 0

    def free(self) -> int:
        oldest = next(iter(self.places.values()), -1)
        return (oldest if oldest >= self.next else self.end) - self.next

    def append(self, unit: int) -> None:
        self.places[unit] = self.next
        self.next += self.sizes[unit]

    def make_room(self, size: int) -> None:
        while self.free() < size:
            oldest = next(iter(self.places))
            if self.places[oldest] < self.next:
                self.places = {unit: place + self.end - self.next for unit, place in self.places.items()}
                self.next = 0
            is_spared = self.spares_active and oldest in self.stack and not set(self.places) <= set(self.stack)
            del self.places[oldest]
            if oldest in self.reprieved or is_spared:
                self.append(oldest)
            else:
                self.probation.discard(oldest)
            self.reprieved.discard(oldest)

    def trap(self, unit: int) -> None:
        self.traps += 1
        if unit in self.places:
            self.probation.remove(unit)
            self.reprieved.add(unit)
        else:
            self.make_room(self.sizes[unit])
            self.append(unit)
            self.loads += 1
        room = self.free()
        for other in list(self.places)[:-1]:
            if room < self.retry and other not in self.reprieved:
                self.probation.add(other)
            room += self.sizes[other]

    def take(self, step: int) -> None:
        if step == CLEAR:
            self.places, self.probation, self.reprieved, self.next = {}, set(), set(), 0
        elif step == RETURN:
            if self.stack[-1] not in self.places:
                self.trap(self.stack[-1])
            self.stack.pop()
        else:
            self.stack.append(step)
            if step not in self.places or step in self.probation:
                self.trap(step)

    def play(self, steps: list[int], failing_load: int = 0) -> str:
        lines = []
        for step in steps:
            lines.append(" ".join(map(str, [self.traps, self.loads, *(self.places.get(unit, -1) for unit in UNITS)])))
            if step != RETURN or self.stack:
                self.take(step)
            if 0 < failing_load <= self.loads:
                break
        return "\n".join([*lines, ""])


def random_steps(dice: random.Random) -> list[int]:
    steps: list[int] = []
    depth = 0
    for _ in range(300):
        if dice.random() < 0.01:
            steps.append(CLEAR)
        elif depth and dice.random() < 0.45 + depth / 25:
            steps.append(RETURN)
            depth -= 1
        else:
            steps.append(min(dice.choice(UNITS), dice.choice(UNITS)))
            depth += 1
    return steps + [RETURN] * (depth + 1)


class OverlayModel(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        for unit in UNITS:
            text = "x" * (5 + unit * 97 % 240)
            self.write(f"u{unit}.pas", f"""{{$O+,F+}} unit U{unit}; interface procedure Enter(Inside: Pointer);
                implementation type Step = procedure;
                procedure Enter(Inside: Pointer);
                begin Step(Inside); if Pos('{unit}', '{text}{unit}') <> {len(text) + 1} then Halt(1) end; end.""")
        self.write("main.pas", MAIN % {
            "names": ", ".join(f"U{unit}" for unit in UNITS),
            "directives": " ".join(f"{{$O U{unit}}}" for unit in UNITS),
            "last": UNITS[-1],
            "entries": ", ".join(f"U{unit}.Enter" for unit in UNITS),
            "calls": " ".join(f"{unit}: {f'U{unit}.Enter' if unit % 2 else f'Entries[{unit}]'}(@Play);"
                              for unit in UNITS)})
        listed = dict(re.findall(r"stub of U(\d) \(the overlay is (\d+) bytes", self.mpa("map", "main.pas").out))
        self.sizes = [(int(listed[str(unit)]) + 15) // 16 for unit in UNITS]

    def random_model(self, dice: random.Random) -> Model:
        end = dice.randint(max(self.sizes), sum(self.sizes))
        return Model(self.sizes, end, dice.choice([0, dice.randint(1, end)]), dice.random() < 0.5)

    def run_like(self, model: Model, steps: list[int], options: list[str], failing_load: int = 0) -> Result:
        policy = "inactive-first" if model.spares_active else "oldest-first"
        script = " ".join(map(str, [model.end * 16, model.retry * 16, failing_load, *steps]))
        return self.mpa(*options, "--overlay-policy", policy, "main.pas", stdin=script)

    def test_counts_and_places(self) -> None:
        for seed in SEEDS:
            dice = random.Random(seed)
            model, steps = self.random_model(dice), random_steps(dice)
            expected = model.play(steps)
            for engine in ENGINES:
                with self.subTest(seed=seed, engine=engine):
                    self.assert_prints(self.run_like(model, steps, engine), expected)

    def test_failed_and_damaged_reads(self) -> None:
        for seed in SEEDS:
            dice = random.Random(seed)
            model, steps, failing = self.random_model(dice), random_steps(dice), dice.randint(1, len(UNITS) - 1)
            result = self.run_like(model, steps, ENGINES[seed % len(ENGINES)], failing)
            with self.subTest(seed=seed):
                self.assertEqual((result.status, result.out), (209, model.play(steps, failing)))
                self.assertIn("OvrReadBuf returned 5" if failing % 2 else "damaged", result.err)

    def test_statistics_replay_the_run(self) -> None:
        for seed in SEEDS[:12]:
            dice = random.Random(seed)
            model, steps = self.random_model(dice), random_steps(dice)
            result = self.run_like(model, steps, [*ENGINES[seed % len(ENGINES)], "--overlay-stats"])

            def loads_with(size: int, retry: int) -> int:
                other = Model(self.sizes, size // 16, retry // 16, model.spares_active)
                other.play(steps)
                return other.loads

            with self.subTest(seed=seed):
                self.assertEqual(result.out, model.play(steps))
                self.assertIn(f"Overlays: {model.loads} loads", result.err)
                calls = re.findall(r"^ +\d+ +(\d+)(?: +\d+){3}  U\d$", result.err, re.MULTILINE)
                self.assertEqual([int(count) for count in calls], [steps.count(unit) for unit in UNITS])
                rows = [list(map(int, row.split())) for row in re.findall(r"^(?: +\d+){5}$", result.err, re.MULTILINE)]
                self.assertEqual(len(rows), len(UNITS))
                for size, *loads in rows:
                    self.assertEqual(loads, [loads_with(size, retry) for retry in (0, size // 4, size // 3, size // 2)])
                promised, size, retry = map(int, re.findall(r"\d+", result.err.splitlines()[-1]))
                self.assertEqual(promised, loads_with(size, retry))
