"""From text to verified IR."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from ...builtin.attribute import Attribute
from ...builtin.locations import FileLocation, locate
from ...builtin.types import Type
from ...core.blocks import Block, Region
from ...core.dialects import op_class
from ...core.operation import NO_ATTRIBUTES, Operation
from ...support import collector
from ...support.errors import Error
from ...support.source import Source
from ...support.spelling import spelled_by
from ...verify import verifier
from .parser import Parser
from .regions import parse_file

T = TypeVar("T")
_TRANSLATED = "; read it with `opgen translate`"
_BINARY_STARTS = {
    "ML\udcefR": "bytecode; pass it as bytes",
    "\x03\x02#\x07": "a SPIR-V binary" + _TRANSLATED,
    "\x07#\x02\x03": "a SPIR-V binary" + _TRANSLATED,
    "VGF1": "a VGF file" + _TRANSLATED,
}
_MODULE = "builtin.module"


def read_text(
    source: Source, *, verify: bool, allow_unregistered: bool, implicit_module: bool
) -> Operation:
    text = source.text
    if text.startswith(tuple(_BINARY_STARTS)):
        what = next(
            name for start, name in _BINARY_STARTS.items() if text.startswith(start)
        )
        raise Error(
            f"this is not MLIR text but {what}", FileLocation(source.name, 0, 0)
        )
    with collector.paused:
        parser, block = _read_file(source, allow_unregistered)
        try:
            top = top_op(block, FileLocation(source.name, 0, 0), implicit_module)
        except Error as error:
            raise parser._placed(
                error, block.last._offset if block.last else 0
            ) from None
        if verify:
            try:
                verifier.verify(top, in_order=parser._values.in_order)
            except Error as error:
                _point_into_text(error, source)
                raise
    return top


def parse_type(text: str) -> Type:
    """Parse one type, such as `tensor<2xf32>`."""
    return _run(Parser(Source(text, "<string>")), Parser.type)


def parse_attribute(text: str) -> Attribute:
    """Parse one attribute, such as `1 : i32`."""
    return _run(Parser(Source(text, "<string>")), Parser.attribute)


def _read_file(source: Source, allow_unregistered: bool) -> tuple[Parser, Block]:
    """Read it twice if text that opgen keeps names an alias ahead of its definition."""
    first = Parser(source, allow_unregistered)
    block = _run(first, parse_file)
    late = first._aliases.defined_too_late()
    if not late:
        return first, block
    second = Parser(source, allow_unregistered)
    second._aliases.late = late
    return second, _run(second, parse_file)


def _run(parser: Parser, read: Callable[[Parser], T]) -> T:
    try:
        # A default may be parsed in the middle of printing.
        with spelled_by(None):
            result = read(parser)
    except RecursionError:
        raise parser.error(
            "nested too deeply for what is left of Python's stack"
        ) from None
    if parser.offset < len(parser._text):
        raise parser.expected("the end of the input")
    return result


def top_op(block: Block, file: FileLocation, implicit_module: bool) -> Operation:
    only = block.first if block.first is block.last else None
    if only is not None and (only.name == _MODULE or not implicit_module):
        return only.detach()
    if not implicit_module:
        raise Error("without an implicit module, the input must be exactly one op")
    module = op_class(_MODULE)._new((), (), NO_ATTRIBUTES, regions=(Region([block]),))
    module.location = file
    return module


def _point_into_text(error: Error, source: Source) -> None:
    """An op's `loc(...)` may name another file or none, but the text is what gets fixed."""
    op = error.__dict__.get("_op")
    if op is None or op._origin is source or not op._offset and op.block is None:
        return
    here = locate(source, op._offset)
    if error.location.file:
        error.add_note(f"{here.file}:{here.line}:{here.column}: note: the op is here")
    else:
        error.location = here
