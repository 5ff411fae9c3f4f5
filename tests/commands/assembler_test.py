"""What the commands say about machine code. The cases in cases/assembler pin its bytes."""
from __future__ import annotations

from commands.base import CommandTest


class Assembler(CommandTest):
    def check(self, source: str) -> str:
        self.write("main.pas", source)
        return self.mpa("check", "main.pas").err

    def test_dis_shows_machine_code_beside_its_source(self) -> None:
        self.write("main.pas", "var W: Word; begin asm\n db 66h\n xor ax, ax\n db 0B8h\n cli end;\n W := 1 end.")
        self.assertRegex(self.mpa("dis", "main.pas").out,
                         r"ASM +0, 8, 0\n  main.pas:2: db 66h\n +0000  66 31 C0 +xor eax, eax\n"
                         r"  main.pas:4: db 0B8h\n +0003  B8\n  main.pas:5: cli end;\n +0004  FA +cli\n"
                         r" +0005  0F FF 00 +exit 0\n")

    def test_dis_finds_the_machine_code_of_a_stored_overlay(self) -> None:
        self.write("u.pas", "{$O+,F+} unit U; interface procedure P; implementation "
                            "procedure P; assembler; asm clc end; end.")
        self.write("main.pas", "uses Overlay, U; {$O U} begin P end.")
        self.assertEqual(self.mpa("build", "main.pas").status, 0)
        self.assertRegex(self.mpa("dis", "main.pcode").out, r"0008  F8 +clc\n +0009  CB +ret")

    def test_each_faulty_line_is_reported(self) -> None:
        errors = self.check("var W: Word; begin asm\n mov al, W\n nop\n inc [bx]\n end; W := True end.")
        self.assertEqual([line[:11] + line[-6:] for line in errors.splitlines() if ": error: " in line],
                         ["main.pas:2:[E155]", "main.pas:4:[E155]", "main.pas:5: [E26]"])
        self.assertIn("hint: the size of 'W' is 2", errors)
        self.assertIn("hint: give the size of '[bx]'", errors)

    def test_a_variable_that_only_machine_code_sets_draws_no_warning(self) -> None:
        self.assertEqual(self.check("function F: Word; var A: Word; begin asm mov A, 1; mov @Result, 2 end; "
                                    "WriteLn(A) end; begin F end."), "")

    def test_a_misread_number_draws_a_warning(self) -> None:
        self.assertRegex(self.check("begin asm dd 70000 end end."), r"warning: .* as 4464.* \[W\d+\]")

    def test_the_286_needs_no_switch(self) -> None:
        self.assertEqual(self.check("{$G-} begin asm pusha; shl ax, 2; popa end end."), "")

    def test_turbo_vision_is_not_bundled(self) -> None:
        self.assertIn("unit Views belongs to Turbo Vision, which is not bundled", self.check("uses Views; begin end."))
