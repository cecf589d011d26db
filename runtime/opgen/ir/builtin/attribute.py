"""The base of all attributes."""

from __future__ import annotations

from typing import Any, ClassVar, SupportsIndex

from ..support.spelling import FullText, spell, write_out


class Attribute:
    """Immutable compile-time data. Two are equal when they print the same."""

    __slots__ = ("_text",)
    # Without aliases; a `FullText` if a printer may spell it otherwise.
    _text: str
    # True if it can hold no alias, which spares the search for one.
    _is_leaf: ClassVar[bool] = False

    def _format(self) -> str:
        # A subclass defines either this or `__str__`.
        if type(self).__str__ is Attribute.__str__:
            raise NotImplementedError
        return str(self)

    def _alias_stem(self) -> str:
        return ""

    def _in_full(self) -> str:
        text: str | None = getattr(self, "_text", None)
        if text is None:
            self._text = text = self._format() if self._is_leaf else write_out(self)
        return text

    def __str__(self) -> str:
        # This repeats `_in_full`, to spare a frame at each level of nesting.
        text: str | None = getattr(self, "_text", None)
        if text is None:
            if self._is_leaf:
                self._text = text = self._format()
                return text
            self._text = text = write_out(self)
        return spell(self) if type(text) is FullText else text

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        return isinstance(other, Attribute) and self._in_full() == other._in_full()

    def __ne__(self, other: object) -> bool:
        return self is not other and not self == other

    def __hash__(self) -> int:
        return hash(self._in_full())

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        # Older protocols refuse slots, yet can store what protocol 2 makes of them.
        return super().__reduce_ex__(2)

    def __deepcopy__(self, memo: object) -> Attribute:
        return self
