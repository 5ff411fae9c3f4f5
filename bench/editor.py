#!/usr/bin/env python3
"""Times the language server on a program of 10,000 lines, from sending a keystroke or a request to the answer."""
from __future__ import annotations

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from common import HERE, argument_parser
from run import large_program

sys.path.append(str(HERE.parent / "tests"))
from lsp_client import Client, position  # noqa: E402

RUNS = 40


def show(name: str, action: Callable[[], object]) -> None:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    print(f"{name:34}median {statistics.median(times):5.1f} ms, slowest {max(times):5.1f} ms")


def main() -> None:
    client = Client(argument_parser(__doc__).parse_args().mpa)
    text = large_program(100, 98)
    with tempfile.TemporaryDirectory() as folder:
        uri = Path(folder, "main.pas").as_uri()
        client.start(Path(folder))
        client.open(uri, text)
        assert client.receive()["params"]["diagnostics"] == []
        end, name = position(text, len(text) - len("end.")), position(text, text.rindex("Step"))

        def type_in(typed: str, errors: int) -> None:
            client.change(uri, {"range": {"start": end, "end": {**end, "character": 999}}, "text": typed + "end."})
            assert len(client.receive()["params"]["diagnostics"]) == errors

        print(f"{len(text.splitlines()):,} lines, {len(text):,} bytes")
        show("Diagnostics, with an error", lambda: type_in("; Oops ", 1))
        show("Diagnostics, with none", lambda: type_in(" ", 0))
        for method in "hover", "completion", "references", "rename":
            show(method.capitalize(), lambda: client.request("textDocument/" + method, textDocument={"uri": uri},
                                                             position=name, newName="Last")["result"])
    client.stop()


if __name__ == "__main__":
    main()
