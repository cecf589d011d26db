"""Affine expressions, simplified as they are built so that they print as in MLIR."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from math import gcd
from typing import NamedTuple

from ..support.errors import Error


class Variable(NamedTuple):
    """A dimension, such as `d0`, or a symbol, such as `s1`. Dimensions sort first."""

    letter: str
    position: int


class Binary(NamedTuple):
    operator: str
    left: Expression
    right: Expression


Expression = int | Variable | Binary


def checked(number: int) -> int:
    if not -(1 << 63) < number < 1 << 63:
        raise Error("the numbers of an affine expression must fit in 64 bits")
    return number


def is_symbolic(e: Expression) -> bool:
    """Whether it is free of dimensions."""
    if isinstance(e, Binary):
        return is_symbolic(e.left) and is_symbolic(e.right)
    return isinstance(e, int) or e.letter == "s"


def _with_number(e: Expression, operator: str) -> tuple[Expression, int] | None:
    """Take `x operator n` apart."""
    if isinstance(e, Binary) and e.operator == operator and isinstance(e.right, int):
        return e.left, e.right
    return None


def _known_divisor(e: Expression) -> int:
    if not isinstance(e, Binary):
        return abs(e) if isinstance(e, int) else 1
    left = _known_divisor(e.left)
    if e.operator == "*":
        return left * _known_divisor(e.right)
    if e.operator in ("+", "mod"):
        return gcd(left, _known_divisor(e.right))
    if isinstance(e.right, int) and e.right and not left % e.right:
        return abs(left // e.right)
    return 1


def _commuting(operator: str, a: Expression, b: Expression) -> Binary:
    if isinstance(a, Variable) and isinstance(b, Variable):
        a, b = sorted((a, b))
    return Binary(operator, a, b)


def _modulus(a: Expression, b: Expression) -> Expression | None:
    """Return q if `b` is `-(a floordiv q) * q`, which makes `a + b` a remainder."""
    term = _with_number(b, "*")
    if term is None or not isinstance(inner := term[0], Binary):
        return None
    if term[1] == -1 and inner.operator == "*":
        is_match = inner.left == Binary("floordiv", a, inner.right)
        return inner.right if is_match else None
    is_match = term[1] < 0 and inner == Binary("floordiv", a, -term[1])
    return -term[1] if is_match else None


def _simpler_sum(a: Expression, b: Expression) -> Expression | None:
    if isinstance(a, int):
        return checked(a + b) if isinstance(b, int) else add(b, a)
    if is_symbolic(a) and not is_symbolic(b):
        return add(b, a)
    if b == 0:
        return a
    offset = _with_number(a, "+")
    if offset and isinstance(b, int):
        return add(offset[0], checked(offset[1] + b))
    first, times = _with_number(a, "*") or (a, 1)
    second, more = _with_number(b, "*") or (b, 1)
    if first == second:
        return multiply(first, checked(times + more))
    if offset:
        return add(add(offset[0], b), offset[1])
    divides = isinstance(second, Binary) and second.operator == "floordiv"
    if divides and second is not b and isinstance(a, Binary) and a.operator == "+":
        # The last term of a sum may make a remainder with `b`.
        if (last := _simpler_sum(a.right, b)) is not None:
            return add(a.left, last)
    modulus = _modulus(a, b)
    return None if modulus is None else remainder(a, modulus)


def add(a: Expression, b: Expression) -> Expression:
    simpler = _simpler_sum(a, b)
    return _commuting("+", a, b) if simpler is None else simpler


def multiply(a: Expression, b: Expression) -> Expression:
    if isinstance(a, int):
        return checked(a * b) if isinstance(b, int) else multiply(b, a)
    if not is_symbolic(b):
        if not is_symbolic(a):
            raise Error("a product of two dimensions is not affine")
        return multiply(b, a)
    if b in (0, 1):
        return a if b else 0
    if factor := _with_number(a, "*"):
        if isinstance(b, int):
            return multiply(factor[0], checked(factor[1] * b))
        return multiply(multiply(factor[0], b), factor[1])
    return _commuting("*", a, b)


def subtract(a: Expression, b: Expression) -> Expression:
    return add(a, multiply(b, -1))


def divide(operator: str, a: Expression, b: Expression) -> Expression:
    """`operator` is floordiv or ceildiv."""
    if a == b != 0:
        return 1
    if not isinstance(b, int) or not b:
        return Binary(operator, a, b)
    if isinstance(a, int):
        return a // b if operator == "floordiv" else -(-a // b)
    if b == 1:
        return a
    if (factor := _with_number(a, "*")) and not factor[1] % b:
        return multiply(factor[0], factor[1] // b)
    if operator == "floordiv" and isinstance(a, Binary) and a.operator == "+":
        if not (_known_divisor(a.left) % b and _known_divisor(a.right) % b):
            return add(divide(operator, a.left, b), divide(operator, a.right, b))
    return Binary(operator, a, b)


def remainder(a: Expression, b: Expression) -> Expression:
    if a == b and not isinstance(a, int):
        return 0
    if not isinstance(b, int) or b < 1:
        return Binary("mod", a, b)
    if isinstance(a, int):
        return a % b
    if not _known_divisor(a) % b:
        return 0
    if isinstance(a, Binary) and a.operator == "+":
        for kept, dropped in (a.right, a.left), (a.left, a.right):
            if not _known_divisor(dropped) % b:
                return remainder(kept, b)
    if (inner := _with_number(a, "mod")) and inner[1] >= 1 and not inner[1] % b:
        return remainder(inner[0], b)
    return Binary("mod", a, b)


def evaluate(e: Expression, values: Mapping[str, Sequence[int]]) -> int:
    """`values` has those of the dimensions under "d", and of the symbols under "s"."""
    if not isinstance(e, Binary):
        return e if isinstance(e, int) else values[e.letter][e.position]
    a, b = evaluate(e.left, values), evaluate(e.right, values)
    if e.operator in ("+", "*"):
        return a + b if e.operator == "+" else a * b
    if b == 0:
        raise Error(f"{text(e)} divides by zero")
    if e.operator == "mod":
        return a % b
    return a // b if e.operator == "floordiv" else -(-a // b)


def _usual_name(variable: Variable) -> str:
    return f"{variable.letter}{variable.position}"


def text(e: Expression, name: Callable[[Variable], str] = _usual_name) -> str:
    if not isinstance(e, Binary):
        return str(e) if isinstance(e, int) else name(e)

    def tight(part: Expression) -> str:
        return f"({text(part, name)})" if isinstance(part, Binary) else text(part, name)

    if e.operator != "+":
        if e.operator == "*" and e.right == -1:
            return f"-{tight(e.left)}"
        return f"{tight(e.left)} {e.operator} {tight(e.right)}"
    left = text(e.left, name)
    if isinstance(e.right, int) and e.right < 0:
        return f"{left} - {-e.right}"
    term, times = _with_number(e.right, "*") or (e.right, 1)
    if times == -1:
        is_sum = isinstance(term, Binary) and term.operator == "+"
        return f"{left} - {tight(term) if is_sum else text(term, name)}"
    if times < -1:
        return f"{left} - {tight(term)} * {-times}"
    return f"{left} + {text(e.right, name)}"
