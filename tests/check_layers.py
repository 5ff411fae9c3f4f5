#!/usr/bin/env python3
"""Checks the includes in src against docs/architecture.md: they point one way, and only host reaches the system."""
from __future__ import annotations

import re
import sys
from pathlib import Path

from harness import ROOT, report

SOURCES = ROOT / "src"
SYSTEM_HEADER = re.compile(r"#include <((?:sys/\w+|dirent|dlfcn|fcntl|poll|signal|spawn|termios|unistd)\.h)>")


def documented_folders() -> list[str]:
    text = (ROOT / "docs/architecture.md").read_text()
    return re.findall(r"^\| `(\w+)` \|", text, re.MULTILINE)


def find_fault(path: Path, folders: list[str]) -> str | None:
    name, text = path.relative_to(SOURCES), path.read_text()
    own = name.parts[0]
    if own not in folders:
        return f"{name}: its folder is not in the table"
    for folder in re.findall(r'#include "(\w+)/', text):
        if folder not in folders[:folders.index(own) + 1]:
            return f"{name}: includes {folder}, which is not above {own} in the table"
    if own != "host" and (header := SYSTEM_HEADER.search(text)):
        return f"{name}: includes {header[1]}, but only host calls the operating system"
    return None


def main() -> int:
    folders = documented_folders()
    return report(sorted(SOURCES.rglob("*.[ch]")), lambda path: find_fault(path, folders))


if __name__ == "__main__":
    sys.exit(main())
