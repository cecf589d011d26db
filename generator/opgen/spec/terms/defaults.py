"""Reads the plain values in a spec: defaults, and the cells of an overload table."""

from __future__ import annotations

import ast
import math

from opgen import ir
from opgen.model.entries import Enum, Kind, Plain

from ..source.nodes import Text
from ..source.problems import suggestion
from ..source.snippets import Snippet

_TEXT_FORMS = ("Str", "Keyword", "SymbolName", "Visibility", "FlatSymbolRef")
# These take the text of an attribute or a type, which is parsed when the code runs.
SPELLED_FORMS = (
    "Any",
    "Class",
    "Typed",
    "Dense",
    "Number",
    "Type",
    "SymbolRef",
    "Dictionary",
    "Attribute",
)


def read_plain(text: Text, kind: Kind, start: int = 0) -> Plain:
    """Read `text` from `start` on. An enum's case needs no quotes, whatever its name."""
    word = text[start:].strip()
    if kind.enum is not None and word in dict(kind.enum.cases):
        return _canonical([word], kind.enum)
    snippet = Snippet(text, start)
    return plain_value(snippet, snippet.tree, kind)


def plain_value(snippet: Snippet, node: ast.expr, kind: Kind) -> Plain:
    text = snippet.source(node)
    quoted = (
        node.value
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        else None
    )
    if quoted is not None and any("\ud800" <= c <= "\udfff" for c in quoted):
        raise snippet.fault(node, "this escape is not a character; remove it")
    if kind.enum is not None:
        return _cases(snippet, node, kind)
    if kind.element is not None or kind.form == "DenseInts":
        if isinstance(node, ast.List):
            element = kind.element or Kind("Integer", kind.scalar, scalar=kind.scalar)
            if element.form not in SPELLED_FORMS or not node.elts:
                return tuple(plain_value(snippet, item, element) for item in node.elts)
    elif kind.form == "Bool" and text in ("true", "false"):
        return text == "true"
    elif kind.form in ("Integer", "Int", "Float"):
        number = _number(node)
        if number is not None and kind.form == "Float":
            return float(number)
        if isinstance(number, int):
            try:
                return ir.IntegerAttr(
                    number, ir.parse_type(kind.scalar or "si128")
                ).value
            except ir.Error as error:
                raise snippet.fault(node, error.message) from None
    elif kind.form in _TEXT_FORMS:
        value = text if quoted is None else quoted
        if kind.form != "Visibility" or value in ("public", "private", "nested"):
            if kind.form != "Keyword" or value.isidentifier() and value.isascii():
                return value
    elif kind.form in SPELLED_FORMS:
        return _spelled(snippet, node, kind, text if quoted is None else quoted)
    raise snippet.fault(node, f"'{text}' is not a value of {kind.text}")


def _number(node: ast.expr) -> int | float | None:
    sign = 1
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        sign, node = -1, node.operand
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        assert isinstance(node.value, int | float)
        return sign * node.value if abs(node.value) < math.ldexp(1, 1000) else None
    return None


def _cases(snippet: Snippet, node: ast.expr, kind: Kind) -> Plain:
    assert kind.enum is not None
    cases = dict(kind.enum.cases)
    names = []
    for item in (
        node.elts if isinstance(node, ast.List) and kind.enum.is_flags else [node]
    ):
        quoted = getattr(item, "value", None)
        name = quoted if isinstance(quoted, str) else snippet.source(item)
        if name not in cases:
            hint = (
                suggestion(name, cases)
                or f"; its cases are {', '.join(list(cases)[:20])}"
            )
            if kind.enum.is_flags and ("|" in name or "," in name):
                hint = "; write several flags as a list: [a, b]"
            raise snippet.fault(
                item, f"'{name}' is not a case of {kind.enum.name}{hint}"
            )
        names.append(name)
    return _canonical(names, kind.enum)


def _canonical(names: list[str], enum: Enum) -> Plain:
    cases = dict(enum.cases)
    if not enum.is_flags:
        return next(name for name in cases if cases[name] == cases[names[0]])
    return tuple(
        n
        for n, bit in cases.items()
        if bit.bit_count() == 1 and any(cases[g] & bit for g in names)
    )


def _spelled(snippet: Snippet, node: ast.expr, kind: Kind, text: str) -> str:
    """Text that names a dialect cannot be checked here, where no dialect is loaded."""
    if "#" in text or "!" in text:
        return text
    try:
        found = ir.parse_attribute(text)
    except ir.Error as error:
        raise snippet.fault(
            node, f"this is not a value of {kind.text}: {error.message}"
        ) from None
    classes: dict[str, tuple[type, ...]] = {
        "Type": (ir.TypeAttr,),
        "Typed": (ir.TypedAttr,),
        "Dense": (ir.DenseElementsAttr,),
        "Number": (ir.IntegerAttr, ir.FloatAttr),
        "SymbolRef": (ir.SymbolRefAttr,),
        "Dictionary": (ir.DictionaryAttr,),
        "Class": (),
    }
    if not isinstance(found, classes.get(kind.form, (ir.Attribute,))):
        raise snippet.fault(node, f"'{text}' is not a value of {kind.text}")
    return text
