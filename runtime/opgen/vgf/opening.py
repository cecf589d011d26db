"""Opens a model in any form that opgen reads."""

from __future__ import annotations

from opgen import ir, spv
from opgen.spv.words import byte_order

from .decoding import is_vgf
from .model import Model, load


def open_model(data: bytes, filename: str) -> Model | ir.Operation:
    """The contents decide the format; the name only helps to explain a damaged file."""
    name = filename.lower()
    if byte_order(data) is None and (is_vgf(data) or name.endswith(".vgf")):
        return load(data, filename)
    if byte_order(data) is not None or name.endswith(".spv"):
        return spv.deserialize(data, filename)
    return ir.parse(data, filename)
