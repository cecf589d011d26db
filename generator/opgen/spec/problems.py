"""Mistakes in specs: where they are, and how all of them are collected in one run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from opgen.ir.errors import suggestion
from opgen.ir.source import excerpt

__all__ = ["Fault", "Location", "Problem", "Report", "Skip", "SpecErrors", "suggestion"]


@dataclass(frozen=True, slots=True, order=True)
class Location:
    file: str
    line: int
    column: int
    source_line: str = field(default="", compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True, order=True)
class Problem:
    location: Location
    message: str

    def render(self) -> str:
        head, where = f"{self.location}: error: {self.message}", self.location
        return (
            f"{head}\n{excerpt(where.source_line, where.column)}"
            if where.source_line
            else head
        )


class SpecErrors(Exception):
    """Every mistake that was found, in file order."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        # A mistake in a base shows up once for each op that extends it.
        self.problems = tuple(sorted(set(problems)))
        super().__init__(self.render())

    def render(self) -> str:
        return "\n".join(problem.render() for problem in self.problems)


class Fault(Exception):
    """One mistake, which ends the work on the item that has it."""

    def __init__(self, location: Location, message: str) -> None:
        super().__init__(message)
        self.problem = Problem(location, message)


class Skip(Exception):
    """Ends the work on an item that depends on one whose mistake is already reported."""


class Report:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        # Also counts what was skipped, so that callers can tell whether a step succeeded.
        self.failures = 0

    def add(self, location: Location, message: str) -> None:
        self.problems.append(Problem(location, message))
        self.failures += 1

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Record a mistake in the block and go on behind it."""
        try:
            yield
        except Fault as fault:
            self.add(fault.problem.location, fault.problem.message)
        except Skip:
            self.failures += 1

    @contextmanager
    def stage(self) -> Iterator[None]:
        """Skip what follows the block if anything in it failed."""
        before = self.failures
        yield
        if self.failures != before:
            raise Skip
