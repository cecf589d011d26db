"""The element that stands for no value."""

from __future__ import annotations

from typing import Any


class _Undefined:
    """Spreads through every operator, so it does no harm in a branch that is not taken."""

    def _spread(self, *other: object) -> Any:
        return self

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = _spread
    __and__ = __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = __invert__ = _spread
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __abs__ = _spread

    def __repr__(self) -> str:
        return "undefined"


UNDEFINED: Any = _Undefined()
