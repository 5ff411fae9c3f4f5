"""Each guard of --sandbox. What lies outside is a folder that the test makes beside the working one."""
from __future__ import annotations

import os
import subprocess
from pathlib import Path

from commands.base import CommandTest, Result
from harness import TIMEOUT

DECLARATIONS = "uses Dos; var T: Text; F: file; S: string; W: Word; R: Registers; Found: SearchRec;"


class SandboxTest(CommandTest):
    def confined(self, body: str, *options: str) -> Result:
        return self.run_source(f"{DECLARATIONS} begin {body} end.", "--sandbox", *options)


class Files(SandboxTest):
    def setUp(self) -> None:
        super().setUp()
        self.outside = self.folder.parent / "outside"
        self.write("../outside/secret", "const Secret = 'revealed';")
        self.write("../outside/lib.pas", "unit Lib; interface implementation begin WriteLn('revealed') end.")
        (self.outside / "empty").mkdir()
        (self.folder / "sub").mkdir()
        (self.folder / "link").symlink_to("../outside")
        (self.folder / "absolute").symlink_to(self.outside)
        self.routes = ["../outside/", "..\\OUTSIDE\\", "sub/../../outside/", "C:..\\outside\\",
                       "\\sub\\..\\..\\outside\\", "link/", "LINK\\", "absolute/", f"{self.outside}/"]
        self.before = self.state_outside()

    def state_outside(self) -> list[tuple[Path, int, int, int]]:
        return [(path, (status := path.stat()).st_mode, status.st_size, status.st_ctime_ns)
                for path in sorted(self.outside.rglob("*"))]

    def assert_denied_by_every_route(self, *attempts: str) -> None:
        """Each attempt uses the folder in S, and sets W to its error."""
        body = "{$I-}" + "".join(f"S := '{route}'; W := 0; {attempt}; Write(W);\n"
                                 for route in self.routes for attempt in attempts)
        self.assert_prints(self.confined(body), "5" * len(self.routes) * len(attempts))
        self.assertEqual(self.state_outside(), self.before)

    def test_files_cannot_be_used(self) -> None:
        self.assert_denied_by_every_route(
            *(f"Assign(T, S + 'secret'); {use}; W := IOResult"
              for use in ("Reset(T)", "Append(T)", "Rewrite(T)", "Erase(T)", "Rename(T, 'taken')")),
            "Assign(F, S + 'new'); Rewrite(F); W := IOResult",
            "Assign(F, 'hello.pas'); Rename(F, S + 'new'); W := IOResult")

    def test_folders_cannot_be_used(self) -> None:
        self.assert_denied_by_every_route("MkDir(S + 'new'); W := IOResult", "RmDir(S + 'empty'); W := IOResult",
                                          "ChDir(S); W := IOResult",
                                          "FindFirst(S + '*.*', AnyFile, Found); W := DosError")

    def test_what_exists_cannot_be_told_from_what_does_not(self) -> None:
        self.assert_denied_by_every_route(*(f"Assign(F, S + '{name}'); GetFAttr(F, W); W := DosError"
                                            for name in ("secret", "none", "none/none")))

    def test_int_21h_is_no_way_round(self) -> None:
        self.assert_denied_by_every_route(*(
            f"S := S + 'secret'#0; R.AX := ${ax}; R.BX := 2; R.CX := 1; R.DS := Seg(S); R.SI := Ofs(S[1]); "
            f"R.DX := {'$11' if ax == '6C00' else 'R.SI'}; MsDos(R); W := R.AX"
            for ax in ("3C00", "3D00", "4100", "4301", "5B00", "6C00")))

    def test_links_to_files_are_not_followed_out(self) -> None:
        (self.folder / "file").symlink_to("../outside/secret")
        (self.folder / "printer.txt").symlink_to("../outside/new")
        result = self.confined("""{$I-} FindFirst('file', AnyFile, Found); Write(DosError); Assign(T, 'printer.txt');
            Rewrite(T); Write(IOResult:2); Assign(T, 'prn'); Rewrite(T); Write(T, 1); W := IOResult; Write(W:4); {$I+}
            Assign(T, 'file'); Reset(T)""")
        self.assertEqual((result.status, result.out), (5, "18 5 160"))
        self.assertIn("outside the sandbox", result.err)
        self.assertEqual(self.state_outside(), self.before)

    def test_the_compiler_reads_nothing_outside(self) -> None:
        self.write("tpc.cfg", "/U../outside /I../outside")
        (self.folder / "lib.pas").symlink_to("../outside/lib.pas")
        sources = [f"{{$I {route}secret.}} begin WriteLn(Secret) end." for route in [*self.routes, ""]]
        for source in [*sources, "uses Lib; begin end.", "{$L ../outside/secret.} begin end."]:
            self.write("main.pas", source)
            result = self.mpa("run", "--sandbox", "main.pas")
            self.assertEqual(result.status, 1, source)
            self.assertNotIn("revealed", result.out + result.err)
        self.write("main.pas", sources[0])
        self.assert_prints(self.mpa("run", "main.pas"), "revealed\n")

    def test_what_the_user_names_is_inside(self) -> None:
        self.write("main.pas", "uses Lib; var T: Text; begin Assign(T, 'a:secret'); Reset(T) end.")
        self.assert_prints(self.mpa("--sandbox", "-U", "../outside", "--mount", "A=link", "main.pas"), "revealed\n")

    def test_the_working_folder_is_free_to_use(self) -> None:
        self.assert_prints(self.confined(f"""MkDir('new'); ChDir('new'); Assign(T, '..\\sub\\x'); Rewrite(T);
            Close(T); Rename(T, '{self.folder}/y'); ChDir('\\'); RmDir('new');
            FindFirst('Y', 0, Found); Write(Found.Name)"""), "Y")


class Surroundings(SandboxTest):
    def test_exec_is_refused(self) -> None:
        result = self.confined("Exec('/bin/touch', 'made'); Write(DosError); Exec('hello.exe', ''); Write(DosError)")
        self.assertEqual((result.out, self.files()), ("55", ["hello.pas", "main.pas"]))
        self.assertIn("the sandbox does not allow it", result.err)

    def test_the_environment_is_nowhere_in_memory(self) -> None:
        self.environment.update(TOKEN="#*#*", WIDE="x" * 300)
        body = """Write(EnvCount > 0, GetEnv('TOKEN'), GetEnv('WIDE') <> '');
            for W := 0 to $1FFF do if MemL[0:W] = $2A232A23 then Write('found')"""
        self.assert_prints(self.confined(body), "FALSEFALSE")
        self.assert_prints(self.mpa("main.pas"), "TRUE#*#*TRUEfound")

    def test_native_code_works_and_leaves_the_cache_alone(self) -> None:
        result = self.confined("Write(1)", "--engine", "native", "--disk-limit", "1", "--cpu-limit", "1")
        self.assert_prints(result, "1")
        self.assertFalse(self.cache.exists())

    def test_the_status_is_the_programs(self) -> None:
        self.assertEqual(self.confined("Halt(1)"), Result(1, "", ""))


class Limits(SandboxTest):
    def assert_reaches(self, result: Result, limit: str) -> None:
        self.assertEqual(result.status, 124, result.err)
        self.assertIn(f"the {limit} was reached", result.err)

    def test_cpu_time(self) -> None:
        for engine in ("interp", "native"):
            result = self.confined("WriteLn('begun'); repeat until False", "--cpu-limit", "0.2", "--engine", engine)
            self.assert_reaches(result, "CPU time limit of 0.2 s")
            self.assertEqual(result.out, "begun\n")

    def test_wall_time(self) -> None:
        self.write("main.pas", "begin ReadLn end.")
        reader, writer = os.pipe()
        done = subprocess.run([self.mpa_path, "--wall-limit", "0.1", "main.pas"], cwd=self.folder, stdin=reader,
                              capture_output=True, text=True, timeout=TIMEOUT)
        os.close(reader)
        os.close(writer)
        self.assert_reaches(Result(done.returncode, done.stdout, done.stderr), "wall time limit of 0.1 s")

    def test_compiling_is_covered(self) -> None:
        for level in range(4):
            self.write(f"{level}.inc", f"{{$I {level + 1}.inc}}" * 9)
        self.write("4.inc", "{ nothing }" * 3000)
        self.write("main.pas", "{$I 0.inc} begin end.")
        self.assert_reaches(self.mpa("--cpu-limit", "0.01", "main.pas"), "CPU time limit of 0.01 s")
        if not self.is_sanitized():  # AddressSanitizer cannot run under such a limit
            self.assert_reaches(self.mpa("--memory-limit", "32M", "main.pas"), "memory limit of 32M")

    def test_output(self) -> None:
        self.assert_prints(self.confined("Write('':1024)", "--output-limit", "1K"), " " * 1024)
        self.assert_reaches(self.confined("Write('':1025)", "--output-limit", "1K"), "output limit of 1K")
        result = self.confined("repeat WriteLn('':99) until False")
        self.assert_reaches(result, "output limit of 16M")
        self.assertLessEqual(len(result.out), 16 << 20)

    def test_standard_error_counts_as_output(self) -> None:
        result = self.confined("TextRec(Output).Handle := 2; repeat WriteLn until False", "--output-limit", "99")
        self.assert_reaches(result, "output limit of 99 bytes")

    def test_disk(self) -> None:
        create = "Assign(F, 'x'); Rewrite(F, 1);"
        for body in (create + "repeat BlockWrite(F, S, 256) until False", create + "Seek(F, 2000000); Truncate(F)",
                     create + "Seek(F, 2000000); BlockWrite(F, S, 1)",
                     "repeat Inc(W); Str(W, S); MkDir('d' + S) until False",
                     "repeat Inc(W); Str(W, S); Assign(F, S); Rewrite(F); Close(F) until False",
                     "repeat Assign(F, 'y'); Rewrite(F); Erase(F); BlockWrite(F, Mem[0:0], 400) until False",
                     "Assign(T, 'prn'); Rewrite(T); repeat WriteLn(T, '':99) until False"):
            (self.folder / "x").unlink(missing_ok=True)
            self.assert_reaches(self.confined(body, "--disk-limit", "100K"), "disk limit of 100K")
            self.assertLessEqual(max((self.folder / name).stat().st_size for name in self.files()), 100 << 10)

    def test_space_that_is_freed_can_be_used_again(self) -> None:
        self.assert_prints(self.confined("""for W := 1 to 50 do begin Assign(F, 'x'); Rewrite(F);
            BlockWrite(F, Mem[0:0], 400); Close(F); if Odd(W) then Erase(F) end;
            Write(DiskFree(0))""", "--disk-limit", "100K"), "32768")

    def test_a_bad_limit_is_refused(self) -> None:
        for option, value in (("--cpu-limit", "0"), ("--wall-limit", "nan"), ("--disk-limit", "5X")):
            self.assert_refuses(self.confined("", option, value), f"{option} must be", 2)
