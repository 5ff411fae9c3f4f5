"""Random statements, each as a list of lines that ends with a semicolon."""
from __future__ import annotations

import random
from collections.abc import Container
from dataclasses import replace

from .expressions import COMPARISONS, Expressions
from .model import (INTEGER, INTEGERS, MIXED, OPEN_ARRAY, OVERRUN, REALS, Kind, Place, Routine, Scope, Type, exactly,
                    of_kind)

Lines = list[str]
BURN_FUEL = "Dec(Fuel); if Fuel < 0 then Break;"


def indent(lines: Lines) -> Lines:
    return ["  " + line for line in lines]


def compound(head: str, body: Lines) -> Lines:
    return [f"{head} begin", *indent(body), "end;"]


def is_printable(shape: Type) -> bool:
    return not shape.parts and shape.kind is not Kind.SET


def is_number(shape: Type) -> bool:
    return shape.kind in (Kind.INTEGER, Kind.FLOAT)


class Statements(Expressions):
    def __init__(self, dice: random.Random, wildness: float, omitted: Container[int]) -> None:
        super().__init__(dice, wildness)
        self.omitted = omitted
        self.count = 0
        self.globals: tuple[Place, ...] = ()

    def optional(self, lines: Lines) -> Lines:
        """Numbers a statement that the program is valid without. Leaving it out changes nothing else."""
        self.count += 1
        return [] if self.count - 1 in self.omitted else lines

    def block(self, scope: Scope, nesting: int, most: int = 3) -> Lines:
        return [line for _ in range(self.dice.randint((most + 2) // 3, most))
                for line in self.optional(self.statement(scope, nesting))]

    def statement(self, scope: Scope, nesting: int) -> Lines:
        if nesting <= 0 or self.chance(0.62):
            return [self.simple(scope)]
        inner = nesting - 1
        return self.one_of(
            (4, lambda: self.conditional(scope, inner)),
            (3, lambda: self.short_branch(scope)),
            (bool(scope.counters), lambda: self.indirect_loop(scope)),
            (bool(scope.counters), lambda: self.real_loop(scope)),
            (1, lambda: self.walk(scope)),
            (1, lambda: self.case(scope, inner)),
            (4 * bool(scope.counters), lambda: self.counted_loop(scope, inner)),
            (3 * bool(scope.counters), lambda: self.stepped_loop(scope, inner)),
            (2, lambda: self.unruly_loop(scope, inner)),
            (1, lambda: self.wrapping_loop(scope)),
            (0.7, lambda: self.scan(scope)),
            (1, lambda: self.open_loop(scope, inner)),
            (1, lambda: self.jumps(scope, inner)),
            (1, lambda: self.with_record(scope, inner)),
            (2 * self.wildness, lambda: self.trap_loop(scope)))

    def simple(self, scope: Scope) -> str:
        return self.one_of(
            (12, lambda: self.assign(scope, self.target(scope, of_kind(Kind.INTEGER)))),
            (5, lambda: self.assign(scope, self.target(scope, lambda shape: not shape.parts))),
            (1, lambda: self.assign(scope, self.target(scope, lambda shape: bool(shape.parts) and shape.is_plain))),
            (1, lambda: self.assign(scope, self.string_element(scope, 1))),
            (10 * self.wildness, lambda: self.assign(scope, self.forged(scope, 1))),
            (0.15, lambda: self.checked(scope)),
            (3, lambda: self.step(scope)),
            (3, lambda: f"Hash := Hash * 31 + {self.integer(scope, 2)};"),
            (6 * bool(scope.routines), lambda: self.call_statement(scope, self.dice.choice(scope.routines))),
            (1.5 * bool(scope.escapes), lambda: f"if {self.boolean(scope, 1)} then {self.dice.choice(scope.escapes)};"),
            (1.5, lambda: self.block_operation(scope)),
            (2, lambda: self.library_call(scope)),
            (1, lambda: self.rewire(scope)))

    def assign(self, scope: Scope, target: Place) -> str:
        return f"{target.text} := {self.value(scope, target.type, self.dice.randint(1, 3))};"

    def call_statement(self, scope: Scope, routine: Routine) -> str:
        call = self.call(scope, routine, 2)
        return f"if {call} > {self.literal(routine.result)} then Inc(Hash);" if routine.result else f"{call};"

    def checked(self, scope: Scope) -> str:
        switch = self.dice.choice("RQ")
        statement = self.assign(scope, self.target(scope, of_kind(Kind.INTEGER)))
        return f"{{${switch}+}} begin {statement} end; {{${switch}-}}"

    def step(self, scope: Scope) -> str:
        amount = self.dice.choice(["", f", {self.integer(scope, 1)}"])
        return f"{self.dice.choice(['Inc', 'Dec'])}({self.target(scope, of_kind(Kind.INTEGER)).text}{amount});"

    def block_operation(self, scope: Scope) -> str:
        least = self.dice.choice([1, 4, 8])
        source, target = (self.exposed(scope, lambda shape: shape.size >= least) for _ in range(2))
        room = OVERRUN if self.goes_astray() else min(source.type.size, target.type.size)
        count = self.dice.choice([str(room), self.subscript(scope, 0, room, 1)])
        if self.chance(0.5):
            return f"Move({source.text}, {target.text}, {count});"
        return f"FillChar({target.text}, {count}, Byte({self.integer(scope, 0)}));"

    def library_call(self, scope: Scope) -> str:
        text = self.target(scope, of_kind(Kind.STRING)).text
        number, code = self.target(scope, is_number).text, self.target(scope, exactly(INTEGER)).text
        members = self.target(scope, of_kind(Kind.SET)).text
        return self.one_of(
            (3, lambda: f"WriteLn({self.place(scope, is_printable, 1).text}, ':', {self.integer(scope, 1)}:4);"),
            (1, lambda: f"Str({number}:{self.small(scope)}, {text});"),
            (1, lambda: f"Val({self.string(scope, 0)}, {number}, {code});"),
            (1, lambda: f"Insert({self.string(scope, 1)}, {text}, {self.small(scope)});"),
            (1, lambda: f"Delete({text}, {self.small(scope)}, {self.small(scope)});"),
            (1, lambda: f"{text} := {text} + {self.character(scope, 0)};"),
            (1, lambda: f"{self.dice.choice(['Include', 'Exclude'])}({members}, {self.small(scope)});"))

    def rewire(self, scope: Scope) -> str:
        """Changes the heap, or where a pointer or a procedure variable leads."""
        lasting = Scope(self.globals, scope.zones[:1])
        return self.one_of(
            (2, lambda: f"Push({self.integer(scope, 1)});"),
            (2, lambda: "Pop;"),
            (1, lambda: f"Cell := @{self.exposed(lasting, exactly(INTEGER)).text};"),
            (1, lambda: f"Item := {self.dice.choice(['HeapItem', '@' + self.exposed(lasting, exactly(MIXED)).text])};"),
            (8 * self.wildness, lambda: f"Cell := Ptr({', '.join(self.forged_address(lasting, 0))});"),
            (1, lambda: f"Action := Action{self.dice.randrange(2)};"),
            (1, lambda: f"Shape := {self.dice.choice(['@Base', 'Child'])};"))

    def conditional(self, scope: Scope, nesting: int) -> Lines:
        lines = compound(f"if {self.boolean(scope, 2)} then", self.block(scope, nesting))
        return lines[:-1] + compound("end else", self.block(scope, nesting)) if self.chance(0.5) else lines

    def short_branch(self, scope: Scope) -> Lines:
        """Conditions on elements, and assignments that are cheap enough to be made without a branch."""
        scope = replace(scope, routines=())
        whole = of_kind(Kind.INTEGER)
        places = [self.element(scope, self.target(scope, exactly(INTEGERS), -1), 0, may_overrun=True).text,
                  *(self.target(scope, whole, -1).text for _ in range(2))]

        def operand() -> str:
            return self.dice.choice([*places, self.integer(scope, 0)])

        def arm() -> Lines:
            return [f"{self.dice.choice(places)} := {operand()}{self.dice.choice(['', ' + 1'])};"
                    for _ in range(self.dice.randint(1, 2))]

        tests = [f"({self.place(scope, exactly(INTEGERS), -1).text}[{self.subscript(scope, 0, 5, 0)}] "
                 f"{self.dice.choice(COMPARISONS)} {operand()})" for _ in range(self.dice.randint(1, 3))]
        before = [f"{places[1]} := {operand()} {self.dice.choice(['*', 'xor'])} 13;"] if self.chance(0.3) else []
        if before:
            tests.insert(self.dice.randint(0, len(tests)), f"({places[1]} and 4 > 0)")
            tests.insert(0, f"({places[2]} <> 2)")
        condition = tests[0] + "".join(f" {self.dice.choice(['and', 'or'])} {test}" for test in tests[1:])
        lines = before + compound(f"if {condition} then", arm())
        return lines[:-1] + compound("end else", arm()) if self.chance(0.5) else lines

    def indirect_loop(self, scope: Scope) -> Lines:
        """One subscript comes from an element, which the loop may or may not change."""
        counter = scope.counters[0]
        written, other = (self.target(scope, exactly(INTEGERS), -1).text for _ in range(2))
        offset = f"({self.dice.choice([written, other])}[{self.dice.randint(0, 5)}] and 1)"
        return [f"for {counter} := 0 to {self.dice.randint(1, 4)} do",
                f"  {written}[{counter} + {self.dice.choice([offset, '1'])}] := {other}[{counter} + {offset}] + 1;"]

    def real_loop(self, scope: Scope) -> Lines:
        """Arithmetic on whole arrays, which may overlap: native code takes several elements at once."""
        pick, counter = self.dice.choice, scope.counters[0]
        written, other = (self.target(scope, exactly(REALS), -1).text for _ in range(2))
        subscripts = [counter, counter, f"{counter} - 1", f"{counter} + 1", f"13 - {counter}", "3"]

        def operand() -> str:
            element = f"{pick([written, other])}[{pick(subscripts)}]"
            return pick([element, element, f"-{element}", f"Abs({element})", f"{counter} / 7"])

        factor = pick(["0.25", "0.375", "0.3", f"{counter} / 9"])
        return [f"for {counter} := 2 to {self.dice.randint(8, 11)} do",
                f"  {written}[{counter}] := ({operand()}) * {factor} {pick('+-')} ({operand()}) / {pick('234')};"]

    def walk(self, scope: Scope) -> Lines:
        """Moves a pointer through a variable, or out of it."""
        start = self.exposed(scope, lambda shape: shape.size >= 4)
        steps = OVERRUN if self.goes_astray() else 4
        effect = self.dice.choice(["Hash := Hash * 31 + Ord(Walker^);", "Walker^ := Chr(Ord(Walker^) xor 1);"])
        return [f"Walker := @{start.text}; Steps := {steps};",
                *compound("while Steps > 0 do", [effect, "Inc(Walker); Dec(Steps);"])]

    def case(self, scope: Scope, nesting: int) -> Lines:
        arms = [line for label in self.dice.sample(["0", "1, 7", "2..4", "5", "9..14, 100"], 3)
                for line in compound(f"{label}:", self.block(scope, nesting, 2))]
        return [f"case {self.small(scope)} of", *indent(arms), "else", *indent(self.block(scope, nesting, 2)), "end;"]

    def plain_loop(self, scope: Scope, nesting: int) -> tuple[str, str, str, Lines]:
        """A counter, its least and greatest value, and a body. It needs no fuel, so it can be as plain as the loops
        that a translator optimises most."""
        counter = scope.counters[0]
        low = self.dice.choice([0, 0, 1, 1, -2])
        high = low + self.dice.choice([1, 2, 3, 3, 5, 8])
        first, last = (self.dice.choice([str(bound), str(bound), self.subscript(scope, low, high, 0)])
                       for bound in (low, high))
        inner = replace(scope, counters=scope.counters[1:], subscripts=(*scope.subscripts, (counter, low, high)))
        if self.chance(0.6):
            inner = replace(inner, routines=(), escapes=())
        inner = replace(inner, escapes=tuple(escape for escape in inner.escapes if escape != "Continue"))
        target = self.element(inner, self.target(inner, lambda shape: shape.kind is Kind.ARRAY and (
            shape.is_plain or shape is OPEN_ARRAY)), 1, may_overrun=True)
        return counter, first, last, self.optional([self.assign(inner, target)]) + self.block(inner, nesting, 2)

    def counted_loop(self, scope: Scope, nesting: int) -> Lines:
        counter, first, last, body = self.plain_loop(scope, nesting)
        span = self.dice.choice([f"{first} to {last}", f"{first} to {last}", f"{last} downto {first}"])
        return compound(f"for {counter} := {span} do", body)

    def stepped_loop(self, scope: Scope, nesting: int) -> Lines:
        pick = self.dice.choice
        counter, first, last, body = self.plain_loop(scope, nesting)
        start, limit, sign, within, past = pick([(first, last, "+", "<", ">"), (last, first, "-", ">", "<")])
        stride = pick(["1", "1", "2", self.subscript(replace(scope, routines=()), 1, 4, 0)])
        body.append(pick([f"{counter} := {counter} {sign} ({stride});",
                          f"{'Inc' if sign == '+' else 'Dec'}({counter}, {stride});"]))
        equal = pick(["", "="])
        loop = pick([compound(f"while {counter} {within}{equal} {limit} do", body),
                     compound(f"while {limit} {past}{equal} {counter} do", body),
                     ["repeat", *indent(body), f"until {counter} {past}{equal} {limit};"]])
        return [f"{counter} := {start};", *loop, f"Inc(Hash, {counter});"]

    def wrapping_loop(self, scope: Scope) -> Lines:
        """Its counter may pass the end of its type, miss its limit, stand still or go the wrong way."""
        pick, plain = self.dice.choice, replace(scope, routines=())
        counter = pick(scope.loop_variables)
        name, edge = counter.text, pick([counter.type.low + 3, counter.type.high - 3, 4])
        stride = pick(["1", "1", "2", "3", self.subscript(plain, -1, 2, 0), self.integer(plain, 0)])
        step = f"{name} := {name} {pick('+-')} ({stride});"
        if self.chance(0.1):
            step = f"{{$R+,Q+}} begin {step} end; {{$R-,Q-}}"
        body = [BURN_FUEL, "if Fuel and 15 = 0 then Break;", f"Hash := Hash * 3 + {name};",
                *self.block(replace(plain, escapes=("Break", "Continue")), 0, 1), step]
        test = f"{name} {pick(COMPARISONS)} {pick([str(edge + self.dice.randint(-3, 3)), self.integer(plain, 0)])}"
        loop = pick([compound(f"while {test} do", body), ["repeat", *indent(body), f"until {test};"]])
        return [f"{name} := {edge};", *loop, f"Inc(Hash, {name});"]

    def scan(self, scope: Scope) -> Lines:
        """Copies characters from a text file to the output."""
        letter = self.target(replace(scope, routines=()), of_kind(Kind.CHAR)).text
        return ["Steps := 20;", *compound("while Steps > 0 do", [
            "if Eof(Notes) then Reset(Notes) else if Eoln(Notes) then ReadLn(Notes);",
            f"Read(Notes, {letter}); Write({letter}{self.dice.choice(['', '', ':2'])}); Dec(Steps);"])]

    def loop_body(self, scope: Scope, nesting: int) -> Lines:
        return [BURN_FUEL, *self.block(replace(scope, escapes=(*scope.escapes, "Break", "Continue")), nesting)]

    def unruly_loop(self, scope: Scope, nesting: int) -> Lines:
        """Its body, a callee or an overrun may change the counter."""
        counter = self.dice.choice(scope.loop_variables)
        start = self.dice.choice([self.small(scope), str(counter.type.high - 2)])
        if start.isdigit():
            span = f"{start} to {counter.type.high}"
        else:
            span = f"{start} {self.dice.choice(['to', 'downto'])} {self.small(scope)}"
        return compound(f"for {counter.text} := {span} do", self.loop_body(scope, nesting))

    def trap_loop(self, scope: Scope) -> Lines:
        """Overruns an array into the loop's own counter, always with a value that lets the loop end."""
        zone = scope.zones[-1]
        counter, past = zone.trap_counter, INTEGERS.high + 1
        value = self.subscript(replace(scope, routines=()), past, past + 3, 1)
        return [f"for {counter} := 0 to {past + 3} do {zone.trap_array}[{counter}] := {value};"]

    def open_loop(self, scope: Scope, nesting: int) -> Lines:
        if self.chance(0.5):
            return compound(f"while (Fuel and 3 <> 0) and {self.boolean(scope, 1)} do", self.loop_body(scope, nesting))
        return ["repeat", *indent(self.loop_body(scope, nesting)),
                f"until (Fuel and 3 = 0) or {self.boolean(scope, 1)};"]

    def jumps(self, scope: Scope, nesting: int) -> Lines:
        again, done = f"Again{len(scope.labels)}", f"Done{len(scope.labels)}"
        scope.labels.extend([again, done])
        body = self.block(replace(scope, escapes=(*scope.escapes, f"goto {done}")), nesting)
        return [f"{again}: Dec(Fuel);", *indent(body), f"if (Fuel > 0) and (Fuel and 3 <> 0) then goto {again};",
                f"{done}: ;"]

    def with_record(self, scope: Scope, nesting: int) -> Lines:
        whole = self.place(scope, of_kind(Kind.RECORD), 1)
        names = whole.type.field_names
        fields = [replace(whole, text=name, type=part) for name, part in zip(names, whole.type.parts)]
        visible = [place for place in scope.places if place.text not in names]
        return compound(f"with {whole.text} do", self.block(replace(scope, places=(*visible, *fields)), nesting))
