"""The back ends that write code."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.spec import Dialect

from .python import package
from .target import OutputFile, Target

__all__ = ["OutputFile", "Target", "render"]


def render(dialects: Sequence[Dialect], target: Target) -> list[OutputFile]:
    return [file for dialect in dialects for file in package.render(dialect, target)]
