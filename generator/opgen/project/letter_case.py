"""Files such as `more.YAML` are read, but cannot fail a project that does without them.

The first release passed over them, so a project may hold one that has never worked.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from opgen.backends.errors import FileError, short_path
from opgen.backends.user.templates import SUFFIXES
from opgen.spec import SpecErrors
from opgen.spec.directories import spec_files

T = TypeVar("T")


def tolerating_other_case(
    directories: Sequence[Path],
    templates: Sequence[Path],
    attempt: Callable[[frozenset[Path]], T],
) -> T:
    """Call `attempt` with the files that it must leave out, as few as will do."""
    try:
        return attempt(frozenset())
    except (SpecErrors, FileError) as error:
        doubtful = frozenset(_in_other_case(directories, templates))
        causes = _causes(error)
        blamed = frozenset(f for f in doubtful if short_path(f) in causes)
        for skipped in filter(None, dict.fromkeys([blamed, doubtful])):
            try:
                result = attempt(skipped)
            except (SpecErrors, FileError):
                continue
            for file in sorted(skipped):
                cause = causes.get(short_path(file)) or next(iter(causes.values()))
                _warn(file, cause)
            return result
        raise


def remaining(directories: Sequence[Path], skipped: Collection[Path]) -> list[Path]:
    """Drop each directory whose specs are all skipped, if that leaves anything to do."""
    if not skipped:
        return list(directories)
    kept = [
        f for f in directories if any(file not in skipped for file in spec_files(f))
    ]
    return kept or list(directories)


def _in_other_case(
    directories: Sequence[Path], templates: Sequence[Path]
) -> Iterable[Path]:
    files = [file for directory in directories for file in spec_files(directory)]
    for directory in templates:
        files += [f for f in directory.rglob("*") if f.suffix.lower() in SUFFIXES]
    return (file for file in files if file.suffix != file.suffix.lower())


def _causes(error: SpecErrors | FileError) -> dict[str, str]:
    """Return the first complaint about each file."""
    if isinstance(error, FileError):
        return {short_path(error.file): error.render().replace(" error:", "", 1)}
    causes: dict[str, str] = {}
    for problem in error.problems:
        file = short_path(problem.location.file)
        causes.setdefault(file, f"{problem.location}: {problem.message}")
    return causes


def _warn(file: Path, cause: str) -> None:
    print(
        f"{short_path(file)}: warning: this file is left out, since the run fails with "
        f"it; mend it and end its name in '{file.suffix.lower()}', or remove it\n"
        f"  {cause}",
        file=sys.stderr,
    )
