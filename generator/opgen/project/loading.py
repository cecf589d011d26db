"""Loads specs as a run sees them: checked by the back ends too."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from opgen import spec
from opgen.backends.interface import Target
from opgen.backends.registry import BackEnds
from opgen.model.dialects import Dialect
from opgen.model.problems import Problem


def load_dialects(
    directories: Sequence[Path],
    skipped: Collection[Path] = (),
    warn: Callable[[Problem], None] | None = None,
) -> tuple[Dialect, ...]:
    """For a command that reads specs and generates nothing."""
    check = BackEnds(Target(Path())).check
    return spec.load(directories, skipped=skipped, warn=warn, check=check)
