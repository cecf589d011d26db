"""Reads the plain values in a spec: defaults, and the cells of an overload table."""

from __future__ import annotations

import ast
import math

from opgen import ir
from opgen.model import kinds as k
from opgen.model.kinds import Atom, Enum, Kind, Plain

from ..source.nodes import Text
from ..source.problems import suggestion
from ..source.snippets import Snippet

_TEXT_ATOMS = (Atom.STR, Atom.KEYWORD, Atom.SYMBOL_NAME, Atom.VISIBILITY)
_SPELLED_ATOMS = (
    (Atom.DICTIONARY, ir.DictionaryAttr),
    (Atom.AFFINE_MAP, ir.AffineMapAttr),
    (Atom.INTEGER_SET, ir.IntegerSetAttr),
)
_SPELLED_CLASSES: dict[type, tuple[type, ...]] = {
    k.ArrayKind: (ir.ArrayAttr,),
    k.TypeKind: (ir.TypeAttr,),
    k.TypedKind: (ir.TypedAttr,),
    k.DenseKind: (ir.DenseElementsAttr,),
    k.NumberKind: (ir.IntegerAttr, ir.FloatAttr),
    k.SymbolKind: (ir.SymbolRefAttr,),
    k.ClassKind: (),
}


def read_plain(text: Text, kind: Kind, start: int = 0) -> Plain:
    """Read `text` from `start` on. An enum's case needs no quotes, whatever its name."""
    word = text[start:].strip()
    if isinstance(kind, k.EnumKind) and word in dict(kind.enum.cases):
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
    if isinstance(kind, k.EnumKind):
        return _cases(snippet, node, kind.enum)
    found: Plain | None = None
    if isinstance(kind, k.WithElements | k.DenseIntsKind) and not k.is_spelled(kind):
        found = _items(snippet, node, kind)
    elif kind.is_a(Atom.BOOL):
        found = {"true": True, "false": False}.get(text)
    elif isinstance(kind, k.FloatKind) or kind.is_a(Atom.FLOAT):
        number = _number(node)
        found = None if number is None else float(number)
    elif isinstance(kind, k.IntegerKind) or kind.is_a(Atom.INT):
        scalar = kind.scalar if isinstance(kind, k.IntegerKind) else "si128"
        found = _integer(snippet, node, scalar)
    elif k.is_spelled(kind):
        found = _spelled(snippet, node, kind, text if quoted is None else quoted)
    elif kind.is_a(*_TEXT_ATOMS) or isinstance(kind, k.SymbolKind):
        found = _text(kind, text if quoted is None else quoted)
    if found is None:
        raise snippet.fault(node, f"'{text}' is not a value of {kind.text}")
    return found


def _items(
    snippet: Snippet, node: ast.expr, kind: k.WithElements | k.DenseIntsKind
) -> Plain | None:
    if isinstance(kind, k.WithElements):
        element = kind.element
    else:
        element = k.IntegerKind(kind.scalar, text=kind.scalar)
    if not isinstance(node, ast.List) or (node.elts and k.is_spelled(element)):
        return None
    return tuple(plain_value(snippet, item, element) for item in node.elts)


def _integer(snippet: Snippet, node: ast.expr, scalar: str) -> int | None:
    number = _number(node)
    if not isinstance(number, int):
        return None
    try:
        return ir.IntegerAttr(number, ir.parse_type(scalar)).value
    except ir.Error as error:
        raise snippet.fault(node, error.message) from None


def _text(kind: Kind, value: str) -> str | None:
    if kind.is_a(Atom.VISIBILITY) and value not in ("public", "private", "nested"):
        return None
    if kind.is_a(Atom.KEYWORD) and not (value.isidentifier() and value.isascii()):
        return None
    return value


def _number(node: ast.expr) -> int | float | None:
    sign = 1
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        sign, node = -1, node.operand
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        assert isinstance(node.value, int | float)
        return sign * node.value if abs(node.value) < math.ldexp(1, 1000) else None
    return None


def _cases(snippet: Snippet, node: ast.expr, enum: Enum) -> Plain:
    cases = dict(enum.cases)
    names = []
    for item in (node.elts if isinstance(node, ast.List) and enum.is_flags else [node]):
        quoted = getattr(item, "value", None)
        name = quoted if isinstance(quoted, str) else snippet.source(item)
        if name not in cases:
            hint = (
                suggestion(name, cases)
                or f"; its cases are {', '.join(list(cases)[:20])}"
            )
            if enum.is_flags and ("|" in name or "," in name):
                hint = "; write several flags as a list: [a, b]"
            raise snippet.fault(item, f"'{name}' is not a case of {enum.name}{hint}")
        names.append(name)
    return _canonical(names, enum)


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
    usual = next((cls for atom, cls in _SPELLED_ATOMS if kind.is_a(atom)), ir.Attribute)
    if not isinstance(found, _SPELLED_CLASSES.get(type(kind), usual)):
        raise snippet.fault(node, f"'{text}' is not a value of {kind.text}")
    return text
