"""Programs on a real terminal, which tmux provides: keys in, screen out, and the terminal's state afterwards."""
from __future__ import annotations

import os
import select
import shutil
import signal
import unittest

from commands.base import CommandTest

STUDENT = """uses Crt; var Name: string;
begin
  ClrScr; TextColor(Yellow); TextBackground(Blue); GotoXY(10, 5); Write(#201#205#205#187); NormVideo;
  GotoXY(1, 7); Write('Name: '); ReadLn(Name); WriteLn('Hello, ', Name);
  while KeyPressed do ReadKey;
  Write('Press a key'); ReadKey
end."""
WAITER = """uses Crt, Dos; var R: Registers;
procedure Farewell; far; begin Write('farewell') end;
begin
  ExitProc := @Farewell; ClrScr;
  R.AX := 1; Intr($33, R); R.AH := 1; R.CX := $2000; Intr($10, R);
  WriteLn('waiting');
  if ReadKey = 'e' then RunError(201)
end."""


@unittest.skipUnless(shutil.which("tmux"), "tmux is missing")
class TerminalTest(CommandTest):
    command = "run"

    def tmux(self, *words: str) -> str:
        return self.execute("tmux", "-u", "-f", "/dev/null", "-S", str(self.folder.parent / "tmux"), *words,
                            LC_ALL="C.UTF-8").out

    def start(self, source: str | bytes, options: str = "", columns: int = 80, rows: int = 25,
              settings: str = "") -> None:
        self.write("main.pas", source)
        self.write("run.sh", f"echo $$ > pid; {settings} exec {self.mpa_path} {self.command} {options} main.pas")
        self.tmux("new-session", "-d", "-x", str(columns), "-y", str(rows), "PS1='ready ' exec bash --norc --noediting")
        self.addCleanup(self.tmux, "kill-server")
        self.expect("ready")
        self.type("stty -g > before; sh run.sh; echo status $?; stty -g > after; echo over$((1))", "Enter")

    def type(self, *keys: str) -> None:
        self.tmux("send-keys", *keys)

    def screen(self, *options: str) -> str:
        return self.tmux("capture-pane", "-p", *options)

    def expect(self, text: str) -> None:
        self.wait_until(lambda: text in self.screen())

    def modes(self) -> str:
        return self.tmux("display-message", "-p", "#{cursor_flag}#{mouse_any_flag}#{alternate_on}").strip()

    def assert_ends_sanely(self, status: int) -> None:
        self.expect("over1")
        self.assertIn(f"status {status}\n", self.screen("-J"))
        self.assertEqual(self.read("after"), self.read("before"))
        self.assertEqual(self.modes(), "100")


class Terminal(TerminalTest):
    def start_waiter(self) -> None:
        self.start(WAITER)
        self.expect("waiting")
        self.wait_until(lambda: self.modes() == "010")

    def test_students_program(self) -> None:
        self.start(STUDENT)
        self.expect("Name:")
        self.type("Anx", "BSpace", "n", "Enter")
        self.expect("Press a key")
        self.assertRegex(self.screen("-e"), r"\x1b\[93m\x1b\[44m╔══╗")
        self.type("x")
        self.assert_ends_sanely(0)
        self.assertEqual(self.screen().splitlines()[4:9],
                         ["         ╔══╗", "", "Name: Ann", "Hello, Ann", "Press a key"])

    @unittest.skipUnless(shutil.which("tic"), "tic is missing")
    def test_terminal_of_direct_colours(self) -> None:
        self.write("direct.ti", "direct|test, colors#0x1000000, pairs#0x10000, RGB, setab=\\E[4%p1%dm,\n"
                   " setaf=\\E[%?%p1%{8}%<%t3%p1%d%e38;2;0;0;%p1%d%;m, use=screen,\n")
        self.execute("tic", "-x", "-o", "terminfo", "direct.ti")
        self.start(STUDENT, settings="TERM=direct TERMINFO=terminfo")
        self.expect("Name:")
        self.assertRegex(self.screen("-e"), r"\x1b\[1m\x1b\[33m\x1b\[44m╔══╗")

    def test_scan_codes(self) -> None:
        self.start("uses Crt; var C: Char; begin ClrScr; Write('keys '); "
                   "repeat C := ReadKey; Write(Ord(C), ' ') until C = #27 end.")
        self.expect("keys")
        self.type("Up", "F1", "F10", "S-F1", "M-x", "C-Left", "C-a", "DC", "BTab", "Escape")
        self.expect("keys 0 72 0 59 0 68 0 84 0 45 0 115 1 0 83 0 15 27")

    def test_error(self) -> None:
        self.start_waiter()
        self.type("e")
        self.assert_ends_sanely(201)
        self.assertRegex(self.screen(), r"waiting\nfarewell\nRuntime error 201")

    def test_control_c_runs_exit_procedures(self) -> None:
        self.start_waiter()
        self.type("C-c")
        self.assert_ends_sanely(255)
        self.assertIn("waiting\nfarewell\n", self.screen())

    def test_kill(self) -> None:
        self.start_waiter()
        os.kill(int(self.read("pid")), signal.SIGTERM)
        self.assert_ends_sanely(143)
        self.assertIn("waiting\n", self.screen())

    def test_suspend(self) -> None:
        self.start_waiter()
        self.type("C-z")
        self.assert_ends_sanely(148)
        self.type("fg; echo status $?", "Enter")
        self.wait_until(lambda: self.modes() == "010" and self.screen().strip() == "waiting")
        self.type("x")
        self.expect("farewell\nstatus 0")

    def test_kill_while_suspended(self) -> None:
        self.start_waiter()
        self.type("C-z")
        self.assert_ends_sanely(148)
        # This becomes readable when the process ends. /proc would list it until bash reaps it, which may be never.
        process = os.pidfd_open(int(self.read("pid")))
        self.addCleanup(os.close, process)
        self.type("kill %1", "Enter")
        self.wait_until(lambda: bool(select.select([process], [], [], 0)[0]))

    def test_exec_gets_a_sane_terminal(self) -> None:
        self.write("child.sh", "stty -g > during")
        self.start("{$M 4096,0,0} uses Crt, Dos; begin ClrScr; Write('one'); Exec('/bin/sh', 'child.sh'); "
                   "GotoXY(1, 2); Write('two'); ReadKey end.")
        self.expect("one\ntwo")
        self.type("x")
        self.assert_ends_sanely(0)
        self.assertEqual(self.read("during"), self.read("before"))

    def test_small_terminal_and_resize(self) -> None:
        self.start("uses Crt; begin ClrScr; Write('top'); GotoXY(70, 25); Write('bottom'); ReadKey end.", "", 40, 10)
        self.expect("bottom")
        self.assertNotIn("top", self.screen())
        self.tmux("resize-window", "-x", "80", "-y", "25")
        self.wait_until(lambda: self.screen() == "top" + "\n" * 24 + " " * 69 + "bottom\n")

    def test_mouse(self) -> None:
        self.start("uses Dos; var R: Registers; begin R.AX := 1; Intr($33, R); WriteLn('click'); "
                   "repeat R.AX := 3; Intr($33, R) until R.BX <> 0; WriteLn(R.BX, ' at ', R.CX, ',', R.DX) end.")
        self.wait_until(lambda: self.modes() == "110")
        self.type("-l", "\x1b[<2;11;6M\x1b[<2;11;6m")
        self.expect("2 at 80,40")
        self.assert_ends_sanely(0)

    def test_stores_without_crt(self) -> None:
        self.start("begin MemW[$B000:162] := $0701; repeat until Port[$60] = 1 end.", "--engine native")
        self.expect("\n ☺\n")
        self.type("Escape")
        self.assert_ends_sanely(0)

    def test_code_page_without_crt(self) -> None:
        self.start("var S: string; begin Write('Имя? '); ReadLn(S); WriteLn(Length(S), S[1]) end.".encode("cp866"),
                   "--codepage 866")
        self.expect("Имя?")
        self.type("Юля", "Enter")
        self.expect("3Ю\n")
