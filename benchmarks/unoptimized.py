"""Seeded `arith` text as a front end leaves it, for the benchmark of the passes."""

from __future__ import annotations

import random

_USUAL_LENGTH = 200
_INTEGER_OPS = ("addi", "addi", "subi", "muli", "andi", "ori", "xori")
_FLOAT_OPS = ("addf", "subf", "mulf")
# Each op, and the constant with which it changes nothing.
_NEUTRAL = (("addi", 0), ("subi", 0), ("muli", 1), ("ori", 0), ("xori", 0))


class _Function:
    """Each statement takes the latest value of its type, so that nearly all are live."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._fresh_at = _USUAL_LENGTH
        self.lines: list[str] = []
        self.values = {"i32": ["%a", "%b"], "f32": ["%x", "%y"]}

    def add_statement(self) -> None:
        weights = {
            self._plain: 40,
            self._with_constant: 15,
            self._choice: 8,
            self._repeated: 12,
            self._foldable: 8,
            self._identity: 10,
            self._dead: 7,
        }
        # Once a value has folded to a constant, all the rest of a long function would.
        if len(self.lines) >= self._fresh_at:
            self._fresh_at += _USUAL_LENGTH
            self._combine("%a", "i32")
        self._rng.choices(list(weights), list(weights.values()))[0]()

    def _op(self, text: str, type: str) -> str:
        name = f"%{len(self.lines)}"
        self.lines.append(f"  {name} = arith.{text} : {type}")
        return name

    def _constant(self, value: int, type: str) -> str:
        return self._op(f"constant {value / 8 if type == 'f32' else value}", type)

    def _type(self) -> str:
        return self._rng.choice(("i32", "i32", "f32"))

    def _earlier(self, type: str) -> str:
        return self._rng.choice(self.values[type][-8:-1])

    def _with_latest(self, other: str, type: str) -> str:
        name = self._rng.choice(_FLOAT_OPS if type == "f32" else _INTEGER_OPS)
        return f"{name} {self.values[type][-1]}, {other}"

    def _combine(self, other: str, type: str) -> None:
        self.values[type].append(self._op(self._with_latest(other, type), type))

    def _plain(self) -> None:
        type = self._type()
        self._combine(self._earlier(type), type)

    def _with_constant(self) -> None:
        type = self._type()
        self._combine(self._constant(self._rng.randrange(2, 32), type), type)

    def _choice(self) -> None:
        latest, other = self.values["i32"][-1], self._earlier("i32")
        is_less = self._op(f"cmpi slt, {latest}, {other}", "i32")
        chosen = self._op(f"select {is_less}, {latest}, {other}", "i32")
        self.values["i32"].append(chosen)

    def _repeated(self) -> None:
        type = self._type()
        text = self._with_latest(self._earlier(type), type)
        for _ in range(2):
            self._combine(self._op(text, type), type)

    def _foldable(self) -> None:
        a, b = (self._constant(self._rng.randrange(2, 32), "i32") for _ in range(2))
        name = self._rng.choice(("addi", "muli"))
        self._combine(self._op(f"{name} {a}, {b}", "i32"), "i32")

    def _identity(self) -> None:
        name, neutral = self._rng.choice(_NEUTRAL)
        operands = f"{self.values['i32'][-1]}, {self._constant(neutral, 'i32')}"
        self.values["i32"][-1] = self._op(f"{name} {operands}", "i32")

    def _dead(self) -> None:
        type = self._type()
        self._op(self._with_latest(self._earlier(type), type), type)


def functions(ops: int, length: int = _USUAL_LENGTH) -> str:
    """Functions of about `length` ops each, and about `ops` in all."""
    rng, lines = random.Random(1), []
    for index in range(ops // length):
        function = _Function(rng)
        while len(function.lines) < length:
            function.add_statement()
        results = ", ".join(values[-1] for values in function.values.values())
        lines += [
            f"func.func @f{index}(%a: i32, %b: i32, %x: f32, %y: f32) -> (i32, f32) {{",
            *function.lines,
            f"  func.return {results} : i32, f32",
            "}",
        ]
    return "\n".join(lines) + "\n"
