"""The custom forms of the ops whose body is implied."""

from __future__ import annotations

from opgen import ir
from opgen.dialects.linalg import Structured
from opgen.dialects.linalg.contractions import Contract, ScaledContract
from opgen.dialects.linalg.elementwise import Broadcast, Elementwise, Transpose

from .contractions import AnyMatmul
from .maps import NOTED_MAPS, as_array, identity_maps
from .operands import (
    SEGMENTS,
    Operands,
    attributes_text,
    operands_text,
    parse_integers,
    parse_more_attributes,
    parse_operands,
    parse_results,
    results_text,
)

MAPS = "indexing_maps"
Mapped = AnyMatmul | Contract | ScaledContract


def _parse_maps(p: ir.Parser) -> dict[str, ir.Attribute]:
    if not p.accept(MAPS):
        return {}
    p.expect("=")
    return {MAPS: p.attribute()}


def _parse_end(
    p: ir.Parser,
    cls: type[ir.Operation],
    operands: Operands,
    attributes: dict[str, ir.Attribute],
) -> ir.Operation:
    parse_more_attributes(p, attributes)
    results, properties = parse_results(p), {SEGMENTS: operands.segments}
    uses, types, _ = operands
    return p.create(cls, uses, types, results, properties, attributes, [ir.Region()])


def _print_rest(p: ir.Printer, op: Structured, *shown: str) -> None:
    p.write(attributes_text(p, op, SEGMENTS, NOTED_MAPS, *shown))
    p.write(operands_text(p, op) + results_text(p, op))


def parse_named(p: ir.Parser, cls: type[ir.Operation]) -> ir.Operation:
    attributes: dict[str, ir.Attribute] = {}
    return _parse_end(p, cls, parse_operands(p, cls, attributes), attributes)


def print_named(p: ir.Printer, op: Structured) -> None:
    _print_rest(p, op)


def parse_mapped(p: ir.Parser, cls: type[Mapped]) -> ir.Operation:
    attributes = _parse_maps(p)
    if not attributes and cls.indexing_maps.default is not None:
        attributes[MAPS] = cls.indexing_maps.default
    return _parse_end(p, cls, parse_operands(p, cls, attributes), attributes)


def print_mapped(p: ir.Printer, op: Mapped) -> None:
    if op.properties[MAPS] != type(op).indexing_maps.default:
        p.write(f" {MAPS} = {op.properties[MAPS]}")
    _print_rest(p, op, MAPS)


def parse_elementwise(p: ir.Parser, cls: type[Elementwise]) -> ir.Operation:
    attributes = {"kind": cls.kind.kind.parse(p), **_parse_maps(p)}
    operands = parse_operands(p, cls, attributes)
    if MAPS not in attributes and operands.types:
        maps = identity_maps(len(operands.types), operands.types[-1])
        attributes[MAPS] = as_array(maps)
    return _parse_end(p, cls, operands, attributes)


def print_elementwise(p: ir.Printer, op: Elementwise) -> None:
    p.write(f" <{op.kind}>")
    if op.indexing_maps != identity_maps(len(op.operands), op.operands[-1].type):
        p.write(f" {MAPS} = {op.properties[MAPS]}")
    _print_rest(p, op, MAPS, "kind")


def _list_name(cls: type[ir.Operation]) -> str:
    return "permutation" if cls is Transpose else "dimensions"


def parse_moving(p: ir.Parser, cls: type[ir.Operation]) -> ir.Operation:
    attributes: dict[str, ir.Attribute] = {}
    operands = parse_operands(p, cls, attributes)
    properties = {_list_name(cls): parse_integers(p, _list_name(cls))}
    parse_more_attributes(p, attributes)
    uses, types, results = operands.uses, operands.types, operands.tensor_outputs
    return p.create(cls, uses, types, results, properties, attributes, [ir.Region()])


def print_moving(p: ir.Printer, op: Transpose | Broadcast) -> None:
    name = _list_name(type(op))
    numbers = list(getattr(op, name))
    p.write(f"{operands_text(p, op)} {name} = {numbers} {p.attr_dict(op)}")
