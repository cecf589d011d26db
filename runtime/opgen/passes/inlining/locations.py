"""The locations of inlined ops."""

from __future__ import annotations

from ...ir.builtin.locations import CallSiteLocation, Location, UnknownLocation

# A location as deep as a long chain of calls could be neither printed nor read back.
MOST_FRAMES = 16


class CallSite:
    """Adds one call to locations. Of too many calls, the inner ones and the first stay."""

    def __init__(self, call: Location) -> None:
        self._frames = _frames(call)
        self._chains = {len(self._frames): call}

    def around(self, location: Location) -> Location:
        if isinstance(self._frames[0], UnknownLocation):
            return location
        inner = _frames(location)[: MOST_FRAMES - 1]
        room = min(MOST_FRAMES - len(inner), len(self._frames))
        if room not in self._chains:
            self._chains[room] = _chain(self._frames[: room - 1], self._frames[-1])
        return _chain(inner, self._chains[room])


def _frames(location: Location) -> list[Location]:
    frames = []
    while isinstance(location, CallSiteLocation):
        frames.append(location.callee)
        location = location.caller
    return [*frames, location]


def _chain(frames: list[Location], caller: Location) -> Location:
    for frame in reversed(frames):
        caller = CallSiteLocation(frame, caller)
    return caller
