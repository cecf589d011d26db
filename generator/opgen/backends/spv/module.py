"""Renders a dialect's codecs as one module, which only binaries cause to be imported."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from opgen.model.dialects import Dialect
from opgen.model.entries import Op

from ..interface import BackEnd, OutputFile, PythonModules, PythonNames
from .codecs import Codec, codecs, constant_places, obstacle


class Spv(BackEnd):
    def __init__(self, python: PythonModules, names: PythonNames) -> None:
        self._python, self._names = python, names

    def render(self, dialect: Dialect, taken: Collection[str]) -> Iterator[OutputFile]:
        ops = [op for op in dialect.ops if op.instruction_set]
        if not ops:
            return
        obstacles = {op.name: reason for op in ops if (reason := obstacle(op))}
        encoded = [op for op in ops if op.name not in obstacles]
        found = codecs(encoded, self._names)
        sets: dict[str | None, list[tuple[Op, Codec]]] = {}
        for codec in found:
            for op in codec.ops:
                sets.setdefault(op.instruction_set, []).append((op, codec))
        yield self._python.render_module(
            dialect,
            "_binary",
            "spv/codecs.py.j2",
            modules=sorted({self._names.module_of(op.ref) for op in encoded}),
            codecs=found,
            sets=sets,
            obstacles=obstacles,
            constant_operands={
                op.name: constant_places(op, self._names)
                for op in ops
                if op.constant_operands
            },
        )
