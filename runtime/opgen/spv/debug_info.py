"""Khronos's debug information for graphs, whose names stand for locations."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from opgen import ir
from opgen.ir.builtin.locations import UNKNOWN_LOCATION, fuse

from .dialect import spirv

DEBUG_SET = "NonSemantic.Graph.DebugInfo.1"
DEBUG_GRAPH, DEBUG_OPERATION, DEBUG_TENSOR = 1, 2, 3
NON_SEMANTIC = "SPV_KHR_non_semantic_info"

_position = re.compile(r"(.+):([0-9]{1,9}):([0-9]{1,9})", re.DOTALL).fullmatch
_tensor_mark = re.compile(r"tensor(?: ([0-9]{1,9}))?").fullmatch


class TensorName(NamedTuple):
    """Names a value, or one member of it. As a location: `fused<"tensor 1">["name"]`."""

    name: str
    member: int | None


def is_non_semantic(instruction_set: str) -> bool:
    return instruction_set.startswith("NonSemantic.")


def is_output(value: ir.Value) -> bool:
    """Such a tensor is named like its op unless it has a name, as Arm's converter does."""
    outputs = spirv.GraphOutputs
    return any(isinstance(user, outputs) for user in value._users)


def location_of(name: str) -> ir.Location:
    if found := _position(name):
        return ir.FileLocation(found[1], int(found[2]), int(found[3]))
    return ir.NameLocation(name) if name else UNKNOWN_LOCATION


def name_of(location: ir.Location) -> str:
    """Return "" if the location says nothing."""
    if isinstance(location, ir.NameLocation):
        return location.name
    if _mark(location):
        return ""
    if location.file:
        return f"{location.file}:{location.line}:{location.column}"
    return next(filter(None, map(name_of, location._children())), "")


def name_in(location: ir.Location) -> str:
    """Return the first name inside the location, or nothing."""
    pending, seen = [location], set()
    while pending:
        each = pending.pop()
        if isinstance(each, ir.NameLocation) and each.name:
            return each.name
        if id(each) not in seen:
            seen.add(id(each))
            pending += reversed(each._children())
    return ""


def with_tensor_names(own: ir.Location, names: Sequence[TensorName]) -> ir.Location:
    """A result has no location of its own, so its names go inside its op's."""
    marked: list[ir.Location] = [
        ir.FusedLocation(
            [ir.NameLocation(name)],
            ir.StringAttr("tensor" if member is None else f"tensor {member}"),
        )
        for name, member in names
    ]
    if not marked:
        return own
    if isinstance(own, ir.NameLocation):
        return ir.NameLocation(own.name, fuse(marked))
    return fuse([own, *marked])


def with_names(
    location: ir.Location, name: str, others: Iterable[str] = ()
) -> ir.Location:
    """Return a location that has these names, and still leads to the same position."""
    while isinstance(location, ir.NameLocation):
        location = location.child
    inner = with_tensor_names(location, [TensorName(each, None) for each in others])
    return ir.NameLocation(name, inner)


def tensor_names(location: ir.Location) -> Iterator[TensorName]:
    pending, seen = [location], set()
    while pending:
        each = pending.pop()
        if id(each) in seen:
            continue
        seen.add(id(each))
        if mark := _mark(each):
            member = None if mark[1] is None else int(mark[1])
            yield from (TensorName(name_of(c), member) for c in each._children())
        else:
            pending += reversed(each._children())


def _mark(location: ir.Location) -> re.Match[str] | None:
    if isinstance(location, ir.FusedLocation):
        if isinstance(location.metadata, ir.StringAttr):
            return _tensor_mark(location.metadata.value)
    return None
