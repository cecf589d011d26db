"""Collects all the mistakes in specs in one run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from opgen.ir.support import errors
from opgen.model.problems import Location, Problem

# A search reads every known name, so one for each mistake would take quadratic time.
MOST_SUGGESTIONS = 30
_searches_left: ContextVar[int] = ContextVar("searches_left", default=MOST_SUGGESTIONS)


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return "; did you mean ...?" for the first misspelt names of a run."""
    if _searches_left.get() == 0:
        return ""
    _searches_left.set(_searches_left.get() - 1)
    return errors.suggestion(name, known)


def distinct(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """A mistake in a base shows up for each op that extends it, not always with advice."""
    first: dict[tuple[Location, str], Problem] = {}
    for problem in problems:
        cause = problem.message.partition("; ")[0]
        first.setdefault((problem.location, cause), problem)
    return tuple(sorted(first.values()))


class SpecErrors(Exception):
    """Every mistake that was found, in file order."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = distinct(problems)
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
        self.warnings: list[Problem] = []
        _searches_left.set(MOST_SUGGESTIONS)

    def warn(self, location: Location, message: str) -> None:
        """Note a mistake that an earlier release let pass, so that it cannot be an error."""
        self.warnings.append(Problem(location, message, "warning"))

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
