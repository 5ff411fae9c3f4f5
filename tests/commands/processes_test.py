"""Processes: the scheduler's options, its errors and reports, and the compiler's messages."""
from __future__ import annotations

import re

from commands.base import CommandTest
from harness import ROOT

CASES = ROOT / "tests/cases/processes"
RACE = """var N: Integer;
procedure Add; var I, T: Integer; begin for I := 1 to 10 do begin T := N; N := T + 1 end end;
begin cobegin Add; Add coend; WriteLn(N) end."""
STUCK = """program Stuck;
var Fork: array[1..2] of semaphore;
procedure Take(var S: semaphore);
begin wait(S) end;
procedure Phil(N: Integer);
begin Take(Fork[2]) end;
begin
  cobegin Phil(1); Phil(2) coend
end."""


class Scheduler(CommandTest):
    def test_seeds_repeat_and_differ(self) -> None:
        results = [self.run_source(RACE, f"--seed={seed}").out for seed in range(1, 13)]
        self.assertEqual(results, [self.run_source(RACE, f"--seed={seed}").out for seed in range(1, 13)])
        self.assertGreater(len(set(results)), 3)
        self.assertEqual(self.run_source(RACE).out, results[0])
        self.assertEqual(self.run_source(RACE, "--seed=2", "--max-steps=1000").out, results[1])

    def test_a_built_executable_takes_its_seed_from_the_environment(self) -> None:
        self.write("main.pas", RACE)
        self.assert_prints(self.mpa("build", "--native", "main.pas"), "")
        self.assertEqual(self.execute("./main"), self.mpa("main.pas"))
        for seed in "2", "5":
            self.assertEqual(self.execute("./main", MPA_SEED=seed), self.mpa("--seed", seed, "main.pas"))

    def test_the_scheduler_leaves_random_alone(self) -> None:
        source = "procedure Idle; begin yield; yield end; begin %s WriteLn(Random(30000)) end."
        self.assert_prints(self.run_source(source % "cobegin Idle; Idle coend;"), self.run_source(source % "").out)

    def test_fifo_goes_by_priority_and_arrival(self) -> None:
        source = """var S: semaphore; Id: processid;
            process Wait1(C: Char); begin Write(C); wait(S); Write(UpCase(C)) end;
            begin
              start(Wait1('l'), Id, 200, 100); start(Wait1('a')); start(Wait1('b')); start(Wait1('h'), Id, 200, 200);
              Write('.'); priority(1); priority(128);
              Write('1'); signal(S); Write('2'); signal(S); Write('3'); signal(S); Write('4'); signal(S); Write('5')
            end."""
        self.assert_prints(self.run_source(source, "--sched=fifo"), "hab.l1H2A3B45L")
        self.assert_prints(self.run_source(RACE, "--sched=fifo"), "20\n")

    def test_sleepers_wake_in_order_and_time_jumps(self) -> None:
        source = """procedure Nap(T: LongInt); begin sleep(T); Write(T, ' ', clock div 1000, ' ') end;
            begin cobegin Nap(900000000); Nap(5000); Nap(70000) coend end."""
        for option in "--sched=random", "--sched=fifo", "--cpus=3":
            self.assert_prints(self.run_source(source, option), "5000 5 70000 70 900000000 900000 ")

    def test_processors_share_the_work(self) -> None:
        source = """procedure Work; var I: Integer; begin for I := 1 to 1000 do end;
            begin cobegin Work; Work coend end."""

        def statistics(cpus: int) -> tuple[int, list[float]]:
            report = self.run_source(source, "--sched-stats", f"--cpus={cpus}").err
            self.assertRegex(report, r"\d+ switches")
            return int(re.findall(r"(\d+) ticks", report)[0]), [float(x) for x in re.findall(r"([\d.]+)%", report)]

        one, two, four = statistics(1), statistics(2), statistics(4)
        self.assertEqual(one[1], [100])
        self.assertAlmostEqual(one[0] / two[0], 2, delta=0.05)
        self.assertAlmostEqual(sum(four[1]), 200, delta=2)

    def test_an_atomic_routine_is_one_step(self) -> None:
        source = RACE.replace("procedure Add", "atomic procedure Add")
        self.assertEqual({self.run_source(source, f"--seed={seed}", "--cpus=2").out for seed in range(8)}, {"20\n"})

    def test_leaving_a_cobegin_loses_no_process(self) -> None:
        self.assert_prints(self.run_source("""label 1; procedure A(N: Integer); begin Write(N) end;
            procedure E; begin cobegin A(1); Exit coend end;
            begin E; cobegin A(2); goto 1 coend; 1: end."""), "12")

    def test_the_routine_of_a_foreach_can_lose_its_turn(self) -> None:
        self.assert_prints(self.run_source("""uses Objects; var Go: Boolean; All: TCollection;
            procedure Await; procedure One(Item: Pointer); far; begin repeat until Go end; begin All.ForEach(@One) end;
            procedure Allow; begin sleep(200); Go := True end;
            begin All.Init(1, 1); All.Insert(@Go); cobegin Await; Allow coend; Write('done') end.""",
                                           "--max-steps=10000"), "done")

    def test_stacks_lie_above_a_small_heap(self) -> None:
        """DOS does not give out that memory meanwhile."""
        source = """{$M 16384,0,%d} uses Dos; var Before: LongInt; Most: Word;
            function DosRoom: Word; var R: Registers; begin R.AH := $48; R.BX := $FFFF; MsDos(R); DosRoom := R.BX end;
            procedure Look; begin Write(MemAvail = Before, ' ', DosRoom < Most, ' ') end;
            begin Before := MemAvail; Most := DosRoom; cobegin Look coend; Write(DosRoom = Most) end."""
        for heap in 0, 100:
            self.assert_prints(self.run_source(source % heap), "TRUE TRUE TRUE")
        self.assert_prints(self.run_source(source % 655360), "FALSE FALSE TRUE")

    def test_mistaken_options(self) -> None:
        for option, reason in [("--sched=fair", "random or fifo"), ("--cpus=0", "1 to 256"), ("--cpus=257", "1 to 256"),
                               ("--max-steps=0", "from 1 up"), ("--dump-stacks=main.pas:", "FILE:LINE")]:
            self.assert_refuses(self.run_source(RACE, option), reason, status=2)


class ProcessErrors(CommandTest):
    def assert_stops(self, source: str, status: int, text: str, *options: str) -> None:
        result = self.run_source(source, *options)
        self.assertEqual(result.status, status, result.err)
        self.assertIn(text, result.err)

    def test_a_deadlock_names_who_waits_for_what(self) -> None:
        result = self.run_source(STUCK, "--sched=fifo", "--seed=4")
        self.assertEqual((result.status, result.err.splitlines()[1:]), (230, [
            "deadlock: all 3 processes wait, and none can go on",
            "The schedule was --sched=fifo --seed=4 --cpus=1.",
            "process 0, the main program: blocked, waits for coend",
            "  in the main program at main.pas:8",
            "    process 1, Phil(N = 1): blocked, waits for semaphore Fork[2] = 0 (queue: 1, 2)",
            "      in Take(S = 0) at main.pas:4",
            "      called from Phil(N = 1) at main.pas:6",
            "    process 2, Phil(N = 2): blocked, waits for semaphore Fork[2] = 0 (queue: 1, 2)",
            "      in Take(S = 0) at main.pas:4",
            "      called from Phil(N = 2) at main.pas:6"]))
        for engine in "native", "paged":
            self.assertEqual(self.run_source(STUCK, "--sched=fifo", "--seed=4", f"--engine={engine}"), result)

    def test_objects_are_named_wherever_they_lie(self) -> None:
        self.assert_stops("var S: semaphore; begin wait(S) end.", 230, "semaphore S = 0", "--engine=native")
        self.assert_stops("""type R = record N: Integer; Gate: array['a'..'c'] of semaphore end; var P: ^R;
            begin New(P); P^.Gate['b'] := 0; wait(P^.Gate['b']) end.""", 230, "semaphore P^.Gate['b'] = 0")
        self.assert_stops("""procedure Outer; var Own: semaphore; procedure Inner; begin wait(Own) end;
            begin cobegin Inner coend end; begin cobegin Outer coend end.""", 230, "semaphore Own = 0")
        self.assert_stops("""monitor M; var C: condition; procedure W; begin waitc(C) end; end;
            begin W end.""", 230, "condition C")

    def test_misuse(self) -> None:
        head = "var S: semaphore; B: binarysem; C: condition; procedure W; begin wait(S) end;"
        for rest, text in [("begin seminit(S, -1) end.", "S is set to -1"), ("begin B := 2 end.", "outside 0..1"),
                           ("begin B := 1; signal(B) end.", "would rise above 1"),
                           ("begin S := 32767; signal(S) end.", "would rise above 32767"),
                           ("begin start(W); sleep(9); S := 1 end.", "while a process waits"),
                           ("atomic procedure A; begin W end; begin A end.", "an atomic routine would have to wait"),
                           ("begin waitc(C) end.", "outside any monitor")]:
            self.assert_stops(head + rest, 231, text)

    def test_assertions(self) -> None:
        self.assert_stops("var N: Integer; begin assert(N = 0); assert(N > 0) end.", 232, "assertion failed: N > 0")
        self.assert_stops("begin assert(False, 'as ' + 'feared') end.", 232, "assertion failed: as feared")

    def test_the_step_limit(self) -> None:
        for source in ["procedure P; begin repeat forever end; begin cobegin P; P coend end.",
                       "atomic procedure P; begin repeat forever end; begin cobegin P; P coend end.",
                       "begin repeat until False end."]:
            self.assert_stops(source, 233, "the 500 steps", "--max-steps=500")

    def test_stacks_and_the_heap_run_out(self) -> None:
        endless = "procedure R; var A: array[1..50] of Byte; begin A[1] := 0; R end; begin cobegin R coend end."
        self.assert_stops(endless, 202, "third argument of start")
        crowd = "var S: semaphore; procedure W; begin wait(S) end; begin repeat start(W) forever end."
        self.assert_stops(crowd, 203, "the heap has no room for the")
        self.assert_stops("{$M 16384,0,0}" + crowd, 203, "above the heap has no room for the")

    def test_an_error_in_a_process_ends_the_program(self) -> None:
        self.assert_stops("procedure D(N: Integer); begin Write(1 div N) end; begin cobegin D(0) coend end.", 200,
                          "process 1, D(N = 0): running")


class TreeOfStacks(CommandTest):
    def test_at_a_line(self) -> None:
        source = (CASES / "tree.pas").read_text()
        line = source[:source.index("the deepest line")].count("\n") + 1
        result = self.run_source(source, f"--dump-stacks=main.pas:{line}", "--sched=fifo")
        self.assertEqual((result.status, result.out), (0, "433\n"))
        self.assertEqual(re.findall(r"^( *)process \d+, (\w+)", result.err, re.MULTILINE)[:4],
                         [("", "the"), ("    ", "Trunk"), ("        ", "Branch"), ("            ", "Leaf")])
        bases = re.findall(r"F = (\S+),", result.err)
        self.assertEqual(len({base[:5] for base in bases}), len(bases))
        self.assertIn(f"D1 = {bases[1]}, D2 = {bases[2]}, D3 = {bases[3]}\n", result.err)
        self.assertIn(f"dynamic link none, static link {bases[2]} (Branch in process 2)", result.err)

    def test_at_an_error_or_not_at_all(self) -> None:
        self.assertIn("passport: parent 0", self.run_source(STUCK, "--dump-stacks").err)
        self.assertIn("N = 0", self.run_source("var N: Integer; begin N := 1 div N end.", "--dump-stacks").err)
        self.assertEqual(self.run_source(RACE, "--dump-stacks"), self.run_source(RACE))
        self.assertIn("reached no statement", self.run_source(RACE, "--dump-stacks=99").err)
        self.assertIn("The tree of stacks", self.run_source(RACE, "--dump-stacks=main:2").err)


class ProcessDiagnostics(CommandTest):
    def test_messages(self) -> None:
        for source, message in [
                ("process P; begin end; begin P end.", "'P' is a process"),
                ("procedure P(S: semaphore); begin end; begin end.", "must be a var parameter"),
                ("var S: semaphore; begin Inc(S) end.", "takes wait and signal"),
                ("var N: Integer; begin wait(N) end.", "takes a semaphore"),
                ("begin cobegin cobegin coend coend end.", "directly inside another"),
                ("procedure P; begin end; begin cobegin P; end.", "has no 'coend'"),
                ("monitor M; var X: Integer; end; begin M.X := 1 end.", "private to monitor M"),
                ("monitor M; export Q; end; begin end.", "no routine of this monitor"),
                ("monitor M; procedure Q; begin end; end; monitor N; procedure Q; begin end; end; begin Q end.",
                 "more than one monitor"),
                ("procedure P; monitor M; end; begin end; begin end.", "outer level"),
                ('begin WriteLn("text") end.', "single quotes"),
                ("var N: Integer := 1; begin end.", "expected ';'")]:
            result = self.run_source(source)
            self.assertEqual(result.status, 1, source)
            self.assertIn(message, result.err)

    def test_a_pm_file_is_baci(self) -> None:
        self.write("part.pm", "var N: integer := 4; // included\n")
        self.write("main.pm", 'program N;\n#include "part.pm"\nbegin if N then writeln("N = ", N) end.')
        self.assert_prints(self.mpa("main.pm"), "N = 4\n")
