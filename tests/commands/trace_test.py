"""`mpa trace`: the recorder, its windows and its formats. The page has tests of its own, in tests/page."""
from __future__ import annotations

import json
import os
import signal
import subprocess
from pathlib import Path
from typing import Any

from commands.base import CommandTest, Result
from harness import ROOT, TIMEOUT

COUNT = """var I: LongInt;
procedure Tick(N: LongInt);
begin
end;
begin
  for I := 1 to 30000 do
    Tick(I);
  WriteLn('done');
  Halt(3)
end."""

# It changes memory by built-ins of every sort, and ends by writing out all that lies from its data to its heap's top.
DUMP = """uses Dos;
type Block = array[1..40] of Char;
var F: file; T: Text; P: array[1..6] of ^Block; S: string; R: Real; I, Code: Integer; Buffer: ^Block; Start: Pointer;
procedure Parse(Text: string); var Local: string; begin Str(Length(Text):9, Local); Val(Local, R, Code); S := Local end;
function OnError(Size: Word): Integer; far; begin OnError := 1 end;
begin
  HeapError := @OnError;
  for I := 1 to 6 do begin New(P[I]); FillChar(P[I]^, SizeOf(Block), I) end;
  Dispose(P[2]); Dispose(P[4]); FreeMem(@P[5]^[9], 8); GetMem(Buffer, 16);
  Assign(T, 'text.txt'); SetTextBuf(T, P[6]^); Rewrite(T); WriteLn(T, 'a line of text ', 1.5:0:2); Close(T);
  Reset(T); ReadLn(T, S); Close(T);
  Assign(F, 'text.txt'); Reset(F, 1); BlockRead(F, P[3]^, 12); Close(F);
  ReadLn(S); Parse(S); S := FExpand(S);
  Assign(F, 'dump.bin'); Rewrite(F, 1);
  BlockWrite(F, Ptr(DSeg, 0)^, (Seg(HeapPtr^) - DSeg) * 16 + 16)
end."""

# Loops, callbacks, the heap, an error and processes: wherever the interpreter and the stepper take turns.
MIXED = """{$M 16384, 0, 8192} uses Objects;
var C: TCollection; I, Sum: Integer; Spare, P: Pointer;
function OnError(Size: Word): Integer; far;
begin if Size > 0 then FreeMem(Spare, 5000); OnError := 2 end;
procedure Total;
  procedure One(Item: PString); far; begin Inc(Sum, Length(Item^)) end;
begin C.ForEach(@One) end;
function Down(N: Integer): Integer;
begin while N > 1 do N := Down(N - 1); Down := N end;
procedure Last; far; begin WriteLn(Sum) end;
begin
  C.Init(2, 2);
  for I := 1 to 3 do C.Insert(NewStr('word'));
  Total; GetMem(Spare, 5000); HeapError := @OnError; GetMem(P, 4000);
  for I := 1 to 3 do
    Inc(Sum, Down(I));
  cobegin Total; Total coend;
  ExitProc := @Last; Sum := Sum div (I - 3)
end."""


def memory_of(events: list[list[Any]]) -> bytearray:
    memory = bytearray(0x110000)
    for event in events:
        if event[0] == "write":
            memory[event[1]:event[1] + len(event[2]) // 2] = bytes.fromhex(event[2])
    return memory


def text_of(events: list[list[Any]], kind: str) -> bytes:
    return b"".join(bytes.fromhex(event[1]) for event in events if event[0] == kind).replace(b"\r", b"")


class Trace(CommandTest):
    def trace(self, *words: str, stdin: str = "") -> tuple[Result, Any]:
        result = self.mpa("trace", "-o", "out.json", *words, stdin=stdin)
        return result, json.loads(self.read("out.json"))

    def tree(self, *words: str) -> str:
        return self.mpa("trace", "-o", "-", "--format", "txt", *words).out

    def test_the_page_goes_beside_the_source(self) -> None:
        result = self.mpa("trace", "hello.pas")
        self.assertEqual(result, Result(0, "Hello\n", "mpa: the trace is in hello.trace.html\n"))
        self.assertTrue(self.read("hello.trace.html").startswith(b"<!doctype html>"))

    def test_the_tree_as_text_and_dot(self) -> None:
        source = str(ROOT / "examples/classroom/calls.pas")
        self.assertEqual(self.tree(source), "Calls  [..]\n  G = 1  [2..5]\n  F = 1  [7..14]\n    G = 1  [9..12]\n")
        self.assert_prints(self.mpa("trace", source, "-o", "tree.dot"), "1\n1\n")
        self.assertRegex(self.read("tree.dot").decode(), r'(?s)^digraph .*n3 \[label="G = 1"\];\n  n2 -> n3;\n}\n$')

    def test_arguments_and_input(self) -> None:
        self.write("echo.pas", "var S: string; begin ReadLn(S); WriteLn(ParamStr(1), ParamStr(2), S) end.")
        result, trace = self.trace("echo.pas", "one", "--", "-two", stdin="typed\nunread\n")
        self.assert_prints(result, "one-twotyped\n")
        self.assertEqual(text_of(trace["events"], "input"), b"typed\n")
        self.assertEqual(text_of(trace["events"], "output"), b"one-twotyped\n")

    def test_the_events_give_every_byte(self) -> None:
        self.write("dump.pas", DUMP)
        _, trace = self.trace("dump.pas", stdin="some words\n")
        events, dump = trace["events"], self.read("dump.bin")
        # Only up to the BlockWrite, since the end of a run is followed by a search of all memory.
        last_steps = [i for i, event in enumerate(events) if event[0] == "step"][-3:]
        start = trace["machine"]["dataSegment"] * 16
        self.assertEqual(memory_of(events[:last_steps[1]])[start:start + len(dump)].hex(), dump.hex())
        blocks = [event[::2] for event in events if event[0] in ("free", "block")]
        self.assertEqual(blocks, [["free", 40], ["free", 40], ["free", 8], ["block", 8], ["block", 24]])

    def test_the_environment_is_left_out(self) -> None:
        self.environment["HIDDEN"] = "a-private-word"
        memory = memory_of(self.trace("hello.pas", "an-argument")[1]["events"])
        self.assertEqual((b"a-private-word" in memory, b"an-argument" in memory), (False, True))

    def test_windows(self) -> None:
        self.write("count.pas", COUNT)
        for words, first, steps, reaches_end in [
            ("--steps 5", 1, 5, False), ("--from 100 --steps 7", 100, 7, False), ("--last 10", 119995, 10, True),
            ("--from :8", 120003, 2, True), ("--from COUNT.PAS:8", 120003, 2, True),
            ("--from count:2 --steps 2", 4, 2, False),
        ]:
            result, trace = self.trace("count.pas", *words.split())
            window = trace["window"]
            self.assertEqual((window["first"], window["steps"], window["reachesEnd"]), (first, steps, reaches_end))
            self.assertIn(f"Only steps {first} to {first + steps - 1} of a longer run", window["notice"])
            self.assertEqual(result, Result(3, "done\n", f"mpa: {window['notice']}\n"))
            self.assertEqual(sum(event == ["step"] for event in trace["events"]), window["leadIn"] + steps)
        self.assertEqual(self.tree("count.pas", "--last", "8").splitlines()[1:],
                         ["  Tick(N = 29999)  [..119997]", "  Tick(N = 30000)  [119999..120001]"])
        late = self.mpa("trace", "count.pas", "--from", "200000", "-o", "late.html")
        self.assertEqual(late, Result(1, "done\n", "mpa: The window was never reached: the run had 120004 steps.\n"))

    def test_steps_have_the_same_numbers_in_every_window(self) -> None:
        self.write("line.pas", "procedure P; begin end;\nbegin P; P; P end.")
        for words in "--steps 99", "--from 5", "--last 3":
            self.assertTrue(self.tree("line.pas", *words.split()).endswith("  P  [5..6]\n"), words)

    def test_what_the_interpreter_passes_before_the_window_is_not_lost(self) -> None:
        self.write("mixed.pas", MIXED)
        whole, trace = self.trace("mixed.pas")
        events = [event for event in trace["events"] if event[0] in ("step", "at", "allocate", "free", "process")]
        steps = [i for i, event in enumerate(events) if event == ["step"]]
        self.assertGreater(len(steps), 30)
        for first in range(1, len(steps), 3):
            result, part = self.trace("mixed.pas", "--from", str(first))
            self.assertEqual((result.status, result.out), (whole.status, whole.out))
            kept = [event for event in part["events"] if event[0] in ("step", "at", "allocate", "free", "process")]
            self.assertEqual(kept[kept.index(["step"]):], events[steps[first - 1]:], first)
            blocks: set[int] = set()
            for event in events[:steps[first - 1]]:
                blocks ^= {event[1]} if event[0] in ("allocate", "free") else set()
            self.assertEqual({event[1] for event in part["events"] if event[0] == "block"}, blocks, first)

    def test_a_page_that_would_be_too_large_keeps_fewer_steps(self) -> None:
        self.write("noise.pas", """var A: array[0..63999] of Byte; I: Word;
            begin for I := 0 to 63999 do A[I] := Random(256);
              for I := 1 to 300 do
                Move(A[I], Mem[$8000:0], 60000)
            end.""")
        result = self.mpa("trace", "noise.pas", "-o", "noise.html")
        self.assertIn("since no more fit", result.err)
        self.assertLess(len(self.read("noise.html")), 20_000_000)

    def test_an_error_and_the_exit_procedure_after_it(self) -> None:
        self.write("fail.pas", "{$R+} var A: array[1..2] of Byte; I: Byte; procedure Last; far; begin end;\n"
                               "begin ExitProc := @Last; I := 3; A[I] := 1 end.")
        result, trace = self.trace("fail.pas")
        self.assertEqual(result, self.mpa("fail.pas"))
        self.assertEqual(trace["outcome"], {"kind": "error", "status": 201, "text": result.err})
        (error,) = (event[1] for event in trace["events"] if event[0] == "error")
        self.assertIn("Runtime error 201: range check", error)
        self.assertEqual(self.tree("fail.pas"), "Program  [..]\n  Last  [1..2]\n")

    def test_a_run_that_is_interrupted_or_killed(self) -> None:
        self.write("wait.pas", "begin\nWriteLn('asking');\nReadLn\nend.")
        for number, is_for_child in (signal.SIGINT, False), (signal.SIGTERM, False), (signal.SIGKILL, True):
            with subprocess.Popen([self.mpa_path, "trace", "wait.pas", "-o", "out.json"], cwd=self.folder,
                                  env=self.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as tracer:
                assert tracer.stdout
                self.assertEqual(tracer.stdout.readline(), b"asking\n")
                child = Path(f"/proc/{tracer.pid}/task/{tracer.pid}/children").read_text()
                os.kill(int(child) if is_for_child else tracer.pid, number)
                self.assertEqual(tracer.wait(TIMEOUT), 128 + number)
            trace = json.loads(self.read("out.json"))
            self.assertEqual((trace["outcome"]["kind"], trace["window"]["steps"]), ("interrupted", 3))
            self.assertEqual(text_of(trace["events"], "output"), b"asking\n")

    def test_a_limit_of_the_sandbox(self) -> None:
        self.write("spin.pas", "begin repeat Write('again') until False end.")
        result, trace = self.trace("spin.pas", "--output-limit", "1K", "--last", "5")
        self.assertEqual((result.status, trace["outcome"]["kind"], trace["window"]["steps"]), (124, "interrupted", 5))

    def test_images_and_other_machines(self) -> None:
        self.write("tree.pas", "program Tree(output); function F(N: Integer): Integer; begin F := N end;\n"
                               "begin WriteLn(F(4)) end.")
        self.mpa("build", "tree.pas")
        for words in "tree.pcode", "--buffers 8 tree.pcode", "--target dpmi tree.pas", "--dialect os9 tree.pas":
            self.assertRegex(self.tree(*words.split()), r"\n  F\(N = 4\) = 4  \[1\.\.2\]\n$", words)
        old = str(ROOT / "tests/fixtures/version-1.pcode")  # which has no symbols
        result, trace = self.trace(old)
        self.assertEqual((result, trace["variables"]), (self.mpa(old), []))

    def test_tracing_does_not_change_a_schedule(self) -> None:
        self.write("race.pas", """var N: Integer;
            procedure Add; var I: Integer; begin for I := 1 to 3000 do N := N + 1 end;
            begin cobegin Add; Add coend; WriteLn(N) end.""")
        for seed in "1", "2":
            plain = self.mpa("run", "--seed", seed, "race.pas").out
            for window in "--steps 1000000", "--steps 1001", "--from 500", "--last 300":
                self.assertEqual(self.trace("--seed", seed, "race.pas", *window.split())[0].out, plain)
        self.assertRegex(self.tree("race.pas", "--from", "500"), r"^Program  \[\.\.\]\n(  Add  \[\.\.\d+\]\n){2}$")

    def test_a_stored_trace(self) -> None:
        stored = ROOT / "tests/fixtures/trace-1.json"
        self.assert_prints(self.mpa("trace", str(stored), "-o", "copy.json"), "")
        self.assertEqual(self.read("copy.json"), stored.read_bytes())
        self.assertRegex(self.tree("copy.json"), r"^Stored  \[\.\.\]\n  Worker\(N = 1\)")
        text = stored.read_text()
        for old, new, reason in [('"version":1', '"version":2', "needs a later mpa"), ("mpa-trace", "x", "not a trace"),
                                 ('["step"]', '["leap"]', "is damaged"), ('["call",', '["call",99', "is damaged"),
                                 ('["at",0,0]', '["at",-1,0]', "is damaged"), ("\n]}", "", "line ")]:
            self.write("bad.json", text.replace(old, new, 1))
            self.assert_refuses(self.mpa("trace", "bad.json"), reason)

    def test_the_environment_seeds_the_scheduler_as_for_a_run(self) -> None:
        self.write("main.pas", "procedure P(C: Char); var I: Byte; begin for I := 1 to 9 do Write(C) end;\n"
                               "begin cobegin P('a'); P('b') coend end.")
        traced = self.mpa_with({"MPA_SEED": "20", "MPA_SWITCH_ENGINES_EVERY": "1"}, "trace", "main.pas")
        self.assertEqual(traced.out, self.mpa("--seed=20", "main.pas").out)
        self.assertNotEqual(traced.out, self.mpa("main.pas").out)

    def test_mistakes_are_found_before_the_run(self) -> None:
        for words, reason, status in [
            ("-o hello.pdf", "must end in .html", 2), ("--format svg", "--format must be", 2),
            ("--last 5 --from 2", "--last cannot", 2), ("--from here", "--from must be", 2),
            ("--engine native", "cannot be traced", 2), ("--from :9", "no code at or after", 1),
            ("--dump-stacks=1", "takes no value", 2), ("--from other.pas:1", "not one of the program's sources", 1),
            ("-o hello.pas --format txt", "is an input", 1), ("-o absent/a.html", "cannot write absent/a.html", 1),
        ]:
            self.assert_refuses(self.mpa("trace", "hello.pas", *words.split()), reason, status)
        self.assertEqual(self.files(), ["hello.pas"])
