"""The language server. In the patterns here, | stands for the cursor."""
from __future__ import annotations

import re
from pathlib import Path
from urllib.parse import unquote

from commands.base import CommandTest
from harness import ROOT
from lsp_client import Client, Json, apply_edits, offset_of, position

SHAPES = """unit Shapes;
interface
const Limit = 4 * 25; { the most there can be }
type
  PShape = ^TShape;
  Point = record X, Y: Integer end;
  TShape = object
    Corners: array[1..4, 1..2] of Point;
    constructor Init(Size: Word);
    function Area: LongInt; virtual;
  private
    Secret: Byte;
  end;
{ Adds <one> to *Total*. }
procedure Count(var Total: Integer; Step: Byte);
implementation
var Hidden: Integer;
constructor TShape.Init(Size: Word); begin Secret := Size end;
function TShape.Area: LongInt; begin Area := Hidden end;
procedure Count(var Total: Integer; Step: Byte);
begin Total := Total + Step end;
end.
"""
MAIN = """program Main;
uses Shapes;
type TBox = object(TShape) function Area: LongInt; virtual; procedure Draw; end;
var Shape: PShape; Sum, X: Integer; Spot: Point;
{$I part.inc}
function TBox.Area: LongInt; begin Area := inherited Area + 1 end;
procedure TBox.Draw; begin end;
begin
  New(Shape, Init(3));
  Shapes.Count(Sum, 1);
  with Spot do X := Sum;
  Twice;
  WriteLn(Shape^.Area, Limit, Spot.X, X)
end.
"""
PART = "procedure Twice;\nvar Turn: Byte;\nbegin for Turn := 1 to 2 do Count(Sum, Turn) end;\n"
RICH = {"textDocument": {"hover": {"contentFormat": ["markdown"]},
                         "documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}


class ServerTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.folder /= "mes données #1"
        self.buffers: dict[str, str] = {}
        for name, text in {"main.pas": MAIN, "SHAPES.PAS": SHAPES, "part.inc": PART}.items():
            self.write(name, text)
        self.client = Client(self.mpa_path, "--stdio")
        self.client.start(self.folder, RICH)

    def tearDown(self) -> None:
        self.assertIsNone(self.client.request("shutdown")["result"])
        self.client.notify("exit")
        self.assertEqual(self.client.stop(), 0)

    def uri(self, name: str) -> str:
        return (self.folder / name).as_uri()

    def name(self, uri: str) -> str:
        return str(Path(unquote(uri.removeprefix("file://"))).relative_to(self.folder))

    def text(self, name: str) -> str:
        return self.buffers[name] if name in self.buffers else self.read(name).decode("cp437")

    def edit(self, name: str, text: str) -> None:
        if name in self.buffers:
            self.client.change(self.uri(name), {"text": text})
        else:
            self.client.open(self.uri(name), text)
        self.buffers[name] = text

    def send(self, method: str, name: str, pattern: str, **more: Json) -> Json:
        offset = self.text(name).index(pattern.replace("|", "")) + pattern.index("|")
        return self.client.request("textDocument/" + method, textDocument={"uri": self.uri(name)},
                                   position=position(self.text(name), offset), **more)

    def ask(self, method: str, name: str, pattern: str, **more: Json) -> Json:
        return self.send(method, name, pattern, **more)["result"]

    def covered(self, name: str, span: Json) -> str:
        text = self.text(name)
        return text[offset_of(text, span["start"]):offset_of(text, span["end"])]

    def spell(self, location: Json) -> str:
        name, span = self.name(location["uri"]), location["range"]
        return f"{name}:{span['start']['line'] + 1}:{self.covered(name, span)}"

    def problems(self, name: str) -> list[str]:
        self.client.request("workspace/symbol", query="no such name")
        return [f"{found.get('code')} {self.covered(name, found['range'])}"
                for found in self.client.diagnostics[self.uri(name)]]


class LspDiagnosticsTest(ServerTest):
    def test_they_follow_the_typing(self) -> None:
        self.edit("new.pas", "var Count: Byte;\r\nbegin Write('😀é'); Cuont := 1 end.")
        self.assertEqual(self.problems("new.pas"), ["E3 Cuont"])
        self.assertIn("'Count'", self.client.diagnostics[self.uri("new.pas")][0]["message"])
        span = {"start": {"line": 1, "character": 20}, "end": {"line": 1, "character": 999}}
        self.client.change(self.uri("new.pas"), {"range": span, "text": "Write(1)\r\nend."}, version=7)
        self.assertEqual(self.problems("new.pas"), ["W3 Count"])
        self.assertEqual(self.client.notices[-1]["params"]["version"], 7)
        self.client.notify("textDocument/didClose", textDocument={"uri": self.uri("new.pas")})
        self.assertEqual(self.problems("new.pas"), [])

    def test_an_unsaved_unit_counts(self) -> None:
        self.edit("main.pas", MAIN)
        self.assertEqual(self.problems("main.pas"), [])
        self.edit("SHAPES.PAS", SHAPES.replace("Limit", "Most"))
        self.assertEqual(self.problems("main.pas"), ["E3 Limit"])
        self.edit("main.pas", "uses Fresh; begin Go end.")
        self.assertEqual(self.problems("main.pas"), ["E15 Fresh"])
        self.edit("fresh.pas", "unit Fresh; interface procedure Go; implementation procedure Go; begin end; end.")
        self.assertEqual(self.problems("main.pas"), [])

    def test_a_file_is_checked_with_its_program(self) -> None:
        self.edit("part.inc", PART.replace("Sum", "Summ"))
        self.assertEqual(self.problems("part.inc"), ["E3 Summ"])
        self.write("TPC.CFG", "/Ulib")
        self.write("other.pas", "uses Deep; begin end.")
        self.write("lib/deep.pas", "unit Deep; interface uses Shapes; const N = Limit; implementation end.")
        self.edit("lib/deep.pas", self.text("lib/deep.pas"))
        self.assertEqual(self.problems("lib/deep.pas"), [])

    def test_a_dos_file_keeps_one_byte_to_a_character(self) -> None:
        source = "const Bar: Char = '│'; Two: array[1..2] of Char = '─│';\r\nbegin Write('é', Bar, Two, Oops) end.\r\n"
        self.write("dos.pas", source.encode("cp437"))
        self.assertEqual(self.spell(self.ask("definition", "dos.pas", "Bar, |Two")), "dos.pas:1:Two")
        for decoding in "cp437", "latin-1":
            self.edit("dos.pas", self.read("dos.pas").decode(decoding))
            self.assertEqual(self.problems("dos.pas"), ["E3 Oops"])

    def test_a_buffer_without_a_file(self) -> None:
        self.client.open("untitled:Untitled-1", "\ufeffbegin X end.")
        found = self.client.receive()["params"]
        self.assertEqual((found["uri"], found["diagnostics"][0]["range"]["start"]["character"]),
                         ("untitled:Untitled-1", 7))


class LspNavigationTest(ServerTest):
    def test_definitions(self) -> None:
        for method, name, pattern, wanted in [
                ("definition", "main.pas", "Shapes.C|ount", "SHAPES.PAS:20:Count"),
                ("declaration", "main.pas", "Shapes.Count|", "SHAPES.PAS:15:Count"),
                ("definition", "main.pas", "uses |Shapes", "SHAPES.PAS:1:Shapes"),
                ("definition", "main.pas", "do |X", "SHAPES.PAS:6:X"),
                ("definition", "main.pas", "X, |X)", "main.pas:4:X"),
                ("definition", "main.pas", "inherited |Area", "SHAPES.PAS:19:Area"),
                ("definition", "main.pas", "|Twice", "part.inc:1:Twice"),
                ("definition", "part.inc", "|Sum", "main.pas:4:Sum"),
                ("definition", "SHAPES.PAS", "^|TShape", "SHAPES.PAS:7:TShape"),
                ("typeDefinition", "main.pas", "with |Spot", "SHAPES.PAS:6:Point")]:
            self.assertEqual(self.spell(self.ask(method, name, pattern)), wanted)
        self.assertIsNone(self.ask("definition", "main.pas", "|WriteLn"))

    def test_references_reach_programs_that_are_not_open(self) -> None:
        self.write("other.pas", "uses Shapes; var N: Integer; begin count(N, 2) end.")
        self.write("stranger.pas", "{ not Shapes } procedure Count; begin end; begin Count end.")
        found = self.ask("references", "SHAPES.PAS", "procedure |Count", context={"includeDeclaration": False})
        self.assertEqual([self.spell(each) for each in found],
                         ["main.pas:10:Count", "other.pas:1:count", "part.inc:3:Count"])

    def test_highlights_keep_to_the_file(self) -> None:
        found = self.ask("documentHighlight", "main.pas", ":= |Sum")
        self.assertEqual([(each["range"]["start"]["line"], self.covered("main.pas", each["range"])) for each in found],
                         [(3, "Sum"), (9, "Sum"), (10, "Sum")])

    def test_hover(self) -> None:
        for pattern, wanted in [
                ("Shapes.|Count", "procedure Count(var Total: Integer; Step: Byte)\n```\n\n"
                 "Adds \\<one> to \\*Total\\*.\n\nin unit Shapes"),
                ("|Limit", "const Limit = 4 * 25; { 100 }\n```\n\nthe most there can be\n\nin unit Shapes"),
                ("|Point", "type Point = record X, Y: Integer end;\n```\n\n4 bytes, in unit Shapes"),
                (":= |Sum", "var Sum: Integer\n```\n\n2 bytes")]:
            self.assertEqual(self.ask("hover", "main.pas", pattern)["contents"]["value"], "```pascal\n" + wanted)

    def test_every_standard_routine_is_described(self) -> None:
        names = re.findall(r'^STANDARD\("(\w+)"', (ROOT / "src/compiler/standard/standard.def").read_text(), re.M)
        self.edit("new.pas", "begin  end.")
        described = {item["label"] for item in self.ask("completion", "new.pas", "begin |")["items"]
                     if "documentation" in item}
        self.assertEqual(set(names) - described, set())

    def test_symbols(self) -> None:
        def outline(entries: Json) -> str:
            return " ".join(each["name"] + (f"({outline(each['children'])})" if each["children"] else "")
                            for each in entries)
        self.assertEqual(outline(self.ask("documentSymbol", "SHAPES.PAS", "|")),
                         "Limit PShape Point(X Y) TShape(Corners Init Area Secret) Count Hidden TShape.Init "
                         "TShape.Area Count")
        self.assertEqual(outline(self.ask("documentSymbol", "part.inc", "|")), "Twice(Turn)")
        found = self.client.request("workspace/symbol", query="twi")["result"]
        self.assertEqual([(each["name"], each["location"]["uri"]) for each in found], [("Twice", self.uri("part.inc"))])

    def test_what_follows_an_error_is_still_known(self) -> None:
        for broken in ["uses Missing, Shapes; {$I absent}", "uses Shapes; proc", "uses Shapes; var A: ; B: record",
                       "uses Shapes; procedure A; begin repeat end;", "uses Shapes; procedure A; begin Write('a\nend;",
                       "uses Shapes; procedure A; begin end; Write(1); if True then begin end end;",
                       "uses Shapes; procedure A(; begin until end;",
                       "uses Shapes; procedure A; begin " + "1 := 2; " * 50 + "end;"]:
            ending = " end;" if broken.endswith("record") else ""
            self.edit("new.pas", broken + ending + "\nprocedure Late; var P: Point; begin Oops(P.Y) end;\nbegin Late")
            self.assertEqual(self.spell(self.ask("definition", "new.pas", "P.|Y")), "SHAPES.PAS:6:Y", broken)
            self.assertEqual(self.spell(self.ask("definition", "new.pas", "begin |Late")), "new.pas:%d:Late"
                             % (2 + broken.count("\n")), broken)


class LspTypingTest(ServerTest):
    def type_in(self, method: str, typed: str, place: str = "  Twice;") -> Json:
        self.edit("main.pas", MAIN.replace(place, typed.replace("|", "")))
        return self.ask(method, "main.pas", typed)

    def labels(self, typed: str, place: str = "  Twice;") -> list[str]:
        return [item["label"] for item in self.type_in("completion", typed, place)["items"]]

    def test_members(self) -> None:
        for typed, wanted in [("  Shape^.|\n", "Corners Init Area"), ("  Shape^.Corners[1, X].|\n", "X Y"),
                              ("  Oops(Shape^.Corners[1][2].|)", "X Y"),
                              ("  Shapes.Co|;", "Limit PShape Point TShape Count"),
                              ("  New(Shape, |)", "Corners Init Area"), ("  { a |}", ""), ("  Write('a|')", "")]:
            self.assertEqual(" ".join(self.labels(typed)), wanted, typed)

    def test_names_in_scope(self) -> None:
        labels = self.labels("  with Spot do if |\n")
        self.assertEqual(labels[:2], ["X", "Y"])
        self.assertEqual(labels.count("X"), 1)
        self.assertLessEqual({"Sum", "Twice", "Count", "WriteLn", "Integer", "not"}, set(labels))
        self.assertFalse({"Hidden", "Turn"} & set(labels))
        units = self.labels("uses Shapes, |;", "uses Shapes;")
        self.assertLessEqual({"Shapes", "Crt", "Dos"}, set(units))
        self.assertNotIn("Main", units)

    def test_signatures(self) -> None:
        for typed, wanted in [("  Count(|\n", "var Total: Integer"), ("  Count(X, Abs(Sum) + (1|\n", "Step: Byte"),
                              ("  Count(Oops[1, 2], |)", "Step: Byte"), ("  Count(X, Length(|", "S: string"),
                              ("  WriteLn(Output|, 1)", "Value[:Width[:Decimals]] ..."),
                              ("  Inc(X, |", "N: LongInt"), ("  New(Shape, Init(|4", "Size: Word")]:
            found = self.type_in("signatureHelp", typed)
            parameters = found["signatures"][found["activeSignature"]]["parameters"]
            self.assertEqual(parameters[found["activeParameter"]]["label"], wanted, typed)
        self.assertIsNone(self.type_in("signatureHelp", "  Count(X, 1)|;"))


class LspRenameTest(ServerTest):
    def rename(self, name: str, pattern: str, new: str) -> dict[str, int]:
        changes = self.ask("rename", name, pattern, newName=new)["changes"]
        for uri, edits in changes.items():
            self.write(self.name(uri), apply_edits(self.text(self.name(uri)), edits))
        return {self.name(uri): len(edits) for uri, edits in changes.items()}

    def refusal(self, name: str, pattern: str, new: str) -> str:
        return str(self.send("rename", name, pattern, newName=new)["error"]["message"])

    def test_the_program_does_the_same_afterwards(self) -> None:
        before = self.mpa("run", "main.pas")
        self.assertEqual(self.rename("part.inc", "|Count", "Add"), {"SHAPES.PAS": 2, "main.pas": 1, "part.inc": 1})
        self.assertEqual(self.rename("main.pas", "TBox.|Area", "Extent"), {"SHAPES.PAS": 3, "main.pas": 5})
        self.assertEqual(self.rename("SHAPES.PAS", "+ |Step", "By"), {"SHAPES.PAS": 3})
        self.assertEqual(self.rename("main.pas", "Spot.|X", "Across"), {"SHAPES.PAS": 1, "main.pas": 2})
        self.assertEqual(self.rename("SHAPES.PAS", "|TShape =", "TForm"), {"SHAPES.PAS": 4, "main.pas": 1})
        self.assertEqual(self.rename("main.pas", "|Sum", "SUM"), {"main.pas": 3, "part.inc": 1})
        self.assertEqual((before.status, self.mpa("run", "main.pas")), (0, before))

    def test_it_refuses_to_change_a_meaning(self) -> None:
        for name, pattern, new, reason in [
                ("main.pas", "|Sum", "Y", "'Sum' at main.pas:11 would then mean something else"),
                ("main.pas", "|Sum", "Limit", "'Limit' at main.pas:13 would then mean"),
                ("main.pas", "|Sum", "Turn", "'Sum' at part.inc:3 would then mean"),
                ("main.pas", "|Sum", "WriteLn", "'WriteLn' at main.pas:13 would then mean"),
                ("main.pas", "|Sum", "Spot", "'Spot' at main.pas:4 would clash"),
                ("main.pas", "|Draw", "Area", "would clash"), ("SHAPES.PAS", "|Secret", "private", "would clash"),
                ("main.pas", "|Sum", "begin", "reserved"), ("main.pas", "|Sum", "a b", "not an identifier"),
                ("main.pas", "|WriteLn", "Say", "standard name"), ("main.pas", "|Shapes", "Forms", "name of its file")]:
            self.assertIn(reason, self.refusal(name, pattern, new))

    def test_it_refuses_where_it_cannot_know(self) -> None:
        self.edit("main.pas", MAIN.replace("Twice;", "{$IFDEF DEBUG} Write(Sum); {$ENDIF} Oops(Spot); { Shape }"))
        self.assertIn("'Sum' at main.pas:12 is in code that is not compiled", self.refusal("main.pas", "|Sum", "S"))
        self.assertIn("'Spot' at main.pas:12 is in code with an error", self.refusal("main.pas", "|Spot", "S"))
        self.assertEqual(self.rename("main.pas", "var |Shape", "S"), {"main.pas": 3})

    def test_assembler(self) -> None:
        self.write("asm.pas", "var AX, N: Word; begin asm mov ax, N { N }\n mov &AX, ax end; Write(AX) end.")
        self.assertIn("'N' at asm.pas:1 would then mean", self.refusal("asm.pas", "|N:", "BX"))
        self.assertEqual(self.rename("asm.pas", "|AX", "Sum"), {"asm.pas": 3})
        self.assertIn("mov &Sum, ax", self.text("asm.pas"))

    def test_an_os9_variable_names_its_file(self) -> None:
        self.client.stop()
        self.client = Client(self.mpa_path, "--dialect", "os9")
        self.client.start(self.folder)
        self.write("o.pas", "program o; var notes: text; n: integer; begin rewrite(notes); n := 1 end.")
        self.assertIn("file on disk", self.refusal("o.pas", "|notes", "memo"))
        self.assertEqual(self.rename("o.pas", "|n :=", "m"), {"o.pas": 2})

    def test_monitors(self) -> None:
        self.write("m.pas", "monitor M; export Go; var N: Byte; procedure Go; begin N := 1 end; begin end;\n"
                            "process P; begin Go; M.Go end; begin cobegin P coend end.")
        self.assertEqual(self.rename("m.pas", "begin |Go", "Run"), {"m.pas": 4})
        self.assertEqual(self.rename("m.pas", "|M.", "Gate"), {"m.pas": 2})
        self.assertEqual([(each["name"], len(each["children"])) for each in self.ask("documentSymbol", "m.pas", "|")],
                         [("Gate", 2), ("P", 0)])

    def test_an_include_file_may_serve_two_programs(self) -> None:
        self.write("other.pas", "uses Shapes; var Sum: Integer; {$I part.inc} begin Twice end.")
        self.assertIn("'Sum' at part.inc:3", self.refusal("main.pas", "|Sum", "S"))
        self.assertEqual(self.rename("main.pas", "|Twice", "Both"), {"main.pas": 1, "other.pas": 1, "part.inc": 1})


class LspProtocolTest(ServerTest):
    def restart(self, capabilities: Json) -> None:
        self.tearDown()
        self.buffers = {}
        self.client = Client(self.mpa_path)
        self.client.start(self.folder, capabilities)

    def kinds_of_point(self) -> list[int]:
        outline = self.client.request("textDocument/documentSymbol", textDocument={"uri": self.uri("SHAPES.PAS")})
        found = self.client.request("workspace/symbol", query="Point")["result"]
        items = self.ask("completion", "main.pas", "|Twice;")["items"]
        return [entry["kind"] for entry in outline["result"] + found + items
                if entry.get("name", entry.get("label")) == "Point"]

    def test_later_kinds_of_symbols_are_only_for_editors_that_list_theirs(self) -> None:
        self.assertEqual(self.kinds_of_point(), [5, 5, 7])
        kinds = {"valueSet": list(range(1, 26))}
        self.restart({"textDocument": {"documentSymbol": {"symbolKind": kinds},
                                       "completion": {"completionItemKind": kinds}},
                      "workspace": {"symbol": {"symbolKind": kinds}}})
        self.assertEqual(self.kinds_of_point(), [23, 23, 22])

    def test_an_editor_that_can_watch_files_is_asked_to(self) -> None:
        self.restart({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
        request = self.client.receive()
        self.assertEqual(request["method"], "client/registerCapability")
        [registration] = request["params"]["registrations"]
        self.assertIn({"globPattern": "**/*.[pP][aA][sS]"}, registration["registerOptions"]["watchers"])
        self.client.send({"jsonrpc": "2.0", "id": request["id"], "result": None})
        self.edit("main.pas", MAIN)
        self.assertEqual(self.problems("main.pas"), [])
        self.write("SHAPES.PAS", SHAPES.replace("Limit", "Most"))
        self.client.notify(registration["method"], changes=[{"uri": self.uri("SHAPES.PAS"), "type": 2}])
        self.assertEqual(self.problems("main.pas"), ["E3 Limit"])

    def test_a_closed_baci_program_is_searched_too(self) -> None:
        self.write("twice.pm", 'var Sum: Integer; procedure Count(var A: Integer; B: Byte); begin end;\n'
                               '#include "part.inc"\nbegin Twice end.')
        places = self.ask("references", "part.inc", "|Twice", context={"includeDeclaration": False})
        self.assertIn("twice.pm:3:Twice", map(self.spell, places))

    def test_a_comment_does_not_make_a_file_a_unit(self) -> None:
        self.write("notes.pas", "{ to become unit Notes } begin end.")
        labels = [item["label"] for item in self.ask("completion", "main.pas", "uses |Shapes")["items"]]
        self.assertEqual(("Shapes" in labels, "Notes" in labels), (True, False))

    def test_malformed_messages_get_errors(self) -> None:
        for data in b"Content-Length: 5\r\n\r\n{oops", b"Content-Length: many\r\n\r\n{}":
            self.client.send_bytes(data)
            response = self.client.next_response()
            self.assertEqual((response["id"], response["error"]["code"]), (None, -32700))
            self.assertTrue(self.ask("hover", "main.pas", "|Sum"))
        hover: Json = {"jsonrpc": "2.0", "id": "a", "method": "textDocument/hover"}
        document: Json = {"textDocument": {"uri": self.uri("main.pas")}}
        for message, code in [([], -32600), (7, -32600), ({"jsonrpc": "2.0", "id": 1}, -32600),
                              ({**hover, "id": []}, -32600), ({**hover, "method": "$/what"}, -32601), (hover, -32602),
                              ({**hover, "params": {**document, "position": {"line": -1, "character": 0}}}, -32602),
                              ({**hover, "params": {"textDocument": {"uri": self.uri("absent.pas")}}}, -32803),
                              ({**hover, "method": "initialize"}, -32600)]:
            self.client.send(message)
            self.assertEqual(self.client.next_response()["error"]["code"], code, message)
        self.client.notify("$/cancelRequest", id=1)
        self.client.change(self.uri("main.pas"), {"text": ""})
        self.assertIn("not open", self.client.receive()["params"]["message"])

    def test_the_order_of_a_session(self) -> None:
        client = Client(self.mpa_path)
        self.assertEqual(client.request("shutdown")["error"]["code"], -32002)
        client.notify("exit")
        self.assertEqual(client.stop(), 1)
        client = Client(self.mpa_path)
        client.start(None)
        client.request("shutdown")
        self.assertEqual(client.request("workspace/symbol", query="")["error"]["code"], -32600)
        self.assertEqual(client.stop(), 0)
