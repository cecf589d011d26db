"""Khronos's debug information for graphs, whose names stand for locations."""

from __future__ import annotations

import re

from opgen import ir
from opgen.ir.locations import UNKNOWN_LOCATION

DEBUG_SET = "NonSemantic.Graph.DebugInfo.1"
DEBUG_GRAPH, DEBUG_OPERATION, DEBUG_TENSOR = 1, 2, 3
NON_SEMANTIC = "SPV_KHR_non_semantic_info"

_position = re.compile(r"(.+):([0-9]{1,9}):([0-9]{1,9})", re.DOTALL).fullmatch


def location_of(name: str) -> ir.Location:
    if found := _position(name):
        return ir.FileLocation(found[1], int(found[2]), int(found[3]))
    return ir.NameLocation(name) if name else UNKNOWN_LOCATION


def name_of(location: ir.Location) -> str:
    """Return "" if the location says nothing."""
    if isinstance(location, ir.NameLocation):
        return location.name
    if location.file:
        return f"{location.file}:{location.line}:{location.column}"
    return next(filter(None, map(name_of, location._children())), "")
