"""What the cases cannot show of --dialect=os9, and what Turbo Pascal programs get from OS-9 Pascal."""
from __future__ import annotations

import os
import pty
import subprocess
import termios

from commands.base import CommandTest, Result
from harness import TIMEOUT

ENGINES = ("interp", "native", "paged")
FRONT_ENDS = ("pascaln", "pascals")


class Os9Dialect(CommandTest):
    def run_os9(self, source: str, *options: str, **variables: str) -> Result:
        self.write("main.pas", source)
        return self.mpa_with(variables, "run", "--dialect=os9", *options, "main.pas")

    def build(self, source: str) -> None:
        self.write("source/main.pas", source)
        self.assert_prints(self.mpa("build", "--dialect=os9", "source/main.pas"), "")

    def test_run_time_options(self) -> None:
        self.build("var i: integer; begin i := -7; writeln('ab':4, '|', i mod 3);\n"
                   "writeln(i * 10000, mathresult:4) end.")
        for front_end in FRONT_ENDS:
            stopped = self.mpa(front_end, "PCODEF", "E500")
            self.assertEqual((stopped.status, stopped.out), (184, "  ab|2\n"))
            self.assertIn("PASCAL ERROR #184", stopped.err)
            self.assert_prints(self.mpa(front_end, "PCODEF", "j-", "m-", "a-"), "ab  |-1\n-4464 184\n")

    def test_released_memory_is_kept_only_under_r(self) -> None:
        self.build("var top, p: ^integer; begin mark(top); new(p); p^ := 5; release(top); writeln(p^) end.")
        self.assertEqual(self.mpa("pascaln", "PCODEF").status, 192)
        self.assert_prints(self.mpa("pascaln", "PCODEF", "r+"), "5\n")

    def test_line_numbers_can_be_left_out(self) -> None:
        for option, is_shown in (("N+", True), ("N-", False)):
            self.build("{$T+, %s}\nvar i: integer;\nbegin i := 0;\ncase i of 1: end end." % option)
            self.assertEqual("LINE NUMBER=4\n" in self.mpa("pascals", "PCODEF").err, is_shown)

    def test_only_the_programs_own_strings_lock_buffers(self) -> None:
        self.build("procedure p; var f: text; begin write(opened(f)) end; begin p end.")
        self.assertIn("Peak Locked = 0\n", self.mpa("pascals", "PCODEF", "i+").err)

    def test_parameter_names_a_file(self) -> None:
        self.write("march.dat", "31\r")
        self.build("var f: text; i: integer; begin reset(f, sysparam); readln(f, i); writeln(i, eof(f)) end.")
        self.assert_prints(self.mpa("pascaln", "PCODEF", ":march.dat"), "31TRUE\n")

    def test_syserr_reads_and_writes(self) -> None:
        self.write("main.pas", "var i: integer; begin readln(syserr, i); sysreport(i); writeln(syserr, '!') end.")
        for dialect in ("os9", "tp7"):
            for engine in ENGINES:
                ran = self.mpa("run", "--dialect", dialect, "--engine", engine, "main.pas", stdin="183\n")
                self.assertEqual(ran, Result(0, "", "An integer was divided by zero.!\n"))

    def test_external_routines(self) -> None:
        self.write("support.pas", "type cell = ^integer; function next(var c: cell): integer;\n"
                                  "begin if c = nil then begin new(c); c^ := 0 end;\n"
                                  "c^ := c^ + 1; next := c^ end; begin end.")
        caller = "var state: integer; function next(var s: %s): integer; external; begin %s end."
        for engine in ENGINES:
            self.assert_prints(self.run_os9(caller % ("integer", "write(next(state), next(state))"),
                                            "--external", "support.pas", "--engine", engine), "12")
        self.assertIn("differ in its definition", self.run_os9(caller % ("real", ""), "--external", "support.pas").err)

    def test_shell_starts_a_program_and_no_shell(self) -> None:
        self.write("bin/say", '#!/bin/sh\necho "$#:$2"\nexit 3\n')
        (self.folder / "bin/say").chmod(0o755)
        source = "begin writeln('first'); writeln(shell('say a >b;c')); writeln(shell('absent')) end."
        path = f"{self.folder}/bin:{os.environ['PATH']}"
        for engine in ENGINES:
            ran = self.run_os9(source, "--engine", engine, PATH=path)
            self.assertEqual((ran.status, ran.out), (0, "first\n2:>b;c\n3\n216\n"))
        fenced = self.run_os9(source, "--sandbox", PATH=path)
        self.assertEqual(fenced.out, "first\n214\n214\n")
        self.assertIn("sandbox", fenced.err)

    def test_attributes_of_a_new_file(self) -> None:
        self.assert_prints(self.run_os9("var f: text; begin rewrite(f, 'kept', $0301); writeln(f, 'x') end."), "")
        self.assertEqual((self.read("kept"), (self.folder / "kept").stat().st_mode & 0o222), (b"x\r\n", 0))

    def test_terminal(self) -> None:
        self.write("main.pas", """var i: integer; c: char;
            begin
              writeln(interactive(input), '  ', ioready(input), '   ');
              c := getchar(input);
              write(ord(c), '? '); if interactive(input) then get(input); readln(i); writeln(i + 1)
            end.""")
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        before = termios.tcgetattr(theirs)
        screen = b""
        with subprocess.Popen([self.mpa_path, "run", "--dialect=os9", "main.pas"], cwd=self.folder, stdin=theirs,
                              stdout=theirs, env=self.environment) as program:
            for awaited, typed in ((b"\n", b"k"), (b"? ", b"41\n"), (b"42\r\n", b"")):
                while not screen.endswith(awaited):
                    screen += os.read(ours, 1)
                os.write(ours, typed)
            self.assertEqual(program.wait(TIMEOUT), 0)
        self.assertEqual(screen, b"TRUE  FALSE\r\nk107? 41\r\n42\r\n")
        self.assertEqual(termios.tcgetattr(theirs), before)

    def test_options_for_turbo_pascal_are_refused(self) -> None:
        self.assert_refuses(self.run_os9("begin end.", "--float=double"), "not --dialect=os9")
        self.assert_refuses(self.mpa("run", "--external", "hello.pas", "hello.pas"), "needs --dialect=os9")
        self.assert_refuses(self.mpa("run", "--dialect=ucsd", "hello.pas"), "tp7, baci or os9", 2)


class Os9InTurboPascal(CommandTest):
    def test_names_lie_outside_every_scope(self) -> None:
        self.write("early.pas", "unit Early; interface type Size = array[1..SizeOf(SysParam)] of Char;\n"
                                "implementation begin Write(SysParam[0], SizeOf(Size)) end.")
        self.write("main.pas", "uses Early; var SysErr: Integer;\n"
                               "begin SysErr := 2; Write(1 + SysErr + Ord(SysParam[1]), Length(SysParam));\n"
                               "SysReport(Output, 999) end.")
        for front_end in FRONT_ENDS:
            self.assert_prints(self.mpa(front_end, "main.pas", ":ab"), "a8010180999")

    def test_a_program_that_does_not_name_them_holds_nothing_of_them(self) -> None:
        self.write("main.pas", "begin Write(SysParam) end.")
        self.assertIn("Os9Names", self.mpa("map", "--all", "main.pas").out)
        self.assertNotIn("Os9Names", self.mpa("map", "--all", "hello.pas").out)

    def test_justification_and_remainders(self) -> None:
        self.write("main.pas", "var I: Integer; begin I := -7; Write('ab':4, I mod 3:3, 7 mod I) end.")
        for front_end in FRONT_ENDS:
            self.assert_prints(self.mpa(front_end, "main.pas"), "  ab -10")
            self.assert_prints(self.mpa(front_end, "main.pas", "j-", "m-"), "ab   -10")
            stopped = self.mpa(front_end, "main.pas", "m+")
            self.assertEqual((stopped.status, stopped.out), (188, "  ab  2"))

    def test_arithmetic_errors_can_be_ignored(self) -> None:
        self.write("main.pas", "{$Q+,N+} var I, Zero: Integer; L: LongInt; X: Extended;\n"
                               "begin Zero := 0; I := MaxInt; L := MaxLongInt; X := -1;\n"
                               "Write(I div Zero, I + 1:7, L + 1:12, 2 + X / Zero:2:0, Sqrt(X):2:0) end.")
        for front_end in FRONT_ENDS:
            self.assertEqual(self.mpa(front_end, "main.pas").status, 183)
            self.assert_prints(self.mpa(front_end, "main.pas", "a-"), "0 -32768 -2147483648 2 0")

    def test_overflow_can_be_made_an_error(self) -> None:
        self.write("main.pas", "var I, J: Integer;\n"
                               "begin for I := MaxInt - 2 to MaxInt do J := I; J := J * 2; Write(J) end.")
        for front_end in FRONT_ENDS:
            self.assert_prints(self.mpa(front_end, "main.pas"), "-2")
            self.assertEqual(self.mpa(front_end, "main.pas", "a+").status, 184)
