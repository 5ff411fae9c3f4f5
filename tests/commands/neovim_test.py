"""The language server in a headless Neovim, with the settings that the manual gives."""
from __future__ import annotations

import json
import os
import re
import shutil
import unittest

from commands.base import CommandTest
from harness import ROOT


@unittest.skipUnless(shutil.which("nvim"), "Neovim is not installed")
class NeovimTest(CommandTest):
    def test_a_session(self) -> None:
        self.folder /= "año 95"
        self.write("init.lua", re.findall(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.DOTALL)[0])
        self.write("main.pas", "uses Boxes;\r\nbegin\r\n  Write('😀é'); Draw(Oops)\r\nend.\r\n")
        unit = "unit Boxes; interface\r\n{ ─│ } procedure Draw(Bar: Char);\r\nimplementation\r\n" \
               "{ é─│ } procedure Draw; begin Write(Bar) end;\r\nend.\r\n"
        self.write("BOXES.PAS", unit.encode("cp437"))
        (self.folder / "mpa").symlink_to(self.mpa_path)
        result = self.execute("nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua",
                              "-S", str(ROOT / "tests/commands/neovim_session.lua"),
                              PATH=f"{self.folder}:{os.environ['PATH']}", HOME=str(self.cache))
        self.assertEqual(result.status, 0, result.err)
        self.assertEqual(json.loads(result.out), {
            "error": "Oops", "hover": "procedure Draw(Bar: Char)", "parameter": "Bar: Char", "completion": "Draw",
            "references": 3, "outline": 2})
        self.assertEqual(self.read("BOXES.PAS"), unit.replace("Draw", "Paint").encode("cp437"))
        self.assert_prints(self.mpa("main.pas"), "😀éx")
