"""Built executables, the translator, and life without a C compiler."""
from __future__ import annotations

import shutil

from commands.base import REAL_CC, CommandTest
from harness import ROOT

NO_COMPILER = {"PATH": "/nonexistent"}
ECHO = "var S: string; begin ReadLn(S); WriteLn(S, ParamStr(1), ParamStr(2)); Halt(ParamCount) end."
BUSY = "var I, S: LongInt; begin for I := 1 to 30000000 do S := S * 3 + I; WriteLn(S <> 0) end."


class Executables(CommandTest):
    def test_needs_nothing_else(self) -> None:
        self.write("echo.pas", ECHO)
        self.assert_prints(self.mpa("build", "--native", "echo.pas"), "")
        (self.folder / "echo.pas").unlink()
        shutil.rmtree(self.cache, ignore_errors=True)
        result = self.execute("./echo", "--help", "run", stdin="say", PATH="")
        self.assertEqual((result.status, result.out, result.err), (2, "say--helprun\n", ""))
        self.assertFalse(self.cache.exists())

    def test_from_an_image(self) -> None:
        self.mpa("build", "hello.pas")
        self.mpa("build", "--native", "hello.pcode")
        self.assert_prints(self.execute("./hello"), "Hello\n")

    def test_reports_errors_like_the_interpreter(self) -> None:
        self.write("fault.pas", "{$R+} var A: array[1..10] of Byte;\nprocedure P(I: Word); begin A[I] := 1 end;\n"
                                "begin P(11) end.")
        self.mpa("build", "--native", "fault.pas")
        result = self.execute("./fault")
        self.assertEqual(result, self.mpa("--engine", "interp", "fault.pas"))
        self.assertEqual((result.status, result.out), (201, ""))
        self.assertRegex(result.err, r"(?s)\ARuntime error 201 .*11.*1\.\.10.*fault.pas:2.*fault.pas:3")

    def test_damage_is_noticed(self) -> None:
        self.mpa("build", "--native", "hello.pas")
        damaged = bytearray(self.read("hello"))
        damaged[-1000] ^= 1
        self.write("hello", bytes(damaged))
        self.assert_refuses(self.execute("./hello"), "damaged")


class WithoutCompiler(CommandTest):
    def test_auto_interprets(self) -> None:
        self.write("busy.pas", BUSY)
        self.assert_prints(self.mpa_with(NO_COMPILER, "busy.pas"), "TRUE\n")

    def test_native_fails(self) -> None:
        for words in ("run --engine native", "build --native", "run --switch-engines-every 1"):
            self.assert_refuses(self.mpa_with(NO_COMPILER, *words.split(), "hello.pas"), "cc")
        self.assert_refuses(self.mpa_with({**NO_COMPILER, "MPA_SWITCH_ENGINES_EVERY": "1"}, "hello.pas"), "cc")
        self.assertEqual(self.files(), ["hello.pas"])


class Interpreter(CommandTest):
    def test_needs_no_stack(self) -> None:
        """A handler that the C compiler did not end with a tail call would use some for every instruction."""
        programs = sorted((ROOT / "bench/programs").rglob("*.pas"))
        self.assertTrue(programs)
        for program in programs:
            result = self.mpa_under_ulimit("-s 128", "--engine", "interp", str(program), stdin="1")
            self.assertEqual((result.status, result.err), (0, ""), program.name)


class Translation(CommandTest):
    def test_the_parts_of_a_large_program_share_its_routines_and_globals(self) -> None:
        steps = "".join(f"procedure Step{number}; begin {f'Sum := Sum * 3 + {number};' * 100} "
                        f"{f'Step{number - 1};' if number else ''} Bump end;\n" for number in range(80))
        self.write("large.pas", f"var Sum: LongInt; procedure Bump; begin Inc(Sum) end;\n{steps}"
                                "begin Step79; WriteLn(Sum) end.")
        self.fake_cc(f'echo "$@" >> {self.folder}/calls; {REAL_CC}')
        self.assert_prints(self.mpa("run", "--engine", "native", "large.pas"),
                           self.mpa("run", "--engine", "interp", "large.pas").out)
        self.assertIn(b"-DFILE_PART=1", self.read("calls"))

    def test_the_listing_says_what_the_passes_found(self) -> None:
        self.write("most.pas", "var A: array[1..9] of Integer; I, N: Integer; procedure Count; begin Inc(N) end;\n"
                               "begin for I := 2 to 9 do if (A[I] > 0) and (A[I - 1] > 0) then Count end.")
        listing = self.mpa("dis", "--native", "most.pas").out
        self.assertRegex(listing, r"// loops: pc \d+ counted;")
        self.assertRegex(listing, r"// merges: pc \d+\.\.\d+ to one branch;")
