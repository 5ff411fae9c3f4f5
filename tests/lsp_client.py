"""A small client of the Language Server Protocol, for the tests and the benchmark."""
from __future__ import annotations

from pathlib import Path

from framing import Json as Json, Server


def position(text: str, offset: int) -> Json:
    before = text[:offset].replace("\r\n", "\n").replace("\r", "\n")
    return {"line": before.count("\n"), "character": len(before.rpartition("\n")[2].encode("utf-16-le")) // 2}


def offset_of(text: str, place: Json) -> int:
    lines = text.encode().splitlines(keepends=True) + [b""]
    before = lines[place["line"]].decode().encode("utf-16-le")[:2 * place["character"]].decode("utf-16-le")
    return len(b"".join(lines[:place["line"]]).decode()) + len(before)


def apply_edits(text: str, edits: Json) -> str:
    spans = [(offset_of(text, edit["range"]["start"]), offset_of(text, edit["range"]["end"]), edit["newText"])
             for edit in edits]
    for start, end, new in sorted(spans, reverse=True):
        text = text[:start] + new + text[end:]
    return text


class Client(Server):
    def __init__(self, mpa: Path, *options: str) -> None:
        super().__init__(str(mpa), "lsp", *options)
        self.serial = 0
        self.diagnostics: dict[str, Json] = {}
        self.notices: list[Json] = []

    def receive(self) -> Json:
        message = super().receive()
        assert message["jsonrpc"] == "2.0"
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def next_response(self) -> Json:
        while "method" in (message := self.receive()):
            self.notices.append(message)
        assert ("result" in message) != ("error" in message)
        return message

    def notify(self, method: str, **params: Json) -> None:
        self.send({"jsonrpc": "2.0", "method": method, "params": params})

    def request(self, method: str, **params: Json) -> Json:
        self.serial += 1
        self.send({"jsonrpc": "2.0", "id": self.serial, "method": method, "params": params})
        response = self.next_response()
        assert response["id"] == self.serial
        return response

    def start(self, folder: Path | None, capabilities: Json = None) -> Json:
        response = self.request("initialize", processId=None, rootUri=folder and folder.as_uri(),
                                capabilities=capabilities or {})
        self.notify("initialized")
        return response["result"]

    def open(self, uri: str, text: str) -> None:
        self.notify("textDocument/didOpen",
                    textDocument={"uri": uri, "languageId": "pascal", "version": 1, "text": text})

    def change(self, uri: str, *changes: Json, version: int = 2) -> None:
        self.notify("textDocument/didChange", textDocument={"uri": uri, "version": version}, contentChanges=changes)

    def stop(self) -> int:
        self.input.close()
        self.output.read()
        self.output.close()
        return self.process.wait()
