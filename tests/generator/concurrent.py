"""Small random programs with processes, for comparing the explorer's reduced search with the unreduced one.

They race on globals, array elements, the heap and their parents' locals, with and without each kind of lock. Most end
well under every schedule, so that their outcomes can be compared.
"""
from __future__ import annotations

import random
from collections.abc import Callable

PRELUDE = """var
  A, B, C, Kept: Integer; Row: array[0..1] of Integer; Cell: ^Integer; Name: string[3];
  Lock, Door, Token: semaphore; Flag: binarysem; Ready: Boolean; Id: processid;
monitor Box;
var Held, Sum: Integer; Filled: condition;
  procedure Put(N: Integer); begin Held := Held + 1; Sum := Sum * 2 + N; signalc(Filled) end;
  procedure Take; begin if Held = 0 then waitc(Filled); Held := Held - 1; Sum := Sum * 3 end;
  procedure Leak; begin A := A + Sum + Ord(empty(Filled)) end;
  function Total: Integer; begin Total := Sum end;
end;
atomic procedure Swap(var X, Y: Integer); var T: Integer; begin T := X; X := Y + 1; Y := T end;
procedure Bump(var X: Integer); begin X := X * 2 + 1 end;
procedure Poke; begin Cell^ := Cell^ + 5 end;
"""
GUARDED = "Kept := Kept * 2; Kept := Kept + Own + 1"
RELEASE = "; signal(Door); signal(Lock)"
PLACES = ["A", "B", "C", "Row[0]", "Row[1]", "Row[A and 1]", "Cell^", "Own", "Own", "Given"]


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.places = self.random.sample(PLACES, self.random.randint(2, 5))
        self.owed: list[str] = []  # what some process must do, or another would wait for ever

    def place(self) -> str:
        return self.random.choice(self.places)

    def assignment(self) -> str:
        source = self.random.choice([self.place(), self.place(), "0"])
        return f"{self.place()} := {source} + {self.random.randint(1, 3)}"

    def owing(self, statement: str, debt: str) -> str:
        self.owed.append(debt)
        return statement

    def statement(self) -> str:
        common: list[Callable[[], str]] = [
            self.assignment, self.assignment, self.assignment,
            lambda: f"if {self.place()} > 1 then {self.assignment()}",
            lambda: f"wait(Lock); {self.assignment()}; signal(Lock)",
            lambda: self.random.choice(["wait(Lock); %s; signal(Lock)", "wait(Door); %s; signal(Door)"]) % GUARDED,
            lambda: f"Swap({self.place()}, {self.place()})",
            lambda: f"Write({self.place()}, ' ')",
            lambda: f"Put({self.random.randint(1, 3)})",
            lambda: self.owing("Take", "Put(0)"),
            lambda: self.owing("wait(Token)", "signal(Token)"),
            lambda: self.owing("repeat until Ready", "Ready := True"),
        ]
        rare: list[Callable[[], str]] = [
            lambda: "Leak",
            lambda: f"wait(Door); {self.assignment()}; {self.random.choice(['', 'signal(Door); '])}signal(Door)",
            lambda: f"for Turn := 1 to 2 do {self.assignment()}",
            lambda: f"cobegin Bump({self.place()}); Bump({self.place()}) coend",
            lambda: f"start(Bump({self.place()}))",
            lambda: "start(Poke, Id)",
            lambda: "start(Inner)",
            lambda: f"{self.place()} := Token",
            lambda: f"{self.place()} := which_proc",
            lambda: "Name := Name + 'x'; Write(Name)",
            lambda: "New(Cell); Cell^ := 1",
            lambda: "Str(Own, Name)",
            lambda: "sleep(2)",
        ]
        risky: list[Callable[[], str]] = [
            lambda: "Token := 1",
            lambda: self.random.choice(["signal(Flag)", "if Flag = 1 then wait(Flag)"]),
            lambda: f"assert({self.place()} <> {self.random.randint(1, 3)})",
            lambda: f"if {self.place()} = 1 then {self.random.choice(['wait(Token)', 'Take', 'repeat until Ready'])}",
            lambda: self.random.choice(["wait(Lock); wait(Door)", "wait(Door); wait(Lock)"]) + RELEASE,
            lambda: f"if {self.place()} = 3 then Halt(1)",
        ]
        return self.random.choice(self.random.choices([common, rare, risky], [55, 25, 20])[0])()

    def program(self) -> str:
        count = self.random.randint(2, 3)
        bodies = [[self.statement() for _ in range(self.random.randint(1, 5 - count))] for _ in range(count)]
        for debt in self.owed:
            self.random.choice(bodies).insert(0, debt)
        text = PRELUDE
        for number, body in enumerate(bodies):
            inner = "procedure Inner; begin Own := Own + 1; B := Own end;" if "start(Inner)" in body else ""
            text += (f"procedure P{number}(var Given: Integer); var Own, Turn: Integer; {inner}\n"
                     f"begin Own := {number};\n  " + ";\n  ".join(body) + "\nend;\n")
        calls = [f"P{number}({self.random.choice(['Local', 'Local', 'C'])})" for number in range(count)]
        if self.random.random() < 0.7:
            launch = f"cobegin {'; '.join(calls)} coend"
        else:
            launch = "".join(f"start({call}); " for call in calls[1:]) + calls[0]
        return (f"{text}procedure Run; var Local: Integer;\nbegin Local := 0; {launch}; Write(Local, ':') end;\n"
                "begin New(Cell); Cell^ := 0; Lock := 1; Door := 1; Run;\n"
                "  WriteLn(A, ' ', B, ' ', C, ' ', Row[0], ' ', Row[1], ' ', Cell^, ' ', Name,"
                " ' ', Id, ' ', Total, Kept:3)\n"
                "end.\n")


def concurrent_program(seed: int) -> str:
    return Writer(seed).program()
