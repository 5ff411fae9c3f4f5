"""The real window, on an X server of the test's own: keys and the mouse in, the picture out."""
from __future__ import annotations

import os
import shutil
import struct
import subprocess
import unittest
from collections.abc import Callable

from commands.base import CommandTest, Result
from commands.vga_test import BLACK, BLUE, GREEN, GREY, RED, Colour, decode_png, program
from harness import TIMEOUT

WIDTH, HEIGHT = 800, 600
LEFT, TOP = 80, 60  # of a window of 640x480 in the middle
READY = "Mode($13); FillChar(Mem[$A000:0], 64000, 1);"


def stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    process.communicate()


@unittest.skipUnless(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb or xdotool is missing")
class Window(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        reader, writer = os.pipe()
        self.addCleanup(stop, subprocess.Popen(
            ["Xvfb", "-displayfd", str(writer), "-nolisten", "tcp", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24",
             "-fbdir", str(self.folder.parent)], pass_fds=[writer], stderr=subprocess.DEVNULL))
        os.close(writer)
        with open(reader) as numbers:
            display = ":" + str(int(numbers.readline()))
        self.environment.update(DISPLAY=display, SDL_RENDER_DRIVER="software", SDL_FRAMEBUFFER_ACCELERATION="0",
                                SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE="sound.raw", DBUS_SESSION_BUS_ADDRESS="",
                                ASAN_OPTIONS="detect_leaks=0")  # the libraries of X11 keep what they allocate

    def start(self, source: str, *options: str) -> None:
        self.write("main.pas", source)
        self.child = subprocess.Popen([str(self.mpa_path), "run", *options, "main.pas"], cwd=self.folder,
                                      env=self.environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                      stderr=subprocess.PIPE)
        self.addCleanup(stop, self.child)

    def outcome(self) -> Result:
        out, err = self.child.communicate(timeout=TIMEOUT)
        return Result(self.child.returncode, out.decode(), err.decode())

    def xdotool(self, *words: str) -> None:
        self.assertEqual(self.execute("xdotool", *words).status, 0)

    def pixel(self, x: int, y: int) -> Colour:
        """From the server's frame buffer, an XWD file that ends with its pixels."""
        with open(self.folder.parent / "Xvfb_screen0", "rb") as screen:
            screen.seek(4 * ((y - HEIGHT) * WIDTH + x), os.SEEK_END)
            return struct.unpack("BBB", screen.read(3))[::-1]

    def wait_until(self, holds: Callable[[], bool]) -> None:
        super().wait_until(lambda: holds() or self.child.poll() is not None)
        self.assertIsNone(self.child.poll())

    def expect(self, x: int, y: int, colour: Colour) -> None:
        self.wait_until(lambda: self.pixel(LEFT + x, TOP + y) == colour)

    def focus(self) -> None:
        self.xdotool("search", "--name", "Megapascal", "windowfocus", "--sync")

    def test_keys_in_picture_out(self) -> None:
        self.start(program(f"""{READY} GotoXY(1, 20);
            repeat B := Ord(ReadKey); if B = 97 then FillChar(Mem[$A000:0], 160, 4); Write(B, ' ') until B = 27"""),
                   "--screenshot", "last.png")
        self.expect(639, 479, BLUE)
        self.focus()
        self.xdotool("key", "a")
        self.expect(319, 0, RED)
        self.assertEqual([self.pixel(LEFT + x, TOP) for x in (-1, 0, 320)], [BLACK, RED, BLUE])
        self.xdotool("key", "shift+b", "Up", "F1", "ctrl+c", "alt+x", "Return", "Escape")
        self.assert_prints(self.outcome(), "97 66 0 72 0 59 3 0 45 13 27 ")
        self.assertEqual(decode_png(self.read("last.png")).lit[0, 0], RED)

    def test_make_and_break_codes(self) -> None:
        self.start("""uses Dos; var R: Registers; Codes: array[1..20] of Byte; Count, I: Integer;
            procedure Key; interrupt; begin Inc(Count); Codes[Count] := Port[$60]; Port[$20] := $20 end;
            begin
              SetIntVec(9, @Key); R.AX := $13; Intr($10, R); FillChar(Mem[$A000:0], 64000, 1);
              repeat until Count = 4;
              for I := 1 to 4 do Write(Codes[I], ' ')
            end.""")
        self.expect(0, 0, BLUE)
        self.focus()
        self.xdotool("keydown", "Left", "keydown", "Shift_L", "keyup", "Left", "keyup", "Shift_L")
        self.assert_prints(self.outcome(), "75 42 203 170 ")

    def test_mouse_in_a_resized_window(self) -> None:
        self.start(program(f"""{READY} Call($33, 0, 0, 0, 0);
            repeat Call($33, 3, 0, 0, 0) until R.BX = 2; Write(R.CX, ' ', R.DX)"""))
        self.expect(0, 0, BLUE)
        self.xdotool("search", "--name", "Megapascal", "windowsize", "700", "300")
        for x, y, colour in [(149, 0, BLACK), (550, 299, BLACK), (150, 0, BLUE), (549, 299, BLUE)]:
            self.expect(x, y, colour)
        self.xdotool("mousemove", str(LEFT + 250), str(TOP + 150), "click", "3")
        self.assert_prints(self.outcome(), "160 100")

    def test_text_program(self) -> None:
        self.start("var S: string; begin Write(#219); ReadLn(S); MemW[$B800:0] := $2020; ReadLn; Halt(Length(S)) end.",
                   "--window")
        self.expect(3, 3, GREY)
        self.focus()
        self.xdotool("key", "a", "b", "c", "BackSpace", "Return")
        self.expect(3, 3, GREEN)
        self.xdotool("key", "Return")
        self.child.communicate(timeout=TIMEOUT)
        self.assertEqual(self.child.returncode, 2)

    def test_speaker_and_break(self) -> None:
        self.start(program(f"{READY} Sound(440); ReadKey"))
        self.expect(0, 0, BLUE)
        sound = self.folder / "sound.raw"
        self.wait_until(lambda: sound.exists() and any(sound.read_bytes()))
        self.focus()
        self.xdotool("key", "ctrl+Pause")
        self.assertEqual(self.outcome().status, 255)

    def test_runs_that_open_no_window(self) -> None:
        self.write("main.pas", program("Mode($13); Write(Ord(ReadKey))"))
        for options in (["--headless"], ["--sandbox"], ["--keys", "<Enter>"]):
            self.assert_prints(self.mpa("run", *options, "main.pas"), "13")
