"""What a back end is, what it is given, and what it yields."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from opgen.model.dialects import Dialect
from opgen.model.members import Member
from opgen.model.problems import Problem
from opgen.model.references import Ref


@dataclass(frozen=True)
class Target:
    output: Path
    # The import name of the output directory, if it has one.
    package: str | None = None
    # Directories with the project's own templates, and those among them to do without.
    templates: tuple[Path, ...] = ()
    skipped: frozenset[Path] = frozenset()
    # Where compiled templates may be kept, with `%s` for each one's key.
    cache: Path | None = None
    back_ends: tuple[str, ...] = ("python",)


@dataclass(frozen=True)
class OutputFile:
    # Within the dialect's directory, with `/` between its parts.
    path: str
    text: str
    # Such a file is run with the examples, and formatted before it is written.
    is_python: bool = False
    # What it leaves out of the spec, a line each. Its comments must say so too, since
    # only a run that writes the file lists them.
    notes: tuple[str, ...] = ()


class BackEnd(ABC):
    def check(self, dialect: Dialect) -> Iterable[Problem]:
        """Yield what this back end cannot express. The dialect may lack wrong entries."""
        return ()

    @abstractmethod
    def render(self, dialect: Dialect, taken: Collection[str]) -> Iterable[OutputFile]:
        """`taken` are the paths that earlier back ends have yielded for the dialect."""


class PythonNames(Protocol):
    """For back ends that speak of the Python package. The registry hands it over."""

    def module_of(self, ref: Ref) -> str: ...

    def name_of(self, ref: Ref) -> str: ...

    def accessor(self, member: Member) -> str: ...


class PythonModules(Protocol):
    """For back ends that add a module to the Python package."""

    def render_module(
        self, dialect: Dialect, name: str, template: str, **values: object
    ) -> OutputFile:
        """Render a template that has the Python back end's filters and its `py`."""
