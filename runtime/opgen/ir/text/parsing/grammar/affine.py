"""Parses `affine_map`, `affine_set` and `strided`."""

from __future__ import annotations

from ....builtin import affine
from ....builtin.affine import Expression, Variable
from ....builtin.layouts import (
    AffineMapAttr,
    Constraint,
    IntegerSetAttr,
    StridedLayoutAttr,
)
from ....support.errors import Error, suggestion
from ....support.strings import shorten
from ..scanner import Scanner


class ExpressionReader:
    """A subclass says what a variable looks like."""

    def __init__(self, p: Scanner) -> None:
        self._p = p

    def _variable(self) -> Variable:
        raise NotImplementedError

    def sum(self) -> Expression:
        total = self._product()
        while True:
            if self._p.accept("+"):
                total = affine.add(total, self._product())
            elif self._p.accept("-"):
                total = affine.subtract(total, self._product())
            else:
                return total

    def _product(self) -> Expression:
        p, result = self._p, self._operand()
        while True:
            if p.accept("*"):
                result = affine.multiply(result, self._operand())
                continue
            if p.peek_keyword() not in ("floordiv", "ceildiv", "mod"):
                return result
            start, operator, right = p.offset, p.keyword(), self._operand()
            if not affine.is_symbolic(right):
                raise p.error(f"'{operator}' by a dimension is not affine", start)
            if operator == "mod":
                result = affine.remainder(result, right)
            else:
                result = affine.divide(operator, result, right)

    def _operand(self) -> Expression:
        p = self._p
        p._descend()
        if p.accept("-"):
            result = affine.multiply(self._operand(), -1)
        elif p.accept("("):
            result = self.sum()
            p.expect(")")
        elif p.at_number():
            result = affine.checked(p.integer())
        else:
            result = self._variable()
        p._depth -= 1
        return result


class _Reader(ExpressionReader):
    """Starts with `(d0, d1)[s0]`, and then reads expressions over those names."""

    def __init__(self, p: Scanner) -> None:
        super().__init__(p)
        self._names: dict[str, Variable] = {}
        self.dimension_count = len(self._declare("(", "d"))
        self.symbol_count = len(self._declare("[", "s")) if p.at("[") else 0

    def _declare(self, opener: str, letter: str) -> list[Expression]:
        before = len(self._names)

        def variable() -> Expression:
            start, name = self._p.offset, self._p.keyword()
            if name in self._names:
                raise self._p.error(f"'{shorten(name)}' is declared twice", start)
            self._names[name] = Variable(letter, len(self._names) - before)
            return self._names[name]

        return self._p.bracketed(opener, variable)

    def _variable(self) -> Variable:
        if self._p.peek_keyword() is None:
            raise self._p.expected("a dimension, a symbol or a number")
        start, name = self._p.offset, self._p.keyword()
        if name not in self._names:
            hint = suggestion(name, self._names)
            raise self._p.error(f"'{shorten(name)}' is not declared{hint}", start)
        return self._names[name]

    def constraint(self) -> Constraint:
        left = self.sum()
        if self._p.accept("< ="):
            return Constraint(affine.subtract(self.sum(), left), is_equality=False)
        is_equality = self._p.accept("= =")
        if not is_equality and not self._p.accept("> ="):
            raise self._p.expected("'>=', '<=' or '=='")
        return Constraint(affine.subtract(left, self.sum()), is_equality)


def parse_map(p: Scanner) -> AffineMapAttr:
    reader = _Reader(p)
    p.expect("->")
    results = p.bracketed("(", reader.sum)
    return AffineMapAttr(reader.dimension_count, reader.symbol_count, results)


def parse_set(p: Scanner) -> IntegerSetAttr:
    reader = _Reader(p)
    p.expect(":")
    constraints = p.bracketed("(", reader.constraint)
    return IntegerSetAttr(reader.dimension_count, reader.symbol_count, constraints)


def parse_strides(p: Scanner) -> StridedLayoutAttr:
    def step() -> int | None:
        if p.accept("?"):
            return None
        number = p.integer()
        if abs(number) >> 63:
            raise Error("a stride or an offset must fit in 64 bits")
        return number

    strides = p.bracketed("[", step)
    if not p.accept(","):
        return StridedLayoutAttr(strides, 0)
    p.expect("offset :")
    return StridedLayoutAttr(strides, step())
