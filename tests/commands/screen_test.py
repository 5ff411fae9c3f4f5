"""Screen programs without a terminal: pipes, --keys, --screenshot, the clock and encodings."""
from __future__ import annotations

import struct

from commands.base import CommandTest
from commands.terminal_test import STUDENT
from harness import Finished

FRAME = "uses Crt;\nbegin\n  ClrScr; Write('╔═{0}═╗'); Write(WhereX)\nend.\n"
MENU = "uses Crt; var C: Char; begin repeat C := ReadKey; Write(Ord(C), ' ') until C = 'q' end."


class Screen(CommandTest):
    def shot(self, source: str | bytes, *options: str) -> str:
        self.assertEqual(self.filter(source, b"", "--screenshot", "screen.txt", *options).returncode, 0)
        return self.read("screen.txt").decode().rstrip("\n")

    def filter(self, source: str | bytes, data: bytes, *options: str) -> Finished:
        self.write("main.pas", source)
        return self.mpa_on_bytes(data, "run", *options, "main.pas")

    def test_students_program_in_a_pipe(self) -> None:
        self.assert_prints(self.run_source(STUDENT, "--utf8-io", stdin="Ann\n"), "╔══╗\nName: Hello, Ann\nPress a key")

    def test_a_loop_that_yields_and_asks_for_keys_sleeps_whatever_it_counts(self) -> None:
        source = """uses Crt; var Turns, Other: LongInt; Start: Word;
            begin Start := MemW[$40:$6C];
              repeat Inc(Turns); Dec(Other); asm mov ax, 1680h; int %s end until %s (MemW[$40:$6C] - Start > 2);
              Write(Turns < 1000) end."""
        for vector, test, sleeps in ("28h", "KeyPressed or", True), ("2Fh", "KeyPressed or", True), ("28h", "", False):
            self.assert_prints(self.run_source(source % (vector, test), "--keys", "<Wait 9000>"), str(sleeps).upper())

    def test_piped_input_is_not_eaten(self) -> None:
        source = """uses Crt; var S: string;
            begin while KeyPressed do ReadKey; repeat until KeyPressed; ReadLn(S); Write(S, ReadKey);
            repeat until KeyPressed end."""
        self.assert_prints(self.run_source(source, stdin="line\nk"), "linek")
        quiz = """uses Crt; var S: string; I: Integer;
            begin for I := 1 to 20 do begin Delay(300); while KeyPressed do ReadKey; ReadLn(S); Write(S) end end."""
        self.assert_prints(self.run_source(quiz, "--clock=fixed", stdin="ab\n" * 20), "ab" * 20)

    def test_program_that_keeps_asking(self) -> None:
        result = self.run_source(MENU, "--keys", "a", "--screenshot", "screen.txt")
        self.assertEqual(result.status, 100)
        self.assertIn("keeps asking for keys", result.err)
        self.assertEqual(self.read("screen.txt").strip(), b"97")

    def test_key_names(self) -> None:
        self.write("keys", "<Up><alt-x><Ctrl-A><Shift-F1><lt>\n<Wait 9000>q")
        self.assert_prints(self.run_source(MENU, "--keys", "@keys"), "0 72 0 45 1 0 84 60 13 113 ")
        self.assert_refuses(self.run_source(MENU, "--keys", "<Entre>"), "no key <Entre>")

    def test_bad_values(self) -> None:
        for option in ["--screenshot=a.gif", "--clock=noon", "--seed=x", "--speed=z80", "--codepage=9"]:
            self.assert_refuses(self.mpa(option, "hello.pas"), "must be", 2)
        self.assert_refuses(self.mpa("--engine=native", "--speed=xt", "hello.pas"), "need the interpreter")

    def test_kinds_of_screenshot(self) -> None:
        source = "uses Crt; begin TextMode(CO80 + Font8x8); TextAttr := $1E; Write('A') end."
        self.run_source(source, "--screenshot", "screen.bin")
        self.assertEqual(self.read("screen.bin"), b"A\x1e" + b" \x07" * 3999)
        self.run_source(source, "--screenshot", "screen.png")
        self.assertEqual(struct.unpack(">4s12xII", self.read("screen.png")[:24]), (b"\x89PNG", 640, 400))
        self.assertEqual(self.shot("begin WriteLn('a'#9'b'); Mem[$B800:160] := 1 end."), "a       b\n☺")

    def test_fixed_clock_and_seed(self) -> None:
        source = """uses Crt, Dos; var H, M, S, C: Word;
            begin Randomize; Write(RandSeed); Delay(60060); GetTime(H, M, S, C); Write(' ', H, ':', M) end."""
        self.assertEqual(self.shot(source), self.shot(source))
        self.assert_prints(self.run_source(source, "--seed=7", "--clock=1999-12-31T22:59:00"), "7 23:0")

    def test_time_of_day_goes_by_ticks(self) -> None:
        source = """uses Dos; var H, M, S, C, Last: Word;
            begin repeat GetTime(H, M, S, C); if C <> Last then Write(C, ' '); Last := C until C > 25 end."""
        self.assert_prints(self.run_source(source, "--clock=fixed"), "5 10 16 21 27 ")

    def test_speed(self) -> None:
        source = """var T: LongInt; I: Word;
            begin T := MemL[$40:$6C]; for I := 1 to 50000 do; repeat Inc(I) until I > 50500;
            Write(MemL[$40:$6C] - T) end."""
        self.assert_prints(self.run_source(source, "--clock=fixed", "--speed=xt"), "18")

    def test_keyboard_handler_that_chains(self) -> None:
        source = """uses Crt, Dos; var Old: procedure; Seen: string; I: Integer;
            procedure Handler; interrupt; begin Seen := Seen + Chr(Port[$60]); inline($9C); Old end;
            begin GetIntVec(9, @Old); SetIntVec(9, @Handler); Write(ReadKey, ReadKey);
            for I := 1 to 5 do Write(' ', Ord(Seen[I])) end."""
        for engine in ["interp", "native"]:
            self.assert_prints(self.run_source(source, "--engine", engine, "--keys", "Ab"), "Ab 42 30 158 170 48")

    def test_program_that_watches_the_buffer(self) -> None:
        source = "begin repeat until MemW[$40:$1A] <> MemW[$40:$1C]; Write(Chr(Mem[$40:MemW[$40:$1A]])) end."
        self.assert_prints(self.run_source(source, "--keys", "z"), "z")

    def test_break_handler(self) -> None:
        source = """uses Dos; var Broken: Boolean; procedure Handler; interrupt; begin Broken := True end;
            begin SetIntVec($1B, @Handler); repeat until Broken; Write('broken') end."""
        for engine in ["interp", "native"]:
            self.assert_prints(self.run_source(source, "--engine", engine, "--keys", "<Ctrl-C>"), "broken")

    def test_43_lines(self) -> None:
        source = """uses Crt, Dos; var R: Registers;
            begin R.AX := $1201; R.BL := $30; Intr($10, R); TextMode(CO80 + Font8x8); Write(Hi(WindMax) + 1) end."""
        self.assert_prints(self.run_source(source), "43")

    def test_faster_timer(self) -> None:
        source = """uses Crt, Dos; var Count: Word;
            procedure Tick; interrupt; begin Inc(Count); Port[$20] := $20 end;
            begin inline($FA); SetIntVec(8, @Tick); Port[$43] := $36; Port[$40] := Lo(11931); Port[$40] := Hi(11931);
            inline($FB); Delay(1005); Write(Count) end."""
        self.assert_prints(self.run_source(source, "--clock=fixed"), "100")

    def test_timer_reaches_a_for_loop_that_an_overrun_keeps_going(self) -> None:
        source = """uses Dos; var A: array[1..4] of Integer; I: Integer; P: ^Integer;
            procedure Tick; interrupt; begin Write('tick'); Halt end;
            begin SetIntVec($1C, @Tick); {} end."""
        for loop in ("for I := 1 to 9 do A[I] := 0", "P := @I; for I := 1 to 9 do P^ := 0"):
            for engine in ("interp", "paged", "step", "native"):
                self.assert_prints(self.run_source(source.replace("{}", loop), "--engine", engine), "tick")

    def test_timer_reaches_a_loop_that_starts_with_a_test_or_at_the_end_of_a_for(self) -> None:
        source = """uses Dos; label 1; var I, N: Integer;
            procedure Tick; interrupt; begin Write('tick'); Halt end;
            begin SetIntVec($1C, @Tick); {} end."""
        for loop in ("while True do begin if I > 0 then Write(I); Inc(N) end; 1:",
                     "1: if I > 0 then Write(I); Inc(N); goto 1", "for I := 1 to 2 do begin Inc(N); 1: end; goto 1"):
            for engine in ("interp", "paged", "step", "native"):
                self.assert_prints(self.run_source(source.replace("{}", loop), "--engine", engine), "tick")

    def test_timer_reaches_an_exit_procedure_that_installs_itself(self) -> None:
        source = """uses Dos; var Ticked: Boolean;
            procedure Tick; interrupt; begin Ticked := True end;
            procedure Again; far; begin if Ticked then Write('tick') else ExitProc := @Again end;
            begin SetIntVec($1C, @Tick); ExitProc := @Again end."""
        self.assert_prints(self.run_source(source), "tick")

    def test_timer_reaches_a_statement_whose_file_has_the_wrong_driver(self) -> None:
        source = """uses Dos; var T: Text; procedure Tick; interrupt; begin Write('tick'); Halt end;
            begin SetIntVec($1C, @Tick); Assign(T, 'nul'); with TextRec(T) do begin %s end end."""
        for body in ("Rewrite(T); Handle := 1; InOutFunc := CloseFunc; Write(T, '':200)",
                     "Rewrite(T); Mode := fmInput; BufEnd := 1; ReadLn(T)"):
            for engine in ("interp", "step", "native"):
                self.assert_prints(self.run_source(source % body, "--engine", engine), "tick")

    def test_scripted_mouse(self) -> None:
        source = """uses Dos; var R: Registers;
            begin R.AX := 0; Intr($33, R); repeat R.AX := 3; Intr($33, R) until R.BX = 1; Write(R.CX, ' ', R.DX) end."""
        self.assert_prints(self.run_source(source, "--keys", "<Click 3,2>"), "16 8")

    def test_mouse_counts_its_clicks_and_keeps_to_its_range(self) -> None:
        source = """uses Dos; var R: Registers;
            procedure Call(AX, BX, CX, DX: Word);
            begin R.AX := AX; R.BX := BX; R.CX := CX; R.DX := DX; Intr($33, R) end;
            begin Call(0, 0, 0, 0); Call(7, 0, 0, 80); Call(8, 0, 16, 199);
              repeat Call(6, 1, 0, 0) until R.BX > 0;
              Call(5, 0, 0, 0); Write(R.BX, ' ', R.CX, ' ', R.DX); Call(5, 0, 0, 0); Write(' ', R.BX) end."""
        self.assert_prints(self.run_source(source, "--keys", "<Click 2,9><Click 40,1><RightClick 3,4>"), "2 80 16 0")

    def test_mouse_event_handler(self) -> None:
        source = """uses Dos; var R: Registers; Calls, Seen, X: Word;
            procedure Handle(Flags, CS, IP, AX, BX, CX, DX, SI, DI, DS, ES, BP: Word); interrupt;
            begin Inc(Calls); Seen := Seen or AX; X := CX end;
            begin R.AX := $0C; R.CX := $1E; R.ES := Seg(Handle); R.DX := Ofs(Handle); Intr($33, R);
              repeat until Calls = 4; Write(Seen, ' ', X) end."""
        for engine in ("interp", "paged", "native"):
            result = self.run_source(source, "--engine", engine, "--keys", "<Click 10,5><RightClick 3,4>")
            self.assert_prints(result, "30 16")

    def test_mouse_handler_gets_the_motion(self) -> None:
        source = """uses Dos; var R: Registers; Across, Down: Integer;
            procedure Handle(Flags, CS, IP, AX, BX, CX, DX, SI, DI, DS, ES, BP: Word); interrupt;
            begin Across := SI; Down := DI end;
            begin R.AX := $0C; R.CX := 2; R.ES := Seg(Handle); R.DX := Ofs(Handle); Intr($33, R);
              repeat until Across <> 0; Write(Across, ' ', Down) end."""
        self.assert_prints(self.run_source(source, "--keys", "<Click 42,14>"), "8 8")

    def test_mouse_state_is_saved_and_restored(self) -> None:
        source = """uses Dos; var R: Registers; State: Pointer;
            procedure Call(AX, CX, DX: Word); begin R.AX := AX; R.CX := CX; R.DX := DX; Intr($33, R) end;
            begin Call(4, 80, 40); Call($15, 0, 0); GetMem(State, R.BX); R.ES := Seg(State^);
              Call($16, 0, Ofs(State^)); Call(0, 0, 0); Call($17, 0, Ofs(State^));
              Call(3, 0, 0); Write(R.CX, ' ', R.DX); Call($1B, 0, 0); Write(' ', R.BX) end."""
        self.assert_prints(self.run_source(source, "--keys", ""), "80 40 50")

    def test_keys_from_a_file_with_a_byte_order_mark(self) -> None:
        self.write("keys.txt", "\ufeffa\r\n")
        self.assert_prints(self.run_source("uses Crt; begin Write(ReadKey) end.", "--keys", "@keys.txt"), "a")

    def test_missing_hardware_is_named(self) -> None:
        result = self.run_source("begin\nPort[$1F7] := 1 end.")
        self.assertEqual(result.status, 216)
        self.assertRegex(result.err, r"(?s)port \$1F7.*main.pas:2")

    def test_encodings(self) -> None:
        for word, encoding, *options in [["Größe", "cp437"], ["Жизнь", "cp866", "--codepage=866"], ["Жизнь", "utf-8"],
                                         ["Größe", "utf-8-sig"], ["Жизнь", "utf-8", "--codepage=866"]]:
            for line_end in ["\n", "\r\n"]:
                source = FRAME.format(word).replace("\n", line_end).encode(encoding)
                self.assertEqual(self.shot(source, *options), f"╔═{word}═╗10", (encoding, options))

    def test_code_page_makes_a_letter_a_char(self) -> None:
        source = "const C: Char = 'Ж'; begin Write(Ord(C), C) end."
        self.assertIn("--codepage", self.run_source(source).err)
        self.assertIn("code page 437 has no 'Ж'", self.run_source(source, "--codepage=437").err)
        self.mpa("build", "--codepage=866", "main.pas")
        self.assert_prints(self.mpa("--utf8-io", "main.pcode"), "134Ж")

    def test_filters(self) -> None:
        lines = "var S: string; begin while not Eof do begin ReadLn(S); WriteLn(S) end end."
        for text in [("Жизнь ╔═╗" * 10 + "\n\n").encode(encoding) for encoding in ["utf-8", "cp866"]]:
            for uses in ["", "uses Crt; "]:
                self.assertEqual(self.filter(uses + lines, text).stdout, text)
        count = "var S: string; begin ReadLn(S); Write(Length(S), S) end."
        self.assert_prints(self.run_source(count, "--codepage=866", "--utf8-io", stdin="Жук\n"), "3Жук")
