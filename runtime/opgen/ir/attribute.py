"""The base of all attributes."""

from __future__ import annotations

from typing import Any, SupportsIndex


class Attribute:
    """Immutable compile-time data. Two are equal when they print the same."""

    __slots__ = ("_text",)
    _text: str

    def _format(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        text: str | None = getattr(self, "_text", None)
        if text is None:
            self._text = text = self._format()
        return text

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def __eq__(self, other: object) -> bool:
        return self is other or isinstance(other, Attribute) and str(self) == str(other)

    def __ne__(self, other: object) -> bool:
        return self is not other and not self == other

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        # Older protocols refuse slots, yet can store what protocol 2 makes of them.
        return super().__reduce_ex__(2)

    def __deepcopy__(self, memo: object) -> Attribute:
        return self
