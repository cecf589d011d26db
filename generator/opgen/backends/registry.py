"""The back ends that write code."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.spec import Dialect

from .interface import OutputFile, Target
from .python import package
from .spv import module

__all__ = ["OutputFile", "Target", "render"]


def render(dialects: Sequence[Dialect], target: Target) -> list[OutputFile]:
    return [
        file
        for dialect in dialects
        for back_end in (package.render, module.render)
        for file in back_end(dialect, target)
    ]
