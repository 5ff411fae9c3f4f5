"""The compiler's limits, its recovery from errors, its warnings, and TPC.CFG."""
from __future__ import annotations

import os
import re
from collections.abc import Callable

from commands.base import CommandTest


class CompilerTest(CommandTest):
    def codes(self, source: str) -> list[str]:
        """Each diagnostic of `mpa check`, as line:code."""
        self.write("main.pas", source)
        shown = self.mpa("check", "main.pas").err
        return [f"{line}:{code}" for line, code in re.findall(r"^main.pas:(\d+):.*\[(\w+)\]$", shown, re.M)]


class Limits(CompilerTest):
    def limit(self, most: int, code: str, source: Callable[[int], str]) -> None:
        self.assertEqual(self.codes(source(most)), [])
        self.assertEqual(self.codes(source(most + 1)), [f"1:{code}"])

    def test_nested_statements(self) -> None:
        self.limit(500, "E1", lambda n: "begin " + "begin " * n + "end " * n + "end.")

    def test_nested_routines(self) -> None:
        self.limit(63, "E1", lambda n: "procedure P; " * n + "begin end; " * n + "begin end.")

    def test_long_expression(self) -> None:
        self.limit(25000, "E1", lambda n: "begin RandSeed := RandSeed" + " + 1" * n + " end.")

    def test_parameters(self) -> None:
        self.limit(250, "E1", lambda n: f"type P = procedure({', '.join(['a'] * n)}: Byte); begin end.")

    def test_string_constant(self) -> None:
        self.limit(255, "E11", lambda n: f"begin Write('{'x' * n}') end.")

    def test_else_if_does_not_nest(self) -> None:
        chain = " else ".join(f"if n = {i} then Write({i})" for i in range(10000))
        self.assert_prints(self.run_source(f"const n: Word = 9999; begin {chain} end."), "9999")

    def test_data_of_all_modules(self) -> None:
        self.write("other.pas", "unit Other; interface var b: array[1..40000] of Byte; implementation end.")
        self.write("main.pas", "uses Other; var a: array[1..40000] of Byte; begin a[1] := b[1] end.")
        self.assertIn("[E49]", self.mpa("check", "main.pas").err)

    def test_nested_includes(self) -> None:
        def chain(length: int) -> str:
            for level in range(1, length + 1):
                self.write(f"i{level}.inc", f"{{$I i{level + 1}.inc}}" if level < length else "")
            return self.mpa("check", "main.pas").err
        self.write("main.pas", "{$I i1.inc} begin end.")
        self.assertEqual(chain(15), "")
        self.assertIn("more than 15 deep", chain(16))

    def refusal(self, source: str | bytes) -> str:
        """The first line of the report, from a compiler whose time and memory are capped."""
        result = self.run_source(source, "--cpu-limit=20", "--memory-limit=1G")
        self.assertEqual((result.status, result.out), (1, ""), result.err)
        self.assertLess(len(result.err), 20000)
        return result.err.partition("\n")[0]

    def test_far_too_deep(self) -> None:
        many = 1000000
        for source in ("begin " * many, "begin RandSeed := " + "(" * many, "begin RandSeed := " + "not " * many,
                       "begin RandSeed := " + "Abs(" * many, "begin RandSeed := " + "Mem[0:" * many,
                       "const A = " + "-" * many, "type T = " + "record a: " * many, "procedure P; " * many,
                       "type T = " + "array[0..0] of " * many, "type T = record " + "case Byte of 0: (" * many,
                       "begin " + "if True then " * many, "begin " + "repeat " * many,
                       "begin asm mov ax, " + "(" * many, "begin asm mov ax, " + "-" * many,
                       "type P = ^P; var Q: P; begin Q := Q" + "^" * many + " end.",
                       "begin RandSeed := RandSeed" + " + 1" * many + " end."):
            self.assertRegex(self.refusal(source), r"(more than|at most) \d+", source[:50])

    def test_only_a_unit_hides_the_standard_one_of_its_name(self) -> None:
        self.write("strings.pas", "{ not a unit } uses Strings; begin Write(StrLen('unit x')) end.")
        self.assert_prints(self.mpa("run", "strings.pas"), "6")
        self.write("crt.pas", "{$IFDEF TEST} program {$ELSE} unit {$ENDIF} Crt; interface const Red = 'mine';"
                              "implementation end.")
        self.assert_prints(self.run_source("uses Crt, Strings; begin Write(Red, StrLen('ab')) end."), "mine2")

    def test_the_last_of_many_units_wins_and_private_names_stay_hidden(self) -> None:
        for number in range(40):
            self.write(f"u{number}.pas", f"unit U{number}; interface const All = {number}; C{number} = {number};"
                                         f"implementation const C0{number} = 0; MaxInt = 0; end.")
        uses = f"uses {', '.join(f'U{number}' for number in range(40))};"
        self.assert_prints(self.run_source(uses + "const C5 = 'x'; begin Write(All, C7, C5, U3.All, MaxInt) end."),
                           "397x332767")
        self.assertIn("it is private to unit U7", self.run_source(uses + "begin Write(C07) end.").err)

    def test_long_chain_of_units(self) -> None:
        for number in range(1000):
            self.write(f"u{number}.pas", f"unit U{number}; interface uses U{number + 1}; implementation end.")
        self.assertRegex(self.refusal("uses U0; begin end."), "more than 500 levels")

    def test_too_much_source(self) -> None:
        self.write("empty.inc", "")
        self.assertEqual(self.codes("{$I empty.inc}" * 9990 + "begin end."), [])
        self.assertIn("10000 files", self.refusal("{$I empty.inc}" * 10000 + "begin end."))
        self.write("large.inc", " " * (30 << 20))
        self.assertIn("256 MB", self.refusal("{$I large.inc}" * 9 + "begin end."))

    def test_file_that_is_too_large(self) -> None:
        self.write("huge.pas", "begin end.")
        os.truncate(self.folder / "huge.pas", 5 << 30)
        self.assert_refuses(self.mpa("--memory-limit=1G", "huge.pas"), "256 MB")
        self.assertIn("256 MB", self.refusal("{$I huge.pas}"))

    def test_errors_shown(self) -> None:
        self.assertEqual(len(self.codes("begin\n" + "RandSeed := 'a';\n" * 30 + "end.")), 20)


class Recovery(CompilerTest):
    def test_each_mistake_is_reported_once(self) -> None:
        source = """var total: Integer
            r: record width: Intger end;
            procedure Show(a: Strng; b: Byte); begin WriteLn(a, b) end;
            begin
              Totl := 1; Totl := 2; r.width := 1; Show(1, 2);
              if total then total := 'a';
              else total := 0;
              case total of 'a': total := 1.5; 2: end;
            end."""
        self.assertEqual(self.codes(source),
                         ["2:E85", "2:E3", "3:E3", "5:E3", "6:E40", "6:E26", "7:E113", "8:E74", "8:E26"])

    def test_what_is_passed_over_after_a_mistake_may_hold_assembler(self) -> None:
        self.assertEqual(self.codes("begin\nif Oops then asm @end: db 'end', \"'\" { end } end;\nRandSeed := 'a' end."),
                         ["2:E3", "3:E26"])

    def test_free_pascals_dialect_is_named(self) -> None:
        for source in ("{$MODE OBJFPC} begin end.", "uses SysUtils; begin end.", "var I: Integer = 1; begin end.",
                       "var A: array of Byte; begin end.", "procedure P(); begin end; begin end.",
                       "function F: Byte; begin Exit(1) end; begin end.", "begin RandSeed += 1 end."):
            self.assertIn("Free Pascal's dialect", self.run_source(source).err, source)
        self.assertEqual(self.codes("{$MODE TP} begin end."), [])


class Warnings(CompilerTest):
    def test_each_kind(self) -> None:
        source = """{$H+}
            function F(b: Byte): Integer;
            var idle, sum: Integer;
            begin
              sum := sum + 1;
              Write((b - 8) div 2)
            end;
            begin F(1) end."""
        self.assertEqual(sorted(self.codes(source)), ["1:W5", "2:W2", "3:W3", "5:W1", "6:W4"])

    def test_variable_that_an_earlier_lap_sets(self) -> None:
        source = """procedure P; var i, last: Integer;
            begin for i := 1 to 3 do begin if i > 1 then Write(last); last := i end end;
            begin P end."""
        self.assertEqual(self.codes(source), [])

    def test_unset_locals_are_zero(self) -> None:
        source = """procedure Soil; var a: array[1..400] of Byte; begin FillChar(a, 400, 7) end;
            function F(flag: Boolean): Integer; var n: LongInt; s: string; a: array[1..3] of Word; r: Real;
            begin if flag then begin n := 1; s := 'x'; r := 1; F := 1 end; Write(n, s, Ord(s[9]), a[2], r:4:1, ' ') end;
            begin Soil; Write(F(False)) end."""
        self.assert_prints(self.run_source(source), "000 0.0 0")


class Configuration(CompilerTest):
    SOURCE = "begin {$IFOPT R+} Write('R') {$ENDIF}; {$IFDEF Two} Write(Seg(HeapOrg^) - SSeg) {$ENDIF} end."

    def test_options(self) -> None:
        self.write("tpc.cfg", "/$R+/$M4096,0,0 /B\r\n-DOne;Two /UC:\\TP\\UNITS\r\n")
        self.assert_prints(self.run_source(self.SOURCE), "R256")
        self.assertEqual(self.mpa("run", "--switch", "R-", "main.pas").out, "256")
