"""The one exception that bad input raises."""

from __future__ import annotations

from collections.abc import Iterable

from ..builtin.locations import UNKNOWN_LOCATION, FileLocation, Location, as_location
from .source import excerpt


class Error(Exception):
    """Bad input: `message` says what is wrong, and `location` where."""

    def __init__(self, message: str, location: Location = UNKNOWN_LOCATION) -> None:
        super().__init__(message)
        self.message = message
        self.location = as_location(location or UNKNOWN_LOCATION)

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
        lines, where = [str(self)], self.location
        if isinstance(where, FileLocation) and where._source is not None:
            lines.append(excerpt(where._source.line(where.line), where.column))
        return "\n".join([*lines, *getattr(self, "__notes__", ())])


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
