"""How errors and warnings are shown."""
from __future__ import annotations

import json
import os
import pty

from commands.base import CommandTest

MISSPELT = "var Count: Integer;\nbegin Cuont := 1 end.\n"
UNUSED = "procedure P; var Idle: Byte; begin end;\nbegin P end.\n"


class Diagnostics(CommandTest):
    def excerpt(self, line: bytes) -> list[str]:
        """The source line and the marks under it, for an unknown name Bad."""
        self.write("main.pas", b"begin\n" + line + b"\nend.")
        return [shown[len("    2 | "):] for shown in self.mpa("check", "main.pas").err.splitlines()[1:3]]

    def test_error(self) -> None:
        self.write("main.pas", MISSPELT)
        for command in ("check", "run", "build", "dis", "map"):
            result = self.mpa(command, "main.pas")
            self.assertEqual((result.status, result.out), (1, ""))
            self.assertRegex(result.err, r"\Amain.pas:2:7: error: unknown identifier 'Cuont' \[E3\]\n"
                                         r"    2 \| begin Cuont := 1 end.\n"
                                         r"      \|       \^~~~~\n"
                                         r"  hint: .*'Count'")
        self.assertEqual(self.files(), ["hello.pas", "main.pas"])

    def test_marks_line_up(self) -> None:
        self.assertEqual(self.excerpt(b"\t{a}\tBad"), ["        {a}     Bad", "                ^~~"])
        self.assertEqual(self.excerpt("{é日本} Bad".encode()), ["{é日本} Bad", "        ^~~"])
        self.assertEqual(self.excerpt("{é╔═} Bad".encode("cp437")), ["{é╔═} Bad", "      ^~~"])

    def test_controls_do_not_reach_the_terminal(self) -> None:
        self.assertEqual(self.excerpt("{\x1b[2J\a\x9b} Bad".encode()), ["{␛[2J␇�} Bad", "         ^~~"])

    def test_long_line_is_clipped(self) -> None:
        line, marks = self.excerpt(b"WriteLn; " * 500 + b"Bad" + b"; WriteLn" * 500)
        self.assertRegex(line, r"^\.\.\..{100,110}\.\.\.$")
        self.assertEqual(marks, " " * line.index("Bad") + "^~~")

    def test_an_overrun_into_output_is_named(self) -> None:
        self.write("main.pas", "var A: array[1..2] of Byte; begin FillChar(A, 600, 0); WriteLn end.")
        result = self.mpa("main.pas")
        self.assertEqual(result.status, 105)
        self.assertIn("a standard file has been overwritten", result.err)

    def test_only_check_and_build_show_warnings(self) -> None:
        self.write("main.pas", UNUSED)
        for command in ("check", "build"):
            result = self.mpa(command, "main.pas")
            self.assertEqual(result.status, 0)
            self.assertRegex(result.err, r"\Amain.pas:1:18: warning: .*Idle.* \[W3\]\n")
        self.assert_prints(self.mpa("run", "main.pas"), "")

    def test_colour_on_a_terminal(self) -> None:
        self.write("main.pas", MISSPELT)
        for refusal, is_coloured in (("", True), ("1", False)):
            screen, terminal = pty.openpty()
            self.execute(str(self.mpa_path), "check", "main.pas", stderr=terminal, TERM="xterm", NO_COLOR=refusal)
            self.assertEqual(b"\x1b[1;31merror" in os.read(screen, 4096), is_coloured)
            os.close(screen)
            os.close(terminal)


class Json(CommandTest):
    def test_clean_file(self) -> None:
        self.assert_prints(self.mpa("check", "--json", "hello.pas"), "[]\n")

    def test_error_with_a_note_in_a_dos_source(self) -> None:
        self.write("main.pas", "var A: Byte;\n{ü} A: Word;\nbegin A := 1 end.".encode("cp437"))
        result = self.mpa("check", "main.pas", "--json")
        self.assertEqual((result.status, result.err), (1, ""))
        error = json.loads(result.out)[0]
        self.assertEqual([error[key] for key in ("severity", "code", "file", "line", "column", "length", "source")],
                         ["error", "E4", "main.pas", 2, 5, 1, "{ü} A: Word;"])
        self.assertEqual([(note["severity"], note["line"]) for note in error["notes"]], [("note", 1)])

    def test_missing_file(self) -> None:
        [error] = json.loads(self.mpa("check", "--json", "none.pas").out)
        self.assertEqual([error[key] for key in ("code", "file", "line")], [None, "none.pas", None])
