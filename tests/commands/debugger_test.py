"""`mpa debug`, driven by scripts: forward, backward, and at the edges of the host."""
from __future__ import annotations

import re

from commands.base import CommandTest, Result
from harness import ROOT

LIST = """program Demo;
type PNode = ^TNode; TNode = record Value: Integer; Next: PNode end;
var Head: PNode; Total, I: Integer;
function Fact(N: Integer): LongInt;
begin
  if N <= 1 then
    Fact := 1
  else
    Fact := N * Fact(N - 1)
end;
procedure Push(V: Integer);
var P: PNode;
begin
  New(P); P^.Value := V;
  P^.Next := Head; Head := P
end;
begin
  for I := 1 to 3 do
  begin
    Push(I * 7);
    Total := Total + I
  end;
  Total := 6;
  WriteLn(Fact(3));
  while I > 1 do
    Dec(I);
  WriteLn(10 div (I - 1))
end."""

TYPES = """program Types;
const Limit = 10;
type Colour = (Red, Green, Blue);
  TShape = object X: Integer; constructor Init; procedure Draw; virtual; end;
  TCircle = object(TShape) Radius: Real; end;
  TCell = record case Kind: Colour of Red: (Letter: Char); Green, Blue: (Count: Word) end;
var Circle: TCircle; Shape: ^TShape; Colours: set of Colour; Cell: TCell; Name: string[5];
  Grid: array[1..2, Colour] of Byte; Small: 1..9; Ratio: Real;
constructor TShape.Init; begin X := 4 end;
procedure TShape.Draw;
var Outer: Integer;
  procedure Inner(const Items: array of Byte);
  begin
    with Cell do
      WriteLn(Outer + X + Count, Name, Small, Ratio:4:1, Red in Colours)
  end;
begin Outer := 30; Inner(Grid[2]) end;
begin
  Circle.Init; Circle.Radius := 0.1; Shape := @Circle; Colours := [Green, Blue]; Cell.Kind := Blue; Cell.Count := 200;
  Name := 'Ann'; Grid[2, Blue] := 9; Small := 1;
  Shape^.Draw
end."""

OUTSIDE = """uses Crt, Dos;
var F: Text; Line, Seen: string; Key: Char; H, M, S, Hundredths: Word; Found: SearchRec; Noise: LongInt;
begin
  ReadLn(Line); Key := ReadKey; Randomize; Noise := Random(30000);
  Delay(20); GetTime(H, M, S, Hundredths);
  Assign(F, 'old.txt'); Reset(F); ReadLn(F, Seen); Close(F); FindFirst('*.txt', AnyFile, Found); Erase(F);
  Assign(F, 'log.dat'); Append(F); WriteLn(F, Line); Close(F);
  WriteLn('shown once');
  Line := Line + Key + Seen + Found.Name;
  WriteLn(Line)
end."""

RACE = """program Race; var N: Integer; Fork: array[0..1] of Semaphore;
procedure Add(Id: Integer);
var I, Turns: Integer;
begin
  for I := 1 to 10 do begin
    N := N + 1;
    Turns := I end;
  Wait(Fork[Id])
end;
begin cobegin
    Add(0);
    Add(1)
  coend
end."""


class Debugger(CommandTest):
    def session(self, source: str, script: str, *options: str) -> Result:
        """The script's commands are separated by semicolons."""
        self.write("main.pas", source)
        return self.mpa("debug", *options, "main.pas", stdin=script.replace("; ", "\n"))

    def transcript(self, source: str, script: str, *options: str) -> str:
        result = self.session(source, script, *options)
        self.assertEqual((result.status, result.err), (0, ""), result.out)
        return result.out

    def lines(self, source: str, script: str, *options: str) -> list[int]:
        """Those at which it stops, after the first."""
        return [int(line) for line in re.findall(r"^ +(\d+)  ", self.transcript(source, script, *options), re.M)[1:]]

    def values(self, source: str, script: str, *options: str) -> list[str]:
        without_places = re.sub(r".* at .*:\d+.*\n", "", self.transcript(source, script, *options))
        return re.findall(r"^[^ ].* = (.*)$", without_places, re.M)

    def test_a_session(self) -> None:
        script = "break Fact if N = 2; run; bt; finish; up; print Head^.Next^.Value"
        self.assertEqual(self.transcript(LIST, script), """\
At the start of Demo at main.pas:18
   18    for I := 1 to 3 do
Breakpoint 1 at main.pas:6, in Fact, if N = 2
Breakpoint 1, Fact(N = 2) at main.pas:6
    6    if N <= 1 then
#0 Fact(N = 2) at main.pas:6
#1 Fact(N = 3) at main.pas:9
#2 Demo at main.pas:24
Fact returned 2
Fact(N = 3) at main.pas:9
    9      Fact := N * Fact(N - 1)
#1 Demo at main.pas:24
   24    WriteLn(Fact(3));
Head^.Next^.Value = 14
""")

    def test_steps_backward_retrace_the_steps_forward(self) -> None:
        forward = [20, 14, 15, 16, 21, 18] * 3 + [23, 24, 6, 9, 6, 9, 6, 7, 10, 10, 10, 25, 26, 25, 26, 25, 27]
        count = len(forward)
        self.assertEqual(self.lines(LIST, "s; " * count + "rs; " * count + "s; " * count),
                         forward + forward[-2::-1] + [18] + forward)

    def test_next_passes_over_calls_both_ways(self) -> None:
        self.assertEqual(self.lines(LIST, "until 23; n; n; rn; rn; rn; rn; rn; s; rf; n; n; s; s; s; n; n"),
                         [23, 24, 25, 24, 23, 18, 21, 20, 14, 20, 21, 18, 23, 24, 6, 9, 10])

    def test_a_jump_into_the_middle_of_a_line_meets_its_breakpoint(self) -> None:
        source = "var I: Byte;\nbegin for I := 1 to 3 do case I of\n1: Write('a'); 2: Write('b') end\nend."
        self.assertEqual(self.values(source, "b 3; c; p I; c; p I; rc; p I"), ["1", "2", "1"])

    def test_a_routine_that_starts_with_a_loop_is_entered_once(self) -> None:
        source = "procedure P(N: Byte); begin while N > 0 do Dec(N) end;\nbegin P(3); P(2) end."
        self.assertEqual(self.values(source, "b P; c; p N; c; p N"), ["3", "2"])

    def test_watchpoints_in_both_directions(self) -> None:
        out = self.transcript(LIST, "watch Total if Total > 1; c; c; rc; rc; delete; watch Head; c")
        self.assertEqual(re.findall(r"Watchpoint \d: (.*)", out)[:4], [
            "Total changed from 1 to 3 at main.pas:21", "Total changed from 3 to 6 at main.pas:21",
            "Total is about to change from 3 to 6", "Total is about to change from 1 to 3"])
        self.assertRegex(out, r"Head changed from \$\w+:\$0008 to \$\w+:\$0000 at main.pas:15")

    def test_who_finds_overruns_builtins_and_stores_that_change_nothing(self) -> None:
        source = """{$R-} var A: array[1..2] of Word; Victim: Word; I: Integer;
            begin
              Val('7', Victim, I);
              for I := 1 to 3 do
                A[I] := 9;
              Victim := 9;
              I := 0
            end."""
        result = self.session(source, "c; who Victim; who Victim; who Victim; who Victim; when")
        self.assertEqual(re.findall(r"(Victim is .*)\n.*:(\d+)", result.out), [
            ("Victim is about to be set, and stays 9", "6"), ("Victim is about to change from 7 to 9", "5"),
            ("Victim is about to change from 0 to 7", "3")])
        self.assertIn("nothing has written to it", result.err)

    def test_a_watched_local_rests_with_its_routine(self) -> None:
        source = ("procedure A; var X: Word; begin X := 1;\nX := 2 end;\n"
                  "procedure B; var Y: Word; begin Y := 3 end;\nbegin A; B end.")
        out = self.transcript(source, "b 2; c; watch X; c; c")
        self.assertEqual(re.findall("changed from .*", out), ["changed from 1 to 2 at main.pas:2"])
        self.assertIn("has ended with status 0", out)

    def test_a_watched_local_is_not_changed_by_its_routines_entry(self) -> None:
        source = ("procedure A(N: Word; Name: string); begin\nInc(N);\nName[2] := 'x' end;\n"
                  "procedure B(M: Word; Other: string); begin Inc(M) end;\n"
                  "begin A(1, 'one'); B(7, 'seven'); A(3, 'three'); B(9, 'nine') end.")
        out = self.transcript(source, "b 2; c; delete; watch N; c; c; c; rc; rc")
        self.assertEqual(re.findall(r"from (\d+ to \d+)", out), ["1 to 2", "3 to 4", "3 to 4", "1 to 2"])

    def test_several_watchpoints_of_any_size(self) -> None:
        source = """var A: array[1..3] of Byte; Between: Byte; B: array[1..500] of Word; C: Word;
            begin
              Between := 1; C := 2;
              B[500] := 3; Between := 4;
              A[3] := 5; B[1] := 6
            end."""
        self.assertEqual(re.findall(r": (\S+) changed .* to (\d+) at main.pas:(\d)",
                                    self.transcript(source, "watch A; watch B; watch C" + "; c" * 5)),
                         [("C", "2", "3"), ("B[500]", "3", "4"), ("A[3]", "5", "5"), ("B[1]", "6", "5")])

    def test_a_functions_name_leads_to_its_variables(self) -> None:
        source = ("function F(I: Word): Word;\nprocedure Inner(I: Word); begin\nF := I end;\n"
                  "begin Inner(2) end;\nbegin F(1) end.")
        self.assertEqual(self.values(source, "b 3; c; p I; p F.I; n; p F"), ["2", "1", "2"])

    def test_a_condition_on_a_local_is_about_its_routine(self) -> None:
        source = ("procedure Add(var Sum: Word; N: Word); begin Inc(Sum, N) end;\n"
                  "procedure Own; var N: Word; begin N := 0;\nAdd(N, 9); Add(N, 1); Add(N, 1) end;\nbegin Own end.")
        self.assertIn("N changed from 9 to 10", self.transcript(source, "b 3; c; watch N if N = 10; c"))

    def test_an_assembler_function_and_a_procedural_variable(self) -> None:
        source = ("var Act: procedure;\nfunction Less(N: Integer): Integer; assembler; asm mov ax, N; dec ax end;\n"
                  "procedure One; far; begin Write('one') end; procedure Two; far; begin Write('two') end;\n"
                  "begin Two; Act := One; Less(0);\nAct end.")
        self.assertRegex(self.transcript(source, "b Less; c; finish; Act := Two; c"),
                         r"(?s)Less returned -1\n.*Act = Two\ntwo")

    def test_a_stop_is_told_on_a_line_of_its_own(self) -> None:
        out = self.transcript("begin Write('a');\nWrite('b');\nWriteLn('c');\nend.", "n 2; rn; n; n")
        self.assertRegex(out, r"\nab\n    3  .*\n    2  .*\n    3  .*\nc\n    4  ")

    def test_help_for_one_command(self) -> None:
        self.assertRegex(self.transcript(LIST, "help where"), r"do\nbacktrace, bt +show the active routines\n$")

    def test_points_can_be_changed_and_listed(self) -> None:
        script = "b 14; watch Total; condition 1 V > 7; disable 2; info breakpoints; c; disable 1; enable 2; c"
        out = self.transcript(LIST, f"{script}; delete; breakpoints")
        self.assertIn("Breakpoint 1 at main.pas:14, in Push, if V > 7\nWatchpoint 2 on Total (disabled)\n"
                      "Breakpoint 1, Push(V = 14) at", out)
        self.assertRegex(out, r"Total changed from 1 to 3 (?s:.*)\nThere are no breakpoints or watchpoints.\n$")

    def test_displays_locals_and_globals(self) -> None:
        self.assertEqual(self.values(LIST, "b 14; display I; c; c; undisplay; c"), ["0", "1", "2"])
        self.assertRegex(self.transcript(LIST, "b 15; c; locals; globals"),
                         r"\nV = 7\nP = \$\S+.*\nHead = nil\nTotal = 0\nI = 1\n$")

    def test_listing_source(self) -> None:
        result = self.session(LIST, "until 14; list; list; list main.pas:2; list 99")
        self.assertEqual([int(line) for line in re.findall(r"^ +(\d+)[ >] ", result.out, re.M)[2:]],
                         [*range(9, 29), *range(1, 11)])
        self.assertIn("   14>   New(P)", result.out)
        self.assertIn("main.pas has no line 99", result.err)

    def test_going_to_a_moment(self) -> None:
        moment = int(re.findall(r"Moment (\d+)", self.transcript(LIST, "b 21; c; c; when"))[0])
        script = f"goto {moment}; p I; until 23; goto {moment}; p I; goto present; p I"
        self.assertEqual(self.values(LIST, script), ["2", "2", "3"])

    def test_whole_structures_and_variables_named_as_commands_can_be_assigned(self) -> None:
        source = ("{$N+} var One, Two: record A, B: Integer end; S: array[1..3] of Char; D: Double; N: Comp;\n"
                  "begin One.B := 2;\nWriteLn(Two.B, S, D:4:1, N:2:0) end.")
        self.assertIn("\n2abc 2.5 7\n", self.transcript(source, "n; Two := One; S := 'abc'; D := 2.5; N := 7; c"))

    def test_expressions(self) -> None:
        expected = {
            "Outer + X + Count": "234", "Items": "(0, 0, 9)", "High(Items)": "2", "Self": "TCircle(X: 4; Radius: 0.1)",
            "Shape^.Radius = 0.1": "True", "Cell": "(Kind: Blue; Count: 200)", "Cell.Letter": "'╚'",
            "Colours - [Blue] + [Red]": "[Red, Green]", "(Red in Colours) or not (Limit > 3)": "False",
            "Name + '!' + #10": "'Ann!'#10", "Copy(Name, 2, 9) < 'o'": "True", "Grid[2, Succ(Green)] shl 2": "36",
            "7 / 2 - 7 div 2": "0.5", "SizeOf(Shape^) - SizeOf(TShape)": "6", "Colour(1)": "Green",
            "Mem[Seg(Name):Ofs(Name)]": "3", "Types.Limit mod -3": "1", "@Circle = Shape": "True",
            "(Shape = nil) and (Items[99] div 0 = 1)": "False", "MemW[$40:$4A]": "80",
            "Hi(513) + Lo(513)": "3", "Odd(X)": "False", "Abs(-X) + Sqr(X)": "20", "Ptr(1, 2)": "$0001:$0002",
            "Assigned(Shape)": "True", "Length(Name)": "3", "UpCase(Name[2])": "'N'", "Pos('nn', Name)": "2",
            "Colours * [Red, Blue] = [Blue]": "True", "Colours >= [Red]": "False", "not X": "-5", "0.5 + X": "4.5",
            "Trunc(100 * Frac(Pi))": "14", "Swap(Count)": "51200", "DSeg = Seg(Name)": "True"}
        self.assertEqual(self.values(TYPES, "b 15; c; " + "; ".join(f"p {text}" for text in expected)),
                         list(expected.values()))

    def test_mistakes_are_named_and_the_session_goes_on(self) -> None:
        expected = {
            "p Nothing": "unknown identifier 'Nothing'", "p Grid[3]": "index 3 is outside 1..2",
            "p Shape^": "a pointer is nil", "p Shape.X": "write ^.X", "p 1 +": "expected an expression at the end",
            "p Name + 1": "expected a string", "p 'open": "not closed", "p 1 div 0": "division by zero",
            "p " + "(" * 500: "nested too deeply", "set Small := 10": "outside the range of 1..9",
            "set Colours := 1": "expected a set", "set Limit := 1": "only a variable", "watch 1 + 1": "only a variable",
            "b 99": "no code at or after", "b other.pas:1": "not one of the program's sources",
            "b 15 if Outre > 0": "unknown identifier 'Outre'", "b 15 if Outer": "expected a Boolean",
            "b Missing": "no routine",
            "delete 7": "no breakpoint", "up": "no frame 1", "finish": "no caller", "step two": "not a number",
            "print": "usage: print EXPR", "frobnicate": "unknown command", "process 5": "no process 5",
            "help me": "unknown command 'me'"}
        result = self.session(TYPES, "; ".join(expected) + "; p Limit")
        self.assertEqual(len(result.err.splitlines()), len(expected), result.err)
        for message, reason in zip(result.err.splitlines(), expected.values()):
            self.assertIn(reason, message)
        self.assertEqual((result.status, result.out.splitlines()[-1]), (1, "Limit = 10"))

    def test_assignments_take_effect_and_are_replayed(self) -> None:
        result = self.session(TYPES, "b 15; c; set Outer := X * 2; Name := 'Barbara'; set Colours := [Red]; "
                                     "set Small := 9; set Ratio := 2.5; c; goto start; c; rs; set X := 1; s; p Outer")
        self.assertEqual(result.out.count("212Barba9 2.5TRUE\n"), 1)
        self.assertTrue(result.out.endswith("Outer = 8\n"))
        self.assertEqual(result.err, "mpa: the past cannot be changed; go forward to the present first\n")

    def test_going_back_repeats_nothing_outside_and_sees_the_same(self) -> None:
        self.write("old.txt", "gone\r\n")
        self.write("log.dat", "")
        self.write("keys", "typed\nk")
        out = self.transcript(OUTSIDE, "b 9; b 10; c; p Noise; p S * 100 + Hundredths; c; c; goto start; "
                                       "c; p Noise; p S * 100 + Hundredths; c; p Line; c", "--input", "keys")
        values = re.findall(r"^(?:Noise|S \*).* = (.*)", out, re.M)
        self.assertEqual((len(values), values[:2]), (4, values[2:]))
        self.assertIn("Line = 'typedkgoneOLD.TXT'", out.replace("old.txt", "OLD.TXT"))
        self.assertEqual((out.count("\nshown once\n"), self.read("log.dat")), (1, b"typed\r\n"))

    def test_timer_interrupts_come_at_the_same_places_again(self) -> None:
        source = """uses Dos; var Turns, Sum: LongInt; Ticks: Word;
            procedure Tick; interrupt; begin Inc(Ticks); Sum := Sum xor Turns + Ticks end;
            begin SetIntVec($1C, @Tick); repeat Inc(Turns) until Ticks >= 3;
              WriteLn
            end."""
        values = self.values(source, "b 4; c; p Turns; p Sum; c; goto start; c; p Turns; p Sum; who Ticks; p Ticks")
        self.assertEqual(values, values[:2] * 2 + ["2"])

    def test_a_long_run_is_searched_through_its_checkpoints(self) -> None:
        source = """var I, Rare, Sum: LongInt;
            begin
              for I := 1 to 4000000 do begin Sum := Sum xor I; if I = 1234 then
                Rare := Sum end;
              WriteLn(Sum)
            end."""
        self.assertEqual(self.values(source, "b 5; c; rs 3; p I; b 4; rc; p I; c; who Rare; p Sum"),
                         ["3999998", "1234", "1235"])

    def test_a_run_that_reads_too_much_forgets_its_start(self) -> None:
        self.write("data", bytes(range(250)) * 4000)
        source = """var F: file; Block: array[0..59999] of Byte; Turn, Spin: Word;
            begin Assign(F, 'data'); Reset(F, 1);
              for Turn := 1 to 5000 do begin Seek(F, Turn mod 16 * LongInt(60001)); BlockRead(F, Block, SizeOf(Block));
                for Spin := 1 to 100 do end;
              Close(F)
            end."""
        out = self.transcript(source, "b 5; c; rc; p Turn > 500; c; who Turn; p Turn; p Block[0]")
        self.assertIn("The run is not remembered from further back.", out)
        self.assertEqual(re.findall(r"^(?:Turn|Block).* = (.*)", out, re.M), ["True", "4999", "7"])

    def test_another_program_is_run_only_once(self) -> None:
        self.write("child.pas",
                   "var F: Text; begin Assign(F, 'log'); Append(F); Write(F, 'ran'); Close(F); Halt(7) end.")
        self.write("log", "")
        self.assertEqual(self.mpa("build", "child.pas").status, 0)
        source = "{$M 8192, 0, 0} uses Dos; var Code: Word;\nbegin Exec('child.pcode', ''); Code := DosExitCode\nend."
        self.assertEqual(self.values(source, "c; goto start; until 3; p Code"), ["7"])
        self.assertEqual(self.read("log"), b"ran")

    def test_an_image_without_symbols_can_be_stepped(self) -> None:
        self.write("old.pcode", (ROOT / "tests/fixtures/version-1.pcode").read_bytes())
        result = self.mpa("debug", "old.pcode", stdin="step\nrs\nwhen\nprint 1\n")
        self.assertRegex(result.out, r"Moment 1 of \d\d*\.\n$")
        self.assertEqual(result.err, "mpa: the image has no symbols; build it again\n")

    def test_an_error_stops_the_program_before_it_ends(self) -> None:
        result = self.session(LIST, "c; p I; rn; rn; rn; p I; c; c; c; rc")
        self.assertEqual(re.findall("^(?:I = .*|Runtime.*|The program.*)", result.out, re.M), [
            "Runtime error 200: division by zero: 10 div 0 has no result", "I = 1", "I = 2",
            "Runtime error 200: division by zero: 10 div 0 has no result", "The program has ended with status 200.",
            "Runtime error 200: division by zero: 10 div 0 has no result"])
        self.assertIn("the program has ended", result.err)

    def test_processes(self) -> None:
        out = self.transcript(RACE, "s 3; b 7; c; delete; n; n; c; ps; process 0; bt; process 2; p Id")
        self.assertRegex(out, r"Add\(Id = \d\) at main.pas:5, in process \d\n")
        self.assertRegex(out, r"in process \d\n    7  .*\n    5  .*\n    6  .*\n(?s:.*)Runtime error 230: deadlock")
        self.assertRegex(out, r" 0  the main program: blocked, waits for coend, at main.pas:13\n"
                              r". +1  Add\(Id = 0\): blocked, waits for semaphore Fork\[0\] = 0, at main.pas:8\n")
        self.assertRegex(out, r"#0 Race at main.pas:13\n(?s:.*)\nId = 1\n$")

    def test_a_nested_process_sees_the_variables_round_it(self) -> None:
        out = self.transcript("""procedure Outer; var Total: Integer;
            procedure Add;
            begin Inc(Total) end;
            begin Total := 41; cobegin Add coend end;
            begin Outer end.""", "b 3; c; p Total")
        self.assertIn("Total = 41", out)

    def test_each_write_in_a_race_is_blamed_on_its_process(self) -> None:
        forward = self.transcript(RACE, "watch N" + "; c" * 10)
        backward = self.transcript(RACE, "c" + "; who N" * 20)
        changes = re.findall(r"changed from (\d+ to \d+) at main.pas:6, in process (\d)", forward)
        writes = re.findall(
            r"N is about to (?:change from (\d+ to \d+)|be set.*)\nAdd.* at main.pas:6, in process (\d)", backward)
        self.assertEqual(sorted(process for _, process in writes), ["1"] * 10 + ["2"] * 10)
        self.assertEqual([write for write in reversed(writes) if write[0]][:10], changes)

    def test_a_script_file_leaves_input_to_the_program(self) -> None:
        self.write("main.pas", "var N: Word; begin ReadLn(N);\nWriteLn(N * 2, ParamStr(1)) end.")
        self.write("script", "# a comment\nnext\nprint N\ncontinue\n")
        self.assertIn("N = 21\n42-x\n", self.mpa("debug", "-x", "script", "main.pas", "-x", stdin="21\n").out)

    def test_run_starts_afresh(self) -> None:
        self.write("in", "5\n")
        out = self.transcript("var N: Word; begin ReadLn(N); WriteLn('got ', N) end.", "run; run", "--input", "in")
        self.assertEqual(out.count("got 5\n"), 2)

    def test_overlaid_units_in_a_stored_image(self) -> None:
        self.write("far.pas", "{$O+,F+} unit Far; interface procedure Go(N: Word); implementation\nvar Own: Word;\n"
                              "procedure Go(N: Word); begin\nOwn := Own + N\nend; end.")
        self.write("main.pas", "uses Overlay, Far; {$O Far}\nbegin OvrInit('MAIN.OVR'); Go(2); Go(3) end.")
        self.assertEqual(self.mpa("build", "main.pas").status, 0)
        out = self.mpa("debug", "main.pcode", stdin="b far:4\nc\nc\np Own\nrc\np N + Far.Own\n").out
        self.assertEqual(re.findall(r"Own = (\d+)", out), ["2", "2"])

    def test_the_screen_of_any_moment(self) -> None:
        source = "uses Crt;\nbegin GotoXY(3, 2); Write('first');\nClrScr; Write('second');\nend."
        out = self.transcript(source, "b 4; c; screen; rn; screen; screen past.txt; screen past.png")
        self.assertRegex(out, r"\nsecond\n.*\n\n  first\n$")
        self.assertEqual(self.read("past.txt").split(), [b"first"])
        self.assertTrue(self.read("past.png").startswith(b"\x89PNG"))

    def test_memory_and_the_activation_record(self) -> None:
        out = re.sub(r"\$\w{4}:", "", self.transcript(LIST, "b 15; c; x P, 3; p/x V; whatis P^.Next; record"))
        self.assertRegex(out, r"\$0000  07 00 00 +\.\.\.\nV = \$0007\nP\^.Next: PNode, 4 bytes at \$0002\n")
        self.assertEqual(re.findall(r"BP(\S+) +(\w+)", out),
                         [("+4", "parameter"), ("+2", "return"), ("+0", "control"), ("-4", "local")])

    def test_what_cannot_be_debugged(self) -> None:
        self.assert_refuses(self.mpa("debug", "--engine", "native", "hello.pas"), "no engine but the interpreter", 2)
        self.assert_refuses(self.mpa("debug", "--input", "missing", "hello.pas"), "cannot read missing")
        self.assert_refuses(self.mpa("debug", "--tty", "hello.pas", "hello.pas"), "cannot use hello.pas")
        self.assert_refuses(self.mpa("debug", "--keys", "@missing", "hello.pas"), "missing")
