"""The sizes of scalable vectors, as the expressions of a spec see them."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from ...builtin.types import ShapedType, Type, VectorType
from ...support.unknown import UNKNOWN


class Scalable(int):
    """A polynomial in `vscale`, the factor that the hardware chooses: `[4]` is 4 * vscale.

    It equals only the same polynomial. As an int, and for `<`, it has its value at a
    vscale of 1, which is what MLIR's verifiers go by.
    """

    # The coefficients, from the constant one up.
    terms: tuple[int, ...]

    @property
    def is_size(self) -> bool:
        """Whether a vector can have it."""
        return self.terms == (0, int(self))

    def __eq__(self, other: object) -> Any:
        if other is UNKNOWN:
            return UNKNOWN
        return isinstance(other, Scalable) and self.terms == other.terms

    def __ne__(self, other: object) -> Any:
        return UNKNOWN if other is UNKNOWN else not self == other

    def __lt__(self, other: int) -> bool:
        return int(self) < _least(other)

    def __le__(self, other: int) -> bool:
        return int(self) <= _least(other)

    def __gt__(self, other: int) -> bool:
        return int(self) > _least(other)

    def __ge__(self, other: int) -> bool:
        return int(self) >= _least(other)

    def __hash__(self) -> int:
        return hash(self.terms)

    def __add__(self, other: int) -> int:
        if not _is_whole(other):
            return UNKNOWN
        pairs = zip_longest(self.terms, _terms(other), fillvalue=0)
        return _polynomial(a + b for a, b in pairs)

    def __mul__(self, other: int) -> int:
        if not _is_whole(other):
            return UNKNOWN
        terms = [0] * (len(self.terms) + len(_terms(other)))
        for i, a in enumerate(self.terms):
            for j, b in enumerate(_terms(other)):
                terms[i + j] += a * b
        return _polynomial(terms)

    def __neg__(self) -> int:
        return self * -1

    def __sub__(self, other: int) -> int:
        return self + -other

    def __rsub__(self, other: int) -> int:
        return -self + other

    def __abs__(self) -> int:
        if min(self.terms) >= 0:
            return self
        return -self if max(self.terms) <= 0 else UNKNOWN

    def __lshift__(self, count: int) -> int:
        return self * (1 << count)

    def __floordiv__(self, other: int) -> int:
        if not _is_whole(other):
            return UNKNOWN
        if isinstance(other, Scalable):
            ratio = self.terms[-1] // other.terms[-1]
            return ratio if other * ratio == self else UNKNOWN
        if any(term % other for term in self.terms[1:]):
            return UNKNOWN
        return _polynomial(term // other for term in self.terms)

    def __mod__(self, other: int) -> int:
        """It is 0 only if the division is exact for every vscale."""
        if not _is_whole(other):
            return UNKNOWN
        if isinstance(other, Scalable):
            return self - other * (self.terms[-1] // other.terms[-1])
        return _polynomial(term % other for term in self.terms)

    def _unknown(self, other: object) -> int:
        return UNKNOWN

    __radd__, __rmul__ = __add__, __mul__
    __rfloordiv__ = __rmod__ = __rlshift__ = _unknown
    __and__ = __rand__ = __or__ = __ror__ = _unknown

    def __repr__(self) -> str:
        if self.is_size:
            return f"[{int(self)}]"
        parts = [
            " * ".join([str(term), *["vscale"] * power])
            for power, term in enumerate(self.terms)
            if term
        ]
        return " + ".join(reversed(parts))


def _is_whole(number: object) -> bool:
    return isinstance(number, int) and number is not UNKNOWN


def _least(number: int) -> int:
    return int(number) if isinstance(number, Scalable) else number


def _terms(number: int) -> tuple[int, ...]:
    return number.terms if isinstance(number, Scalable) else (number,)


def _polynomial(coefficients: Iterable[int]) -> int:
    terms = list(coefficients)
    while terms and not terms[-1]:
        terms.pop()
    if len(terms) < 2:
        return sum(terms)
    made = Scalable(sum(terms))
    made.terms = tuple(terms)
    return made


def scalable(size: int) -> int:
    """Return `[size]`."""
    return size if isinstance(size, Scalable) else _polynomial((0, size))


def has_scalable(value: object) -> bool:
    if isinstance(value, tuple):
        return any(map(has_scalable, value))
    return isinstance(value, Scalable)


def sizes_in(whole: Type) -> tuple[int, ...]:
    """The sizes of a shaped type; a scalar has none."""
    if type(whole) is VectorType and True in whole.scalable:
        pairs = zip(whole.shape, whole.scalable, strict=True)
        return tuple([scalable(size) if scales else size for size, scales in pairs])
    return whole._sizes if isinstance(whole, ShapedType) else ()
