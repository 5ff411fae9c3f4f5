"""Virtual code swapping: what is read and locked, the swap file, and its failures."""
from __future__ import annotations

import os
import re
import subprocess
from pathlib import Path

from commands.base import CommandTest, Result
from harness import ROOT, TIMEOUT


def filler(statements: int) -> str:
    return "".join(f"Sum := (Sum * 3 + {1000 + number}) mod 30011;\n" for number in range(statements))


def filled(total: int, statements: int) -> int:
    for number in range(statements):
        total = (total * 3 + 1000 + number) % 30011
    return total


def chain(length: int, last: str = "") -> str:
    """Procedures that each use a string constant and then call the next."""
    links = "".join(f"procedure P{n}; begin Write('p{n} '); {f'P{n + 1}' if n < length else last} end;\n"
                    for n in range(length, 0, -1))
    return "procedure Bye; far; begin WriteLn('bye ', ExitCode) end;\n" + links


def statistics(result: Result) -> dict[str, int]:
    return {name: int(value) for name, value in re.findall(r"^(\w+ \w+) = (\d+)$", result.err, re.MULTILINE)}


class Paging(CommandTest):
    def swap(self, source: str, *options: str) -> Result:
        self.write("main.pas", source)
        return self.mpa("pascals", "main.pas", "i+", *options)

    def test_a_page_that_never_runs_is_never_read(self) -> None:
        source = "var Sum: LongInt; begin if ParamCount > 0 then begin\n" + filler(400) + "end end."
        skipped, ran = statistics(self.swap(source, "S63K")), statistics(self.swap(source, "S63K", ":go"))
        self.assertLessEqual(skipped["Page Reads"], 3)
        self.assertGreater(ran["Page Reads"], 20)
        self.assertLessEqual(ran["Page Reads"], ran["Code Pages"])

    def test_the_report_foretells_the_reads_of_other_sizes(self) -> None:
        source = "var Sum: LongInt; I: Integer; begin for I := 1 to 50 do begin\n" + filler(200) + "end end."
        self.write("main.pas", source)
        report = self.mpa("pascals", "--swap-report", "main.pas").err
        rows = re.findall(r"^ +(\d+)(?: to \d+| or more)? +(\d+)  #+$", report, re.MULTILINE)
        self.assertGreater(int(rows[0][1]), 10 * int(rows[-1][1]), report)
        for buffers, reads in rows:
            counts = statistics(self.swap(source, f"S{int(buffers) * 256}"))
            self.assertEqual((counts["Swap Buffers"], counts["Page Reads"]), (int(buffers), int(reads)))
        advice = re.findall(r"^Ask for \d+ buffers: (S\d+)$", report, re.MULTILINE)[0]
        self.assertLess(statistics(self.swap(source, advice))["Page Reads"], int(rows[0][1]) // 2)

    def test_there_are_never_fewer_than_eight_buffers(self) -> None:
        for source, options, buffers in [("", "", 8), ("", "S0", 8), ("", "S2559", 9), ("{$S20480}", "", 80),
                                         ("{$S20480}", "S3K", 12), ("{$S20480}", "S0", 8)]:
            self.assertEqual(statistics(self.swap(source + "begin end.", options))["Swap Buffers"], buffers)

    def test_constants_stay_locked_until_their_routine_returns(self) -> None:
        fits = self.swap(chain(6) + "begin P1; P1; P1 end.")
        self.assertEqual((fits.status, statistics(fits)["Peak Locked"]), (0, 6))
        source = chain(9) + "begin ExitProc := @Bye; P1 end."
        short = self.swap(source)
        self.assertEqual((short.status, short.out), (207, "p1 p2 p3 p4 p5 p6 p7 bye 207\n"))
        self.assertTrue(short.err.startswith("PASCAL ERROR #207\nAll swap buffers are locked"), short.err)
        self.assertEqual(self.swap(source, "S3K").status, 0)
        turbo = self.mpa("run", "--buffers", "8", "main.pas")
        self.assertRegex(turbo.err, r"\ARuntime error 207 at .*\nout of swap buffers: 7 of the 8 are locked")
        self.assertRegex(self.mpa("run", "--swap-report", "main.pas").err, r"8 to 9 +error 207\n")

    def test_halt_drops_the_locks(self) -> None:
        result = self.swap(chain(6, "Halt") + "begin ExitProc := @Bye; P1 end.")
        self.assertEqual((result.status, statistics(result)["Peak Locked"]), (0, 6))

    def test_a_statement_may_span_more_pages_than_there_are_buffers(self) -> None:
        arms = "".join(f"{n * 3}: Inc(Sum, {n});\n" for n in range(900))
        result = self.swap(f"var Sum: LongInt; I: Integer; begin for I := 0 to 99 do case I * 21 of {arms} end;"
                           "WriteLn(Sum) end.")
        self.assertEqual(result.out, f"{7 * sum(range(100))}\n")

    def test_calls_return_to_pages_that_have_gone(self) -> None:
        result = self.swap("var Sum: LongInt; function F(N: Integer): LongInt; begin\n" + filler(200) +
                           "if N > 0 then F := N + F(N - 1) else F := 0;\n" + filler(200) +
                           "end; begin Write(F(20)); WriteLn(' ', Sum) end.")
        total = 0
        for _ in range(42):
            total = filled(total, 200)
        self.assertEqual(result.out, f"210 {total}\n")

    def test_the_example_compiler_runs_in_eight_buffers(self) -> None:
        example = ROOT / "examples/compiler.pas"
        result = self.mpa("pascals", str(example), "i+", stdin=example.with_suffix(".in").read_text())
        self.assertEqual(f"exit {result.status}\n{result.out}", example.with_suffix(".expected").read_text())
        self.assertGreater(statistics(result)["Page Reads"], statistics(result)["Code Pages"])

    def start_waiting(self, *words: str) -> tuple[subprocess.Popen[bytes], Path]:
        """Starts a program that prints a line and then reads one. Returns it with its swap file."""
        process = subprocess.Popen([self.mpa_path, *words], cwd=self.folder, stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                   env={**self.environment, "TMPDIR": str(self.folder)})
        self.addCleanup(process.kill)
        assert process.stdout
        self.assertEqual(process.stdout.readline(), b"ready\n")
        (swap_file,) = [link for link in Path(f"/proc/{process.pid}/fd").iterdir() if "mpa-swap" in os.readlink(link)]
        self.assertEqual([name for name in self.files() if "swap" in name], [])
        return process, swap_file

    def test_a_failed_read_stops_the_program(self) -> None:
        self.write("main.pas", "var Sum: LongInt; procedure Late; begin\n" + filler(300) + "WriteLn('late') end;\n"
                   "procedure Bye; far; begin WriteLn('bye') end;\n"
                   "begin ExitProc := @Bye; WriteLn('ready'); ReadLn; Write('kept'); Late end.")
        for words, status in [("pascals main.pas", 203), ("pascals main.pas S63K", 203),
                              ("run --buffers 8 main.pas", 100), ("run --engine paged main.pas", 100)]:
            for tenths in (0, 3, 6):
                process, swap_file = self.start_waiting(*words.split())
                os.truncate(swap_file, swap_file.stat().st_size * tenths // 10)
                out, err = process.communicate(b"\n", TIMEOUT)
                self.assertEqual((process.returncode, out), (status, b"kept"), err)
                self.assertIn(b"cannot read the swap file: Input/output error\n", err)

    def test_memory_does_not_grow_with_the_code(self) -> None:
        if self.is_sanitized():
            self.skipTest("the sanitizer holds on to what is freed")
        peaks = []
        for count in (1, 120):
            routines = "".join(f"procedure P{n}; begin\n{filler(2500 if count > 1 else 1)}end;\n" for n in range(count))
            calls = "".join(f"P{n};" for n in range(count))
            self.write("main.pas", f"var Sum: LongInt; {routines} begin {calls} WriteLn('ready'); ReadLn end.")
            self.assert_prints(self.mpa("build", "main.pas"), "")
            process, _ = self.start_waiting("pascals", "main.pcode")
            peaks.append(int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]))
            process.communicate(b"\n", TIMEOUT)
        self.assertGreater(len(self.read("main.pcode")), 4 << 20)
        self.assertLess(peaks[1] - peaks[0], 2048)

    def test_a_swap_file_that_cannot_be_made(self) -> None:
        nowhere = {"TMPDIR": "missing"}
        self.assert_refuses(self.mpa_with(nowhere, "run", "--engine", "paged", "hello.pas"),
                            "cannot write the swap file in missing: No such file")
        self.assertEqual(self.mpa_with(nowhere, "pascals", "hello.pas").status, 206)

    def test_buffers_are_only_for_the_paged_engine(self) -> None:
        self.assert_refuses(self.mpa("run", "--engine", "native", "--buffers", "9", "hello.pas"),
                            "are for --engine paged", status=2)
