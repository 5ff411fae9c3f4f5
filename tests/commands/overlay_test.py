"""What the commands do with overlays: their file, the memory that they save, and the warnings."""
from __future__ import annotations

import re
import shutil

from commands.base import CommandTest, Result
from harness import ROOT

MAIN = """{$F+} uses Overlay, First, Second, Third; {$IFNDEF WHOLE} {$O First} {$O Second} {$O Third} {$ENDIF}
begin OvrInit(%s); First.Run; Second.Run; Third.Run; %s end."""
OUTPUT = "First says hello\nSecond says hello\nThird says hello\n"
FOREIGN = b"FBOV\x10\0\0\0" + bytes(range(16))


class OverlayTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write_program()

    def write_program(self, statements: int = 1, name: str = "'MAIN.OVR'", last: str = "") -> None:
        for unit in ("First", "Second", "Third"):
            self.write(f"{unit.lower()}.pas", f"""{{$O+,F+}} unit {unit}; interface procedure Run; implementation
                var N: Word; procedure Run; begin {"N := N * 3 + 1;" * statements} WriteLn('{unit} says hello') end;
                end.""")
        self.write("main.pas", MAIN % (name, last))


class OverlayFile(OverlayTest):
    def test_code_is_only_in_the_overlay_file(self) -> None:
        self.assert_prints(self.mpa("build", "--native", "main.pas"), "")
        self.assert_prints(self.mpa("build", "main.pas"), "")
        self.assertEqual([b"says hello" in self.read(name) for name in ("main", "main.pcode", "main.OVR")],
                         [False, False, True])
        self.assert_prints(self.execute("./main"), OUTPUT)
        for engine in ("auto", "interp", "paged", "native"):
            self.assert_prints(self.mpa("--engine", engine, "main.pcode"), OUTPUT)
        self.assertIn("says hello", self.mpa("dis", "main.pcode").out)
        (self.folder / "main.OVR").unlink()
        self.assertEqual(self.execute("./main").status, 208)
        self.assert_refuses(self.mpa("check", "main.pcode"), "main.OVR: the program's overlay file is not there")

    def test_check_and_map_write_nothing(self) -> None:
        before = self.files()
        for command in ("check", "map", "dis"):
            self.assertEqual(self.mpa(command, "main.pas").status, 0)
        self.assertEqual(self.files(), before)

    def test_file_goes_beside_the_output(self) -> None:
        (self.folder / "out").mkdir()
        self.mpa("build", "main.pas", "-o", "out/program")
        self.assertEqual([name for name in self.files() if name.endswith("OVR")], ["out/main.OVR"])
        self.assert_prints(self.mpa("out/program"), OUTPUT)

    def test_file_is_found_beside_the_program_from_anywhere(self) -> None:
        self.write("main.pas", self.read("main.pas").replace(b"begin", b"begin ChDir('away');"))
        for folder in ("bin", "away"):
            (self.folder / folder).mkdir()
        self.mpa("build", "--native", "main.pas", "-o", "bin/program")
        self.mpa("build", "main.pas", "-o", "bin/program.pcode")
        self.assert_prints(self.execute("program", PATH=str(self.folder / "bin")), OUTPUT)
        self.assert_prints(self.mpa("bin/program.pcode"), OUTPUT)
        self.assert_prints(self.mpa("--sandbox", "bin/program.pcode"), OUTPUT)

    def test_appended(self) -> None:
        self.write_program(name="ParamStr(0)")
        self.mpa("build", "--native", "main.pas", "-o", "both")
        self.mpa("build", "main.pas")
        for name in ("both", "main.pcode"):
            self.write(name, self.read(name) + self.read("main.OVR"))
        (self.folder / "main.OVR").unlink()
        self.assert_prints(self.execute("./both"), OUTPUT)
        for engine in ("interp", "paged", "native"):
            self.assert_prints(self.mpa("--engine", engine, "main.pcode"), OUTPUT)

    def test_file_of_another_build(self) -> None:
        self.mpa("build", "main.pas")
        self.mpa("build", "--native", "main.pas")
        self.write_program(last="WriteLn")
        self.mpa("main.pas")
        for result in (self.mpa("main.pcode"), self.mpa("--engine", "native", "main.pcode"), self.execute("./main")):
            self.assertEqual((result.status, result.out), (209, ""))
            self.assertIn("unit First: the file is damaged, or is from another build", result.err)

    def test_naming_the_source_otherwise_is_the_same_build(self) -> None:
        self.mpa("build", "main.pas")
        self.assert_prints(self.mpa(str(self.folder / "main.pas")), OUTPUT)
        self.assert_prints(self.mpa("main.pcode"), OUTPUT)

    def test_damage_is_never_executed(self) -> None:
        head, tail = 16, 8
        self.mpa("build", "main.pas")
        good = self.read("main.OVR")
        for at in range(head, len(good) - tail):
            for contents in (good[:at], good[:at] + bytes([good[at] ^ 1 << at % 8]) + good[at + 1:]):
                self.write("main.OVR", contents)
                result = self.mpa("main.pcode")
                self.assertEqual(result.status, 209, at)
                self.assertTrue(OUTPUT.startswith(result.out) and result.out != OUTPUT)

    def test_original_is_never_replaced(self) -> None:
        for contents in (FOREIGN, b"notes", b""):
            self.write("MAIN.OVR", contents)
            self.assert_prints(self.mpa("main.pas"), OUTPUT)
            built = self.mpa("build", "main.pas")
            self.assertEqual(built.status, 0)
            self.assertIn("MAIN.OVR was not written by mpa", built.err)
            self.assert_prints(self.mpa("--engine", "native", "main.pcode"), OUTPUT)
            self.assertEqual((self.read("MAIN.OVR"), "main.OVR" in self.files()), (contents, False))
        self.write("MAIN.OVR", FOREIGN)
        shutil.rmtree(self.cache)
        self.assertEqual(self.mpa("main.pcode").status, 209)
        self.assert_prints(self.mpa_with({"XDG_CACHE_HOME": "/dev/null"}, "main.pas"), OUTPUT)
        self.assert_prints(self.mpa("--sandbox", "main.pas"), OUTPUT)
        self.assert_refuses(self.mpa_with({"XDG_CACHE_HOME": "/dev/null"}, "build", "main.pas"), "there is no cache")

    def test_folder_that_cannot_be_written(self) -> None:
        shutil.copy(self.mpa_path, self.folder / "mpa")
        self.cache.mkdir(exist_ok=True)
        for path, mode in ((self.folder.parent, 0o755), (self.cache, 0o777), (self.folder, 0o555)):
            path.chmod(mode)
        self.environment["TMPDIR"] = "/tmp"
        for option in ("--engine=auto", "--sandbox"):
            self.assert_prints(self.execute_unprivileged("./mpa", option, "main.pas"), OUTPUT)
        self.assertNotIn("main.OVR", self.files())

    def test_sandbox_and_grader(self) -> None:
        self.assert_prints(self.mpa("--sandbox", "main.pas"), OUTPUT)
        self.write("cases/one.out", OUTPUT)
        result = self.mpa("test", "cases", "main.pas")
        self.assertEqual(result.status, 0, result)

    def test_version_1_still_runs(self) -> None:
        for engine in ("interp", "native"):
            self.assert_outcome(self.mpa("--engine", engine, str(ROOT / "tests/fixtures/overlays-1/main.pcode")),
                                ROOT / "examples/overlay-chain")


class OverlayMemory(OverlayTest):
    def test_map_agrees_with_the_runs(self) -> None:
        self.write_program(2000, last="WriteLn(MemAvail)")
        overlaid, whole = (int(self.mpa("-D", symbol, "main.pas").out.split()[-1]) for symbol in ("PARTS", "WHOLE"))
        self.assertGreater(overlaid, whole + 30000)
        self.assertRegex(self.mpa("map", "main.pas").out, rf"left for heap +{overlaid} +{whole}\n")

    def test_fails_whole_and_runs_overlaid(self) -> None:
        self.write_program(2000)
        self.assert_refuses(self.mpa("--memory", "64", "-D", "WHOLE", "main.pas"), "more than the 64K of memory")
        self.assert_prints(self.mpa("--memory", "64", "main.pas"), OUTPUT)
        self.write("size.pas", "begin WriteLn(MemW[$40:$13], ' ', Seg(HeapEnd^) div 64) end.")
        self.assert_prints(self.mpa("--memory", "100", "size.pas"), "100 100\n")

    def test_unit_over_64k(self) -> None:
        self.write_program(7000)
        self.assertRegex(self.mpa("map", "-D", "WHOLE", "main.pas").out, "code of First .*over TP7's limit of 64K")
        self.assert_refuses(self.mpa("--memory", "200", "-D", "WHOLE", "main.pas"), "more than the 200K")
        self.assert_refuses(self.mpa("main.pas"), "an overlay must be under 64K [E48]")

    def test_heap_in_use_keeps_its_place(self) -> None:
        self.write("main.pas", MAIN.replace("begin", "var P: ^Word; begin") % (
            "'MAIN.OVR'", "OvrClearBuf; New(P); OvrSetBuf(9000); WriteLn(OvrResult, ' ', HeapOrg = P)"))
        self.assert_prints(self.mpa("main.pas"), OUTPUT + "-1 TRUE\n")

    def test_expanded_memory_can_be_absent(self) -> None:
        self.write_program(last="OvrInitEMS; WriteLn(OvrResult)")
        self.assert_prints(self.mpa("main.pas"), OUTPUT + "0\n")
        self.assert_prints(self.mpa("--no-ems", "main.pas"), OUTPUT + "-5\n")

    def test_protected_mode_ignores_the_directives(self) -> None:
        self.assert_prints(self.mpa("--target", "dpmi", "main.pas"), OUTPUT)
        self.assertNotIn("main.OVR", self.files())

    def test_bad_options(self) -> None:
        for words in (["--memory", "641"], ["--memory", "0"], ["--memory", "64K"], ["--overlay-policy", "newest"]):
            self.assert_refuses(self.mpa(*words, "main.pas"), f"{words[0]} must be", 2)


class OverlayExpandedMemory(OverlayTest):
    def run_statements(self, statements: str, *options: str) -> Result:
        self.write("main.pas", """{$F+} uses Overlay, Dos, First; {$O First}
            var R: Registers; Handle: Word; Vector: Pointer; F: file; Name: string[8]; Pairs: array[1..4] of Word;
            function Ems(AX, BX: Word): Byte;
            begin R.AX := AX; R.BX := BX; R.DX := Handle; Intr($67, R); Ems := R.AH end;
            begin OvrInit('MAIN.OVR'); %s; Run end.""" % statements)
        return self.mpa(*options, "main.pas")

    def test_no_driver(self) -> None:
        result = self.run_statements("""GetIntVec($67, Vector); Assign(F, 'EMMXXXX0'); {$I-} Reset(F);
            WriteLn(IOResult, ' ', Vector = nil)""", "--no-ems")
        self.assert_prints(result, "2 TRUE\nFirst says hello\n")

    def test_all_pages_taken(self) -> None:
        result = self.run_statements("""WriteLn(Ems($4300, 1025), ' ', Ems($4300, 1024), ' ', Ems($4300, 1));
            OvrInitEMS; WriteLn(OvrResult)""")
        self.assert_prints(result, "135 0 136\n-6\nFirst says hello\n")

    def test_overlays_pages_released(self) -> None:
        result = self.run_statements("OvrInitEMS; Handle := OvrEmsHandle; Ems($4500, 0)")
        self.assertEqual(result.status, 209)
        self.assertIn("its expanded memory has been released", result.err)

    def test_names_and_a_page_in_two_slots(self) -> None:
        result = self.run_statements("""Ems($4300, 2); Handle := R.DX;
            Name := 'MYPAGES '; R.DS := Seg(Name); R.SI := Ofs(Name[1]); Write(Ems($5301, 0), ' ');
            Handle := 0; Write(Ems($5301, 0), ' ', Ems($5401, 0), ' '); Handle := R.DX;
            Pairs[1] := 1; Pairs[2] := 0; Pairs[3] := 1; Pairs[4] := 3;
            R.CX := 2; R.SI := Ofs(Pairs); Write(Ems($5000, 0), ' ');
            Mem[$E000:1] := 11; Mem[$EC00:2] := 22; Ems($4401, 1);
            WriteLn(Mem[$E400:1], ' ', Mem[$E400:2], ' ', Mem[$E000:2])""")
        self.assert_prints(result, "0 161 0 0 11 22 22\nFirst says hello\n")


class OverlayWarnings(OverlayTest):
    def warnings(self, source: str) -> list[tuple[str, str]]:
        self.write("main.pas", source)
        result = self.mpa("check", "main.pas")
        self.assertEqual(result.status, 0, result.err)
        return re.findall(r"^(\w+\.pas:\d+):\d+: warning: .*\[(W\d+)\]$", result.err, re.MULTILINE)

    def test_textbook_program_has_none(self) -> None:
        self.assertEqual(self.warnings(MAIN % ("''", "")), [])

    def test_near_routines_on_the_way(self) -> None:
        self.assertEqual(self.warnings("""uses Overlay, First; {$O First}
            procedure Direct; far; begin Run end;
            procedure Outer; begin Direct end;
            procedure Aside; var P: Pointer; begin P := @Run; WriteLn(P = nil) end;
            begin Outer; Aside end."""), [("main.pas:3", "W7")])

    def test_order_of_units(self) -> None:
        for units in ("First, Overlay", "First"):
            self.assertEqual(self.warnings(f"uses {units};\n{{$O First}} begin Run end."), [("main.pas:2", "W8")])

    def test_interrupts_and_initialization(self) -> None:
        self.write("ticks.pas", "{$O+,F+} unit Ticks; interface implementation\nprocedure Tick; interrupt; begin end;\n"
                                "begin end.")
        self.assertEqual(self.warnings("uses Overlay, Ticks; {$O Ticks} begin end."),
                         [("main.pas:1", "W9"), ("ticks.pas:2", "W6")])
        self.assertEqual(self.warnings("uses Overlay, Ticks; begin end."), [])
