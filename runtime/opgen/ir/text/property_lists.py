"""`<name = value, flag>`: how an op with strict properties writes its `prop-dict`."""

from __future__ import annotations

from ..builtin.attribute import Attribute
from ..builtin.attributes import UNIT, UnitAttr
from ..core.operation import Attributes, Operation
from ..support.strings import shorten
from .parsing.attribute_parser import AttributeParser


def parse_list(p: AttributeParser, cls: type[Operation]) -> Attributes:
    """Read what follows the `<`."""
    entries: dict[str, Attribute] = {}

    def entry() -> None:
        start, name = p.offset, p.keyword()
        if name in entries:
            raise p.error(f"'{shorten(name)}' is given twice", start)
        entries[name] = p.attribute() if p.accept("=") else UNIT

    if not p.at(">"):
        p.comma_list(entry)
    p.expect(">")
    return cls._checked_properties(entries)


def list_text(op: Operation, entries: Attributes) -> str:
    """MLIR keeps the order in which the op declares them."""
    texts = [
        name if isinstance(entries[name], UnitAttr) else f"{name} = {entries[name]}"
        for name in op._declared
        if name in entries
    ]
    return f"<{', '.join(texts)}>"
