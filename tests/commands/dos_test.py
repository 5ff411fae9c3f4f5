"""Drives, long names, attributes, Exec, the printer and filters: where DOS meets the host."""
from __future__ import annotations

import os
import random
import time

from commands.base import CommandTest, Result

LIST = """uses Dos; var S: SearchRec; T: Text; Line: string;
begin
  FindFirst(ParamStr(1), Hidden, S);
  while DosError = 0 do
  begin
    Assign(T, 'd\\' + S.Name); Reset(T); ReadLn(T, Line); Close(T); WriteLn(S.Name, '=', Line);
    if ParamCount > 1 then Erase(T);
    FindNext(S)
  end
end."""


class DosTest(CommandTest):
    def program(self, body: str, *options: str) -> Result:
        return self.run_source("uses Dos; var T: Text; F: file; S: string; W: Word; L: LongInt; R: Registers;\n"
                               f"Found: SearchRec; begin {body} end.", *options)


class OwnName(DosTest):
    SOURCE = """var F: file; begin WriteLn(ParamStr(0)); ChDir('\\deep');
        FileMode := 0; Assign(F, ParamStr(0)); Reset(F) end."""

    def test_it_is_a_full_dos_path_that_opens(self) -> None:
        self.write("main.pas", self.SOURCE)
        self.write("deep/My Games/Play.pas", self.SOURCE)
        self.assert_prints(self.mpa("main.pas"), "C:\\main.pas\n")
        self.assert_prints(self.mpa("--sandbox", "./deep/My Games/Play.pas"), "C:\\deep\\My Games\\Play.pas\n")
        self.assert_prints(self.mpa(str(self.folder / "main.pas")), "C:\\main.pas\n")

    def test_outside_the_drives_the_folder_is_the_hosts(self) -> None:
        self.write("main.pas", self.SOURCE)
        self.write("disk/deep/x", "")
        self.assert_prints(self.mpa("--mount", "C=disk", "main.pas"), f"{self.folder.resolve()}\\main.pas\n")

    def test_an_executable_that_was_found_through_path_knows_its_folder(self) -> None:
        self.write("deep/main.pas", self.SOURCE)
        self.assertEqual(self.mpa("build", "--native", "deep/main.pas").status, 0)
        self.assert_prints(self.execute("/usr/bin/env", "PATH=deep", "main"), "C:\\deep\\main\n")


class Drives(DosTest):
    def test_a_drive_that_is_not_mounted_names_the_option(self) -> None:
        result = self.program("Assign(T, 'a:x'); Reset(T)")
        self.assertEqual(result.status, 3)
        self.assertIn("drive A: is not ready; --mount A=DIR", result.err)

    def test_the_chain_of_drive_parameter_blocks_ends(self) -> None:
        self.assert_prints(self.program("""R.AH := $52; MsDos(R); L := MemL[R.ES:R.BX];
            repeat Write(Chr(65 + Mem[L shr 16:Word(L)])); L := MemL[L shr 16:Word(L) + $19]
            until Word(L) = $FFFF"""), "C")

    def test_each_drive_has_its_own_current_folder(self) -> None:
        self.write("disk/Games/Score.dat", "17")
        self.assert_prints(self.program(r"""ChDir('a:\games'); GetDir(0, S); WriteLn(S); ChDir('c:');
            Assign(T, 'A:SCORE.DAT'); Reset(T); Read(T, W); WriteLn(W, ' ', FExpand('a:x'), ' ', FExpand('x'));
            WriteLn(DiskSize(1) > 0, ' ', DiskSize(2)); {$I-} Close(T); Rename(T, 'c:moved'); WriteLn(IOResult)""",
                                        "--mount", "a=disk"), "A:\\GAMES\n17 A:\\GAMES\\X C:\\X\nTRUE -1\n17\n")

    def test_mounting_c_above_keeps_the_current_folder(self) -> None:
        self.assert_prints(self.program("GetDir(0, S); WriteLn(S)", "--mount", "C=.."), "C:\\WORK\n")

    def test_bad_mounts_are_refused(self) -> None:
        self.assert_refuses(self.program("", "--mount", "A=none"), "cannot mount 'none' as A:")
        self.assert_refuses(self.program("", "--mount", "floppy"), "a letter and a folder", 2)

    def test_free_space_fits_a_longint(self) -> None:
        self.assert_prints(self.program("WriteLn(DiskFree(0) > 0, DiskSize(0) >= DiskFree(3))"), "TRUETRUE\n")

    def test_host_paths_survive_fexpand_fsplit_and_fsearch(self) -> None:
        self.write("../Above.txt", "up")
        self.write("lib/x", "")
        self.assert_prints(self.program(f"""Assign(T, FExpand('../Above.txt')); Reset(T); Read(T, S); WriteLn(S);
            FSplit('lib/x.y', DirStr(Pointer(@S)^), NameStr(Pointer(@R)^), ExtStr(Pointer(@Found)^)); WriteLn(S);
            WriteLn(FSearch('x', '/none:{self.folder}/lib'))"""), f"up\nlib/\n{self.folder}/lib/x\n")


class LongNames(DosTest):
    NAMES = [".profile", "Long file name.text", "SAME.TXT", "a.b.c", "aux.c", "longfilename2.text",
             "same.txt", "ünï.é+"]

    def setUp(self) -> None:
        super().setUp()
        self.write("list.pas", LIST)
        for name in self.NAMES:
            self.write(f"d/{name}", name)

    def test_every_alias_opens_its_file(self) -> None:
        aliases = ["PROFIL~1", "LONGFI~1.TEX", "SAME.TXT", "AB~1.C", "AUX~1.C", "LONGFI~2.TEX", "SAME~1.TXT",
                   "__N__~1.___"]
        self.assert_prints(self.mpa("list.pas", "d\\*.*"), "".join(f"{a}={n}\n" for a, n in zip(aliases, self.NAMES)))

    def test_erasing_during_a_search_misses_nothing(self) -> None:
        for number in range(150):
            self.write(f"d/report number {number}.txt", str(number))
        self.assertEqual(len(self.mpa("list.pas", "d\\*.*", "erase").out.splitlines()), 150 + len(self.NAMES))
        self.assertEqual(os.listdir(self.folder / "d"), [])

    def test_a_long_pattern_or_name_is_found(self) -> None:
        for pattern in ("d/longfilename*.text", "d/LongFileName2.text", "d/longfi~2.tex"):
            self.assert_prints(self.mpa("list.pas", pattern), "LONGFI~2.TEX=longfilename2.text\n")

    def test_a_cut_name_never_replaces_a_long_one(self) -> None:
        self.write("students2024.txt", "kept")
        result = self.program("Assign(T, 'students.txt'); {$I-} Erase(T); WriteLn(IOResult); Rewrite(T)")
        self.assert_prints(result, "2\n")
        self.assertEqual(self.read("students2024.txt"), b"kept")


class Attributes(DosTest):
    def test_read_only_binds_even_root(self) -> None:
        self.write("data", "kept")
        self.assert_prints(self.program("""Assign(F, 'data'); SetFAttr(F, ReadOnly + Archive); GetFAttr(F, W); Write(W);
            {$I-} Rewrite(F); Write(IOResult:2); Reset(F); Write(IOResult:2); Erase(F); Write(IOResult:2)"""),
                           "33 5 5 5")
        self.assertEqual(((self.folder / "data").stat().st_mode & 0o222, self.read("data")), (0, b"kept"))

    def test_a_time_that_is_set_outlasts_later_writes(self) -> None:
        self.program("Assign(T, 'x'); Rewrite(T); Write(T, 'a'); SetFTime(T, 483356079); Close(T)")
        self.assertEqual(time.localtime((self.folder / "x").stat().st_mtime)[:6], (1994, 6, 15, 13, 45, 30))

    def test_the_environment_is_the_hosts_even_where_it_does_not_fit(self) -> None:
        self.write("main.pas",
                   "uses Dos; begin WriteLn(GetEnv('colour'), GetEnv('Colour'), Length(GetEnv('wide'))) end.")
        self.assert_prints(self.mpa_with({"COLOUR": "red", "colour": "blue", "WIDE": "x" * 300}, "main.pas"),
                           "bluered255\n")


class Country(DosTest):
    def test_capitals_follow_the_code_page(self) -> None:
        body = "R.AX := $6520; R.DL := $A4; MsDos(R); Write(R.DL); R.AX := $6601; MsDos(R); Write(R.BX:4)"
        self.assert_prints(self.program(body), "165 437")
        self.assert_prints(self.program(body, "--codepage", "866"), "132 866")
        self.mpa("build", "--codepage", "866", "main.pas")
        self.assert_prints(self.mpa("run", "main.pcode"), "132 866")


class ControlBlocks(DosTest):
    @staticmethod
    def call(function: str, block: str = "S") -> str:
        return f"S := {block}; R.AH := {function}; R.DS := Seg(S); R.DX := Ofs(S) + 1; MsDos(R);"

    def test_renaming_by_a_pattern(self) -> None:
        for name in ["a1.tmp", "a long name.tmp", "b.tmp"]:
            self.write(name, name)
        self.assert_prints(self.program(self.call("$17", "#0'A???????TMP     ????????BAK'") + "Write(R.AL)"), "0")
        self.assertEqual(self.files(), ["A1.BAK", "ALONGN~1.BAK", "b.tmp", "hello.pas", "main.pas"])

    def test_a_label_is_not_a_file(self) -> None:
        for function in ["$13", "$16"]:
            self.assert_prints(self.program(self.call(function, "#255'     '#8#0'MAIN    PAS'") + "Write(R.AL)"), "255")
            self.assertIn(b"MsDos", self.read("main.pas"))

    def test_a_block_that_is_never_closed_loses_nothing(self) -> None:
        body = self.call("$16", "#0'DATA    BIN'") + f"for W := 1 to 30 do begin {self.call('$15')} end"
        for options in [(), ("--sandbox",)]:
            self.assert_prints(self.program(body, *options), "")
            self.assertEqual(len(self.read("DATA.BIN")), 30 * 128)


class Exec(DosTest):
    REPORT = "; WriteLn(DosError, ' ', DosExitCode)"

    def test_a_host_program_runs_in_the_current_folder_and_in_order(self) -> None:
        self.write("sub/x", "contents\n")
        self.assert_prints(self.program("WriteLn('first'); ChDir('sub'); Exec('/bin/sh', '-c \"cat x; exit 7\"')"
                                        + self.REPORT), "first\ncontents\n0 7\n")

    def test_the_table_in_the_psp_redirects_a_child(self) -> None:
        body = """Assign(F, 'out'); Rewrite(F); W := Mem[PrefixSeg:$19];
            Mem[PrefixSeg:$19] := Mem[PrefixSeg:$18 + FileRec(F).Handle]; Exec('/bin/echo', 'one');
            Mem[PrefixSeg:$19] := W; Close(F); Exec('/bin/echo', 'two')"""
        self.assert_prints(self.program(body), "two\n")
        self.assertEqual(self.read("out"), b"one\n")

    def test_an_exe_is_the_pascal_program_of_that_name(self) -> None:
        self.write("sub/CHILD.EXE", "MZ")
        self.write("sub/child.pas", "var S: string; begin GetDir(0, S); WriteLn(S, ParamStr(2)); Halt(3) end.")
        self.assert_prints(self.program("ChDir('sub'); Exec('CHILD.EXE', 'a b')" + self.REPORT), "C:\\SUBb\n0 3\n")

    def test_a_built_executable_can_start_a_pascal_program(self) -> None:
        self.program("Exec('hello.exe', '')")
        self.mpa("build", "--native", "main.pas")
        self.assert_prints(self.execute("./main"), "Hello\n")

    def test_output_can_be_redirected_by_duplicating_handles(self) -> None:
        self.assert_prints(self.program("""Assign(F, 'log'); Rewrite(F, 1); S := 'a'; BlockWrite(F, S[1], 1);
            R.AH := $45; R.BX := 1; MsDos(R); W := R.AX; R.AH := $46; R.BX := FileRec(F).Handle; R.CX := 1; MsDos(R);
            Exec('hello.exe', ''); Write('z'); R.AH := $46; R.BX := W; R.CX := 1; MsDos(R); Write(FileSize(F))"""), "8")
        self.assertEqual(self.read("log"), b"aHello\nz")

    def test_what_cannot_run_says_why(self) -> None:
        self.write("game.exe", "MZ")
        for name, error, reason in (("GetEnv('COMSPEC')", 2, "no DOS command interpreter"),
                                    ("'GAME.EXE'", 11, "DOS program")):
            result = self.program(f"Exec({name}, '/c echo > made')" + self.REPORT)
            self.assertEqual(result.out, f"{error} 0\n")
            self.assertIn(reason, result.err)
        self.assert_prints(self.program("Exec('none.exe', '')" + self.REPORT), "2 0\n")
        self.assertNotIn("made", self.files())


class Printer(DosTest):
    def test_printing_adds_to_a_file_that_is_made_only_then(self) -> None:
        self.write("idle.pas", "uses Printer; begin end.")
        self.write("print.pas",
                   "uses Printer; var T: Text; begin Write(Lst, 1); Assign(T, 'prn'); Rewrite(T); WriteLn(T) end.")
        self.assert_prints(self.mpa("idle.pas"), "")
        self.assertNotIn("printer.txt", self.files())
        self.assertIn("printer.txt", self.mpa("print.pas").err)
        self.assert_prints(self.mpa("--printer", "printer.txt", "print.pas"), "")
        self.assertEqual(self.read("printer.txt"), b"1\r\n1\r\n")
        self.assertEqual(self.mpa("--printer", "none/x", "print.pas").status, 160)

    def test_dos_prints_a_character_and_int_29h_shows_one(self) -> None:
        body = "R.AH := 5; R.DL := 80; MsDos(R); R.AL := 83; Intr($29, R)"
        self.assert_prints(self.program(body, "--printer", "out"), "S")
        self.assertEqual(self.read("out"), b"P")


class Filters(CommandTest):
    BY_LINE = "var S: string; begin while not Eof do begin ReadLn(S); WriteLn(S) end end."
    BY_CHARACTER = "var C: Char; begin while not Eof do begin Read(C); Write(C) end end."
    BY_BLOCK = """var I, O: file; B: array[1..%d] of Byte; N: Word; begin Assign(I, ParamStr(1)); Reset(I, 1);
        Assign(O, ParamStr(2)); Rewrite(O, 1);
        repeat BlockRead(I, B, SizeOf(B), N); BlockWrite(O, B, N) until N = 0 end."""

    def copy(self, source: str, data: bytes, *arguments: str) -> bytes:
        self.write("main.pas", source)
        done = self.mpa_on_bytes(data, "main.pas", *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_text_is_copied_unchanged(self) -> None:
        for line in ("\ufeffПривет, ☺ ─ 日本\n".encode(), bytes(range(32, 256)) + b"\n"):
            for source in (self.BY_LINE, self.BY_CHARACTER):
                self.assertTrue(self.copy(source, line * 3000) == line * 3000)

    def test_no_return_slips_out_where_a_read_divides_a_line_end(self) -> None:
        self.assertTrue(self.copy(self.BY_CHARACTER, b"x" + b"\r\n" * 200000) == b"x" + b"\n" * 200000)

    def test_blocks_copy_any_bytes(self) -> None:
        data = random.Random(1).randbytes(300000) + b"\x1a\r\n\n\r"
        self.write("in", data)
        for size in (100, 40000):
            self.assertTrue(self.copy(self.BY_BLOCK % size, data) == data)
            self.copy(self.BY_BLOCK % size, b"", "in", "out")
            self.assertTrue(self.read("out") == data)
