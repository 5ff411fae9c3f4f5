#!/usr/bin/env python3
"""Checks that the debugger can replay every call by which a run reaches the outside.

The arguments are the library's object files. From each function of src/host that a run uses, it follows the calls in
them. A path must end at a row of journal_calls.def, or at one of the exceptions below.
"""
from __future__ import annotations

import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from harness import ROOT, report

NOT_OF_A_RUN = {"host", "rpc", "link", "compiler", "native", "explore", "trace", "audit", "profile", "lsp", "debug"}

HARMLESS = re.compile("|".join([
    r"__.*|_GLOBAL_OFFSET_TABLE_|(mem|str|stp|iconv|inflate|png_)\w*|bcmp|free|qsort|v?snprintf|basename|dirname",
    r"newlocale|freelocale|towupper_l|localtime_r|gmtime_r|mktime|getenv|environ",  # the same in every copy
    r"sigaction|sigaddset|sigemptyset|signal|alarm|raise|_exit",  # about the copy's own end
    r"getpid"]))  # for the name of a temporary file, which a replay never opens

NEEDS_NO_REPLAY = re.compile("|".join([
    r"host_block_(new|free)",  # plain memory
    r"alarm_\w+|host_build_\w+|host_cache_\w+",  # for native code
    r"fence_open",  # calls only `open`, outside the sandbox
    r"x86_text_\w+",  # for listings
    r"window_tend"]))  # only while the debugger has stopped the run


def output_of(*words: str | Path) -> str:
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout


def symbols(option: str, files: list[Path]) -> set[str]:
    return set(re.findall(r" [A-Z] (\w+)$", output_of("nm", option, *files), re.MULTILINE))


def folder_of(file: Path) -> str:
    return file.as_posix().rpartition("/src/")[2].partition("/")[0]


class Host:
    def __init__(self, files: list[Path], library: set[str]) -> None:
        table = (ROOT / "src/host/journal_calls.def").read_text()
        self.replayed = set(re.findall(r"^(?:CALL|ACTION|SPECIAL)\((\w+)", table, re.MULTILINE))
        self.outside = {name for name in symbols("-u", files) - library if not HARMLESS.fullmatch(name)}
        self.homes = {name: file for file in files for name in symbols("--defined-only", [file])}
        self.uses: dict[tuple[Path, str], set[str]] = defaultdict(set)
        for file in files:
            parts = re.split(r"^\w+ <([\w.]+)>:$", output_of("objdump", "-dr", file), flags=re.MULTILINE)
            for name, code in zip(parts[1::2], parts[2::2]):
                self.uses[file, name.partition(".")[0]] |= set(re.findall(r"(?:<|R_\w+\s+)(\w+)", code))

    def unreplayed(self, name: str, caller: Path | None, seen: set[tuple[Path, str]]) -> set[str]:
        """The linker wraps only the calls from one file to another."""
        is_local = caller is not None and (caller, name) in self.uses
        if NEEDS_NO_REPLAY.fullmatch(name) or (name in self.replayed and not is_local):
            return set()
        home = caller if is_local else self.homes.get(name)
        if not home or (home, name) in seen:
            return {name} & self.outside
        seen.add((home, name))
        return {found for used in self.uses.get((home, name), ()) for found in self.unreplayed(used, home, seen)}

    def find_fault(self, name: str) -> str | None:
        calls = ", ".join(sorted(self.unreplayed(name, None, set())))
        return f"{name} reaches {calls}, and needs a row in journal_calls.def" if calls else None


def main() -> int:
    files = [Path(word) for word in sys.argv[1:]]
    host = Host([file for file in files if folder_of(file) == "host"], symbols("--defined-only", files))
    used = symbols("-u", [file for file in files if folder_of(file) not in NOT_OF_A_RUN]) & host.homes.keys()
    return report(sorted(used), host.find_fault)


if __name__ == "__main__":
    sys.exit(main())
