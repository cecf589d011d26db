"""The one exception that bad input raises."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .strings import shorten

if TYPE_CHECKING:
    from ..builtin.locations import Location


class Error(Exception):
    """Bad input: `message` says what is wrong, and `location` where."""

    # The unknown location, unless one is given. Locations stand on this module, so
    # theirs sets it.
    location: Location

    def __init__(self, message: str, location: Location | None = None) -> None:
        super().__init__(message)
        self.message = message
        if location:
            if not hasattr(location, "_excerpt"):
                raise Error(f"expected a location, not {shorten(repr(location))}")
            self.location = location

    def __reduce__(self) -> tuple[object, ...]:
        state = dict(self.__dict__)
        if "_op" in state:
            # An op cannot travel, and the message names it already.
            state["_op"] = None
        return _restore, (type(self), self.args), state

    def __str__(self) -> str:
        where = self.location
        if not where.file:
            return f"error: {self.message}"
        position = f":{where.line}:{where.column}" if where.line else ""
        return f"{where.file}{position}: error: {self.message}"

    def render(self) -> str:
        """Return the error as a compiler shows it, with the source line and a caret."""
        lines = [str(self), self.location._excerpt(), *getattr(self, "__notes__", ())]
        return "\n".join(filter(None, lines))


def _restore(cls: type[Error], arguments: tuple[object, ...]) -> Error:
    """Skip `__init__`, since a subclass may take other arguments than it keeps."""
    return cls.__new__(cls, *arguments)


class UnfilledHook(Error, NotImplementedError):
    """Raised by a hook stub that nobody has filled in yet."""

    def __init__(self, name: str, file: str) -> None:
        super().__init__(f"the hook '{name}' is still a stub; fill it in: {file}")


class NoAnswer(Error, LookupError):
    """A table has no row for its keys. A rewrite rule that meets this does not apply."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return "; did you mean ...?" if `name` is close to a known one."""
    from difflib import get_close_matches

    close = get_close_matches(name[:100], list(known), n=1)
    return f"; did you mean '{close[0]}'?" if close else ""
