"""Parses the ops of a block: their results' names, and their generic form."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...builtin.types import FunctionType
from ...core.blocks import Block
from ...core.dialects import op_class
from ...core.layout import counted
from ...core.operation import Operation
from ...support.errors import Error
from ...support.strings import shorten
from .lines import Readers, read_lines
from .plain_form import parse_either
from .scanner import SUFFIX_ID, token

if TYPE_CHECKING:
    from .parser import Parser

_name = token(rf"(%{SUFFIX_ID})")
_simple_start = token(rf"(?:(%{SUFFIX_ID}) = )?([A-Za-z_][\w$.]*)")
# A name, how many results it stands for, and its offset.
_Group = tuple[str, int, int]


def parse_operations(p: Parser, block: Block, stops: tuple[str, ...]) -> None:
    text, dialect = p._text, p._default_dialect
    if dialect not in p._readers:
        p._readers[dialect] = Readers(lambda name: _find_class(p, name, False))
    readers = p._readers[dialect]
    while True:
        if not text.startswith("}", p.offset):
            read_lines(p, block, readers)
        if text.startswith(stops, p.offset) or (not p._depth and p.offset == len(text)):
            return
        op = _parse_operation(p)
        op.block, op._previous = block, block.last
        if block.last is None:
            block.first = op
        else:
            block.last._next = op
        block.last = op


def _parse_operation(p: Parser) -> Operation:
    start = p.offset
    names: list[_Group] = []
    if (simple := _simple_start(p._text, start)) is not None:
        result, name = simple.groups()
        if result is not None:
            names = [(result, 1, start)]
        at, p.offset = simple.start(2), simple.end()
    else:
        names = p.comma_list(lambda: _result_group(p)) if p.at("%") else []
        if names:
            p.expect("=")
        at = p.offset
        if not p.at('"') and p.peek_keyword() is None:
            raise p.expected("an op")
        name = p.keyword_or_string()
    is_generic = p._text[at] == '"'
    try:
        cls = p._class = _find_class(p, name, is_generic)
    except Error as error:
        raise p._placed(error, at) from None
    p._op_start = at
    try:
        if is_generic:
            op = _parse_generic(p, cls)
        elif "reads_plain_form" in cls.traits:
            op = parse_either(p, cls)
        else:
            op = cls._parse(p)
    except Error as error:
        if not error.location.file:
            error.message = f"{cls.name}: {error.message}"
        raise p._placed(error, at) from None
    op._origin, op._offset = p._source, at
    if p._text.startswith("loc", p.offset):
        p._locations.assign(op, p._locations.parse())
    if simple is not None and names and len(op.results) == 1:
        p._values.define(names[0][0], op.results[0], start)
    elif names:
        _name_results(p, op, names, start)
    return op


def _find_class(p: Parser, name: str, is_generic: bool) -> type[Operation]:
    key = None if is_generic else p._default_dialect, name
    if key in p._classes:
        return p._classes[key]
    if is_generic:
        cls = op_class(name, p._allow_unregistered)
    elif "." in name:
        cls = op_class(name)
    elif p._default_dialect:
        cls = op_class(f"{p._default_dialect}.{name}")
    else:
        raise Error(f"the op '{shorten(name)}' needs its dialect's prefix here")
    p._classes[key] = cls
    return cls


def value_name(p: Parser) -> str:
    match = _name(p._text, p.offset)
    if match is None:
        raise p.expected("a value such as %0")
    p.offset = match.end()
    return match[1]


def _result_group(p: Parser) -> _Group:
    start, name = p.offset, value_name(p)
    count = p.integer() if p.accept(":") else 1
    if count < 1:
        raise p.error("a group of results holds at least one", start)
    return name, count, start


def _name_results(p: Parser, op: Operation, groups: list[_Group], start: int) -> None:
    named = sum(count for _, count, _ in groups)
    if named != len(op.results):
        has = counted(len(op.results), "result")
        raise p.error(f"{op.name} has {has}, not {shorten(named, 30)}", start)
    results = iter(op.results)
    for name, count, offset in groups:
        for number in range(count):
            p._values.define(
                f"{name}#{number}" if number else name, next(results), offset
            )


def _parse_generic(p: Parser, cls: type[Operation]) -> Operation:
    operands = p.bracketed("(", p.operand)
    successors = p.bracketed("[", p.successor) if p.at("[") else ()
    properties = p.prop_dict(cls)
    regions = []
    # Not `bracketed`, whose frames would add up over nested regions.
    if p.accept("(") and not p.accept(")"):
        regions.append(p.region())
        while p.accept(","):
            regions.append(p.region())
        p.expect(")")
    attributes = p.attr_dict()
    p.expect(":")
    start, type = p.offset, p.type()
    if not isinstance(type, FunctionType):
        raise p.error("expected the op's types as (operands) -> results", start)
    if len(operands) != len(type.inputs):
        raise p.error(f"expected {counted(len(operands), 'operand type')}", start)
    return p.create(
        cls,
        operands,
        type.inputs,
        type.results,
        properties,
        attributes,
        regions,
        successors,
    )
