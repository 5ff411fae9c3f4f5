"""--target dpmi."""
from __future__ import annotations

from commands.base import CommandTest
from harness import ROOT

FILL = """
type PBlock = ^TBlock; TBlock = record Next: PBlock; Data: array[0..59999] of Byte end;
var First, Block: PBlock; Count, Sum, Before: LongInt;
begin
  Before := MemAvail;
  while Count < 4000 do
  begin
    New(Block); Block^.Next := First; First := Block;
    Block^.Data[59999] := Count mod 251; Inc(Count)
  end;
  while First <> nil do
  begin
    Block := First; First := Block^.Next; Inc(Sum, Block^.Data[59999]); Dispose(Block)
  end;
  WriteLn(Before, ' ', Sum, ' ', MemAvail = Before)
end.
"""
SELECTORS = """
var A, B: ^Byte;
begin
  {$IFDEF DPMI} Write('DPMI '); {$ENDIF} {$IFDEF MSDOS} Write('MSDOS '); {$ENDIF}
  GetMem(A, 65000); GetMem(B, 65000); B^ := 7;
  WriteLn(SelectorInc, ' ', Ofs(B^), ' ', Mem[Seg(A^) + SelectorInc:0], ' ', MemW[Seg0040:$4A], ' ', MemW[SegB800:0]);
  WriteLn(ParamStr(1), ' ', Mem[PrefixSeg:0])
end.
"""


class ProtectedMode(CommandTest):
    def test_heap_on_every_engine(self) -> None:
        self.write("fill.pas", FILL)
        expected = f"{256 << 20} {sum(count % 251 for count in range(4000))} TRUE\n"
        for options in (["--engine", "interp"], ["--engine", "native"], ["--switch-engines-every", "3"]):
            self.assert_prints(self.mpa("run", "--target", "dpmi", *options, "fill.pas"), expected)

    def test_the_sandbox_has_room_for_it(self) -> None:
        self.assert_prints(self.mpa("run", "--target", "dpmi", "--sandbox", "hello.pas"), "Hello\n")

    def test_real_mode_points_the_way(self) -> None:
        self.write("fill.pas", FILL)
        result = self.mpa("run", "fill.pas")
        self.assertEqual(result.status, 203)
        self.assertIn("--target dpmi", result.err)

    def test_selectors_survive_in_an_image(self) -> None:
        self.write("selectors.pas", SELECTORS)
        self.assert_prints(self.mpa("build", "--target", "dpmi", "selectors.pas"), "")
        self.assert_prints(self.mpa("run", "selectors.pcode", "word"), "DPMI 8 0 7 80 1824\nword 205\n")

    def test_ordinary_programs_are_unchanged(self) -> None:
        programs = sorted((ROOT / "bench/programs").glob("*.pas"))
        self.assertTrue(programs)
        for program in programs:
            result = self.mpa("run", "--target", "dpmi", "--engine", "interp", str(program),
                              stdin=program.with_suffix(".in").read_text())
            self.assert_outcome(result, program)

    def test_freeing_twice(self) -> None:
        self.write("twice.pas", "var P, Q: ^Word; begin New(P); New(Q); Dispose(P); Dispose(P) end.")
        self.assertEqual(self.mpa("run", "--target", "dpmi", "twice.pas").status, 204)

    def test_no_mark(self) -> None:
        self.write("mark.pas", "var P: Pointer; begin Mark(P) end.")
        result = self.mpa("check", "--target", "dpmi", "mark.pas")
        self.assertEqual(result.status, 1)
        self.assertIn("protected mode has no Mark", result.err)
