"""Commands, options and help."""
from __future__ import annotations

import re

from commands.base import CommandTest
from harness import ROOT

ARGUMENTS = "var I: Integer; begin for I := 0 to ParamCount do Write(ParamStr(I), '|'); Halt(ParamCount) end."


class Usage(CommandTest):
    def test_version_is_the_newest_in_the_changelog(self) -> None:
        version = re.findall(r"^## (\d\S+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[0]
        self.assert_prints(self.mpa("--version"), f"mpa (Megapascal) {version}\n")

    def test_help_lists_the_commands(self) -> None:
        text = self.mpa("--help").out
        documented = re.findall(r"^\| `mpa (\w+)", (ROOT / "docs/commands.md").read_text(), re.MULTILINE)
        self.assertCountEqual(self.commands(), documented)
        bare = self.mpa()
        self.assertEqual((bare.status, bare.out, bare.err), (2, "", text))

    def test_the_manual_has_every_option(self) -> None:
        manual = (ROOT / "docs/commands.md").read_text()
        for command in self.commands():
            text = self.mpa(command, "--help").out
            self.assertTrue(text.startswith(f"Usage: mpa {command} "), text)
            for option in re.findall(r"--[a-z-]+", text):
                self.assertIn(f"`{option}", manual)

    def test_mistakes(self) -> None:
        for words, reason in [
            ("biuld hello.pas", "'biuld' is neither a command nor a file"),
            ("hello", "neither a command nor a file (did you mean hello.pas?)"),
            ("run", "FILE is missing"),
            ("run --check=yes hello.pas", "option '--check' takes no value"),
            ("debug --sandbox hello.pas", "unknown option '--sandbox'"),
            ("run --replay=any --cpus=2 hello.pas", "makes every choice itself"),
            ("run --bogus hello.pas", "unknown option '--bogus'"),
            ("check --native hello.pas", "unknown option '--native'"),
            ("build hello.pas -o", "'-o' needs a value"),
            ("check hello.pas other.pas", "unexpected 'other.pas'"),
            ("run --engine fast hello.pas", "auto, interp, paged or native, not 'fast'"),
            ("run --float=single hello.pas", "exact or double"),
            ("run --switch-engines-every 0 hello.pas", "a number from 1 up"),
        ]:
            self.assert_refuses(self.mpa(*words.split()), reason, status=2)
        self.assert_refuses(self.mpa_with({"MPA_SWITCH_ENGINES_EVERY": "often"}, "hello.pas"), "MPA_SWITCH", status=2)

    def test_help_as_a_word(self) -> None:
        self.assertEqual(self.mpa("help"), self.mpa("--help"))
        self.assertEqual(self.mpa("help", "trace"), self.mpa("trace", "--help"))

    def test_a_file_that_is_nearly_named(self) -> None:
        self.write("old/GAME.PAS", "begin end.")
        for typed in ("old/game.pas", "old/game", "OLD\\GAME"):
            self.assert_refuses(self.mpa("check", typed), "No such file or directory (did you mean old/GAME.PAS?)")
        self.assertNotIn("did you mean", self.mpa("check", "old/other").err)

    def test_a_command_takes_each_choice_that_its_help_names(self) -> None:
        for command in ("run", "trace", "debug"):
            line = re.findall(r"--engine NAME +(.*)", self.mpa(command, "--help").out)[0]
            named = re.findall(r"auto|interp|paged|native", line)
            self.assertEqual(self.mpa("--complete", command, "--engine", "").out.split(), ["words", *named])
            for engine in named:
                self.assertEqual(self.mpa(command, "--engine", engine, "hello.pas").status, 0)

    def test_words_after_the_file_are_the_programs(self) -> None:
        self.write("args.pas", ARGUMENTS)
        for start in ("run", "", "--engine=interp", "run --"):
            result = self.mpa(*f"{start} args.pas --help -U".split())
            self.assertEqual((result.status, result.out), (2, "C:\\args.pas|--help|-U|"))

    def test_file_without_an_extension(self) -> None:
        self.write("hello", self.read("hello.pas"))
        self.assert_prints(self.mpa("hello"), "Hello\n")


class CompilerOptions(CommandTest):
    def test_folders(self) -> None:
        self.write("main.pas", "uses Greeting; {$I count.inc} begin WriteLn(Word1, Count) end.")
        self.write("my units/GREETING.PAS", "unit Greeting; interface const Word1 = 'Hej'; implementation end.")
        self.write("inc/Count.Inc", "const Count = 3;")
        self.assertIn("[E15]", self.mpa("main.pas").err)
        self.assert_prints(self.mpa("-U", "none", "-U", "my units", "-Iinc", "main.pas"), "Hej3\n")

    def test_defines_and_switches_win_over_tpc_cfg(self) -> None:
        self.write("main.pas", "begin {$IFDEF A} Write('a'); {$ENDIF} {$IFDEF B} Write('b'); {$ENDIF}\n"
                               "{$IFOPT R+} Write('r'); {$ENDIF} {$IFOPT Q+} Write('q'); {$ENDIF} end.")
        self.write("TPC.CFG", "/DA\r\n/$R+\r\n")
        self.assert_prints(self.mpa("main.pas"), "ar")
        self.assert_prints(self.mpa("-D", "b", "--switch", "R-,Q+", "main.pas"), "abq")

    def test_float(self) -> None:
        self.write("main.pas", "begin Write(SizeOf(Real)) end.")
        self.assert_prints(self.mpa("--float=exact", "main.pas"), "6")
        self.assert_prints(self.mpa("--float=double", "main.pas"), "8")


class Explain(CommandTest):
    def headings(self, code: str) -> list[str]:
        return re.findall(r"^\S[^:]*", self.mpa("explain", code).out, re.MULTILINE)

    def test_kinds(self) -> None:
        self.assertEqual(self.headings("3"), ["Compile error 3", "Run-time error 3"])
        self.assertEqual(self.headings("e3"), ["Compile error 3"])
        self.assertEqual(self.headings("R3"), ["Run-time error 3"])
        self.assertEqual(self.headings("W3"), ["Warning 3"])
        self.assertEqual(self.headings("201"), ["Run-time error 201"])

    def test_unknown_codes(self) -> None:
        for code in ("999", "E201", "X3", "3x", "", "4294967299"):
            self.assert_refuses(self.mpa("explain", code), "there is no error or warning")

    def test_every_code_of_the_compiler_has_a_text(self) -> None:
        codes = re.findall(r"\b([EW])_\w+ = ([1-9]\d*)", (ROOT / "src/compiler/errors.h").read_text())
        self.assertGreater(len(codes), 100)
        for letter, number in codes:
            result = self.mpa("explain", letter + number)
            self.assertEqual(result.status, 0, result.err)
            self.assertLessEqual(max(map(len, result.out.splitlines())), 80)
