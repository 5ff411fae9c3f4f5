"""The picture that the VGA shows, through --screenshot."""
from __future__ import annotations

import struct
import zlib
from dataclasses import dataclass

from commands.base import CommandTest, Result

Colour = tuple[int, ...]
BLACK, BLUE, GREEN, RED = (0, 0, 0), (0, 0, 170), (0, 170, 0), (170, 0, 0)
GREY, YELLOW, WHITE = (170, 170, 170), (255, 255, 85), (255, 255, 255)
PROGRAM = """uses Dos{units}; var R: Registers; I: Word; B: Byte; S: string;
procedure Call(Number: Byte; AX, BX, CX, DX: Word);
begin R.AX := AX; R.BX := BX; R.CX := CX; R.DX := DX; Intr(Number, R) end;
procedure Mode(M: Byte); begin Call($10, M, 0, 0, 0) end;
procedure Plot(X, Y, Colour: Word); begin Call($10, $C00 + Colour, 0, X, Y) end;
procedure Attribute(Index, Value: Byte); begin B := Port[$3DA]; Port[$3C0] := Index + 32; Port[$3C0] := Value end;
begin {body} end."""
MODE_X = "Mode($13); PortW[$3C4] := $0604; PortW[$3D4] := $0014; PortW[$3D4] := $E317;"


def program(body: str) -> str:
    return PROGRAM.format(units=", Crt" if "Key" in body or "GotoXY" in body else "", body=body)


@dataclass(frozen=True)
class Picture:
    size: tuple[int, int]
    lit: dict[tuple[int, int], Colour]  # all that is not black


def decode_png(data: bytes) -> Picture:
    chunks: dict[bytes, bytes] = {}
    at = 8
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        chunks[kind] = chunks.get(kind, b"") + data[at + 8:at + 8 + size]
        at += size + 12
    width, height = struct.unpack_from(">II", chunks[b"IHDR"])
    rows, palette = zlib.decompress(chunks[b"IDAT"]), list(struct.iter_unpack("BBB", chunks[b"PLTE"]))
    assert len(rows) == (width + 1) * height and not any(rows[::width + 1]), "a byte for each pixel, unfiltered"
    return Picture((width, height), {(x, y): palette[pixel] for y in range(height)
                                     for x, pixel in enumerate(rows[y * (width + 1) + 1:(y + 1) * (width + 1)])
                                     if palette[pixel] != BLACK})


class Vga(CommandTest):
    def run_body(self, body: str, *options: str) -> Result:
        return self.run_source(program(body), *options)

    def shot(self, body: str, *options: str) -> Picture:
        result = self.run_body(body, "--headless", "--utf8-io", "--screenshot", "shot.png", *options)
        self.assertEqual((result.status, result.err), (0, ""))
        self.output = result.out
        return decode_png(self.read("shot.png"))

    def test_saved_state(self) -> None:
        picture = self.shot("""Mode($13); Call($10, $1010, 1, $3F00, 0); Call($10, $1C00, 0, 7, 0);
            Write(R.AL, ' ', R.BX); R.ES := $9000; Call($10, $1C01, 0, 7, 0); Mode(3);
            R.ES := $9000; Call($10, $1C02, 0, 7, 0); Plot(300, 100, 1)""")
        self.assertEqual(self.output, "28 15")
        self.assertEqual((picture.size, picture.lit[300, 100]), ((320, 200), (0, 255, 0)))

    def test_each_mode(self) -> None:
        for mode, width, height, colour in [
                (4, 320, 200, (85, 255, 255)), (6, 640, 200, WHITE), (0xD, 320, 200, BLUE), (0xE, 640, 200, BLUE),
                (0x10, 640, 350, BLUE), (0x11, 640, 480, WHITE), (0x12, 640, 480, BLUE), (0x13, 320, 200, BLUE),
                (0x100, 640, 400, BLUE), (0x101, 640, 480, BLUE), (0x102, 800, 600, BLUE), (0x103, 800, 600, BLUE),
                (0x105, 1024, 768, BLUE)]:
            with self.subTest(mode=mode):
                body = f"Call($10, $4F02, {mode}, 0, 0); Plot(1, 0, 1); Plot({width - 1}, {height - 1}, 1); Mode(3)"
                self.assertEqual(self.shot(body),
                                 Picture((width, height), {(1, 0): colour, (width - 1, height - 1): colour}))
        self.assertIn("mode $5F, which a VGA does not have", self.run_body("Mode($5F)").err)

    def test_headless_run_says_so(self) -> None:
        notice = "mpa: there is no display, so the run is headless; --screenshot FILE.png saves its picture\n"
        self.assertEqual(self.run_body("Mode($13); Mode(3); Mode($12); Write('hi')"), Result(0, "hi", notice))
        self.assertEqual(self.run_body("Write('hi')", "--window"), Result(0, "hi", notice))
        self.assert_prints(self.run_body("Mode($13); Write('hi')", "--headless"), "hi")

    def test_last_picture_outlives_a_clearing(self) -> None:
        body = "Mode($13); Plot(0, 0, 1); ReadKey; Plot(1, 0, 2); ReadKey; FillChar(Mem[$A000:0], 64000, 0); Mode(3)"
        self.assertEqual(self.shot(body).lit, {(0, 0): BLUE, (1, 0): GREEN})
        self.assertEqual(self.shot("Mode($13); Mode(3); Write(#219)").size, (640, 400))

    def test_killed_run_leaves_a_picture(self) -> None:
        body = "Mode($13); Plot(0, 100, 1); repeat GotoXY(1, 1); Write('.'); Delay(1) until False"
        self.assertEqual(self.run_body(body, "--output-limit", "2000", "--screenshot", "shot.png").status, 124)
        self.assertEqual(decode_png(self.read("shot.png")).lit[0, 100], BLUE)

    def test_animations_that_never_ask_for_keys(self) -> None:
        for ending in ("Port[$60] < $80", "MemW[$40:$1A] <> MemW[$40:$1C]"):
            body = f"Mode($13); repeat Inc(I); B := Lo(I) + Random(2) until {ending}; Write(I <> 1, Port[$60])"
            self.assert_prints(self.run_body(body, "--keys", "<Esc>"), "TRUE1")

    def test_palettes(self) -> None:
        dac = "Port[$3C8] := 20; Port[$3C9] := 63; Port[$3C9] := 0; Port[$3C9] := 21;"
        self.assertEqual(self.shot(f"Mode($13); {dac} Plot(0, 0, 20)").lit, {(0, 0): (255, 0, 85)})
        self.assertEqual(self.shot(f"Mode($12); {dac} Attribute(1, 20); Plot(0, 0, 1)").lit, {(0, 0): (255, 0, 85)})
        self.assertEqual(self.shot("Mode(4); Call($10, $B00, $100, 0, 0); Plot(0, 0, 3)").lit, {(0, 0): YELLOW})

    def test_mode_x_of_320_by_240(self) -> None:
        taller = "PortW[$3D4] := $2C11; PortW[$3D4] := $3E07; PortW[$3D4] := $DF12;"
        self.assertEqual(self.shot(f"{MODE_X} {taller} PortW[$3C4] := $0902; Mem[$A000:80 * 239 + 1] := 4"),
                         Picture((320, 240), {(4, 239): RED, (7, 239): RED}))

    def test_tweaked_sizes(self) -> None:
        wider = "PortW[$3D4] := $5901; PortW[$3D4] := $2D13; PortW[$3D4] := $4009; Mem[$A000:90] := 1"
        self.assertEqual(self.shot(f"{MODE_X} PortW[$3D4] := $0E11; {wider}"),
                         Picture((360, 400), {(x, 1): BLUE for x in range(4)}))
        self.assertEqual(self.shot(f"{MODE_X} {wider}").size, (320, 400), "the width is protected")

    def test_start_panning_and_split(self) -> None:
        body = f"""{MODE_X} PortW[$3C4] := $0402; Mem[$A000:0] := 1; Mem[$A000:$4000] := 2;
            PortW[$3D4] := $400C; Attribute($13, 2); Attribute($10, $61);
            PortW[$3D4] := $C718; PortW[$3D4] := $0F07; PortW[$3D4] := $0109"""
        self.assertEqual(self.shot(body).lit, {(1, 0): GREEN, (2, 100): BLUE})

    def test_pages(self) -> None:
        body = "Mode($10); Plot(0, 0, 1); Call($10, $C02, $100, 5, 5); Call($10, $501, 0, 0, 0)"
        self.assertEqual(self.shot(body).lit, {(5, 5): GREEN})

    def test_vesa_banks(self) -> None:
        body = """R.ES := Seg(S); R.DI := Ofs(S); Call($10, $4F01, 0, $101, 0);
            Write(R.AX, ' ', MemW[Seg(S):Ofs(S) + 16]);
            Call($10, $4F02, $101, 0, 0);
            for I := 0 to 2 do begin Call($10, $4F05, 0, 0, I); Mem[$A000:0] := 1 shl I end;
            Call($10, $4F05, 0, 0, 1)"""
        self.assertEqual(self.shot(body).lit, {(0, 0): BLUE, (256, 102): GREEN, (512, 204): RED})
        self.assertEqual(self.output, "79 640")
        self.assertEqual(self.shot("Mode($2E); Port[$3CD] := 1; Mem[$A000:0] := 2").lit, {(256, 102): GREEN})

    def test_user_fonts(self) -> None:
        corners = {(0, 0): GREY, (7, 15): GREY}
        by_bios = """FillChar(S, 16, 0); S[0] := #$80; S[15] := #1; R.ES := Seg(S); R.BP := Ofs(S);
            Call($10, $1100, $1000, 1, 65); Write('A')"""
        self.assertEqual(self.shot(by_bios).lit, corners)
        by_ports = """PortW[$3C4] := $0402; PortW[$3C4] := $0704; PortW[$3CE] := $0005; PortW[$3CE] := $0406;
            FillChar(Mem[$A000:65 * 32], 16, 0); Mem[$A000:65 * 32] := $80; Mem[$A000:65 * 32 + 15] := 1;
            PortW[$3C4] := $0302; PortW[$3C4] := $0304; PortW[$3CE] := $1005; PortW[$3CE] := $0E06; Write('A')"""
        self.assertEqual(self.shot(by_ports).lit, corners)
        self.assertEqual(self.shot(f"{by_ports}; Mode(3); Write('A')"), self.shot("Write('A')"))

    def test_font_in_rom(self) -> None:
        rows = self.run_body("for I := 0 to 7 do Write(Mem[$F000:$FA6E + 8 * 65 + I], ' ')").out.split()
        self.assertEqual(self.shot("Mode($13); Write('A')").lit,
                         {(x, y): GREY for y, row in enumerate(rows) for x in range(8) if int(row) << x & 0x80})
        self.assertNotEqual(set(rows), {"0"})

    def test_crt_writes_in_a_graphics_mode(self) -> None:
        self.assertEqual(self.shot("Mode($12); GotoXY(3, 2); TextColor(Yellow); Write(#219)").lit,
                         {(16 + x, 16 + y): YELLOW for x in range(8) for y in range(16)})

    def test_mouse(self) -> None:
        body = """Mode($13); Call($33, 0, 0, 0, 0); Call($33, 1, 0, 0, 0);
            FillChar(S, 32, 255); FillChar(S[32], 32, 0); S[33] := #$80; R.ES := Seg(S); Call($33, 9, 1, 2, Ofs(S));
            repeat Call($33, 3, 0, 0, 0) until R.BX = 1; Halt(R.CX - 200 + R.DX - 51)"""
        self.assertEqual(self.shot(body, "--keys", "<Click 101,52>").lit, {(99, 49): WHITE})
