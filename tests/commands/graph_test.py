"""What unit Graph has that TP7 cannot record: built-in drivers and fonts, and safety whatever it is given."""
from __future__ import annotations

from commands.base import CommandTest, Result
from commands.vga_test import decode_png
from harness import ROOT

PROGRAM = """uses Dos, Graph{units}; var Driver, Mode, I, J: Integer; R: Registers; F: file; P: Pointer;
Box: record Left, Top, Right, Bottom, Count: Integer end; {declarations}
procedure Open; begin Driver := Detect; InitGraph(Driver, Mode, 'Q:\\NOWHERE') end;
procedure Measure(Width, Height: Integer); var X, Y: Integer;
begin
  with Box do begin
    Left := MaxInt; Top := MaxInt; Right := -1; Bottom := -1; Count := 0;
    for Y := 0 to Height do for X := 0 to Width do if GetPixel(X, Y) <> 0 then begin
      if X < Left then Left := X; if X > Right then Right := X; if Count = 0 then Top := Y; Bottom := Y; Inc(Count)
    end
  end;
  ClearDevice
end;
begin {body} end."""


class Graph(CommandTest):
    def run_body(self, body: str, *options: str, units: str = "", declarations: str = "") -> Result:
        self.write("main.pas", PROGRAM.format(body=body, units=units, declarations=declarations))
        return self.mpa("run", "--engine", "interp", "--headless", *options, "main.pas")

    def test_the_readme_shows_what_the_example_draws(self) -> None:
        example = str(ROOT / "examples/garden.pas")
        self.assert_prints(self.mpa("run", "--headless", "--screenshot", "shot.png", example), "")
        self.assertTrue(decode_png(self.read("shot.png")) == decode_png((ROOT / "docs/garden.png").read_bytes()))

    def test_built_in_letters_stay_in_their_room(self) -> None:
        result = self.run_body("""Open; InstallUserFont('BOLD'); SetTextJustify(LeftText, BottomText);
            for I := 1 to 10 do begin
              SetTextStyle(I, HorizDir, 4);
              for J := 33 to 165 do if not (J in [127, 158]) then begin
                OutTextXY(10, 70, Chr(J)); Measure(70, 90);
                if (Box.Count = 0) or (Box.Right > 10 + TextWidth(Chr(J))) or (Box.Left < 10) and (I <> 5) then
                  WriteLn('font ', I, ', character ', J)
              end;
              OutTextXY(10, 70, 'H'); Measure(70, 90); Write(70 - Box.Top, '/', 70 - Box.Bottom, ' ');
              Flush(Output); ClearDevice
            end""")
        # The heights of the H in TP7's fonts.
        self.assert_prints(result, "21/0 6/0 21/0 21/0 21/0 21/0 21/0 21/0 42/0 40/0 ")

    def test_a_character_of_utf8_is_one_letter(self) -> None:
        body = """Open; for I := 0 to 1 do begin
                    SetTextStyle(I, HorizDir, 1 + 3 * I); OutTextXY(0, 0, 'Пёс é'); Measure(150, 50);
                    WriteLn(TextWidth('Пёс é'), ' ', Box.Count); ClearDevice
                  end"""
        result = self.run_body(body)
        self.assertRegex(result.out, r"\A40 \d{3}\n\d+ \d{3}\n\Z")
        self.assert_prints(self.run_body(body.replace(" é", ""), "--codepage", "866"),
                           self.run_body(body.replace(" é", "")).out)

    def test_the_upper_half_of_the_default_font_follows_its_vector(self) -> None:
        result = self.run_body("""Open; GetMem(P, 1024); FillChar(P^, 1024, $81); SetIntVec($1F, P);
                                  OutText(#200); Measure(20, 20); Write(Box.Count, ' ', Box.Right)""")
        self.assert_prints(result, "16 7")

    def test_registering_needs_no_files(self) -> None:
        self.assert_prints(self.run_body(
            """Write(RegisterBGIdriver(@Ega) >= 0, RegisterBGIfont(@Small) >= 0, RegisterBGIdriver(@CgaDriverProc) >= 0,
                     RegisterBGIfont(@GothicFontProc) >= 0);
               Open; SetTextStyle(SmallFont, HorizDir, 4); Write(' ', GraphResult, ' ', TextWidth('AB'))""",
            units=", BGIDriv, BGIFont",
            declarations=r"procedure Ega; external; {$L C:\BGI\EGAVGA.OBJ} procedure Small; external; {$L litt}"),
            "TRUETRUETRUETRUE 0 12")
        self.assertIn("not found", self.run_body("", declarations="procedure Mine; external; {$L MINE.OBJ}").err)

    def test_installed_drivers(self) -> None:
        result = self.run_body("""
            for I := 0 to 5 do begin
              Driver := InstallUserDriver('C:\\BGI\\Svga256.bgi', nil); Mode := I; InitGraph(Driver, Mode, '');
              SetColor(200); Rectangle(0, 0, GetMaxX, GetMaxY); SetFillStyle(SolidFill, 100); FloodFill(5, 5, 200);
              WriteLn(Mode, ' ', GetMaxX, 'x', GetMaxY, ' ', GetPixel(GetMaxX, GetMaxY), ' ', GetPixel(9, GetMaxY - 1))
            end;
            CloseGraph; Driver := InstallUserDriver('PLOTTER', nil); InitGraph(Driver, Mode, '');
            WriteLn(GraphErrorMsg(GraphResult));
            Driver := VGA; Mode := 7; InitGraph(Driver, Mode, ''); WriteLn(Driver)""")
        self.assert_prints(
            result,
            "0 319x199 200 100\n1 639x399 200 100\n2 639x479 200 100\n3 799x599 200 100\n4 1023x767 200 100\n"
            "4 1023x767 200 100\nDevice driver file not found (PLOTTER.BGI)\n-10\n")

    def test_detecting_functions_are_asked_from_the_newest(self) -> None:
        result = self.run_body(
            """InstallUserDriver('SVGA256', @Found); InstallUserDriver('VESA16', @Absent); Open;
               Write(Mode, ' ', GetMaxX, ' ', GetMaxColor)""",
            declarations="""function Found: Integer; far; begin Found := 3 end;
                            function Absent: Integer; far; begin Absent := grError end;""")
        self.assert_prints(result, "3 799 255")

    def test_a_font_file_that_is_not_one(self) -> None:
        self.write("JUNK.CHR", "x" * 100)
        self.write("TRIP.CHR", "x" * 100)
        self.assert_prints(self.run_body("""Open; SetTextStyle(InstallUserFont('JUNK'), HorizDir, 4);
            WriteLn(GraphErrorMsg(GraphResult)); SetTextStyle(TriplexFont, HorizDir, 4);
            WriteLn(GraphResult, ' ', TextHeight('A'), ' ', IOResult)"""), "Invalid font file (JUNK.CHR)\n0 31 0\n")

    def test_any_arguments_in_any_video_mode(self) -> None:
        """The program changes the mode behind the unit's back, and its font and image are noise."""
        self.assert_prints(self.run_body("""
            for I := 0 to 1500 do begin
              if I mod 50 = 0 then begin
                if Odd(I div 50) then Driver := 1 + Random(10) else Driver := InstallUserDriver('VESA', nil);
                Mode := 0; InitGraph(Driver, Mode, '');
                R.AX := Modes[Random(7)]; if Random(2) = 0 then Intr($10, R);
                for J := 0 to High(Noise) do Noise[J] := Any;
                Move(Header[1], Noise, Length(Header)); RegisterBGIfont(@Noise)
              end;
              SetViewPort(Any, Any, Any, Any, Odd(I)); SetActivePage(Any); SetColor(Any); SetFillStyle(I mod 12, Any);
              SetLineStyle(I mod 5, Any, I mod 4); SetTextStyle(I mod 3, I mod 2, Any and 7);
              case Random(10) of
                0: begin Line(Any, Any, Any, Any); PutPixel(Any, Any, GetPixel(Any, Any)) end;
                1: Bar3D(Any, Any, Any, Any, Any, True);
                2: Ellipse(Any, Any, Any, Any, Any, Any);
                3: FillEllipse(Any, Any, Any, Any);
                4: Sector(Any, Any, Any, Any, Any, Any);
                5: FillPoly(Random(50), Noise[Random(900)]);
                6: FloodFill(Any, Any, Any);
                7: GetImage(Any, Any, Any, Any, Mem[$8000:Word(Any)]);
                8: PutImage(Any, Any, Noise[Random(900)], Random(6));
                9: begin SetUserCharSize(Any, Any, Any, Any); OutTextXY(Any, Any, Chr(Any) + Chr(Any) + 'A') end
              end
            end;
            Write('survived')""", declarations="""
            const Modes: array[0..6] of Byte = (3, 4, 6, $0D, $11, $12, $13); Header: string = 'PK'#26#9#0'TRIP';
            var Noise: array[0..999] of Integer;
            function Any: Integer;
            begin if Random(5) = 0 then Any := Integer(Random(65535)) else Any := Random(400) - 20 end;"""), "survived")
