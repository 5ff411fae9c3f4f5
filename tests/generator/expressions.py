"""Random expressions and designators. None is constant, unless it is a lone literal, so none fails to compile."""
from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from .model import (BAIT_COUNT, BYTE, CHAR, FLOOR_SIZE, INTEGER, INTEGERS, LONGINT, OPEN_ARRAY, OVERRUN, WHOLE_INTEGERS,
                    WORD, Filter, Kind, Parameter, Passing, Place, Routine, Scope, Type, exactly, of_kind)

T = TypeVar("T")
EDGES = [0, 1, 2, 3, 7, 8, 100, 127, 128, 255, 256, 1000, 32767, 32768, 65535, 65536, 2147483647, -1, -2, -128, -32768]
OPERATORS = ["+", "+", "-", "*", "and", "or", "xor", "xor"]
COMPARISONS = ["=", "<>", "<", "<=", ">", ">="]


class Expressions:
    def __init__(self, dice: random.Random, wildness: float) -> None:
        self.dice = dice
        self.wildness = wildness  # the chance that an access which may go astray does

    def chance(self, probability: float) -> bool:
        return self.dice.random() < probability

    def goes_astray(self) -> bool:
        return self.chance(self.wildness)

    def one_of(self, *choices: tuple[float, Callable[[], T]]) -> T:
        """Calls one of the choices, by weight."""
        return self.dice.choices([make for _, make in choices], [weight for weight, _ in choices])[0]()

    def subscript(self, scope: Scope, low: int, high: int, depth: int) -> str:
        counters = [name for name, first, last in scope.subscripts if low <= first and last <= high]
        if counters and self.chance(0.8):
            return self.dice.choice(counters)
        count = high - low + 1
        value = self.integer(scope, depth - 1)
        offset = f"({value} and {count - 1})" if count & (count - 1) == 0 else f"Integer(Word({value}) mod {count})"
        return f"{offset} + ({low})" if low else offset

    def element(self, scope: Scope, whole: Place, depth: int, may_overrun: bool) -> Place:
        shape = whole.type
        slack = OVERRUN // shape.parts[0].size if may_overrun and whole.is_guarded and self.goes_astray() else 0
        if shape is OPEN_ARRAY and not slack:
            index = f"Word({self.integer(scope, depth - 1)}) mod (High({whole.text}) + 1)"
        elif not slack and (depth < 0 or self.chance(0.2)):
            index = str(self.dice.randint(shape.low, shape.high))
        else:
            below = self.dice.choice([0, 0, min(slack, 1), slack])
            index = self.subscript(scope, shape.low - below, shape.high + slack, depth)
        return replace(whole, text=f"{whole.text}[{index}]", type=shape.parts[0])

    def place(self, scope: Scope, wanted: Filter, depth: int, usable: Callable[[Place], bool] = lambda _: True,
              may_overrun: bool = True) -> Place:
        """The globals include a guarded, addressable variable of every type, so there always is one."""
        found = [place for place in scope.places if usable(place) and place.type.contains(wanted)]
        if depth < 0:
            found = [place for place in found if wanted(place.type)] or found
        # Half the time one of the last, which are the routine's own.
        place = self.dice.choice(found[-6:] if self.chance(0.5) else found)
        while not wanted(place.type):
            if place.type.kind is Kind.ARRAY:
                place = self.element(scope, place, depth, may_overrun)
            else:
                name, part = self.dice.choice([(name, part) for name, part in
                                               zip(place.type.field_names, place.type.parts) if part.contains(wanted)])
                place = replace(place, text=f"{place.text}.{name}", type=part)
        return place

    def target(self, scope: Scope, wanted: Filter, depth: int = 1) -> Place:
        return self.place(scope, wanted, depth, lambda place: place.is_writable)

    def exposed(self, scope: Scope, wanted: Filter) -> Place:
        """A place inside a zone, whose address may be handed to code that overruns it."""
        return self.place(scope, wanted, 1, lambda place: place.is_guarded and place.is_addressable, may_overrun=False)

    def forged_address(self, scope: Scope, depth: int) -> tuple[str, str]:
        """A segment and an offset inside a zone, most often among the scalars just above its floor."""
        zone = self.dice.choice(scope.zones)
        start, size = (FLOOR_SIZE, 2 * BAIT_COUNT) if self.chance(0.6) else (0, zone.size)
        return f"Seg({zone.floor})", f"Ofs({zone.floor}) + {start} + Word({self.integer(scope, depth - 1)}) mod {size}"

    def forged(self, scope: Scope, depth: int) -> Place:
        """Any bytes of a zone, reached by address arithmetic."""
        segment, offset = self.forged_address(scope, depth)
        memory, shape = self.dice.choice([("Mem", BYTE), ("MemW", WORD), ("MemL", LONGINT), ("", INTEGER)])
        return Place(f"{memory}[{segment}:{offset}]" if memory else f"PInteger(Ptr({segment}, {offset}))^", shape)

    def string_element(self, scope: Scope, depth: int) -> Place:
        whole = self.place(scope, of_kind(Kind.STRING), depth, lambda place: place.is_guarded)
        low, high = (0, whole.type.size + OVERRUN // 2) if self.goes_astray() else (1, whole.type.size - 1)
        return Place(f"{whole.text}[{self.subscript(scope, low, high, depth)}]", CHAR)

    def argument(self, scope: Scope, parameter: Parameter, depth: int) -> str:
        wanted = exactly(INTEGERS if parameter.type is OPEN_ARRAY else parameter.type)
        if parameter.is_untyped:
            least = 1 if self.goes_astray() else parameter.type.size
            return self.exposed(scope, lambda candidate: candidate.size >= least).text
        if parameter.is_guarded:
            return self.exposed(scope, wanted).text
        if parameter.passing is Passing.VAR:
            return self.place(scope, wanted, depth, lambda place: place.is_writable and place.is_addressable).text
        if parameter.type is OPEN_ARRAY:
            return self.place(scope, wanted, depth).text
        return self.value(scope, parameter.type, depth)

    def call(self, scope: Scope, routine: Routine, depth: int) -> str:
        arguments = [self.argument(scope, parameter, depth - 1) for parameter in routine.parameters]
        return f"{routine.name}({', '.join(['Depth - 1', *arguments])})"

    def leaf(self, scope: Scope, kind: Kind, depth: int) -> str:
        functions = [routine for routine in scope.routines if routine.result and routine.result.kind is kind]
        if functions and depth >= 0 and self.chance(0.08):
            return self.call(scope, self.dice.choice(functions), depth)
        return self.place(scope, of_kind(kind), depth).text

    def integer_operand(self, scope: Scope, depth: int) -> str:
        return f"({self.dice.choice(EDGES)})" if self.chance(0.4) else self.integer(scope, depth)

    def integer(self, scope: Scope, depth: int) -> str:
        if depth <= 0 or self.chance(0.15):
            if scope.subscripts and self.chance(0.3):
                return self.dice.choice(scope.subscripts)[0]
            return self.leaf(scope, Kind.INTEGER, depth)
        pick, below = self.dice.choice, depth - 1

        def operand() -> str:
            return self.integer(scope, below)

        return self.one_of(
            (12, lambda: f"({operand()} {pick(OPERATORS)} {self.integer_operand(scope, below)})"),
            (2, lambda: f"({operand()} {pick(['div', 'mod'])} {pick(['2', '3', '8', '(-7)', '1000', '70000'])})"),
            (1, lambda: f"({operand()} {pick(['div', 'mod'])} (({operand()} and 254) + 1))"),
            (0.5, lambda: f"(({self.leaf(scope, Kind.INTEGER, 0)} + {pick('137')}) mod "
                          f"{pick(['5', '200', '(-3)', '1500000000', f'(({operand()} and 254) + 1)'])})"),
            (0.02, lambda: f"({operand()} div {operand()})"),
            (2, lambda: f"({operand()} {pick(['shl', 'shr'])} {pick(['1', '4', '15', operand()])})"),
            (2, lambda: f"{pick(WHOLE_INTEGERS).name}({operand()} + 1)"),
            (2, lambda: f"{pick(['Abs', 'Sqr', 'Hi', 'Lo', 'Swap', 'Succ', 'Pred'])}({operand()})"),
            (1, lambda: f"({pick(['-', 'not '])}{operand()})"),
            (1, lambda: f"Ord({pick([self.boolean, self.character])(scope, below)})"),
            (0.6, lambda: f"Length({self.string(scope, below)})"),
            (0.3, lambda: f"Pos({pick([self.string, self.character])(scope, 0)}, {self.string(scope, below)})"),
            (0.6, lambda: f"{pick(['Trunc', 'Round'])}(Frac({self.real(scope, below)}) * 1000)"),
            (0.2, lambda: "Random(1000)"),
            (5 * self.wildness, lambda: self.forged(scope, below).text))

    def boolean(self, scope: Scope, depth: int) -> str:
        pick, below = self.dice.choice, depth - 1

        def compare(make: Callable[[Scope, int], str], operators: list[str]) -> str:
            return f"({make(scope, below)} {pick(operators)} {make(scope, below)})"

        return self.one_of(
            (1, lambda: self.leaf(scope, Kind.BOOLEAN, depth)),
            (5, lambda: compare(self.integer, COMPARISONS)),
            (2, lambda: f"Odd({self.integer(scope, below)})"),
            (2 * (depth > 0), lambda: compare(self.boolean, ["and", "or", "xor"])),
            (depth > 0, lambda: f"(not {self.boolean(scope, below)})"),
            (depth > 0, lambda: compare(pick([self.real, self.string, self.character]), COMPARISONS)),
            (0.4 * (depth > 0), lambda: compare(self.set, ["=", "<>", "<=", ">="])),
            (depth > 0, lambda: f"({self.integer(scope, below)} in {self.set(scope, below)})"))

    def character(self, scope: Scope, depth: int) -> str:
        return self.one_of(
            (2, lambda: self.leaf(scope, Kind.CHAR, depth)),
            (2, lambda: f"Chr(65 + {self.integer(scope, depth - 1)} and 31)"),
            (2 * (depth > 0), lambda: self.string_element(scope, depth - 1).text),
            (depth > 0, lambda: f"UpCase({self.character(scope, depth - 1)})"))

    def real(self, scope: Scope, depth: int) -> str:
        """Mostly small, so that few runs end early by overflow."""
        pick, below = self.dice.choice, depth - 1
        if depth <= 0:
            return self.one_of((3, lambda: f"Frac({self.leaf(scope, Kind.FLOAT, depth)})"),
                               (1, lambda: self.leaf(scope, Kind.FLOAT, depth)),
                               (2, lambda: f"({self.integer(scope, depth)} / {pick(['7', '1000', '0.3'])})"))

        def operand() -> str:
            return self.real(scope, below)

        return self.one_of(
            (5, lambda: f"({operand()} {pick('+-*')} {pick([operand(), '0.1', '3'])})"),
            (1, lambda: f"({operand()} / (Abs({operand()}) + 0.5))"),
            (1, lambda: f"{pick(['Sin', 'Cos', 'ArcTan', 'Exp', 'Sqr'])}(Frac({operand()}))"),
            (1, lambda: f"({pick(['Sqrt', 'Ln', 'Int', '-Int'])}(Abs({operand()}) + 1))"))

    def string(self, scope: Scope, depth: int) -> str:
        if depth <= 0:
            return self.leaf(scope, Kind.STRING, depth)
        below = depth - 1
        return self.one_of(
            (2, lambda: f"({self.string(scope, below)} + {self.dice.choice([self.string, self.character])(scope, 0)})"),
            (2, lambda: f"('{self.dice.choice(['', 'a', '12', '-7.5', 'pascal'])}' + {self.string(scope, below)})"),
            (2, lambda: f"Copy({self.string(scope, below)}, {self.small(scope)}, {self.small(scope)})"))

    def set(self, scope: Scope, depth: int) -> str:
        return self.one_of(
            (3, lambda: self.place(scope, of_kind(Kind.SET), depth).text),
            (1, lambda: f"[{self.small(scope)}..{self.small(scope)}, {self.small(scope)} * 9, 3]"),
            (3 * (depth > 0), lambda: f"({self.set(scope, depth - 1)} {self.dice.choice('+-*')} {self.set(scope, 0)})"))

    def small(self, scope: Scope) -> str:
        return f"({self.integer(scope, -1)} and {self.dice.choice([3, 7, 15])})"

    def literal(self, shape: Type) -> str:
        number = self.dice.randint(0, 9)
        if shape.kind is Kind.INTEGER:
            edges = [edge for edge in EDGES if shape.low <= edge <= shape.high]
            return str(self.dice.choice([self.dice.choice(edges), self.dice.randint(shape.low, shape.high), number]))
        return {Kind.FLOAT: f"{number}.37", Kind.BOOLEAN: str(number > 4), Kind.CHAR: f"#{60 + number}",
                Kind.STRING: f"'{'3141592'[:number]}'", Kind.SET: f"[{number}, 11..13]"}[shape.kind]

    def value(self, scope: Scope, shape: Type, depth: int) -> str:
        if shape.parts:
            return self.place(scope, exactly(shape), depth).text
        if self.chance(0.1):
            return self.literal(shape)
        if shape.kind is Kind.FLOAT and self.chance(0.2):
            return self.leaf(scope, Kind.FLOAT, depth)
        return {Kind.INTEGER: self.integer, Kind.FLOAT: self.real, Kind.BOOLEAN: self.boolean,
                Kind.CHAR: self.character, Kind.STRING: self.string, Kind.SET: self.set}[shape.kind](scope, depth)
