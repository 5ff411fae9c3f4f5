"""Source and data files as people save them."""
from __future__ import annotations

import json
from collections.abc import Callable

from commands.base import HELLO, CommandTest, Result

MARK = b"\xef\xbb\xbf"
WAYS: dict[str, Callable[[bytes], bytes]] = {
    "LF": lambda text: text,
    "CR LF": lambda text: text.replace(b"\n", b"\r\n"),
    "CR": lambda text: text.replace(b"\n", b"\r"),
    "mixed": lambda text: text.replace(b"\n", b"\r\n", 2),
    "no last line end": lambda text: text.rstrip(),
    "Ctrl-Z": lambda text: text + b"\x1arubbish\0\0",
    "Ctrl-Z for a line end": lambda text: text.rstrip() + b"\x1a",
    "tabs": lambda text: text.replace(b" ", b"\t"),
    "mark": lambda text: MARK + text,
    "mark and a blank": lambda text: MARK + b" " + text,
}
WIDE = ("utf-16", "utf-16-le", "utf-16-be")
SOURCES = {
    "MAIN.PAS": b"uses Tools;\n{$I part.inc}\nbegin\nWrite(Two, Three);\n{$IFDEF A} RunError(9) {$ENDIF}\nend.\n",
    "TOOLS.PAS": b"unit Tools; interface function Two: Byte; implementation\n"
                 b"function Two: Byte; assembler; asm\nmov al, 1\ninc al\nend;\nend.\n",
    "PART.INC": b"const\nThree = 3;\n",
    "TPC.CFG": b"/$R+\n/DA\n",
}
DATA = b"2\n10 20\nAnn\n1.5\nlast\n"
READER = """var F: Text; N, A, B: Integer; S: string; X: Real;
    begin Assign(F, ParamStr(1)); Reset(F); ReadLn(F, N); ReadLn(F, A, B); ReadLn(F, S); ReadLn(F, X);
    Write(N + A + B, S, X:4:1); while not Eof(F) do begin ReadLn(F, S); Write('[', S, ']') end end."""


class SavedFiles(CommandTest):
    def test_sources(self) -> None:
        for way, save in WAYS.items():
            for name, text in SOURCES.items():
                self.write(f"Übung (1)/{name}", save(text))
            result = self.mpa("Übung (1)/MAIN.PAS")
            self.assertEqual((result.status, result.out), (9, "23"), way)
            self.assertIn("Übung (1)/MAIN.PAS:5", result.err, way)
            self.assertRegex(self.mpa("dis", "Übung (1)/MAIN.PAS").out, r"MAIN.PAS:4: Write\(Two,\s+Three\);\n", way)

    def test_the_debugger_lists_what_was_compiled(self) -> None:
        for way, save in WAYS.items():
            self.write("main.pas", save(b"begin\nWriteLn\nend.\n"))
            listed = self.mpa("debug", "main.pas", stdin="list").out.splitlines()[2:]
            self.assertEqual([line.split() for line in listed], [["1", "begin"], ["2>", "WriteLn"], ["3", "end."]], way)

    def test_source_is_quoted_in_its_code_page(self) -> None:
        self.write("main.pas", "begin Write('Привет') end.".encode("cp866"))
        self.assertIn("'Привет'", self.mpa("debug", "--codepage=866", "main.pas").out)
        self.assertIn(": begin Write('Привет')", self.mpa("dis", "--codepage=866", "main.pas").out)
        self.write("main.pas", "{Привет} Bad".encode("cp866"))
        self.assertIn("| {Привет} Bad\n      |          ^~~\n", self.mpa("check", "--codepage=866", "main.pas").err)
        self.assertEqual(json.loads(self.mpa("check", "--json", "--codepage=866", "main.pas").out)[0]["source"],
                         "{Привет} Bad")

    def test_data(self) -> None:
        self.write("main.pas", READER)
        for way, save in WAYS.items():
            self.write("mes données/DATA.TXT", save(DATA))
            for result in (self.mpa("main.pas", "mes données\\data.txt"),
                           self.mpa("main.pas", stdin=save(DATA).decode())):
                self.assertEqual(result, Result(0, "32Ann 1.5[last]", ""), way)

    def test_wide_sources(self) -> None:
        for wide in SOURCES:
            for encoding in WIDE:
                for name, text in SOURCES.items():
                    self.write(name, text.decode().encode(encoding) if name == wide else text)
                result = self.mpa("MAIN.PAS")
                self.assert_refuses(result, "UTF-16")
                self.assertTrue(result.err.startswith(f"{wide}: error: "), result.err)

    def test_wide_data_is_passed_on_with_a_warning(self) -> None:
        self.write("main.pas", """var F: Text; C: Char; N: Word;
            begin Assign(F, ParamStr(1)); Reset(F); while not Eof(F) do begin Read(F, C); Inc(N) end; Write(N) end.""")
        for encoding in WIDE:
            data = ("word " * 100).encode(encoding)
            self.write("data.txt", data)
            self.assertEqual(self.mpa("main.pas", "data.txt"),
                             Result(0, str(len(data)), "mpa: warning: data.txt is in UTF-16; save it as UTF-8\n"))
            self.assertIn(b"standard input is in UTF-16", self.mpa_on_bytes(data, "main.pas").stderr)
        self.write("data.txt", b"x" * 128 + data)
        self.assertEqual(self.mpa("main.pas", "data.txt").err, "")

    def test_wide_cases_keys_and_scripts(self) -> None:
        self.write("cases/one.out", "Hello\n".encode("utf-16"))
        self.assert_refuses(self.mpa("test", "cases", "hello.pas"), "one.out is in UTF-16", status=2)
        self.assert_refuses(self.mpa("--keys", "@cases/one.out", "hello.pas"), "one.out is in UTF-16")
        self.assertIn("is in UTF-16", self.mpa("debug", "-x", "cases/one.out", "hello.pas").err)
        self.write("script", MARK + b"continue\r\n")
        self.assertIn("Hello\n", self.mpa("debug", "-x", "script", "hello.pas").out)

    def test_text_from_a_web_page_or_a_word_processor(self) -> None:
        for source, reason in [(HELLO.replace(" ", "\xa0"), "U+00A0 is a no-break space"),
                               ("begin WriteLn(‘a’) end.", "U+2018 is a typographic quote"),
                               ("begin WriteLn(2 – 1) end.", "U+2013 is a dash"),
                               ("begin\u200b end.", "U+200B is invisible"),
                               ("{\\rtf1\\ansi{\\fonttbl{\\f0 Courier;}}begin end.\\par}", "RTF document")]:
            self.write("main.pas", source)
            result = self.mpa("main.pas")
            self.assertEqual(result.status, 1)
            self.assertIn(reason, result.err)
