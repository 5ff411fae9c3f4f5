"""`mpa run --check` and `mpa run --profile`."""
from __future__ import annotations

import re
import textwrap

from commands.base import CommandTest
from harness import ROOT

TYPES = """uses Dos, Strings, Objects; type PNode = ^TNode; TNode = record Value: Integer; Next: PNode end;
  Pair = record A, B: Integer end; Colour = (Red, Green, Blue); Row = array[1..3] of Integer; Any = array[0..0] of Byte;
  PShape = ^TShape; TShape = object Size: Word; constructor Init; destructor Done; virtual; end;
constructor TShape.Init; begin end; destructor TShape.Done; begin end;
function Half(N: Integer): Integer; begin if N > 0 then Half := N div 2 end;
function Name(N: Integer): string; begin if N > 0 then Name := 'x' end;
procedure Fill(var V: array of Integer; N: Integer); var I: Integer; begin for I := 0 to N do V[I] := 0 end;
procedure Leave(var P: Pointer); var Own: Integer; begin Own := 1; P := @Own end;
procedure Nest(N: Integer; var P: PNode); var Own: Integer;
begin Own := N; P := @Own; if N > 0 then begin Nest(N - 1, P); Write(P^.Value) end end;
procedure Use(P: PNode); begin P^.Value := 1 end; procedure Second(R: Row); begin Write(R[2]) end;
procedure Late(var N: Integer); begin sleep(50); N := N + 1 end;
procedure Test; var I, J: Integer; P, Q: PNode; R, T: Pair; A: Row; M: array[Colour] of Row; S, U: string; X: Real;
  C: Colour; Some: set of Byte; Raw: Pointer; Shape: TShape; PS: PShape; F: file; Regs: Registers;
  Z: array[0..3] of Char; Found: SearchRec; Bytes: ^Any; All: PCollection; Chars: PChar; Gate: semaphore; begin
"""
FINDING = re.compile(r"^\S+:(\d+): (?:error|warning): (.*)$", re.MULTILINE)


class CheckTest(CommandTest):
    def findings(self, statements: str, *options: str) -> list[str]:
        self.write("main.pas", f"{TYPES}{statements}\nend; begin Test end.")
        result = self.mpa("run", "--check", *options, "main.pas", stdin="12 abc\n")
        found = FINDING.findall(result.err)
        self.assertEqual(bool(found), result.status != 0, result.err)
        return [message for _, message in found]

    def test_each_kind_of_fault(self) -> None:
        for statements, wanted in [
            ("I := J + 1", "'J' is read before it is set [unset]"),
            ("I := J", "'J' is read before it is set [unset]"),
            ("X := X * 2", "'X' is read before it is set [unset]"),
            ("Some := Some + [1]", "'Some' is read before it is set [unset]"),
            ("S := S + 'a'", "'S' is read before it is set [unset]"),
            ("S := 'a'; Write(S[2])", "'S[2]' is read before it is set [unset]"),
            ("R.A := 1; T := R; Write(T.A, T.B)", "'T.B' is read before it is set [unset]"),
            ("M[Red, 1] := 1; M[Green] := M[Red]; Write(M[Green, 2])",
             "'M[Green][2]' is read before it is set [unset]"),
            ("New(P); Write(P^.Value); Dispose(P)", "'P^.Value' is read before it is set [unset]"),
            ("I := Half(0)", "function 'Half' has returned before its result is set [unset]"),
            ("Write(Name(0))", "function 'Name' has returned before its result is set [unset]"),
            ("Write(SizeOf(Shape))", "'Shape' is used before a constructor has been called [unset]"),
            ("New(P); Q := P; Dispose(P); New(P); Q^.Value := 1; Dispose(P)",
             "'Q^.Value' is written after its block was freed [use-after-dispose]"),
            ("New(P); with P^ do begin Dispose(P); Value := 1 end",
             "'TNode.Value' is written after its block was freed [use-after-dispose]"),
            ("Mark(Raw); New(P); Release(Raw); P^.Value := 1",
             "'P^.Value' is written after its block was freed [use-after-dispose]"),
            ("Leave(Raw); Write(Integer(Raw^))",
             "'Raw^' is read after the routine whose variable it was has returned [use-after-return]"),
            ("Nest(1, P)",
             "'P^.Value' is read after the routine whose variable it was has returned [use-after-return]"),
            ("GetMem(Chars, 1); Chars^ := #0; FreeMem(Chars, 1); Write(Chars)",
             "'Chars^' is read after its block was freed [use-after-dispose]"),
            ("signal(Gate)", "'Gate' is read before it is set [unset]"),
            ("New(P); Dispose(P); cobegin Use(P) coend",
             "'P^.Value' is written after its block was freed [use-after-dispose]"),
            ("A[1] := 1; cobegin Second(A) coend", "'R[2]' is read before it is set [unset]"),
            ("cobegin Fill(A, 3) coend", "2 bytes are written outside 'A', which has 6 [overrun]"),
            ("New(P); Dispose(P); Dispose(P)", "'P' is freed a second time [double-dispose]"),
            ("P := nil; Write(P^.Value)", "'P^.Value' is read through a nil pointer [nil]"),
            ("P := nil; Dispose(P)", "'P' is freed, but it is nil [nil]"),
            ("P := @R; Dispose(P)", "'P' is freed, but it points to a variable [bad-dispose]"),
            ("GetMem(Raw, 100); FreeMem(Raw, 50)", "'Raw' is freed as 50 bytes, but its block has 100 [wrong-size]"),
            ("I := 4; A[I] := 0", "'A' is written at index 4, outside 1..3 [overrun]"),
            ("I := 0; M[Green, I] := 0", "'M[Green]' is written at index 0, outside 1..3 [overrun]"),
            ("Fill(A, 3)", "2 bytes are written outside 'A', which has 6 [overrun]"),
            ("FillChar(A, 7, 0)", "7 bytes are written at offset 0 of 'A', which has 6 [overrun]"),
            ("StrCopy(Z, 'four')", "1 byte is written outside 'Z', which has 4 [overrun]"),
            ("GetMem(Bytes, 9); I := 9; Bytes^[I] := 0; FreeMem(Bytes, 9)",
             "1 byte is written at offset 9 of a block that has 9 [overrun]"),
            ("Assign(F, 'main.pas'); Reset(F, 1); BlockRead(F, R, 5)",
             "5 bytes are written at offset 0 of 'R', which has 4 [overrun]"),
            ("New(PS, Init)", "a TShape of 4 bytes is lost, and never freed [leak]"),
            ("for I := 1 to 3 do New(P)", "3 blocks, with 18 bytes in all, are lost, and never freed [leak]"),
        ]:
            self.assertEqual(self.findings(statements), [wanted], statements)

    def test_idioms_are_no_faults(self) -> None:
        for statements in [
            "R.A := 1; T := R; New(P); New(Q); Q^ := P^; Move(A, M, 6); Dispose(P); Dispose(Q); Half(0)",
            "ReadLn(I, S); Str(I, U); Val(U, X, J); Write(I, J, X, S + U, Copy(S, 2, 9), Name(1))",
            "FillChar(S[1], 3, 'x'); S[0] := #3; Insert('a', S, 2); Delete(S, 1, 1); U := S; Write(U, U = S)",
            "GetMem(Bytes, 9); for I := 0 to 8 do Bytes^[I] := I; FreeMem(Bytes, 9)",
            "I := 4; Raw := @A[I]; Move(A[I], R, 0); P := nil; Raw := @P^.Next; FreeMem(P, 0)",
            "Regs.AH := $47; Regs.DL := 0; Regs.DS := Seg(S); Regs.SI := Ofs(S); MsDos(Regs); Write(S[0], Regs.AX)",
            "FindFirst('*.pas', AnyFile, Found); Write(Found.Name, Found.Size, FExpand(Found.Name), GetEnv('A'))",
            "asm mov I, 0; lea bx, A; mov word ptr ss:[bx], 0 end; Write(I, A[1])",
            "Assign(F, 'main.pas'); Reset(F, 1); BlockRead(F, A, 6, I); Write(A[3], I); Close(F)",
            "New(PS, Init); Dispose(PS, Done); Shape.Init; Shape.Done; Mark(Raw); New(P); Release(Raw)",
            "New(All, Init(1, 1)); for I := 1 to 9 do All^.Insert(New(PObject, Init)); Dispose(All, Done)",
            "I := 0; start(Late(I)); Gate := 0; signal(Gate); wait(Gate)",
            "FillChar(Z, 4, 'z'); GetMem(Chars, 5); Write(StrLCopy(Chars, Z, 4), StrPas(Chars)); FreeMem(Chars, 5)",
            "Write(Mem[0:0], MemL[$40:$6C] * 0, Byte(Ptr(0, 4)^))",
        ]:
            self.assertEqual(self.findings(statements), [], statements)

    def test_protected_mode(self) -> None:
        self.assertEqual(self.findings("New(P); Dispose(P); P^.Next := nil", "--target", "dpmi"),
                         ["'P^.Next' is written after its block was freed [use-after-dispose]"])

    def test_a_stored_image_gives_the_manuals_report(self) -> None:
        source, report = re.findall(r"```\w*\n(.*?)```", (ROOT / "docs/checking.md").read_text(), re.DOTALL)[:2]
        self.write("list.pas", source)
        self.mpa("build", "list.pas")
        stored = self.mpa("run", "--check", "list.pcode")
        self.assertEqual((stored.status, stored.err), (1, report.partition("\n")[2]))

    def test_warnings_leave_the_status_alone(self) -> None:
        self.write("main.pas", "var N: Integer; P: ^Byte; begin Inc(N); New(P); Write(N) end.")
        result = self.mpa("run", "--check", "main.pas")
        self.assertEqual((result.status, result.out, result.err.count(": warning: ")), (0, "1", 2))
        self.assert_prints(self.mpa("run", "--check-errors", "main.pas"), "1")

    def test_processes(self) -> None:
        self.write("main.pas", textwrap.dedent("""\
            var Shared: ^Integer; S: Semaphore;
            procedure A; var I, N: Integer; begin N := 0; for I := 1 to 99 do Inc(N); Dispose(Shared); Signal(S) end;
            procedure B; var I, N: Integer; begin N := 0; for I := 1 to 99 do Inc(N); Wait(S); Shared^ := N end;
            begin New(Shared); InitialSem(S, 0); cobegin A; B coend end."""))
        self.assertEqual(FINDING.findall(self.mpa("run", "--check", "main.pas").err),
                         [("3", "'Shared^' is written after its block was freed [use-after-dispose]")])

    def test_the_benchmarks_have_no_errors(self) -> None:
        for name in "lexer", "tree", "words":
            path = ROOT / "bench/programs" / name
            result = self.mpa("run", "--check-errors", f"{path}.pas", stdin=path.with_suffix(".in").read_text())
            self.assert_outcome(result, path)

    def test_refusals(self) -> None:
        self.assert_refuses(self.mpa("run", "--check", "--profile", "hello.pas"), "together", status=2)
        self.assert_refuses(self.mpa("run", "--check", "--engine", "native", "hello.pas"), "engine", status=2)
        self.assert_refuses(self.mpa("run", "--check", str(ROOT / "tests/fixtures/version-1.pcode")), "symbols")
        self.assert_refuses(self.mpa("run", "--profile-output", "hello.pas", "hello.pas"), "own files")


class ProfileTest(CommandTest):
    def test_the_time_goes_where_the_work_is(self) -> None:
        """All but a few of its statements are on line 4, so the result does not depend on the machine's pace."""
        self.write("a;b.pas", textwrap.dedent("""\
            program Demo; var Sum: LongInt;
            procedure Hot(Depth: Byte); var I: LongInt;
            begin if Depth > 0 then Hot(Depth - 1) else
              for I := 1 to 9000000 do Sum := (Sum + I) mod 1001
            end;
            begin Hot(5); Write('done'); Halt(3) end."""))
        result = self.mpa("run", "--profile", "a;b.pas")
        self.assertEqual((result.status, result.out), (3, "done"))
        self.assertRegex(result.err, r"Routine\n.*%  Demo.Hot\n(.*\n)+.*Line\n.*%  a;b.pas:4 +for I := 1 to")
        stacks = dict(line.rsplit(" ", 1) for line in self.read("a;b.folded").decode().splitlines())
        self.assertEqual(max(stacks, key=lambda stack: int(stacks[stack])), "(main program);Demo.Hot;a,b.pas:4")

    def test_a_failed_run_has_a_profile(self) -> None:
        self.write("main.pas", "begin RunError(201) end.")
        result = self.mpa("run", "--profile-output", "stacks.txt", "main.pas")
        self.assertEqual(result.status, 201)
        self.assertRegex(self.read("stacks.txt"), rb"\A(\(main program\)\S* \d+\n)+\Z")
        self.assertIn("cannot write", self.mpa("run", "--profile-output", "absent/x", "hello.pas").err)
