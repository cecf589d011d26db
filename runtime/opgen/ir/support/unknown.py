"""Sizes that are not known until run time, as the expressions of a spec see them."""

from __future__ import annotations

from typing import Any


class _Unknown(int):
    """Spreads through arithmetic, and passes every comparison.

    As a subclass of int it is asked first, even on the right of an operator, so expressions
    compile to plain Python arithmetic.
    """

    def _spread(self, *other: object) -> Any:
        return self

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _spread
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __neg__ = __abs__ = _spread
    __and__ = __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = _spread
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _spread

    def __hash__(self) -> int:
        return -2

    def __repr__(self) -> str:
        return "?"


class _UnknownSizes(tuple[int, ...]):
    """A sequence of which not even the length is known."""

    def __getitem__(self, index: Any) -> Any:
        return self if isinstance(index, slice) else UNKNOWN

    def _pass(self, other: object) -> Any:
        return UNKNOWN

    def _spread(self, other: object) -> Any:
        return self

    __eq__ = __ne__ = __contains__ = _pass
    __add__ = __radd__ = _spread

    def __hash__(self) -> int:
        return -3

    def __repr__(self) -> str:
        return "?"


UNKNOWN: int = _Unknown(1)
UNKNOWN_SIZES: tuple[int, ...] = _UnknownSizes()
