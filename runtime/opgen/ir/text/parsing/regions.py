"""Parses regions and their blocks, and the top level of a file."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...builtin.types import Type
from ...core.blocks import Block, Region
from ...core.operation import NO_ATTRIBUTES, Attributes
from ...core.values import BlockArgument
from .op_locations import Place
from .operations import parse_operations
from .scanner import SUFFIX_ID, token
from .scopes import BlockNames

if TYPE_CHECKING:
    from .parser import Parser

_label = token(rf"(\^{SUFFIX_ID})")
_BLOCK_ENDS = ("^", "}")


class Argument(NamedTuple):
    """A block argument as it is written in an op's syntax, ahead of its region."""

    name: str
    offset: int
    type: Type
    attributes: Attributes = NO_ATTRIBUTES
    location: Place | None = None


def label(p: Parser) -> str:
    match = _label(p._text, p.offset)
    if match is None:
        raise p.expected("a block such as ^bb1")
    p.offset = match.end()
    return match[1]


def parse_region(p: Parser, arguments: Sequence[Argument]) -> Region:
    p._descend()
    p.expect("{")
    owner, outer = p._class, (p._op_start, p._default_dialect, p._blocks)
    p._default_dialect, p._blocks = owner._default_dialect, BlockNames(p)
    outer_values = len(p._values.defined)
    region = _parse_blocks(p, arguments)
    p._blocks.finish()
    if len(region.blocks) > 1 or (
        outer_values and "isolated_from_above" in owner.traits
    ):
        p._values.in_order = False
    p._values.forget_all_but(outer_values)
    p._class, (p._op_start, p._default_dialect, p._blocks) = owner, outer
    p._depth -= 1
    return region


def _parse_blocks(p: Parser, arguments: Sequence[Argument]) -> Region:
    region = Region()
    if arguments or not p.at(_BLOCK_ENDS):
        if p.at("^"):
            raise p.error("the entry block has its arguments already; drop this label")
        block = region._start()
        _define_arguments(p, block, arguments)
        parse_operations(p, block, _BLOCK_ENDS)
    while not p.accept("}"):
        start = p.offset
        block = region.append(p._blocks.define(label(p), start))
        _define_arguments(p, block, p.bracketed("(", p.argument) if p.at("(") else ())
        p.expect(":")
        parse_operations(p, block, _BLOCK_ENDS)
    return region


def _define_arguments(p: Parser, block: Block, arguments: Sequence[Argument]) -> None:
    values: list[BlockArgument] = []
    for name, offset, type, _, location in arguments:
        value = BlockArgument(type, block, len(values))
        value._origin, value._offset = p._source, offset
        if location is not None:
            p._locations.assign(value, location)
        p._values.define(name, value, offset)
        values.append(value)
    block._arguments, block._frozen = values, tuple(values)


def parse_file(p: Parser) -> Block:
    """Read all the ops, aliases and resources at the top level."""
    block = Block()
    p._blobs.is_pending = "{-#" in p._text
    while p.offset < len(p._text):
        if p.at("{-#"):
            from .grammar.resources import parse_section

            parse_section(p)
        elif p.at(("#", "!")):
            p._aliases.define(p.type, p.attribute)
        else:
            parse_operations(p, block, ("#", "!", "{-#"))
    p._blobs.is_pending = False
    p._values.finish()
    p._blocks.finish()
    p._locations.finish()
    return block
