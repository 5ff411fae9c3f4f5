"""A server on standard input and output, whose JSON messages come behind a Content-Length header."""
from __future__ import annotations

import json
import subprocess
from typing import Any

Json = Any


class Server:
    def __init__(self, *words: str) -> None:
        self.process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout

    def send_bytes(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def send(self, message: Json) -> None:
        body = json.dumps(message).encode()
        self.send_bytes(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def receive(self) -> Json:
        name, _, length = self.output.readline().partition(b": ")
        assert name == b"Content-Length" and self.output.readline() == b"\r\n", "the server has gone"
        return json.loads(self.output.read(int(length)))
