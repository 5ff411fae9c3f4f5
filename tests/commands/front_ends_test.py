"""pascaln, pascals and pascalt: their options, memory requests and reports."""
from __future__ import annotations

from commands.base import CommandTest, Result
from commands.paging_test import statistics

FAILING = """program Report; {$R+}
var Table: array[1..3] of Byte;
procedure Store(N: Integer); begin
  Table[N] := 1
end;
procedure Down(N: Integer); begin if N > 0 then Down(N - 1) else Store(4) end;
begin Down(1) end."""
DEEP = "procedure P; var A: array[1..20000] of Byte; begin A[1] := 1; WriteLn('deep') end; begin P end."


class FrontEnds(CommandTest):
    def both(self, source: str, *words: str) -> Result:
        """Runs an image under both interpreters, which must agree."""
        self.write("main.pas", source)
        self.assertEqual(self.mpa("build", "main.pas", "-o", "PCODEF").status, 0)
        result = self.mpa("pascaln", "PCODEF", *words)
        self.assertEqual(self.mpa("pascals", "PCODEF", *words), result)
        return result

    def assert_error(self, result: Result, number: int) -> None:
        self.assertEqual(result.status, number, result.err)
        self.assertRegex(result.err, rf"(?m)^PASCAL ERROR #{number}\n[A-Z].*\.\n")

    def test_options_and_the_parameter_string(self) -> None:
        source = "begin WriteLn(ParamCount, ParamStr(1), ParamStr(2)) end."
        self.assert_prints(self.both(source, "l2000,e1k", "#12k", "I", "i-", "S63K,,H0:a:b", "c"), "2a:bc\n")
        for word, number in [("X1", 200), ("L", 200), ("L12Q", 200), ("I+-", 200), ("file.dat", 200), (":a;b", 200),
                             (":a\tb", 200), ("L65536", 201), ("S64K", 201), ("H" + "9" * 30, 201),
                             ("L63K E1024", 202)]:
            self.assert_error(self.both(source, word), number)
        self.assert_prints(self.both(source, "L63K E1023"), "0\n")

    def test_stack_requests(self) -> None:
        self.assert_error(self.both(DEEP), 187)
        self.assert_prints(self.both(DEEP, "L20K"), "deep\n")
        for request in ["{$L19000, E1100}", "(*$e4000*)", "{$L1,L20000 is enough}", "{$R+,L20000,Q+}"]:
            self.assert_prints(self.both(request + DEEP), "deep\n")
            self.assert_error(self.both(request + DEEP, "L100", "E100"), 187)
        for comment in ["{$L20K}", "{$H1, 5, L20000}", "{$L99999}"]:
            self.assert_error(self.both(comment + DEEP), 187)

    def test_the_measured_stack_is_enough_and_no_more(self) -> None:
        self.both(DEEP, "L30K")
        needed = statistics(self.mpa("pascaln", "PCODEF", "L30K", "i"))["Actual Stack"]
        self.assert_prints(self.both(DEEP, f"L{needed}", "E0"), "deep\n")
        self.assert_error(self.both(DEEP, f"L{needed - 64}", "E0"), 187)

    def test_heap_requests_and_statistics(self) -> None:
        source = "{$M 4096,0,1024} var P: Pointer; begin GetMem(P, 4000); FreeMem(P, 4000); GetMem(P, 96) end."
        self.assert_error(self.both(source), 182)
        self.assertIn("Free Memory = 1024\n", self.mpa("pascaln", "PCODEF", "I+").err)
        self.assert_prints(self.both("{$H4096}" + source), "")
        self.assertRegex(self.mpa("pascaln", "PCODEF", "I+").err,
                         r"\AActual Heap = 4000\nActual Stack = \d+\nFree Memory = 4000\n\Z")

    def test_the_error_report(self) -> None:
        self.assertRegex(self.both(FAILING).err,
                         r"\APASCAL ERROR #193\nAn index or a value is out of its range.\nPROCEDURE #1 Store\n"
                         r"(PROCEDURE #2 Down\n){2}PROCEDURE #0 Report\nLINE NUMBER=4\nPCODE LOCATION=1\n\Z")
        elsewhere = {"MPA_EXECDIR": str(self.folder)}
        self.assertIn("#193\nPROCEDURE #1", self.mpa_with(elsewhere, "pascaln", "PCODEF").err)
        self.write("PASCALERRS", "\n" * 192 + "193: Hors limites\r\n")
        self.assertIn("#193\nHors limites\nPROCEDURE #1", self.mpa_with(elsewhere, "pascaln", "PCODEF").err)
        endless = self.both("procedure Again; begin Again end; begin Again end.", "L63K")
        self.assertRegex(endless.err[-100:], r"PROCEDURE #0 .*\nLINE NUMBER=1\nPCODE LOCATION=0\n\Z")

    def test_the_nearest_numbers(self) -> None:
        for statement, number in [("I := 1 div I", 183), ("R := 1 / R", 209), ("R := Sqrt(R - 1)", 220),
                                  ("R := Ln(R)", 229), ("R := Ln(R - 1)", 239), ("I := Trunc(R + 1e20)", 221),
                                  ("I := 30000; I := I + I", 199), ("I := 300; I := I * I", 184),
                                  ("Assign(F, 'none'); Reset(F)", 98), ("Write(Input, 1)", 94)]:
            self.assert_error(self.both(f"{{$Q+}} var I: Integer; R: Real; F: Text; begin {statement} end."), number)

    def test_files_that_cannot_be_run(self) -> None:
        self.both("begin end.")
        self.write("short", self.read("PCODEF")[:-1])
        self.write("altered", self.read("PCODEF")[:-1] + b"?")
        self.write("text", "begin end.")
        self.write("empty", "")
        self.write("wrong.pas", "begin Cuont end.")
        for command in ("pascaln", "pascals", "pascalt"):
            for name, number in [("missing", 203), ("short", 227), ("altered", 227), ("text", 227), ("empty", 227),
                                 ("wrong.pas", 205)]:
                self.assert_error(self.mpa(command, name), number)

    def test_the_executable_name_chooses_the_front_end(self) -> None:
        for name in ("pascaln", "pascals"):
            result = self.execute(str(self.mpa_path.with_name(name)), "hello.pas", "i+")
            self.assertEqual((result.out, "Page Reads" in statistics(result)), ("Hello\n", name == "pascals"))

    def test_a_translated_program_has_the_same_manners(self) -> None:
        interpreted = self.both("{$L300, E100}" + FAILING.replace("Down(1)", "Write(ParamStr(1)); Down(1)"), ":x")
        self.assert_prints(self.mpa("pascalt", "PCODEF"), "")
        translated = self.execute("/usr/bin/env", f"MPA_EXECDIR={self.mpa_path.parent}", "./PCODEF.native", "S2K", ":x")
        self.assertEqual(translated, interpreted)
        self.assertEqual(self.execute("./PCODEF.native", "bad"), Result(200, "", "PASCAL ERROR #200\n"))

    def test_a_larger_stack_moves_the_overlay_buffer(self) -> None:
        self.write("far1.pas", "{$O+,F+} unit Far1; interface procedure P; implementation\n"
                   "procedure P; var A: array[1..20000] of Byte; begin A[1] := 1; WriteLn('deep') end; end.")
        source = "{$F+} uses Overlay, Far1; {$O Far1} begin OvrInit('MAIN.OVR'); P end."
        self.write("main.pas", source)
        self.assert_prints(self.mpa("pascals", "main.pas", "L30K"), "deep\n")
        self.assert_prints(self.both(source, "L30K"), "deep\n")
