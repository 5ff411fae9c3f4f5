"""Random routines and whole programs."""
from __future__ import annotations

import random
import textwrap
from collections.abc import Container
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import Template

from .model import (BAIT_COUNT, BYTE, CEILING_SIZE, COPROCESSOR_TYPES, FLOOR_SIZE, INTEGER, INTEGERS, LONG_STRING,
                    LONGINT, MIXED, OPEN_ARRAY, OVERRUN, QUAD, SCALARS, SHORT_STRING, STRUCTURES, SUBRANGE, VARIANT,
                    WORD, Kind, Parameter, Passing, Place, Routine, Scope, Type, Zone)
from .statements import Lines, Statements, compound, indent, is_printable

FRAME = Template(Path(__file__).with_name("frame.pas.in").read_text())
PHASES = 5
ENDINGS = ["Plunge(0);", "Halt(3);", "RunError(99);", ""]
LINE_WIDTH = 120  # TP7 itself can then compile the program
# The heading of TAction and of the virtual method in frame.pas.in.
ACTION = Routine("Action", (Parameter(LONGINT), Parameter(INTEGER, Passing.VAR)), LONGINT)


@dataclass
class Variables:
    declarations: Lines = field(default_factory=list)
    setup: Lines = field(default_factory=list)  # sets every byte
    places: list[Place] = field(default_factory=list)
    zones: list[Zone] = field(default_factory=list)

    def declare(self, place: Place) -> None:
        self.declarations.append(f"{place.text}: {place.type.name};")
        self.places.append(place)

    def integers(self) -> tuple[Place, ...]:
        return tuple(place for place in self.places if place.type.kind is Kind.INTEGER)


def parameter_name(routine: Routine, index: int) -> str:
    return f"{'Arg' if routine.parameters is ACTION.parameters else routine.name + 'Arg'}{index}"


def heading(routine: Routine) -> str:
    parameters = ["Depth: Integer"]
    for index, parameter in enumerate(routine.parameters):
        shape = "" if parameter.is_untyped else f": {parameter.type.name}"
        parameters.append(f"{parameter.passing.value}{parameter_name(routine, index)}{shape}")
    if routine.result:
        return f"function {routine.name}({'; '.join(parameters)}): {routine.result.name};"
    return f"procedure {routine.name}({'; '.join(parameters)});"


def parameter_places(routine: Routine) -> list[Place]:
    return [Place(("TQuad({})" if parameter.is_untyped else "{}").format(parameter_name(routine, index)),
                  parameter.type, parameter.is_guarded, is_writable=parameter.passing is not Passing.CONST,
                  is_addressable=parameter.passing is Passing.VAR or bool(parameter.type.parts) or index == 1)
            for index, parameter in enumerate(routine.parameters)]


def label_section(scope: Scope) -> Lines:
    return [f"label {', '.join(scope.labels)};"] if scope.labels else []


def wrap(line: str) -> str:
    margin = " " * (len(line) - len(line.lstrip()) + 4)
    return textwrap.fill(line, LINE_WIDTH, subsequent_indent=margin, break_long_words=False, break_on_hyphens=False)


class Generator(Statements):
    """Makes one program. The same seed gives the same text, less the statements whose numbers are `omitted`."""

    def __init__(self, seed: int, omitted: Container[int] = ()) -> None:
        dice = random.Random(seed)
        # Going astray makes an engine take its slow path, so some programs seldom or never do.
        super().__init__(dice, dice.choice([0, 0.02, 0.1, 0.3, 0.6]), omitted)
        self.has_coprocessor = self.chance(0.4)
        self.scalars = SCALARS + (COPROCESSOR_TYPES if self.has_coprocessor else [])
        self.serial = 0

    def fresh(self, prefix: str) -> str:
        self.serial += 1
        return f"{prefix}{self.serial}"

    def variable(self, prefix: str, shape: Type, is_guarded: bool) -> Place:
        is_addressable = self.chance(0.9 if shape.kind in (Kind.ARRAY, Kind.STRING) else 0.25)
        return Place(self.fresh(prefix), shape, is_guarded, is_addressable=is_addressable)

    def initialise(self, name: str, shape: Type) -> Lines:
        if shape.kind is Kind.RECORD and shape is not VARIANT:
            return [line for label, part in zip(shape.field_names, shape.parts)
                    for line in self.initialise(f"{name}.{label}", part)]
        fill = [f"FillChar({name}, SizeOf({name}), {self.dice.randint(0, 7)});"]
        if shape.parts:
            return fill
        return (fill if shape.kind is Kind.STRING else []) + [f"{name} := {self.literal(shape)};"]

    def plain_variables(self) -> Variables:
        variables = Variables()
        structures = [shape for shape in STRUCTURES if shape.is_plain or shape.kind is Kind.STRING]
        for shape in [INTEGER, *self.dice.choices(self.scalars, k=3), *self.dice.sample(structures, self.chance(0.4))]:
            place = self.variable("V", shape, is_guarded=False)
            variables.declare(place)
            variables.setup += self.initialise(place.text, shape)
        return variables

    def zone_members(self, is_global: bool) -> list[list[Place]]:
        """Runs of neighbours, in random order."""
        prefix = "G" if is_global else "V"
        shapes = self.dice.choices(self.scalars, k=30 if is_global else 5) + self.dice.choices(STRUCTURES, k=3)
        places = [self.variable(prefix, shape, is_guarded=True) for shape in shapes]
        if is_global:
            places += [Place(self.fresh(prefix), shape, True) for shape in dict.fromkeys(self.scalars + STRUCTURES)]
        # A byte before each variable of odd size leaves no padding in a frame.
        runs = [[self.variable(prefix, BYTE, True), place] if place.type.size % 2 and not is_global else [place]
                for place in places]
        self.dice.shuffle(runs)
        return runs

    def zone_variables(self, is_global: bool) -> Variables:
        """Globals lie upwards in the order of declaration, and locals downwards."""
        order = 1 if is_global else -1
        floor, ceiling = self.fresh("Floor"), self.fresh("Ceiling")
        trap = [Place(self.fresh("Trap"), INTEGERS, True), Place(self.fresh("Prey"), INTEGER, True, True, False)]
        runs = self.zone_members(is_global)
        runs.insert(self.dice.randrange(len(runs)), trap[::order])
        bait = [Place(self.fresh("Bait"), self.dice.choice([INTEGER, WORD, LONGINT]), True, is_addressable=False)
                for _ in range(BAIT_COUNT)]
        runs.insert(0 if is_global else len(runs), bait)
        variables = Variables()
        for place in (place for run in runs for place in run):
            variables.declare(place)
            variables.setup += self.initialise(place.text, place.type)
        size = FLOOR_SIZE + sum(place.type.size for place in variables.places)
        variables.zones.append(Zone(floor, size, trap[0].text, trap[1].text))
        first, last = [f"{floor}: TFloor;", f"{ceiling}: TCeiling;"][::order]
        variables.declarations = [first, *variables.declarations, last]
        variables.setup += [f"FillChar({guard}, SizeOf({guard}), 1);" for guard in (floor, ceiling)]
        if self.chance(0.4):
            self.add_alias(variables)
        return variables

    def add_alias(self, variables: Variables) -> None:
        original = self.dice.choice(variables.places)
        room = 2 * OVERRUN if self.goes_astray() else original.type.size
        shapes = [shape for shape in self.scalars + STRUCTURES if shape.is_plain and shape.size <= room]
        alias = self.variable("Alias", self.dice.choice(shapes), is_guarded=True)
        variables.declarations.append(f"{alias.text}: {alias.type.name} absolute {original.text};")
        variables.places.append(alias)

    def parameter(self) -> Parameter:
        structure = self.dice.choice([shape for shape in STRUCTURES if shape.is_plain or shape.kind is Kind.STRING])
        return self.one_of(
            (5, lambda: Parameter(self.dice.choice(self.scalars))),
            (3, lambda: Parameter(self.dice.choice(self.scalars), Passing.VAR)),
            (2, lambda: Parameter(structure, self.dice.choice(list(Passing)))),
            (2, lambda: Parameter(structure, Passing.VAR, is_guarded=True)),
            (0.5, lambda: Parameter(OPEN_ARRAY, self.dice.choice(list(Passing)))),
            (0.5, lambda: Parameter(OPEN_ARRAY, Passing.VAR, is_guarded=True)),
            (1, lambda: Parameter(QUAD, Passing.VAR, is_guarded=True, is_untyped=True)))

    def signature(self) -> Routine:
        result = self.dice.choice([None, None, LONGINT, self.dice.choice([*self.scalars, SHORT_STRING, LONG_STRING])])
        return Routine(self.fresh("R"), tuple(self.parameter() for _ in range(self.dice.randint(0, 4))), result)

    def summary(self, variables: Variables) -> Lines:
        """Makes the output depend on what the routine leaves in its variables."""
        lines = [f"Hash := Hash * 31 + {place.text};" for place in variables.integers()]
        lines += [f"WriteLn({place.text});" for place in variables.places
                  if is_printable(place.type) and self.chance(0.1)]
        lines += [f"Dump({zone.floor}, {zone.size + 16});" for zone in variables.zones if self.goes_astray()]
        return [kept for line in lines for kept in self.optional([line])]

    def routine(self, routine: Routine, outer: Scope, nesting: int, is_leaf: bool = False) -> Lines:
        variables = self.zone_variables(is_global=False) if self.chance(0.5) else self.plain_variables()
        nested = [self.signature() for _ in range(self.dice.choice([0, 0, 1, 2]) if nesting and not is_leaf else 0)]
        counters = (self.fresh("I"), self.fresh("J"))
        zones = (*outer.zones, *(variables.zones or outer.zones[:1]))
        loop_variables = (*variables.integers(), self.dice.choice(outer.loop_variables))
        scope = Scope((*outer.places, *parameter_places(routine), *variables.places), zones,
                      () if is_leaf else outer.routines, loop_variables, counters, escapes=("Exit",))
        inner: Lines = []
        for child in nested:
            scope = replace(scope, routines=(*scope.routines, child, child, child))
            inner += self.routine(child, replace(scope, loop_variables=outer.loop_variables), nesting - 1)

        name = routine.name.split(".")[-1]
        body = [f"{name} := {self.literal(routine.result)};"] if routine.result else []
        if not is_leaf:
            body.append("Dec(Fuel); if (Fuel < 0) or (Depth < 0) then Exit;")
        body += variables.setup + self.block(scope, 2, 4 if is_leaf else 8) + self.summary(variables)
        if routine.result:
            body += self.optional([f"{name} := {self.value(scope, routine.result, 1)};"])
        return [heading(routine), *label_section(scope), f"var {', '.join(counters)}: Integer;",
                *indent(variables.declarations + inner), "begin", *indent(body), "end;"]

    def program(self) -> str:
        variables = self.zone_variables(is_global=True)
        self.globals = tuple(variables.places)
        routines = [self.signature() for _ in range(self.dice.randint(3, 6))]
        actions = [replace(ACTION, name=f"Action{number}") for number in range(2)]
        scope = Scope((Place("Cell^", INTEGER), Place("Item^", MIXED), *variables.places), tuple(variables.zones),
                      (*routines, ACTION, replace(ACTION, name="Shape^.Step")), variables.integers(), ("I", "J"))
        in_method = replace(scope, places=(*scope.places, Place("Total", LONGINT), Place("Marks", QUAD)))

        bodies = [heading(routine) + " forward;" for routine in routines]
        bodies += [heading(action) + " far; forward;" for action in actions]
        for routine in routines + actions:
            bodies += self.routine(routine, scope, 2, is_leaf=self.chance(0.3))
        for owner in ("TBase", "TChild"):
            bodies += self.routine(replace(ACTION, name=f"{owner}.Step"), in_method, 0, is_leaf=self.chance(0.5))

        phases: Lines = []
        for number in range(1, PHASES + 1):
            calls = [self.call_statement(scope, routine) for routine in self.dice.sample(scope.routines, 4)]
            phases += [f"{number}: begin", *indent([kept for call in calls for kept in self.optional([call])]), "end;"]
        # These keep changing, so that a stale copy of one shows.
        stirring = [line for place in variables.integers() if not place.is_addressable
                    for line in self.optional([f"Inc({place.text}, Lap);"])]
        main = variables.setup + compound("for Lap := 1 to 4 do", stirring + self.block(scope, 3, 14))
        types = [f"{shape.name} = {shape.definition};" for shape in [SUBRANGE, *STRUCTURES]]
        sections = {"types": indent(types), "globals": indent(variables.declarations), "routines": bodies,
                    "phases": indent(indent(phases)), "labels": label_section(scope), "main": indent(main),
                    "finale": indent(self.optional([self.dice.choice(ENDINGS)]))}
        return FRAME.substitute(
            {name: "\n".join(map(wrap, lines)) for name, lines in sections.items()},
            switches=",".join(["N+" if self.has_coprocessor else "N-",
                               *(letter + self.dice.choice("+-") for letter in "ABFS")]),
            floor=variables.zones[0].floor, floor_size=FLOOR_SIZE, ceiling_size=CEILING_SIZE, phase_count=PHASES,
            zone_size=variables.zones[0].size + CEILING_SIZE, has_buffer=self.chance(0.3))
