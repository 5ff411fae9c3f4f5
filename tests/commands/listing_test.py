"""`mpa dis` and `mpa map`."""
from __future__ import annotations

import re

from commands.base import CommandTest

PROGRAM = """program Demo;
var Total: LongInt; Ratio: Real;
procedure Outer(N: Integer);
  procedure Inner; begin Total := N end;
begin
  case N of 1..3: Inner; 7: Ratio := 2.5 end;
  if N in [2..5, 9, 11, 200] then WriteLn('It''s'#9, Total)
end;
begin
  Outer(2);
  WriteLn(DSeg, ' ', Ofs(Total), ' ', SSeg, ' ', Seg(HeapOrg^), ' ', Seg(Outer), ' ', Ofs(Outer))
end.
"""


class Listings(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("demo.pas", PROGRAM)

    def test_disassembly(self) -> None:
        text = self.mpa("dis", "demo.pas").out
        for pattern in [r"\nDemo.Outer.Inner: routine \d+ at ....:...., level 2|\ADemo.Outer.Inner:",
                        r"BP\+4 +N: Integer",
                        r"demo.pas:4: procedure Inner; begin Total := N end;\n",
                        r"LOAD_OUTER.s16 +1, 4 +; N \(1, 4\)", r"STORE_GLOBAL.s32 +\d+ +; Total \(0, \d+\)",
                        r"CALL +\d+ +; Demo.Outer \(0, \d+\)\n", r"; write_string\n", r"; 'It''s'#9\n", r"; 2.5\n",
                        r"; \[2..5, 9, 11, 200\]\n"]:
            self.assertRegex(text, pattern)
        self.assertNotIn("System.", text)
        self.assertIn("System.", self.mpa("dis", "--all", "demo.pas").out)

    def test_image_lists_like_its_source(self) -> None:
        self.mpa("build", "demo.pas")
        for command in ("dis", "map"):
            self.assertEqual(self.mpa(command, "demo.pcode"), self.mpa(command, "demo.pas"))
        (self.folder / "demo.pas").unlink()
        self.assertIn("demo.pas:4:\n", self.mpa("dis", "demo.pcode").out)

    def test_map_agrees_with_the_running_program(self) -> None:
        numbers = self.mpa("demo.pas").out.splitlines()[-1].split()
        data, total, stack, heap, code, outer = (f"{int(number):04X}" for number in numbers)
        text = self.mpa("map", "demo.pas").out
        for start, end in [(data, "data"), (stack, "stack"), (heap, "heap"), (f"{data}:{total}", "Total: LongInt"),
                           (f"{code}:{outer}", "Demo.Outer,")]:
            self.assertRegex(text, f" {start} .*{re.escape(end)}")
