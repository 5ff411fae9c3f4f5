"""Unit Objects, where it is stricter or kinder than TP7's."""
from __future__ import annotations

from commands.base import CommandTest, Result

PROGRAM = """uses Objects; var C: TCollection; Kept: Pointer;
{}
begin C.Init(1, 1); C.Insert(NewStr('a')); {} end."""
SHOW = "procedure Show(P: PString); far; begin Write(P^) end;"


class Objects(CommandTest):
    def run_parts(self, routines: str, body: str, *options: str) -> Result:
        return self.run_source(PROGRAM.format(routines, body), *options)

    def test_global_action(self) -> None:
        self.assert_prints(self.run_parts(SHOW, "C.ForEach(@Show)"), "a")

    def test_a_long_action_and_a_wide_result(self) -> None:
        """Only AL counts, whether the interpreter or native code ends the function."""
        routines = """procedure Outer; var Sum: LongInt;
              function Wide(P: PString): Integer; far; var I: LongInt;
              begin for I := 1 to 100000 do Inc(Sum); Wide := 256 end;
            begin Sum := 0; Write(C.FirstThat(@Wide) = nil, C.LastThat(@Wide) = nil, Sum) end;"""
        for engine in ("interp", "native"):
            self.assert_prints(self.run_parts(routines, "Outer", "--engine", engine), "TRUETRUE200000")

    def test_unfit_actions(self) -> None:
        for routines, body, reason in [
                (SHOW.replace("far;", ""), "C.ForEach(@Show)", "is not far"),
                (SHOW.replace("PString)", "PString; L: LongInt)"), "C.ForEach(@Show)", "does not take one pointer"),
                (f"procedure Outer; {SHOW} begin Kept := @Show end;", "Outer; C.ForEach(Kept)", "is not local"),
                ("", "C.ForEach(nil)", "where there is no routine")]:
            result = self.run_parts(routines, body)
            self.assertEqual((result.status, result.out), (216, ""))
            self.assertIn(reason, result.err)

    def test_full_heap(self) -> None:
        body = "S.Init(0, 1000); repeat S.Write(C, 2000) until S.Status <> stOk; Write(S.Status); S.Done"
        self.assert_prints(self.run_parts("S: TMemoryStream;", body), "-4")

    def test_no_expanded_memory(self) -> None:
        self.assert_prints(self.run_parts("S: TEmsStream;", "S.Init(1, 1); Write(S.Status); S.Done", "--no-ems"), "-2")

    def test_protected_mode(self) -> None:
        body = """S.Init(0, 0); S.Seek(3000000); S.WriteStr(C.At(0)); S.Seek(3000000); C.AtPut(0, S.ReadStr);
            C.ForEach(@Show)"""
        self.assert_prints(self.run_parts(f"S: TMemoryStream; {SHOW}", body, "--target=dpmi"), "a")

    def test_string_list_without_room(self) -> None:
        self.assertEqual(self.run_parts("M: TStrListMaker;", "M.Init(3, 1); M.Put(1, 'abc')").status, 201)
