"""{$L}: finding object files, the records that other assemblers than NASM write, and what cannot be linked."""
from __future__ import annotations

import struct

from commands.base import CommandTest, Result

THEADR, MODEND, EXTDEF, PUBDEF, LNAMES, SEGDEF, GRPDEF, FIXUPP, LEDATA, LIDATA = (
    0x80, 0x8A, 0x8C, 0x90, 0x96, 0x98, 0x9A, 0x9C, 0xA0, 0xA2)

BAKPAT, CEXTDEF = 0xB2, 0xBC
SHOW = """const Limit = 3; var W: Word; procedure Data; external; {$L data}
    type Words = array[0..9] of Word; var P: ^Words; I: Integer;
    begin P := @Data; %s end."""


def record(kind: int, *parts: bytes) -> bytes:
    """Its checksum is zero, as many tools left it."""
    body = b"".join(parts)
    return struct.pack("<BH", kind, len(body) + 1) + body + b"\0"


def name(text: str) -> bytes:
    return bytes([len(text)]) + text.encode()


def words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}H", *values)


def module(*records: bytes, segments: tuple[str, ...] = ("CODE",), size: int = 20, public: str = "DATA") -> bytes:
    """The public symbol is at the start of the first segment."""
    head = [record(THEADR, name("data.asm")), record(LNAMES, *map(name, segments))]
    head += [record(SEGDEF, b"\x28", words(size), bytes([number + 1, 1, 1])) for number in range(len(segments))]
    return b"".join([*head, record(PUBDEF, b"\0\1", name(public), words(0), b"\0"), *records, record(MODEND, b"\0")])


def data(*values: int) -> bytes:
    return record(LEDATA, b"\1", words(0, *values))


def external(symbol: str) -> bytes:
    return record(EXTDEF, name(symbol), b"\0")


OFFSET_OF_EXTERNAL = record(FIXUPP, b"\xC4\0\x56\1")


class ObjectFiles(CommandTest):
    def link(self, contents: bytes, statements: str = "Write(P^[0])") -> Result:
        self.write("main.pas", SHOW % statements)
        self.write("data.obj", contents)
        return self.mpa("run", "main.pas")

    def assert_error(self, result: Result, number: int, reason: str) -> None:
        self.assertEqual((result.status, result.out), (1, ""))
        self.assertRegex(result.err, rf"\Amain.pas:3:\d+: error: object file 'data.obj' .*{reason}.* \[E{number}\]\n")
        self.assertIn("main.pas:1:57: note: it is linked here", result.err)

    def test_the_folder_comes_from_the_option_or_from_tpc_cfg(self) -> None:
        self.write("main.pas", SHOW % "Write(P^[0])")
        self.write("Obj/DATA.OBJ", module(data(7)))
        self.assert_error(self.mpa("run", "main.pas"), 15, "not found")
        self.assert_prints(self.mpa("run", "-O", "Obj", "main.pas"), "7")
        self.write("TPC.CFG", "/Oobj")
        self.assert_prints(self.mpa("run", "main.pas"), "7")

    def test_repeated_data_is_expanded(self) -> None:
        twice_one, two = words(2, 0) + b"\2" + words(1), words(1, 0) + b"\2" + words(2)
        nested = record(LIDATA, b"\1", words(2), words(2, 2), twice_one, two, two)
        self.assert_prints(self.link(module(nested), "for I := 0 to 8 do Write(P^[I])"), "011211220")

    def test_threads_displacements_far_pointers_and_groups(self) -> None:
        threads = b"\x08\1" + b"\x54"
        fixups = record(FIXUPP, threads, b"\xC4\0\x88", words(3), b"\xCC\2\x56\1", b"\xC8\6\x55\1")
        contents = module(record(GRPDEF, b"\1\xFF\2"), external("W"), data(1, 0, 0, 0), fixups,
                          segments=("CSEG", "DSEG"))
        self.assert_prints(self.link(contents, "Write(P^[0] - Ofs(W), Ptr(P^[2], P^[1]) = @W, P^[3] = DSeg)"),
                           "4TRUETRUE")

    def test_data_that_is_repeated_no_times_is_not_stored(self) -> None:
        nothing = record(LIDATA, b"\1", words(0), words(0, 0), b"\2", words(7))
        self.assert_prints(self.link(module(data(1), nothing)), "1")

    def test_a_group_may_start_with_a_segment_that_is_not_linked(self) -> None:
        contents = module(record(GRPDEF, b"\1\xFF\2\xFF\3"), data(0), record(FIXUPP, b"\xC8\0\x55\1"),
                          segments=("CODE", "STACK", "DATA"))
        self.assert_prints(self.link(contents, "Write(P^[0] = DSeg)"), "TRUE")

    def test_records_that_would_change_the_code_are_not_passed_over(self) -> None:
        self.assert_error(self.link(module(data(1), record(BAKPAT, b"\1\1", words(0, 100)))), 47, "back-patches")
        self.assert_error(self.link(module(record(CEXTDEF, b"\1\0"), data(1))), 47, "communal")

    def test_an_address_in_repeated_data_is_refused(self) -> None:
        thrice = record(LIDATA, b"\1", words(0), words(3, 0), b"\2", words(0))
        self.assert_error(self.link(module(thrice, record(FIXUPP, b"\xC4\5\x54\1"))), 56, "repeated data")

    def test_the_fixups_of_the_8087_emulator_are_left_out(self) -> None:
        self.assert_prints(self.link(module(external("FIDRQQ"), data(0xD99B), OFFSET_OF_EXTERNAL)), str(0xD99B))

    def test_a_file_that_is_damaged_or_of_another_kind(self) -> None:
        self.assert_error(self.link(b""), 47, "it is empty")
        self.assert_error(self.link(b"\x7fELF\2\1\1"), 47, "it is an ELF file")
        self.assert_error(self.link(module(data(7))[:-8]), 47, "at byte 46, it is cut short")
        self.assert_error(self.link(module(data(1, 2), size=3)), 47, "past the end of the segment")
        self.assert_error(self.link(module(data(0), OFFSET_OF_EXTERNAL)), 47, "not defined")

    def test_symbols_that_do_not_meet(self) -> None:
        self.assert_error(self.link(module(public="W")), 51, "'W', which is not declared as an external routine")
        self.assert_error(self.link(module(segments=("MINE",))), 51, "not in a segment called CODE")
        self.assert_error(self.link(module(record(PUBDEF, b"\0\1", name("data"), b"\0\0\0"))), 51, "defined already")
        self.assert_error(self.link(module(external("GONE"), data(0), OFFSET_OF_EXTERNAL)), 46, "uses 'GONE'")
        self.assert_error(self.link(module(external("LIMIT"), data(0), OFFSET_OF_EXTERNAL)), 52, "uses 'LIMIT'")
        self.assert_prints(self.link(module(external("UNUSED"), data(7))), "7")

    def test_references_that_cannot_be_relocated(self) -> None:
        self.assert_error(self.link(module(external("W"), data(0), record(FIXUPP, b"\xC0\0\x56\1"))), 56, "8 or 32")
        to_second = record(FIXUPP, b"\xC4\0\x54\2")
        self.assert_error(self.link(module(data(0), to_second, segments=("CODE", "MINE"))), 56, "is not linked")

    def test_the_limits_of_64k(self) -> None:
        self.assert_error(self.link(module(segments=("CODE", "CONST"), size=40000)), 45, "more than 64K")
        self.write("more.obj", module(size=40000, public="MORE"))
        self.write("data.obj", module(size=40000))
        self.write("main.pas", "procedure Data; external; procedure More; external; {$L data} {$L more} "
                               "begin Write(@Data = @More) end.")
        self.assert_refuses(self.mpa("check", "main.pas"), "bytes of machine code, which must fit in one 64K segment")
