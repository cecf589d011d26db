"""Where output goes, and what a back end yields."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path, PurePosixPath


@dataclass(frozen=True, slots=True)
class Target:
    output: Path
    # The import name of the output folder, if it has one.
    package: str | None


@dataclass(frozen=True, slots=True)
class OutputFile:
    """`path` is relative to the output folder. Python is not formatted yet."""

    path: PurePosixPath
    text: str
