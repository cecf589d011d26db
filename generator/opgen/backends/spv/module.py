"""Renders a dialect's codecs as one module, which only binaries cause to be imported."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import PurePosixPath

from opgen.model.entries import Dialect

from ..interface import OutputFile, Target
from ..python import imports
from ..python.context import Context
from ..rendering import render_template
from .codecs import codecs, constant_places, obstacle

_MODULE = "_binary"


def render(dialect: Dialect, target: Target) -> Iterator[OutputFile]:
    ops = [op for op in dialect.ops if op.instruction_set]
    if not ops:
        return
    obstacles = {op.name: reason for op in ops if (reason := obstacle(op))}
    context = Context(dialect, _MODULE)
    found = codecs([op for op in ops if op.name not in obstacles], context)
    sets: dict[str | None, list[tuple[int | None, str, str]]] = {}
    for codec in found:
        for op in codec.ops:
            # Ops are reached through their modules, since their names may repeat.
            row = op.opcode, f"_{op.ref.module}_ops.{op.ref.name}", codec.name
            sets.setdefault(op.instruction_set, []).append(row)
    code = " ".join(f.encode + " " + f.decode for codec in found for f in codec.fields)
    text = render_template(
        "spv/codecs.py.j2",
        source=f"{dialect.package}/",
        imports=imports.import_groups(context, code, target),
        own_imports=imports.own_imports(context),
        modules=sorted({op.ref.module for codec in found for op in codec.ops}),
        codecs=found,
        sets={name: sorted(rows) for name, rows in sets.items()},
        obstacles=obstacles,
        constant_operands={
            op.name: constant_places(op) for op in ops if op.constant_operands
        },
    )
    yield OutputFile(PurePosixPath(dialect.package, f"{_MODULE}.py"), text)
