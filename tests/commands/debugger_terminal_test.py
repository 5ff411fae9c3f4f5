"""`mpa debug` at a real terminal, which it shares with the program or does not."""
from __future__ import annotations

from commands.terminal_test import TerminalTest

GREETER = """uses Crt; var Key: Char;
begin
  ClrScr; GotoXY(20, 3); Write('press one');
  Key := ReadKey;
  GotoXY(20, 4); Write('you pressed ', Key);
  Key := ReadKey
end."""


class DebuggerAtTerminal(TerminalTest):
    command = "debug"

    def obey(self, line: str, reply: str) -> None:
        self.wait_until(lambda: self.screen().rstrip().endswith(("(mpa)", "(mpa past)")))
        self.type(line, "Enter")
        self.expect(reply)

    def test_the_program_and_the_prompt_take_turns(self) -> None:
        self.start(GREETER)
        self.obey("until 6", "press one")
        self.type("k")
        self.expect("main.pas:6")
        self.obey("print Key", "Key = 'k'")
        self.obey("rn", "    5  ")
        self.obey("", "    4  ")
        self.obey("print Ord(Key)", "Ord(Key) = 0")
        self.obey("until 6", "(mpa past) until 6")
        self.obey("print Succ(Key)", "Succ(Key) = 'l'")
        self.obey("continue", "you pressed k")
        self.wait_until(lambda: "(mpa" not in self.screen())
        self.type("C-\\")
        self.expect("Paused in")
        self.obey("quit", "over1")
        self.assert_ends_sanely(0)

    def test_ctrl_c_pauses_a_read_and_a_loop(self) -> None:
        self.start("var N: Word;\nbegin Write('number? '); ReadLn(N);\nWriteLn('looping'); repeat until False end.")
        self.obey("continue", "number?")
        self.type("C-c")
        self.expect("Paused in Program at main.pas:2")
        self.obey("continue", "continue\n")
        self.type("42", "Enter")
        self.expect("looping")
        self.type("C-c")
        self.expect("Paused in Program at main.pas:3")
        self.obey("who N", "N is about to change from 0 to 42")
        self.type("half a line", "C-c")
        self.obey("print N + 1", "N + 1 = 1")
        self.type("C-d")
        self.assert_ends_sanely(0)
