"""mpa test."""
from __future__ import annotations

import json
import os
from typing import Any
from xml.etree import ElementTree

from commands.base import CommandTest

SUM = "var A, B: Integer;\nbegin Read(A, B);\n%s end."
PROGRAMS = {
    "right": SUM % "WriteLn(A + B, '  ')",
    "typo": SUM % "WriteLn(A + C)",
    "wrong": SUM % "WriteLn(Abs(A + B)); if A < 0 then Write('<&'#27#255)",
    "crash": SUM % "WriteLn(A + B div (A - 1))",
    "loop": SUM % "repeat WriteLn(A) until False",
}


class Grading(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        for name, contents in {"2.in": "1 2\n", "2.out": "3\r\n", "10.in": "-5 1", "10.ans": "-4"}.items():
            self.write(f"cases/{name}", contents)
        for name, source in PROGRAMS.items():
            self.write(f"{name}.pas", source)
        self.everyone = ["--output-limit", "1K", "cases", *(f"{name}.pas" for name in PROGRAMS)]

    def graded(self, *words: str) -> Any:
        return json.loads(self.mpa("test", "--json", *words).out)

    def verdicts(self, source: str, *options: str) -> list[str]:
        self.write("main.pas", source)
        return [case["verdict"] for case in self.graded("cases", "main.pas", *options)[0]["cases"]]

    def test_a_byte_order_mark_is_not_part_of_what_is_expected(self) -> None:
        self.write("cases/2.out", "\ufeff3\r\n")
        self.write("cases/3.in", "4 4")
        self.write("cases/3.expected", "\ufeffexit 0\r\n8\r\n")
        self.assertEqual(self.verdicts(PROGRAMS["right"]), ["passed"] * 3)

    def test_the_table_gives_each_verdict_with_its_reason(self) -> None:
        result = self.mpa("test", *self.everyone)
        self.assertEqual((result.status, result.err), (1, ""))
        self.assertEqual([" ".join(row.split()) for row in result.out.splitlines()[-5:]], [
            "right.pas 2/2 passed", "typo.pas 0/2 compile error", "wrong.pas 1/2 wrong output (1)",
            "crash.pas 0/2 wrong output (1), run-time error (1)", "loop.pas 0/2 limit reached"])
        for text in ("compile error 3 at typo.pas:3", "    --4\n    +4\n", "case 2: run-time error 200 at crash.pas:3",
                     "output limit of 1K"):
            self.assertIn(text, result.out)
        self.assertEqual(self.mpa("test", "cases", "right.pas").status, 0)

    def test_json(self) -> None:
        right, typo, wrong, crash, loop = self.graded(*self.everyone)
        self.assertEqual((right["passed"], right["total"]), (2, 2))
        self.assertEqual([case["case"] for case in right["cases"]], ["2", "10"])
        self.assertEqual([(each["cases"][0]["code"], each["cases"][0]["line"]) for each in (typo, crash)],
                         [(3, 3), (200, 3)])
        self.assertIn("\n--4\n+4\n", wrong["cases"][1]["detail"])
        self.assertEqual((loop["verdict"], loop["cases"][0]["limit"]), ("limit reached", "output"))

    def test_junit(self) -> None:
        suites = ElementTree.fromstring(self.mpa("test", "--junit", *self.everyone).out.encode())
        self.assertEqual([suite.get("failures") for suite in suites], ["0", "2", "1", "2", "2"])
        self.assertIn("+<&", suites[2][1][0].text or "")

    def test_exact_comparison(self) -> None:
        self.assertEqual(self.verdicts(PROGRAMS["right"], "--exact"), ["wrong output"] * 2)
        self.assertEqual(self.verdicts(SUM % "WriteLn(A + B)", "--exact"), ["passed", "wrong output"])

    def test_the_exit_status_counts(self) -> None:
        os.remove(self.folder / "cases/2.out")
        self.write("cases/2.expected", "exit 4\n3\n")
        self.assertEqual(self.verdicts(SUM % "WriteLn(A + B); Halt(4)"), ["passed", "run-time error"])

    def test_named_files_stand_for_the_streams(self) -> None:
        options = ["--input-file", "input.txt", "--output-file", "output.txt"]
        self.assertEqual(self.verdicts("""var A, B: Integer; begin Assign(Input, 'INPUT.TXT'); Reset(Input); Read(A, B);
            Assign(Output, 'OUTPUT.TXT'); Rewrite(Output); WriteLn(A + B) end.""", *options), ["passed"] * 2)
        self.assertEqual(self.verdicts(PROGRAMS["right"], *options), ["wrong output"] * 2)

    def test_a_run_has_only_its_own_inputs_and_leaves_nothing(self) -> None:
        self.write("cases/2/data.txt", "kept")
        self.write("cases/2.args", 'one "and two"\n')
        self.write("cases/2.out", "DATA.TXT and two")
        self.write("cases/10.ans", "")
        temporary = self.folder.parent / "temporary"
        temporary.mkdir()
        self.environment["TMPDIR"] = str(temporary)
        self.assertEqual(self.verdicts(f"""uses Dos; var S: SearchRec; T: Text; I: Integer; begin
            FindFirst('*.*', AnyFile, S); while DosError = 0 do begin Write(S.Name, ' '); FindNext(S) end;
            Write(ParamStr(2)); Assign(T, 'data.txt'); Rewrite(T); Close(T); SetFAttr(T, ReadOnly);
            MkDir('a'); for I := 1 to 300 do
              begin MkDir('b'); Assign(T, 'a'); Rename(T, 'b\\deeply-nested-folder');
                Assign(T, 'b'); Rename(T, 'a') end;
            {{$I-}} Assign(T, '{self.folder}/cases/2.out'); Reset(T); Halt(IOResult - 5) end."""), ["passed"] * 2)
        self.assertEqual((os.listdir(temporary), self.read("cases/2/data.txt")), ([], b"kept"))

    def test_answers_and_rivals_cannot_be_included(self) -> None:
        self.assertEqual(self.verdicts("const A = {$I cases/2.out}; begin WriteLn(A) end."), ["compile error"] * 2)
        self.assert_prints(self.mpa("main.pas"), "3\n")
        self.write("class/copy.pas", "{$I notes.inc}" + PROGRAMS["right"])
        self.write("class/notes.inc", "")
        self.write("class/honest.pas", PROGRAMS["right"])
        results = self.graded("cases", "class/copy.pas", "class/honest.pas")
        self.assertEqual([each["passed"] for each in results], [0, 2])

    def test_a_program_has_its_units_and_in_its_own_folder_its_includes(self) -> None:
        self.write("ann/main.pas", "uses Adder; {$I none.inc}" + PROGRAMS["right"])
        self.write("ann/none.inc", "")
        self.write("ann/adder.pas", "unit Adder; interface implementation end.")
        self.assertEqual([each["passed"] for each in self.graded("cases", "ann/main.pas", "right.pas")], [2, 2])

    def test_faulty_requests_are_refused(self) -> None:
        self.assert_refuses(self.mpa("test", "cases"), "PROGRAM is missing", 2)
        self.assert_refuses(self.mpa("test", "none", "right.pas"), "cannot read the folder of cases", 2)
        self.assert_refuses(self.mpa("test", ".", "right.pas"), "has no cases", 2)
        self.assertIn("cannot read the file", self.mpa("test", "cases", "none.pas").out)
        self.write("cases/3.in", "")
        self.assert_refuses(self.mpa("test", "cases", "right.pas"), "case '3' has no expected output", 2)
