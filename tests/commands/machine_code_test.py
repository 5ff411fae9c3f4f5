"""Machine code at run time: its errors, its waiting, and a stored image of it."""
from __future__ import annotations

from commands.base import CommandTest
from harness import ROOT


class MachineCode(CommandTest):
    def assert_stops(self, instructions: str, status: int, reason: str) -> None:
        """The report names the line of the instruction, not that of `asm`."""
        source = f"{{$N+}} procedure Fault; assembler;\nasm\n  xor ax, ax\n  {instructions}\nend;\nbegin Fault end."
        result = self.run_source(source)
        self.assertEqual(result.status, status, result.err)
        self.assertIn(reason, result.err)
        self.assertIn("in Fault at main.pas:4\n  called from the main program at main.pas:6", result.err)

    def test_errors_name_their_cause_and_line(self) -> None:
        for instructions, status, reason in [
            ("div ax", 200, "a division in machine code"),
            ("db 0Fh, 0A2h", 216, "the bytes $0F $A2"),
            ("mov dx, 1F7h; in al, dx", 216, "read port $1F7"),
            ("int 18h", 216, "INT 18h"),
            ("push ax; push ax; retf", 216, "returned to 0000:0000, which is nil"),
            ("db 0EAh; dw 0, 9000h", 216, "jumped to 9000:0000, where there is no code"),
            ("fld1; fchs; fsqrt", 207, "is not defined"),
            ("fld1; faddp st(1), st", 207, "an operand on it is empty"),
        ]:
            with self.subTest(instructions):
                self.assert_stops(instructions, status, reason)

    def test_restart(self) -> None:
        result = self.run_source("begin inline($EA/0/0/$FF/$FF) end.")
        self.assertEqual(result.status, 216)
        self.assertIn("restart the computer", result.err)

    def test_no_diskette(self) -> None:
        source = """var W: Word; begin asm mov ax, 0401h; xor dx, dx; int 13h; adc al, 0; mov W, ax end;
            Write(W) end."""
        self.assert_prints(self.run_source(source), str(0x8001))

    def test_reading_sectors_fails_and_leaves_the_flags_pushed(self) -> None:
        source = """var Before, After: Word; Failed: Boolean;
            begin asm mov Before, sp; mov al, 2; int 25h; adc Failed, 0; mov After, sp; popf end;
            Write(Failed, Before - After) end."""
        self.assert_prints(self.run_source(source), "TRUE2")

    def test_recursion_through_machine_code_overflows_the_stack(self) -> None:
        result = self.run_source("{$S-} procedure Again; begin asm call Again end end; begin Again end.")
        self.assertEqual(result.status, 202)

    def test_recursion_through_the_rom_overflows_the_stack(self) -> None:
        source = """uses Dos; procedure Tick; far; assembler; asm int 8; iret end;
            begin SetIntVec($1C, @Tick); asm int 8 end end."""
        self.assertEqual(self.run_source(source).status, 202)

    def test_a_loop_that_asks_for_keys_gets_them(self) -> None:
        source = """function Key: Char; assembler;
            asm @ask: mov ah, 1; int 16h; jz @ask; xor ah, ah; int 16h end;
            begin Write(Key, Key) end."""
        for engine in ["interp", "native"]:
            self.assert_prints(self.run_source(source, "--engine", engine, "--keys", "ok"), "ok")

    def test_a_loop_that_waits_is_idle(self) -> None:
        """A fixed clock leaps while the program is idle. Otherwise an hour would take 36,000 million jumps."""
        source = """begin asm mov ax, 40h; mov es, ax; mov bx, es:[6Ch]; dec bx
            @wait: cmp bx, es:[6Ch]; jne @wait end; Write('done') end."""
        self.assert_prints(self.run_source(source, "--clock=fixed"), "done")

    def test_interrupts_come_between_sti_and_cli(self) -> None:
        source = """uses Dos; var Ticks: Word; procedure Tick; interrupt; begin Inc(Ticks) end;
            begin SetIntVec($1C, @Tick); asm cli; @wait: inc ax; sti; nop; cli; cmp Ticks, 2; jb @wait; sti end;
            Write('done') end."""
        self.assert_prints(self.run_source(source, "--clock=fixed"), "done")

    def test_planes(self) -> None:
        source = """var Got: array[0..2] of Byte;
            begin asm mov ax, 12h; int 10h; push 0A000h; pop es; mov dx, 3C4h; mov ax, 0502h; out dx, ax
              xor di, di; mov cx, 40; mov ax, 0AA55h; rep stosw
              mov dx, 3CEh; xor bx, bx
              @plane: mov al, 4; mov ah, bl; out dx, ax; mov al, es:[79]; mov byte ptr Got[bx], al
              inc bx; cmp bx, 3; jb @plane; mov ax, 3; int 10h end;
            Write(Got[0], ' ', Got[1], ' ', Got[2]) end."""
        for engine in ["interp", "native"]:
            self.assert_prints(self.run_source(source, "--engine", engine, "--headless"), "170 0 170")

    def test_stored_image(self) -> None:
        for engine in ["interp", "paged"]:
            result = self.mpa("--engine", engine, str(ROOT / "tests/fixtures/machine-code-1/main.pcode"))
            self.assert_outcome(result, ROOT / "tests/cases/machine-code/in-overlays")
