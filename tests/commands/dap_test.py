"""`mpa dap` where a well-behaved client does not go. editors/vscode/test has the sessions with a real one."""
from __future__ import annotations

import os
import pty
import subprocess

from commands.base import CommandTest
from framing import Json, Server
from harness import TIMEOUT


class Adapter(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.server = Server(str(self.mpa_path), "dap")
        self.addCleanup(self.server.output.close)
        self.serial = 0

    def tearDown(self) -> None:
        self.server.input.close()
        self.assertEqual(self.server.process.wait(TIMEOUT), 0)

    def await_message(self, **fields: str) -> Json:
        while not fields.items() <= (message := self.server.receive()).items():
            pass
        return message

    def send(self, command: str, **arguments: Json) -> None:
        self.serial += 1
        self.server.send({"seq": self.serial, "type": "request", "command": command, "arguments": arguments})

    def request(self, command: str, **arguments: Json) -> Json:
        self.send(command, **arguments)
        response = self.await_message(type="response")
        self.assertEqual((response["request_seq"], response["command"]), (self.serial, command))
        return response

    def launch(self, source: str, **more: Json) -> None:
        self.write("main.pas", source)
        self.request("initialize", adapterID="mpa", supportsRunInTerminalRequest=True)
        self.send("launch", program="main.pas", cwd=str(self.folder), **more)

    def test_malformed_messages_get_errors_while_the_program_runs(self) -> None:
        self.launch("var N: LongInt; begin repeat Inc(N) until False end.")
        self.await_message(command="launch")
        self.request("configurationDone")
        for data in [b"Content-Length: 5\r\n\r\n{oops", b"Content-Length: 2\r\n\r\n[]", b"Content-Length: 2\r\n\r\n{}",
                     b'Content-Length: 3\r\n\r\n"\xff"', b"Content-Length: many\r\n\r\n"]:
            self.server.send_bytes(data)
            response = self.await_message(type="response")
            self.assertEqual((response["success"], response["message"][:17]), (False, "malformed message"))
        self.assertTrue(self.request("pause", threadId=1)["success"])
        self.assertEqual(self.await_message(type="event")["body"]["reason"], "pause")

    def test_wrong_requests_are_refused(self) -> None:
        self.assertIn("initialize", self.request("threads")["message"])
        self.request("initialize", adapterID="mpa")
        wrong: list[tuple[str, Json]] = [
            ("next", {"threadId": 1}), ("launch", {}), ("launch", {"program": 7}), ("launch", {"program": "missing"}),
            ("launch", {"program": "hello.pas", "cwd": str(self.folder / "missing")}),
            ("launch", {"program": "hello.pas", "args": "one"}), ("launch", {"program": "a", "options": ["--what"]}),
            ("attach", {}), ("initialize", {})]
        once_launched: list[tuple[str, Json]] = [
            ("stackTrace", {}), ("stackTrace", {"threadId": 9}), ("scopes", {"frameId": -5}),
            ("variables", {"variablesReference": 2 ** 40}), ("evaluate", {"expression": 3}), ("setVariable", {}),
            ("setBreakpoints", {"source": {}}), ("setBreakpoints", {"source": {"path": "a"}, "breakpoints": [1]}),
            ("setDataBreakpoints", {"breakpoints": {}}), ("readMemory", {"memoryReference": "x", "count": 1}),
            ("exceptionInfo", {"threadId": 1}), ("stepIn", {"threadId": 0}), ("launch", {"program": "hello.pas"})]
        for command, arguments in wrong:
            self.assertFalse(self.request(command, **arguments)["success"], (command, arguments))
        self.assertTrue(self.request("launch", program="hello.pas", cwd=str(self.folder))["success"])
        for command, arguments in once_launched:
            self.assertFalse(self.request(command, **arguments)["success"], (command, arguments))
        self.request("configurationDone")
        self.assertEqual(self.await_message(event="output")["body"], {"category": "stdout", "output": "Hello\n"})
        self.await_message(event="terminated")

    def test_breakpoints_may_come_before_the_launch_and_lines_start_at_0(self) -> None:
        self.write("main.pas", "var N: Word;\nbegin\n\nReadLn(N);\nWriteLn(N) end.")
        self.write("in", "12\n")
        self.request("initialize", adapterID="mpa", linesStartAt1=False)
        self.await_message(event="initialized")
        early = self.request("setBreakpoints", source={"path": str(self.folder / "main.pas")}, lines=[2, 4])["body"]
        self.assertEqual([each["verified"] for each in early["breakpoints"]], [False, False])
        self.request("configurationDone")
        self.request("launch", program="main.pas", cwd=str(self.folder), input="in")
        placed = self.await_message(event="breakpoint")["body"]["breakpoint"]
        self.assertEqual((placed["id"], placed["verified"], placed["line"]), (early["breakpoints"][0]["id"], True, 3))
        self.assertEqual(self.await_message(event="stopped")["body"]["hitBreakpointIds"], [placed["id"]])
        self.request("continue", threadId=1)
        self.await_message(event="stopped")
        self.assertEqual(self.request("evaluate", expression="N")["body"]["result"], "12")

    def test_a_hidden_variable_has_an_expression_that_finds_it(self) -> None:
        self.launch("var I: Word; procedure Outer(I: Word); procedure Inner(I: Word);\nbegin WriteLn(I) end;\n"
                    "begin Inner(3) end; begin I := 1; Outer(2) end.")
        self.await_message(command="launch")
        self.request("setFunctionBreakpoints", breakpoints=[{"name": "Inner"}])
        self.request("configurationDone")
        self.await_message(event="stopped")
        frame = self.request("stackTrace", threadId=1)["body"]["stackFrames"][0]["id"]
        values = []
        for scope in self.request("scopes", frameId=frame)["body"]["scopes"]:
            (variable,) = self.request("variables", variablesReference=scope["variablesReference"])["body"]["variables"]
            values.append(self.request("evaluate", expression=variable["evaluateName"])["body"].get("result"))
        self.assertEqual(values, ["3", "2", "1"])

    def test_the_editors_terminal_is_the_programs(self) -> None:
        self.launch("var N: Word; begin ReadLn(N); WriteLn('twice ', 2 * N) end.", console="integratedTerminal")
        asked = self.await_message(command="runInTerminal")
        outer, inner = pty.openpty()
        shell = subprocess.Popen(asked["arguments"]["args"], stdin=inner, stdout=inner, stderr=inner)
        for end in outer, inner:
            self.addCleanup(os.close, end)
        self.addCleanup(shell.wait)
        self.addCleanup(shell.kill)
        self.server.send({"seq": 99, "type": "response", "request_seq": asked["seq"], "success": True,
                          "command": "runInTerminal", "body": {}})
        self.assertTrue(self.await_message(command="launch")["success"])
        self.request("configurationDone")
        os.write(outer, b"21\n")
        self.await_message(event="terminated")
        shown = b""
        while b"twice 42" not in shown:
            shown += os.read(outer, 100)
