"""What `vector.print` may be given."""

from __future__ import annotations

from opgen import ir
from opgen.dialects.vector.elements import Print


def verify_print(op: Print) -> None:
    text = op.properties.get("stringLiteral")
    if text is None:
        return
    if not isinstance(text, ir.StringAttr):
        raise ir.Error(f"{text} is not a string")
    if op.operands or op.punctuation != "newline":
        raise ir.Error("a string is printed without a value and without punctuation")
