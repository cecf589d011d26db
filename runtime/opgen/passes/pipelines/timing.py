"""How long each part of a run took."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from time import perf_counter

_WIDTH = 79


class Timer:
    """One row of the report, with the rows below it."""

    def __init__(self, name: str = "Total") -> None:
        self._name, self._seconds = name, 0.0
        self._parts: dict[Hashable, Timer] = {}

    def part(self, name: str, position: int = 0) -> Timer:
        """A pass that stands twice in a pipeline gets a row for each `position`."""
        return self._parts.setdefault((name, position), Timer(name))

    @contextmanager
    def running(self) -> Iterator[Timer]:
        start = perf_counter()
        try:
            yield self
        finally:
            self._seconds += perf_counter() - start

    def report(self) -> str:
        total = self._seconds
        rest = total - sum(part._seconds for part in self._parts.values())
        rule = f"==={'-' * (_WIDTH - 6)}==="
        lines = [
            rule,
            "... Execution time report ...".center(_WIDTH).rstrip(),
            rule,
            f"  Total Execution Time: {total:.4f} seconds",
            "",
            "  ----Wall Time----  ----Name----",
        ]
        for seconds, name in (*self._rows(""), (rest, "Rest"), (total, self._name)):
            share = seconds / total if total else 0
            lines.append(f"{seconds:10.4f} ({share:6.1%})  {name}")
        return "\n".join(lines) + "\n"

    def _rows(self, indent: str) -> Iterator[tuple[float, str]]:
        for part in self._parts.values():
            yield part._seconds, indent + part._name
            yield from part._rows(indent + "  ")
