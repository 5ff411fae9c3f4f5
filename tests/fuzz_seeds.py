"""The fuzzers' first inputs and their words, all made from this repository's own tests, examples and tables."""
from __future__ import annotations

import json
import random
import re
import shutil
import struct
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import ROOT, Mpa

PROGRAMS = ROOT / "tests/fuzz/programs"
CASES = ROOT / "tests/cases"
Seeds = Iterator[bytes]


def programs() -> list[Path]:
    """The main source of each case and example."""
    outcomes = sorted([*CASES.rglob("*.expected"), *(ROOT / "examples").rglob("*.expected")])
    return [path.with_suffix("") / "main.pas" if path.with_suffix("").is_dir() else path.with_suffix(".pas")
            for path in outcomes]


def bundle(main: Path) -> bytes:
    others = sorted(set(filter(Path.is_file, main.parent.iterdir())) - {main}) if main.name == "main.pas" else []
    return main.read_bytes() + b"".join(b"\n=== %s\n%s" % (path.name.encode(), path.read_bytes()) for path in others)


def sources(pattern: bytes) -> Seeds:
    """The programs whose text or path has the pattern."""
    for main in programs():
        if main.is_file() and re.search(pattern, bytes(main.relative_to(ROOT)) + b"\n" + bundle(main), re.I):
            yield bundle(main)


def made(mpa: Mpa, main: Path, *words: str) -> Seeds:
    """Runs a command on a copy of a program, and gives the file `made` with any overlay file after it."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if main.name == "main.pas":
            shutil.copytree(main.parent, folder, dirs_exist_ok=True)
        shutil.copy(main, folder / "main.pas")
        mpa.command(folder, *words, *(["--dialect=os9"] if "os9" in main.parts else []), "main.pas")
        yield b"".join(path.read_bytes() for path in [*folder.glob("made*"), *folder.glob("*.OVR")])


def without_symbols(image: bytes) -> bytes:
    """They are most of a small image, and would draw most of the mutations. The target mends the checksums."""
    size, count = struct.unpack_from("<II", image, 20)
    sections = [struct.unpack_from("<4sI", image, 28 + 20 * i) for i in range(count)]
    kept = [tag for tag, _ in sections].index(b"vars")
    return image[:20] + struct.pack("<II", sections[kept][1], kept) + image[28:sections[kept][1]] + image[size:]


def images(mpa: Mpa) -> Seeds:
    yield (ROOT / "tests/fixtures/version-1.pcode").read_bytes()
    for number, main in enumerate(programs()[::2]):
        for image in filter(None, made(mpa, main, "build", "-o", "made.pcode") if main.is_file() else []):
            yield without_symbols(image) if number % 8 else image


def assembler(_: Mpa) -> Seeds:
    yield b"mov ax, N; les di, V; mov A[2].Inner.Z, K; call FarOne; fld E; jmp Away; @1: dw offset O.M, seg T, type R"
    for source in sources(rb"\basm\b"):
        yield from re.findall(rb"\basm\b(.*?)\bend\b", source, re.I | re.S)


def font(_: Mpa) -> Seeds:
    """The one that a case writes."""
    numbers = re.search(r"of Byte = \((.*?)\)", (CASES / "graph/user-font.pas").read_text(), re.S)
    assert numbers
    yield b"PK\b\bBGI test\x1a\x80\0MINE\x48\0\1\0\1\0".ljust(128, b"\0") + bytes(map(int, numbers[1].split(",")))


def expressions(_: Mpa) -> Seeds:
    yield from (b"Node.Next^.Value + A[2] * K div N", b"S := Hello + T + C", b"Colours := [Red..Blue] - Colours",
                b"Grid[Red, 'a'] shl L", b"Items[High(Items)]", b"R := D / E", b"PNode(P)^", b"Word(U)", b"@Self.X",
                b"(C in Vowels) and not Ok", b"MemW[$40:$6C]", b"Sample.Z^", b"Call := nil", b"F")
    for source in sources(rb"^tests/cases/language"):
        yield from re.findall(rb":= ([^;\n]{12,60});", source)[:2]


def script(seed: int) -> bytes:
    """For the target `machine`. Seeds in a row take each engine in each mode of the processor."""
    return bytes([seed % 8]) + random.Random(seed).randbytes(1000)


def message(method: str, is_request: bool = True, **params: object) -> bytes:
    return json.dumps({"jsonrpc": "2.0", **({"id": 1} if is_request else {}), "method": method, "params": params},
                      separators=(",", ":")).encode()


def editor(_: Mpa) -> Seeds:
    methods = re.findall(r'\{"(\w+/\w+)"', (ROOT / "src/lsp/server.c").read_text())
    document = {"uri": "", "version": 2}
    chooser = random.Random(1)
    for source in sources(rb"^tests/cases/(language|errors|processes|asm)|^examples"):
        lines = source.splitlines() or [b""]
        line = chooser.randrange(len(lines))
        at = {"line": line, "character": chooser.randrange(len(lines[line]) + 1)}
        request = message(chooser.choice(methods), textDocument=document, position=at, newName="N", query="")
        edit = message("textDocument/didChange", False, textDocument=document,
                       contentChanges=[{"range": {"start": at, "end": at}, "text": chooser.choice(".(")}])
        yield b"\n".join([message("initialize"), *([edit] if line % 4 == 0 else []), request, b"", source])


def session(seed: int) -> bytes:
    """For the target `adapter`: a launch that stops somewhere, and then any requests."""
    chooser = random.Random(seed)
    pick, number = chooser.choice, chooser.randrange

    def name() -> str:
        return pick(["List", "List^.Next^", "Grid", "Grid[1]", "Shape", "Seen", "Total", "N", "Head", "Turn", "Marks"])

    def value() -> str:
        return pick(["0", "1", "nil", "'text'", "['a']", "Total + 1", "Ptr(0, 0)"])

    def request(command: str) -> tuple[str, dict[str, object]]:
        thread, condition = pick([1] * 8 + [2, 3]), pick(["", "", "Total > 0", "N = 1"])
        frame, part = {"frameId": thread * 32768 + pick([0, 0, 0, 1])}, {"variablesReference": number(1, 4)}
        arguments: dict[str, dict[str, object]] = {
            "initialize": {"linesStartAt1": pick([True, False]), "columnsStartAt1": True, "pathFormat": "path"},
            "launch": {"program": "", "args": ["a"], "stopOnEntry": pick([True, False]), "noDebug": not number(20)},
            "setBreakpoints": {"source": {"path": ""}, **pick([
                {"lines": [number(42)]}, {"breakpoints": [{"line": number(42), "condition": condition}]}])},
            "setFunctionBreakpoints": {"breakpoints": [{"name": pick(["Link", "Add"]), "condition": condition}]},
            "setDataBreakpoints": {"breakpoints": [{"dataId": "1", "condition": condition}]},
            "setExceptionBreakpoints": {"filters": pick([[], ["runtime"]])},
            "dataBreakpointInfo": {"name": name(), **pick([frame, part])},
            "stackTrace": {"threadId": thread, "startFrame": number(2), "levels": number(3)},
            "scopes": {**frame},
            "variables": {**part, "start": number(2), "count": number(3), "filter": pick(["named", "indexed", ""])},
            "evaluate": {"expression": name() + pick(["", f" := {value()}"]), "context": "repl", **frame},
            "setVariable": {"name": name(), "value": value(), **part},
            "setExpression": {"expression": name(), "value": value(), "format": {"hex": True}},
            "readMemory": {"memoryReference": hex(number(1 << 20)), "offset": number(-9, 9), "count": number(99)},
        }
        return command, arguments.get(command, {"threadId": thread})

    commands = re.findall(r'\{"(\w+)", handle_(?!disconnect)', (ROOT / "src/cli/dap/dap.c").read_text())
    start = chooser.sample(["launch", "setBreakpoints", "setFunctionBreakpoints"], 3)
    before = {"variables": "scopes", "setVariable": "scopes", "setDataBreakpoints": "dataBreakpointInfo"}
    rest = [each for command in chooser.choices(commands, k=12) for each in (before.get(command), command) if each]
    requests = map(request, ["initialize", *start, "configurationDone", *rest, pick(["terminate", "disconnect"])])
    return "\n".join(f"{'' if number(20) else '!'}{command} {json.dumps(arguments, separators=(',', ':'))}"
                     for command, arguments in requests).encode()


def framing(_: Mpa) -> Seeds:
    for body in (message("initialize", text="\ud83d\ude00 \ud83d \0"), b'{"seq":1,"type":"request","command":"next"}'):
        yield b"Content-Length: %d\r\nContent-Type: text\r\n\r\n%s" % (len(body), body) * 2


SEEDS: dict[str, Callable[[Mpa], Seeds]] = {
    "tp7": lambda _: sources(rb"^(?!tests/cases/os9)"),
    "os9": lambda _: sources(rb"^tests/cases/os9"),
    "baci": lambda _: sources(rb"cobegin|monitor|semaphore|\bstart *\("),
    "assembler": assembler,
    "object": lambda _: (path.read_bytes() for path in sorted(CASES.rglob("*.obj"))),
    "image": images,
    "overlay": lambda _: iter([(ROOT / "tests/fixtures/overlays-1/main.OVR").read_bytes()]),
    "font": font,
    "schedule": lambda mpa: made(mpa, PROGRAMS / "schedule.pas", "explore", "-o", "made"),
    "expression": expressions,
    "framing": framing,
    "editor": editor,
    "adapter": lambda _: map(session, range(200)),
    "machine": lambda _: (script(seed)[:200] for seed in range(200)),
}

# The files whose quoted words a target's parser knows.
WORDS = {
    "tp7": ["compiler/lex/*", "compiler/standard/*", "compiler/parse/*"],
    "os9": ["compiler/lex/*", "compiler/os9/*"],
    "baci": ["compiler/lex/*", "compiler/concurrent/*"],
    "assembler": ["compiler/asm/*"],
    "schedule": ["process/schedule.c"],
    "expression": ["debug/expression/*"],
    "editor": ["compiler/lex/*", "lsp/*"],
    "adapter": ["cli/dap/*", "debug/expression/*"],
}


def dictionary(target: str) -> str:
    """In libFuzzer's form."""
    text = "".join(path.read_text() for pattern in WORDS.get(target, []) for path in (ROOT / "src").glob(pattern))
    words = set(re.findall(r'"([\w/]{2,32}) ?"', text)) | {"$7FFFFFFF", "65535", "-32768", "$80000000", "1E4932"}
    return "".join(f'"{word}"\n" {word} "\n' for word in sorted(words))
