"""The back ends of a run. This is the one module that knows them all."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from opgen.model.dialects import Dialect
from opgen.model.problems import Problem

from . import documented_model
from .docs.reference import Reference
from .documented_model import Data
from .errors import FileError
from .interface import BackEnd, OutputFile, Target
from .irdl.file import Irdl
from .marks import CLASH
from .ods.files import Ods
from .python import names
from .python.package import Python
from .spv.module import Spv
from .user.templates import UserTemplates


class BackEnds:
    def __init__(self, target: Target) -> None:
        self._output = target.output
        python = Python(target)
        offered: dict[str, list[BackEnd]] = {
            "python": [
                python,
                Spv(python, names),
                Reference(target, _outline),
                UserTemplates(target, describe),
            ],
            "ods": [Ods(target)],
            "irdl": [Irdl(target)],
        }
        self._all = [
            each
            for name, back_ends in offered.items()
            if name in target.back_ends
            for each in back_ends
        ]

    def check(self, dialect: Dialect) -> Iterator[Problem]:
        for back_end in self._all:
            yield from back_end.check(dialect)

    def render(self, dialect: Dialect) -> dict[Path, OutputFile]:
        files: dict[str, OutputFile] = {}
        for back_end in self._all:
            for file in back_end.render(dialect, list(files)):
                if files.setdefault(file.path, file) is not file:
                    raise FileError(self._output / dialect.package / file.path, CLASH)
        return {
            self._output / dialect.package / path: file for path, file in files.items()
        }


def describe(dialect: Dialect) -> Data:
    return documented_model.describe(dialect, names)


def _outline(dialect: Dialect) -> Data:
    return documented_model.outline(dialect, names)
