"""Runs the programs and commands that the manual shows. docs/testing.md says how a page is read."""
from __future__ import annotations

import re
import shutil
import subprocess
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from commands.base import CommandTest, Result
from harness import ROOT

SAMPLES = ROOT / "tests/manual"
# Commands that are not run here, by how they start.
LEFT_OUT = ("./make.sh", "cmake ", "tests/", "bench/",  # CI itself, and longer runs of it
            "sudo ", "code ", "npx ", "man ")  # they need the network or a person, or change the system
# Commands that are meant to fail, by a part of their text. Each other one in an `sh` block must succeed.
STATUSES = {"pupils/*.pas": 1, "--check examples/machine.pas": 1, "deadlock.pas": 230,
            "explore examples/philosophers.pas": 230}
PROMPT = r"\(mpa(?: past)?\) (.*)\n"


@dataclass(frozen=True)
class Block:
    language: str
    text: str


def blocks_of(page: Path) -> list[Block]:
    """A command in a comment just above a block counts as its first line."""
    found = re.findall(r"(?ms)^(?:<!-- (\$ [^\n]*) -->\n)?( *)```(\w*)\n(.*?)^\2```", page.read_text())
    return [Block(language, (command and command + "\n") + textwrap.dedent(text))
            for command, _, language, text in found]


def pattern_of(command: str, shown: str) -> str:
    """A line of three dots stands for any lines. A profile's figures vary, and so does the order of its rows."""
    if "--profile" in command:
        shown = re.sub(r"(?m)^ *\d.*$", "...", shown)
    lines = (r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + r" *\n" for line in shown.splitlines())
    pattern = re.sub(r"(\(\?:\.\*\\n\)\*\?)+", r"\1", "".join(lines))
    return re.sub(r"\d+(\\\.\d+)?", r"[\\d.]+", pattern) if "--profile" in command else pattern


class Manual(CommandTest):
    def shell(self, command: str, stdin: str = "") -> Result:
        if command.startswith("cd "):
            self.folder /= command.removeprefix("cd ")
            return Result(0, "", "")
        return self.execute("bash", "-c", command, stdin=stdin, stderr=subprocess.STDOUT)

    def assert_ends_well(self, command: str) -> None:
        result = self.shell(command)
        status = next((status for part, status in STATUSES.items() if part in command), 0)
        self.assertEqual(result.status, status, f"{command}\n{result.out[-2000:]}")

    def try_commands(self, text: str) -> None:
        for line in text.replace("\\\n", "").splitlines():
            if line and not line.startswith(LEFT_OUT):
                self.assert_ends_well(line)

    def try_transcript(self, text: str) -> None:
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text):
            typed = "".join(line + "\n" for line in re.findall(PROMPT, shown))
            shown = re.sub(PROMPT, "", shown)
            printed = self.shell(command, typed).out
            if not re.fullmatch(pattern_of(command, shown), printed):
                self.assertEqual(printed, shown, command)

    def try_pascal(self, text: str, later: list[Block]) -> None:
        """A program takes the name of the first source that the blocks after it mention, and that does not exist."""
        if not text.rstrip().endswith("end."):
            self.write("part.pas", text + "begin end.")
            self.assert_ends_well("mpa check part.pas")
            return
        mentioned = re.findall(r"[\w/]+\.pas\b", later[0].text if later and later[0].language != "pascal" else "")
        if name := next((name for name in mentioned if not (self.folder / name).exists()), None):
            self.write(name, text)
        else:
            self.write("main.pas", text)
            self.assert_ends_well("mpa run main.pas")

    def try_page(self, page: Path) -> None:
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        (self.folder / "build").mkdir()
        (self.folder / "build/mpa").symlink_to(self.mpa_path)
        self.environment.update(PATH=f"{self.folder}/build:{self.environment['PATH']}", ROOT=str(ROOT))
        if (samples := SAMPLES / f"{page.stem}.sh").exists():
            self.assert_ends_well(f"bash -eu '{samples}'")
        blocks = blocks_of(page)
        for index, block in enumerate(blocks):
            if block.language == "pascal":
                self.try_pascal(block.text, blocks[index + 1:])
            elif block.language == "sh":
                self.try_commands(block.text)
            elif block.text.startswith("$ "):
                self.try_transcript(block.text)

    def test_links(self) -> None:
        def anchors(page: Path) -> list[str]:
            headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
            return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
        for page in PAGES:
            prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
            for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
                target = page.parent / name if name else page
                self.assertTrue(target.exists() and (not anchor or anchor in anchors(target)),
                                f"{page.name} links to {name}#{anchor}")

    def test_the_readme_lists_every_page(self) -> None:
        for page in PAGES[1:]:
            self.assertIn(f"](docs/{page.name}) |", PAGES[0].read_text())


def test_of(page: Path) -> Callable[[Manual], None]:
    return lambda self: self.try_page(page)


PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
for each in PAGES:
    if blocks_of(each):
        setattr(Manual, f"test_{each.stem.replace('-', '_')}", test_of(each))
