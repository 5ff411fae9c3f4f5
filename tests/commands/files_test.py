"""Inputs that are not what they should be, and outputs that cannot be written."""
from __future__ import annotations

import shutil

from commands.base import HELLO, CommandTest, closed_pipe
from harness import ROOT

UNIT = "unit Tools; interface implementation end."
PRINTING_COMMANDS = ["--help", "--version", "run --help", "dis hello.pas", "map hello.pas", "explain 3",
                     "check --json hello.pas"]


class Inputs(CommandTest):
    def test_unusable_files(self) -> None:
        self.write("folder/picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
        self.write("zeros.pas", bytes(1000))
        self.write("wide.pas", HELLO.encode("utf-16"))
        self.write("OLD.EXE", b"MZ\x90\0\3\0")
        for name, reason in [("none.pas", "No such file"), ("folder", "Is a directory"), ("zeros.pas", "binary file"),
                             ("folder/picture.png", "binary file"), ("/bin/sh", "binary file"),
                             ("wide.pas", "UTF-16"), ("OLD.EXE", "compiled DOS file")]:
            for command in ("run", "build", "check", "dis", "map"):
                result = self.mpa(command, name)
                self.assert_refuses(result, reason)
                self.assertTrue(result.err.startswith(f"{name}: error: "))

    def test_a_unit_can_only_be_checked(self) -> None:
        self.write("tools.pas", UNIT)
        self.assert_prints(self.mpa("check", "tools.pas"), "")
        for command in ("run", "build", "dis", "map"):
            self.assert_refuses(self.mpa(command, "tools.pas"), "a unit, not a program")


class Images(CommandTest):
    def test_known_by_header_and_needs_no_source(self) -> None:
        self.assert_prints(self.mpa("build", "hello.pas"), "")
        (self.folder / "hello.pcode").replace(self.folder / "hello.pas")
        self.assert_prints(self.mpa("hello.pas"), "Hello\n")
        self.assert_prints(self.mpa("check", "hello.pas"), "")

    def test_builds_are_repeatable(self) -> None:
        for name in ("a", "b"):
            self.mpa("build", str(ROOT / "examples/calculator.pas"), "-o", name)
        self.assertEqual(self.read("a"), self.read("b"))

    def test_version_1_still_runs(self) -> None:
        fixture = ROOT / "tests/fixtures/version-1"
        for engine in ("interp", "native"):
            self.assert_outcome(self.mpa("--engine", engine, f"{fixture}.pcode"), fixture)

    def test_bad_images(self) -> None:
        self.mpa("build", "hello.pas")
        image = self.read("hello.pcode")
        for contents, reason in [(image[:10], "truncated"), (image[:-1], "truncated"),
                                 (image[:-9] + b"?" + image[-8:], "damaged"),
                                 (image[:16] + b"\x63" + image[17:], "later version"),
                                 (image.replace(b"\r\n", b"\n"), "copied as text")]:
            self.write("bad.pcode", contents)
            self.assert_refuses(self.mpa("bad.pcode"), reason)

    def test_compiler_options_are_not_ignored(self) -> None:
        self.mpa("build", "hello.pas")
        self.assert_refuses(self.mpa("--switch", "R+", "hello.pcode"), "cannot change an image")


class Outputs(CommandTest):
    def test_image_goes_beside_the_source(self) -> None:
        self.write("v1.2/main", HELLO)
        self.mpa("build", "v1.2/main")
        self.assertEqual(self.files(), ["hello.pas", "v1.2/main", "v1.2/main.pcode"])

    def test_no_input_is_overwritten(self) -> None:
        self.write("main.pas", "uses Tools; {$I part.inc} begin end.")
        self.write("tools.pas", UNIT)
        self.write("part.inc", "const A = 1;")
        shutil.copy(self.folder / "hello.pas", self.folder / "hello")
        (self.folder / "link").symlink_to("main.pas")
        before = {name: self.read(name) for name in self.files()}
        for words in ("main.pas -o ./main.pas", "main.pas -o tools.pas", "main.pas -o part.inc", "link -o main.pas",
                      "--native hello"):
            self.assert_refuses(self.mpa("build", *words.split()), "is an input")
        self.assertEqual({name: self.read(name) for name in self.files()}, before)

    def test_unwritable_output(self) -> None:
        self.assert_refuses(self.mpa("build", "hello.pas", "-o", "/dev/full"), "No space left")
        self.assert_refuses(self.mpa("build", "hello.pas", "-o", "none/hello"), "No such file")

    def test_failed_write_keeps_the_old_file(self) -> None:
        self.write("hello.pcode", "old")
        result = self.mpa_under_ulimit("-f 1", "build", "hello.pas")
        self.assert_refuses(result, "cannot write hello.pcode: File too large")
        self.assertEqual((self.files(), self.read("hello.pcode")), (["hello.pas", "hello.pcode"], b"old"))

    def test_full_disk_and_closed_pipe(self) -> None:
        with open("/dev/full", "wb") as full, closed_pipe() as pipe:
            for stdout, reason in ((full.fileno(), "No space left"), (pipe, "Broken pipe")):
                for words in PRINTING_COMMANDS:
                    self.assert_refuses(self.execute(str(self.mpa_path), *words.split(), stdout=stdout), reason)

    def test_program_that_cannot_write(self) -> None:
        self.write("endless.pas", "begin repeat WriteLn('y') until False end.")
        with open("/dev/full", "wb") as full, closed_pipe() as pipe:
            for stdout, reason in ((full.fileno(), "No space left"), (pipe, "Broken pipe")):
                for name in ("hello.pas", "endless.pas"):
                    result = self.execute(str(self.mpa_path), name, stdout=stdout)
                    self.assertGreater(result.status, 0)
                    self.assertEqual(result.err.count(reason), 1, result.err)
