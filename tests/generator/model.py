"""Pascal types, variables and routines, as far as the generator needs to know them."""
from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

OVERRUN = 32  # the most bytes by which one subscript misses its array
FLOOR_SIZE = 4 * OVERRUN  # subscripts nest
CEILING_SIZE = FLOOR_SIZE + 256  # a string whose length byte is damaged reaches 255 bytes further
BAIT_COUNT = 3  # scalars just above a floor, whose addresses are never taken


class Kind(Enum):
    INTEGER = auto()
    FLOAT = auto()
    BOOLEAN = auto()
    CHAR = auto()
    STRING = auto()
    SET = auto()
    ARRAY = auto()
    RECORD = auto()


@dataclass(frozen=True)
class Type:
    name: str
    kind: Kind
    size: int
    definition: str = ""
    low: int = 0  # the bounds of an integer's values, or of an array's subscripts
    high: int = 0
    parts: tuple[Type, ...] = ()  # an array's element, or a record's fields
    field_names: tuple[str, ...] = ()

    def contains(self, wanted: Filter) -> bool:
        return wanted(self) or any(part.contains(wanted) for part in self.parts)

    @property
    def is_plain(self) -> bool:
        """Whether its bytes may be copied out of a zone, where a damaged string would have no guard above it."""
        return not self.contains(of_kind(Kind.STRING)) and self is not OPEN_ARRAY


Filter = Callable[[Type], bool]


def of_kind(kind: Kind) -> Filter:
    return lambda candidate: candidate.kind is kind


def exactly(wanted: Type) -> Filter:
    return lambda candidate: candidate is wanted


def array(name: str, low: int, high: int, element: Type) -> Type:
    definition = f"array[{low}..{high}] of {element.name}"
    return Type(name, Kind.ARRAY, (high - low + 1) * element.size, definition, low, high, (element,))


def record(name: str, **fields: Type) -> Type:
    definition = "record " + "; ".join(f"{label}: {part.name}" for label, part in fields.items()) + " end"
    size = sum(part.size for part in fields.values())
    return Type(name, Kind.RECORD, size, definition, parts=tuple(fields.values()), field_names=tuple(fields))


BYTE = Type("Byte", Kind.INTEGER, 1, high=255)
SHORTINT = Type("ShortInt", Kind.INTEGER, 1, low=-128, high=127)
WORD = Type("Word", Kind.INTEGER, 2, high=65535)
INTEGER = Type("Integer", Kind.INTEGER, 2, low=-32768, high=32767)
LONGINT = Type("LongInt", Kind.INTEGER, 4, low=-2147483647, high=2147483647)
SUBRANGE = Type("TRange", Kind.INTEGER, 2, "-5..300", -5, 300)
BOOLEAN = Type("Boolean", Kind.BOOLEAN, 1)
CHAR = Type("Char", Kind.CHAR, 1)
REAL = Type("Real", Kind.FLOAT, 6)
SHORT_STRING = Type("TShort", Kind.STRING, 8, "string[7]")
LONG_STRING = Type("TLong", Kind.STRING, 21, "string[20]")
SMALL_SET = Type("TSmallSet", Kind.SET, 2, "set of 0..15")
BYTE_SET = Type("TByteSet", Kind.SET, 32, "set of Byte")
QUAD = array("TQuad", 0, 3, BYTE)
INTEGERS = array("TIntegers", 0, 5, INTEGER)
LONGS = array("TLongs", -2, 1, LONGINT)
REALS = array("TReals", 1, 12, REAL)
POINT = record("TPoint", X=INTEGER, Y=INTEGER)
MIXED = record("TMixed", Tag=BYTE, Count=LONGINT, Cells=QUAD, Weight=REAL, Mask=WORD, Corner=POINT)
VARIANT = Type("TVariant", Kind.RECORD, 6,
               "record Head: Word; case Byte of 0: (Whole: LongInt); 1: (Lower, Upper: Integer); 2: (Raw: TQuad) end",
               parts=(WORD, LONGINT, INTEGER, INTEGER, QUAD), field_names=("Head", "Whole", "Lower", "Upper", "Raw"))
OPEN_ARRAY = Type("array of Integer", Kind.ARRAY, 0, parts=(INTEGER,))

WHOLE_INTEGERS = [BYTE, SHORTINT, WORD, INTEGER, LONGINT]
SCALARS = [*WHOLE_INTEGERS, INTEGER, INTEGER, LONGINT, SUBRANGE, BOOLEAN, CHAR, REAL]
COPROCESSOR_TYPES = [Type(name, Kind.FLOAT, size)
                     for name, size in [("Single", 4), ("Double", 8), ("Extended", 10), ("Comp", 8)]]
STRUCTURES = [SHORT_STRING, LONG_STRING, SMALL_SET, BYTE_SET, QUAD, INTEGERS, LONGS, POINT, MIXED, VARIANT,
              array("TBytes", 1, 9, BYTE), REALS, array("TGrid", 1, 2, INTEGERS),
              array("TPoints", 1, 4, POINT), array("TTable", 0, 1, MIXED), array("TNames", 0, 2, SHORT_STRING)]


@dataclass(frozen=True)
class Place:
    """A variable, or a part of one."""

    text: str
    type: Type
    is_guarded: bool = False  # it lies in a zone, so it may be overrun
    is_writable: bool = True
    is_addressable: bool = True  # the program may take its address; otherwise an engine can keep it in a register


@dataclass(frozen=True)
class Zone:
    floor: str
    size: int  # from the start of `floor`, and short of the ceiling's end
    trap_array: str  # a TIntegers, whose element 6 is `trap_counter`
    trap_counter: str


class Passing(Enum):
    VALUE = ""
    CONST = "const "
    VAR = "var "


@dataclass(frozen=True)
class Parameter:
    type: Type
    passing: Passing = Passing.VALUE
    is_guarded: bool = False  # the routine may overrun it
    is_untyped: bool = False


@dataclass(frozen=True)
class Routine:
    """Its first parameter, which is not listed, is Depth: how much deeper calls may go."""

    name: str
    parameters: tuple[Parameter, ...]
    result: Type | None


@dataclass(frozen=True)
class Scope:
    """What a statement may use."""

    places: tuple[Place, ...]
    zones: tuple[Zone, ...] = ()  # the first is global, and the last global or the routine's own
    routines: tuple[Routine, ...] = ()
    loop_variables: tuple[Place, ...] = ()  # integers that a `for` may use, and anything may change
    counters: tuple[str, ...] = ()  # Integers that nothing but their own `for` changes
    subscripts: tuple[tuple[str, int, int], ...] = ()  # counters of the loops round it, with their bounds
    escapes: tuple[str, ...] = ()  # statements that jump out of it
    labels: list[str] = field(default_factory=list)  # of the routine, to which a statement may add
