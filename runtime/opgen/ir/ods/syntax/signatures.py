"""The `function-signature` directive: `(%name: type {attrs}, ...) -> (type {attrs})`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...builtin.attribute import Attribute
from ...builtin.attributes import ArrayAttr, DictionaryAttr, TypeAttr, entries_text
from ...builtin.types import FunctionType, Type, results_text
from ...core.blocks import Region
from ...core.operation import Attributes, Operation
from ...text.parsing.parser import Parser
from ...text.parsing.regions import Argument
from ...text.printing.printer import Printer
from ...verify.traits import function_type


class Signature(NamedTuple):
    """A parsed signature: three properties, and the names for the body's arguments."""

    properties: dict[str, Attribute]
    arguments: list[Argument]


def parse_signature(p: Parser) -> Signature:
    def unnamed() -> Argument:
        argument = Argument("", p.offset, p.type(), p.attr_dict())
        p._locations.parse()
        return argument

    is_named = p.peek("( %")
    arguments = p.bracketed(
        "(", (lambda: p.argument(attributes=True)) if is_named else unnamed
    )
    results: list[Argument] = []
    if p.accept("->"):
        results = (
            p.bracketed("(", unnamed)
            if p.at("(")
            else [Argument("", p.offset, p.type())]
        )
    type = FunctionType([a.type for a in arguments], [r.type for r in results])
    properties: dict[str, Attribute] = {"function_type": TypeAttr(type)}
    for name, items in (("arg_attrs", arguments), ("res_attrs", results)):
        if any(item.attributes for item in items):
            properties[name] = ArrayAttr(
                DictionaryAttr(item.attributes) for item in items
            )
    return Signature(properties, arguments if is_named else [])


def parse_body(p: Parser, signature: Signature) -> Region:
    start = p.offset
    body = p.region(signature.arguments)
    if not body.blocks:
        raise p.error("a function's body cannot be empty; leave the braces out", start)
    return body


def _entries(p: Printer, op: Operation, name: str, count: int) -> list[Attributes]:
    array = op.properties.get(name)
    if not isinstance(array, ArrayAttr):
        return [{}] * count
    if len(array.elements) != count:
        p.use_generic_form()
        return [{}] * count
    return [getattr(element, "entries", {}) for element in array]


def _with_entries(types: Sequence[Type], entries: list[Attributes]) -> str:
    pairs = zip(types, entries, strict=True)
    return ", ".join(f"{t} {{{entries_text(e)}}}" if e else t.text for t, e in pairs)


def signature_text(p: Printer, op: Operation) -> str:
    type, body = function_type(op), op.regions[0]
    if (
        type is None
        or body.blocks
        and tuple(a.type for a in body.arguments) != type.inputs
    ):
        p.use_generic_form()
        return ""
    entries = _entries(p, op, "arg_attrs", len(type.inputs))
    if body.blocks:
        text = f"({', '.join(map(p.argument, body.arguments, entries))})"
    else:
        text = f"({_with_entries(type.inputs, entries)})"
    entries = _entries(p, op, "res_attrs", len(type.results))
    if any(entries):
        return f"{text} -> ({_with_entries(type.results, entries)})"
    return f"{text} -> {results_text(type.results)}" if type.results else text
