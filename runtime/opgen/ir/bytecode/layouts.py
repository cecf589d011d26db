"""The binary encodings of affine maps, integer sets and strides."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ..builtin import affine
from ..builtin.affine import Expression, Variable
from ..builtin.attribute import Attribute
from ..builtin.layouts import (
    AffineMapAttr,
    Constraint,
    IntegerSetAttr,
    StridedLayoutAttr,
)
from ..support import limits
from ..support.errors import Error
from .builtin_types import shape, size
from .entries import Decoder, too_deep

_IDENTITY, _PERMUTATION, _PROJECTION = range(3)
_DIMENSION, _SYMBOL, _NUMBER, _SUM, _PRODUCT = range(5)
_OPERATORS: dict[int, Callable[[Expression, Expression], Expression]] = {
    _SUM: affine.add,
    _PRODUCT: affine.multiply,
    5: affine.remainder,
    6: partial(affine.divide, "floordiv"),
    7: partial(affine.divide, "ceildiv"),
}
# A single number declares any count of variables, and each costs an object and a name.
_VARIABLE_LENGTH = 24


class _Expressions:
    def __init__(self, d: Decoder, dimensions: int, symbols: int) -> None:
        d.grow((dimensions + symbols) * _VARIABLE_LENGTH)
        self._d, self._dimensions, self._symbols = d, dimensions, symbols

    def dimension(self) -> Expression:
        return Variable("d", self._d.index("dimension", self._dimensions))

    def read(self, depth: int = 0) -> Expression:
        """An operator stands in front of its two operands."""
        d = self._d
        if depth >= limits.NESTING:
            raise too_deep(d.at)
        code = d.unsigned()
        if code == _DIMENSION:
            return self.dimension()
        if code == _SYMBOL:
            return Variable("s", d.index("symbol", self._symbols))
        if code == _NUMBER:
            return affine.checked(d.signed())
        if code not in _OPERATORS:
            raise d.error(f"unknown affine operator {code}")
        left, right = self.read(depth + 1), self.read(depth + 1)
        if code > _PRODUCT and not affine.is_symbolic(right):
            raise Error("a division by a dimension is not affine")
        return _OPERATORS[code](left, right)


def affine_map(d: Decoder) -> Attribute:
    """The usual maps have short forms, without symbols."""
    dimensions, form = divmod(d.unsigned(), 4)
    symbols = d.unsigned() if form > _PROJECTION else 0
    expressions = _Expressions(d, dimensions, symbols)
    results: list[Expression]
    if form == _IDENTITY:
        results = [Variable("d", position) for position in range(dimensions)]
    elif form == _PERMUTATION:
        results = [expressions.dimension() for _ in range(dimensions)]
    elif form == _PROJECTION:
        results = [expressions.dimension() for _ in d.each()]
    else:
        results = [expressions.read() for _ in d.each()]
    return AffineMapAttr(dimensions, symbols, results)


def integer_set(d: Decoder) -> Attribute:
    dimensions, symbols = d.unsigned(), d.unsigned()
    expressions = _Expressions(d, dimensions, symbols)
    sides = [expressions.read() for _ in d.each()]
    are_equalities = [d.boolean() for _ in sides]
    return IntegerSetAttr(dimensions, symbols, map(Constraint, sides, are_equalities))


def strided(d: Decoder) -> Attribute:
    offset = size(d)
    return StridedLayoutAttr(shape(d), offset)
