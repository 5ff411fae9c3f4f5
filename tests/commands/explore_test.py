"""mpa explore: the textbook's verdicts, its limits, and the schedules that it saves."""
from __future__ import annotations

import re
import shlex

from commands.base import CommandTest, Result
from harness import ROOT

COUNT = """var N: Integer; S: semaphore;
procedure Add; var I, T: Integer;
begin for I := 1 to 10 do begin {$IFDEF SAFE} wait(S); {$ENDIF} T := N; N := T + 1; {$IFDEF SAFE} signal(S) {$ENDIF} end
end;
begin S := 1; cobegin Add; Add coend; WriteLn(N) end."""
PHILOSOPHERS = """var Fork: array[0..4] of binarysem; Room: semaphore; I: Integer;
process Phil(N, First, Second: Integer);
begin
  repeat
    wait(Room); wait(Fork[First]); wait(Fork[Second]);
    WriteLn(N, ' eats');
    signal(Fork[Second]); signal(Fork[First]); signal(Room)
  forever
end;
begin
  Room := {$IFDEF ROOM} 4 {$ELSE} 5 {$ENDIF};
  for I := 0 to 4 do Fork[I] := 1;
  cobegin
    for I := 0 to 3 do Phil(I, I, I + 1);
    {$IFDEF REVERSED} Phil(4, 0, 4) {$ELSE} Phil(4, 4, 0) {$ENDIF}
  coend
end."""
EXCLUSION = """var Want: array[0..1] of Boolean; Turn, Inside: Integer;
process P(Me, Other: Integer);
begin
  repeat
    %s;
    {$IFNDEF PLAIN} Inc(Inside); assert(Inside = 1); Dec(Inside); {$ENDIF}
    WriteLn('inside');
    Turn := Other; Want[Me] := False
  forever
end;
begin cobegin P(0, 1); P(1, 0) coend end."""
TAKING_TURNS = "repeat until Turn = Me"
TEST_THEN_SET = "repeat until not Want[Other]; Want[Me] := True"
SET_THEN_TEST = "Want[Me] := True; repeat until not Want[Other]"
DEKKER = ("Want[Me] := True; while Want[Other] do if Turn = Other then "
          "begin Want[Me] := False; repeat until Turn = Me; Want[Me] := True end")
ENDLESS = """var N: LongInt; procedure Count; begin repeat N := N + 1 forever end;
begin cobegin Count; Count coend end."""


class Explore(CommandTest):
    def explore(self, source: str, *options: str, stdin: str = "") -> Result:
        self.write("main.pas", source)
        return self.mpa("explore", "main.pas", *options, stdin=stdin)

    def assert_complete(self, result: Result) -> None:
        self.assertEqual((result.status, result.err), (0, ""), result.out)
        self.assertIn("The search is complete", result.out)

    def outcomes(self, source: str, *options: str, stdin: str = "") -> list[str]:
        result = self.explore(source, "--outcomes", *options, stdin=stdin)
        self.assert_complete(result)
        return re.findall(r"^--- outcome.*\n(.*)", result.out, re.MULTILINE)

    def assert_fails_and_replays(self, source: str, status: int, *options: str) -> Result:
        result = self.explore(source, *options)
        self.assertEqual((result.status, result.err), (status, ""), result.out)
        report = result.out.split(f"Runtime error {status}.\n")[1].split("\n\n")[0]
        for engine in "auto", "native", "paged":
            replay = self.mpa("run", f"--engine={engine}", "--replay=main.schedule", "main.pas")
            self.assertEqual(replay.status, status)
            self.assertEqual(replay.err.replace("The schedule was replayed.\n", "").split("\n", 1)[1], report + "\n")
        return result

    def test_the_lost_update(self) -> None:
        self.assertEqual(self.outcomes(COUNT), [str(total) for total in range(2, 21)])
        self.assertEqual(self.outcomes(COUNT, "-DSAFE"), ["20"])

    def test_philosophers(self) -> None:
        result = self.assert_fails_and_replays(PHILOSOPHERS, 230)
        self.assertIn("with 1 preemption:", result.out)
        self.assertRegex(result.out, r"5 Phil\(N = 4, First = 4, Second = 0\) +main.pas:5 .*waits on Fork\[0\]")
        self.assert_complete(self.explore(PHILOSOPHERS, "-DROOM"))
        self.assert_complete(self.explore(PHILOSOPHERS, "-DREVERSED"))

    def test_attempts_at_mutual_exclusion(self) -> None:
        self.assert_complete(self.explore(EXCLUSION % TAKING_TURNS))
        self.assertIn("sets Inside = 2", self.assert_fails_and_replays(EXCLUSION % TEST_THEN_SET, 232).out)
        self.assertIn("goes round a loop", self.assert_fails_and_replays(EXCLUSION % SET_THEN_TEST, 230).out)
        self.assert_complete(self.explore(EXCLUSION % DEKKER))
        self.assert_complete(self.explore(EXCLUSION % DEKKER, "--no-reduction"))

    def test_critical_lines(self) -> None:
        self.assertEqual(self.explore(EXCLUSION % TEST_THEN_SET, "-DPLAIN", "--critical=7").status, 232)
        self.assert_complete(self.explore(EXCLUSION % DEKKER, "-DPLAIN", "--critical=main.pas:6-7"))
        self.assertIn("nothing was checked", self.explore(EXCLUSION % DEKKER, "--critical=1").out)

    def test_critical_lines_in_files_of_the_same_name(self) -> None:
        source = """var N: Integer; S: semaphore; {$I a/part.inc} {$I b/part.inc}
            begin S := 1; cobegin Safe; Safe; Rash; Rash coend end."""
        self.write("a/part.inc", "procedure Safe; begin wait(S);\nN := 1;\nsignal(S) end;")
        self.write("b/part.inc", "procedure Rash; begin\nN := 2 end;")
        self.assert_complete(self.explore(source, "--critical=a/part.inc:2"))
        self.assertEqual(self.explore(source, "--critical=b/part.inc:2").status, 232)
        self.assertEqual(self.explore(EXCLUSION % TEST_THEN_SET, "-DPLAIN", "--critical=main:7").status, 232)
        self.assert_refuses(self.explore(source, "--critical=other.pas:2"), "other.pas is not one of")

    def test_waiting_with_delay(self) -> None:
        self.assert_fails_and_replays("uses Crt; " + EXCLUSION % "Want[Me] := True; while Want[Other] do Delay(1)", 230)

    def test_the_steps_name_what_lies_on_the_heap(self) -> None:
        result = self.explore("""type PCell = ^Cell; Cell = record Count, Limit: Integer end;
            procedure Add(C: PCell); begin C^.Count := C^.Count + 1 end;
            procedure Test; var Own: PCell;
            begin New(Own); Own^.Count := 0; cobegin Add(Own); Add(Own) coend; assert(Own^.Count = 2) end;
            begin Test end.""")
        self.assertIn("reads C^.Count = 0, sets C^.Count = 1", result.out)

    def test_the_standard_units(self) -> None:
        self.assertEqual(self.outcomes("""uses Strings; var Z: array[0..3] of Char;
            procedure Grow; begin Z[0] := 'a'; Z[1] := 'b' end; procedure Measure; begin Write(StrLen(Z)) end;
            begin cobegin Grow; Measure coend end."""), ["0", "1", "2"])
        self.assertEqual(self.outcomes("""uses Objects; var N: Integer; All: TCollection;
            procedure Count; procedure One(Item: Pointer); far; begin N := N + 1 end; begin All.ForEach(@One) end;
            begin All.Init(1, 1); All.Insert(@N); cobegin Count; Count coend; WriteLn(N) end."""), ["1", "2"])

    def test_without_a_heap(self) -> None:
        self.assertEqual(self.outcomes("{$M 16384,0,0} " + COUNT, "-DSAFE"), ["20"])

    def test_a_loop_without_a_way_out_is_not_waiting(self) -> None:
        self.assert_complete(self.explore("""var N: Integer; procedure Once; begin N := 1 end;
            procedure Watch; begin while True do begin assert(N < 2); sleep(1) end end;
            begin cobegin Once; Watch coend end."""))
        self.assert_fails_and_replays("var N: Integer; begin repeat until N = 1 end.", 230)

    def test_the_cases_with_processes(self) -> None:
        for name, outcome in [("bounded-buffer", "420 3 0"), ("readers-writers", "2 2"), ("tree", "433")]:
            self.assertEqual(self.outcomes((ROOT / f"tests/cases/processes/{name}.pas").read_text()), [outcome])

    def test_every_waiter_may_be_woken(self) -> None:
        source = """var S: semaphore; procedure W(C: Char); begin wait(S); Write(C); Halt(3) end;
            procedure V; begin signal(S) end; begin cobegin W('a'); W('b'); W('c'); V coend end."""
        self.assertEqual(self.outcomes(source), ["a", "b", "c"])
        self.assertEqual(self.outcomes(source, "--no-reduction"), ["a", "b", "c"])

    def test_any_run_time_error_is_a_failure(self) -> None:
        self.assert_fails_and_replays("""var N: Integer; procedure Z; begin N := 0; N := 1 end;
            procedure D; begin Write(1 div N) end; begin N := 1; cobegin Z; D coend end.""", 200)
        self.assert_fails_and_replays("begin assert(False) end.", 232)

    def test_input_and_files_are_read_again(self) -> None:
        self.write("data.txt", "5\n" + "x" * 300 + "\n6\n")
        source = """%s var A, B: Integer; F: Text;
            procedure Get(var N: Integer); begin ReadLn(N); ReadLn end;
            begin Assign(F, 'data.txt'); Reset(F); ReadLn(F); cobegin Get(A); Get(B) coend;
              Write(A, ' ', B, ' '); ReadLn(F); ReadLn(F, A); Close(F); WriteLn(A, ParamStr(1)) end."""
        for uses in "", "uses Crt;":
            self.assertEqual(self.outcomes(source % uses, "--", "-x", stdin="1\n2\n3\n4\n"),
                             ["1 2 6-x", "1 3 6-x", "2 1 6-x", "3 1 6-x"])

    def test_what_cannot_be_taken_back_is_refused(self) -> None:
        self.write("kept.txt", "kept")
        for source, reason in [("var F: Text; begin Assign(F, 'kept.txt'); Rewrite(F) end.", "writes a file at main"),
                               ("var F: file; begin Assign(F, 'kept.txt'); Erase(F) end.", "changes a file"),
                               ("uses Dos; begin Exec('hello.pas', '') end.", "runs a command"),
                               ("begin asm nop end end.", "machine code")]:
            self.assert_refuses(self.explore(source), reason)
        self.assertEqual(self.read("kept.txt"), b"kept")

    def test_limits(self) -> None:
        for source, option in [(ENDLESS, "--max-states=5000"), (ENDLESS, "--max-memory=2M"),
                               (ENDLESS, "--max-steps=30"), (PHILOSOPHERS, "--preemptions=0")]:
            result = self.explore(source, option)
            self.assertEqual(result.status, 233)
            self.assertIn(f"cut by a limit ({option.split('=')[0]})", result.out)
        self.assertIn(": 5000 states", self.explore(ENDLESS, "--max-states=5000").out)
        self.assertEqual(self.explore(PHILOSOPHERS, "--preemptions=1").status, 230)
        self.assert_complete(self.explore(COUNT, "-DSAFE", "--preemptions=1000"))

    def test_endless_runs_do_not_hide_a_failure(self) -> None:
        self.assertEqual(self.explore("""var N: LongInt; Busy: Boolean;
            procedure Count; begin repeat assert(not Busy); Busy := True; Inc(N); Busy := False forever end;
            begin cobegin Count; Count coend end.""").status, 232)

    def test_a_deadlock_among_philosophers_who_think_at_random(self) -> None:
        source = PHILOSOPHERS.replace("WriteLn(N, ' eats')", "sleep(Random(5))")
        source = source.replace("wait(Room)", "sleep(Random(5))").replace("; signal(Room)", "")
        self.assertEqual(self.explore(source, "--max-states=1000000").status, 230)

    def test_the_schedule_replaces_nothing_else(self) -> None:
        self.write("main.schedule", "my timetable")
        result = self.explore(PHILOSOPHERS)
        self.assertEqual((result.status, self.read("main.schedule")), (230, b"my timetable"))
        self.assertIn("not saved", result.err)
        self.assertIn("not saved", self.explore(PHILOSOPHERS, "-o", "main.pas").err)
        self.assertIn("--replay=other main.pas", self.explore(PHILOSOPHERS, "-o", "other").out)

    def test_the_advised_commands_can_be_pasted(self) -> None:
        self.write("Ann's bank.pas", "begin {$IFDEF A} assert(ParamStr(1) <> '-x y') {$ENDIF} end.")
        out = self.mpa("explore", "Ann's bank.pas", "-DA", "--switch=R+", "--", "-x y").out
        advice = re.findall(r"(?m)^To \w+ it: +mpa (.*)", out)
        self.assertEqual([self.mpa(*shlex.split(words)).status for words in advice], [232, 232], out)

    def test_a_schedule_of_version_1(self) -> None:
        fixture = ROOT / "tests/fixtures/schedule-1"
        result = self.mpa("run", f"--replay={fixture / 'race.schedule'}", str(fixture / "race.pcode"))
        self.assertEqual((result.status, result.out), (232, "1\n"))

    def test_schedules_that_do_not_fit(self) -> None:
        self.explore(PHILOSOPHERS)
        text = self.read("main.schedule").decode()
        for damaged, reason in [("hello", "not a schedule"), (text.replace("schedule 1", "schedule 2"), "a later mpa"),
                                (text[:-4], "cut short"), (text.replace("run ", "ran ", 1), "line 4 is damaged")]:
            self.write("bad", damaged)
            self.assert_refuses(self.mpa("--replay=bad", "main.pas"), reason)
        self.assert_refuses(self.mpa("--replay=main.schedule", "hello.pas"), "another program")
        self.write("bad", text.replace("run 1 ", "run 9 ", 1))
        self.assertEqual(self.mpa("--replay=bad", "main.pas").status, 234)
