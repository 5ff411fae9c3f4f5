"""What is installed and packaged, and how it behaves away from the checkout."""
from __future__ import annotations

import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

from commands.base import CommandTest
from harness import ROOT

FAULT = "{$R+} var A: array[1..3] of Byte; I: Byte; begin I := 4; A[I] := 1 end."


class InstallTest(CommandTest):
    def succeed(self, *words: str | Path) -> str:
        result = self.execute(*map(str, words))
        self.assertEqual(result.status, 0, result.err)
        return result.out

    def assert_works(self, prefix: Path) -> None:
        """The tree is moved first, so that no path that was known to the build can serve."""
        moved = prefix.rename(self.folder.parent / "é moved")
        self.environment["PATH"] = f"{moved}/bin:/usr/bin:/bin"
        for engine in ("auto", "interp", "paged", "native"):
            self.assert_prints(self.execute("mpa", "--engine", engine, "hello.pas"), "Hello\n")
        self.succeed("mpa", "build", "--native", "hello.pas")
        self.assert_prints(self.execute("./hello"), "Hello\n")

        self.write("fault.pas", FAULT)
        messages = moved / "lib/megapascal/PASCALERRS"
        messages.write_text(re.sub(r"(?m)^(\d+): ", r"\1: Installed ", messages.read_text()))
        self.assertIn("Installed ", self.execute("pascaln", "fault.pas").err)

        self.write("script", "#!/usr/bin/env mpa\nbegin WriteLn(ParamStr(1)); Halt(3) end.")
        (self.folder / "script").chmod(0o755)
        result = self.execute("./script", "--help")
        self.assertEqual((result.status, result.out, result.err), (3, "--help\n", ""))

        manual = moved / "share/doc/megapascal"
        self.assertIn("1415926535", self.succeed("mpa", manual / "examples/pi.pas", "10"))
        self.assertIn("Hershey", (manual / "licences/hershey-fonts-data/copyright").read_text())
        for name in ("bash-completion/completions/mpa", "zsh/vendor-completions/_mpa", "man/man1/mpa.1",
                     "fish/vendor_completions.d/mpa.fish", "doc/megapascal/docs/commands.md"):
            self.assertTrue((moved / "share" / name).is_file(), name)
        shutil.rmtree(moved)


class Install(InstallTest):
    def test_installing_and_packages(self) -> None:
        """They are one test, since each writes the manual page in the build folder."""
        build, prefix = self.mpa_path.parent, self.folder / "prefix"
        self.succeed("cmake", "--install", build, "--prefix", prefix)
        self.assert_manual_page(prefix / "share/man/man1/mpa.1")
        self.assert_works(prefix)

        self.succeed("cpack", "--config", build / "CPackConfig.cmake", "-B", self.folder)
        [tarball], [package] = self.folder.glob("megapascal-*.tar.gz"), self.folder.glob("megapascal_*.deb")
        with tarfile.open(tarball) as archive:
            [top] = {Path(name).parts[0] for name in archive.getnames()}
        self.succeed("tar", "xf", tarball)
        self.assert_works(self.folder / top)
        self.assertIn("libc6", self.succeed("dpkg-deb", "--field", package, "Depends"))
        self.succeed("dpkg-deb", "--extract", package, "root")
        self.assert_works(self.folder / "root/usr")

    def assert_manual_page(self, page: Path) -> None:
        self.assert_prints(self.execute("mandoc", "-T", "lint", "-W", "warning", str(page)), "")
        text = re.sub(".\b", "", self.succeed("mandoc", "-T", "ascii", "-O", "width=500", page))
        sections = dict(re.findall(r"(?ms)^   mpa (\w+)(.*?)(?=^ {0,3}\S)", text))
        self.assertEqual(list(sections), self.commands())
        for command, section in sections.items():
            for option in self.options(command):
                self.assertRegex(section, rf"{option}[ ,.\[\n]")
        self.assertRegex(text, r"(?s)EXIT STATUS.* 124 .*ENVIRONMENT.*NO_COLOR\s+If not empty")

    def test_every_library_that_is_built_in_has_its_licence(self) -> None:
        archives = re.findall(r"(?m)^\w+_ARCHIVE:FILEPATH=(.*)$", (self.mpa_path.parent / "CMakeCache.txt").read_text())
        self.assertTrue(archives)
        for archive in archives:
            package = self.succeed("dpkg-query", "--search", os.path.realpath(archive)).split(":")[0]
            self.assertIn(f"| `{package}` |", (ROOT / "docs/licences.md").read_text())

    def test_clang_can_be_the_c_compiler(self) -> None:
        (self.folder / "cc").symlink_to(shutil.which("clang") or "clang is not installed")
        self.environment["PATH"] = f"{self.folder}:{self.environment['PATH']}"
        self.assertIn("clang", self.succeed("cc", "--version"))
        example = ROOT / "examples/mandelbrot.pas"
        self.assert_outcome(self.mpa("--engine", "native", str(example)), example)


class Completion(CommandTest):
    def candidates(self, *words: str) -> list[str]:
        return [line.split("\t")[0] for line in self.mpa("--complete", *words).out.splitlines()]

    def test_every_command_and_option(self) -> None:
        self.assertEqual(self.candidates(""), ["files", *self.commands()])
        for command in self.commands():
            self.assertEqual(self.candidates(command, "-"), ["words", *self.options(command)])

    def test_values(self) -> None:
        for words, expected in [("run --engine ", "words auto interp paged native"),
                                ("--clock=", "words --clock=real --clock=fixed"), ("run --cpus ", "words"),
                                ("build -U ", "folders"), ("build a.pas -o ", "files"), ("run a.pas --eng", "files"),
                                ("run -D run --eng", "words --engine"), ("check a.pas --js", "words --json")]:
            self.assertEqual(self.candidates(*words.split(" ")), expected.split(), words)

    def assert_completes(self, shell: str) -> None:
        """Types each line, a tab and Enter at the real shell, where mpa is a script that notes its arguments."""
        self.write("bin/mpa", f'#!/bin/sh\n[ "$1" = --complete ] && exec "{self.mpa_path}" "$@"\necho "$*" >>typed\n')
        (self.folder / "bin/mpa").chmod(0o755)
        self.write("units/a.pas", "")
        self.write("unwanted", "")
        lines = {"mpa bui": "build", "mpa run --eng": "run --engine", "mpa --engine na": "--engine native",
                 "mpa run --engine=pa": "run --engine=paged", "mpa check hel": "check hello.pas",
                 "mpa hel": "hello.pas", "mpa build -U un": "build -U units",
                 "mpa build --output=hel": "build --output=hello.pas"}
        keys = "".join(f"{line}\t\n" for line in lines) + "exit\n"
        variables = {"PATH": f"{self.folder}/bin:{self.environment['PATH']}", "HOME": str(self.folder.parent),
                     "TERM": "xterm"}
        subprocess.run(["script", "--quiet", "--command", shell, "/dev/null"], cwd=self.folder, input=keys.encode(),
                       env=variables, stdout=subprocess.DEVNULL, timeout=60)
        self.assertEqual(self.read("typed").decode().replace("/", "").splitlines(), list(lines.values()))

    def test_bash(self) -> None:
        self.assert_completes(f"bash --rcfile '{ROOT}/packaging/completions/mpa.bash'")

    def test_zsh(self) -> None:
        self.write("../functions/_mpa", (ROOT / "packaging/completions/mpa.zsh").read_text())
        self.write("../.zshrc", "fpath=(~/functions $fpath); autoload compinit; compinit -u -D\n")
        self.assert_completes("zsh --no-globalrcs")

    def test_fish(self) -> None:
        # With this folder, fish does not start to read every manual page.
        self.write("../.local/share/fish/generated_completions/none", "")
        self.assert_completes(f"fish --init-command \"source '{ROOT}/packaging/completions/mpa.fish'\"")
