"""The custom forms of the ops whose body is written out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from opgen import ir
from opgen.dialects.arith import FastMathAttr
from opgen.dialects.linalg.definitions import IteratorTypeAttr
from opgen.dialects.linalg.loops import Generic, Map, Reduce, Yield

from .bodies import element_of
from .operands import (
    SEGMENTS,
    dictionary_text,
    operands_text,
    parse_integers,
    parse_more_attributes,
    parse_operands,
    parse_results,
    results_text,
)

ITERATORS = "iterator_types"
_CASES: dict[ir.Attribute, ir.Attribute] = {
    ir.StringAttr("parallel"): IteratorTypeAttr("parallel"),
    ir.StringAttr("reduction"): IteratorTypeAttr("reduction"),
}
_STRINGS = {case: string for string, case in _CASES.items()}


@lru_cache(maxsize=256)
def _as_cases(iterators: ir.ArrayAttr) -> ir.ArrayAttr:
    return ir.ArrayAttr([_CASES.get(each, each) for each in iterators])


@lru_cache(maxsize=256)
def _as_strings(iterators: ir.ArrayAttr) -> ir.ArrayAttr:
    return ir.ArrayAttr([_STRINGS[each] for each in iterators])


def parse_generic(p: ir.Parser, cls: type[Generic]) -> ir.Operation:
    start, dictionary = p.offset, p.attribute()
    if not isinstance(dictionary, ir.DictionaryAttr):
        raise p.error("expected a dictionary with the maps and iterator types", start)
    attributes = dict(dictionary.entries)
    if isinstance(iterators := attributes.get(ITERATORS), ir.ArrayAttr):
        attributes[ITERATORS] = _as_cases(iterators)
    operands = parse_operands(p, cls, attributes)
    if p.accept("attrs"):
        p.expect("=")
        parse_more_attributes(p, attributes)
    body = p.region()
    results, properties = parse_results(p), {SEGMENTS: operands.segments}
    uses, types, _ = operands
    return p.create(cls, uses, types, results, properties, attributes, [body])


def print_generic(p: ir.Printer, op: Generic) -> None:
    own = {**op.properties, ITERATORS: _as_strings(op.properties[ITERATORS])}
    del own[SEGMENTS]
    entries = ", ".join([f"{name} = {own[name]}" for name in sorted(own)])
    p.write(f" {{{entries}}}{operands_text(p, op)}")
    if op.discardable:
        p.write(f" attrs = {p.attr_dict(op)}")
    p.write(" ")
    p.region(op.body)
    p.write(results_text(p, op))


class _Payload(NamedTuple):
    """`{ arith.addf }`, which stands for a body that applies just this op."""

    name: str
    attributes: dict[str, ir.Attribute]


def _payload_operands(
    cls: type[ir.Operation], arguments: Sequence[ir.Value]
) -> tuple[ir.Value, ...]:
    """A map leaves out its output's element, and a reduction puts it first."""
    return (*(arguments[-1:] if cls is Reduce else ()), *arguments[:-1])


def _parse_payload(p: ir.Parser) -> _Payload | None:
    if not p.accept("{"):
        return None
    payload = _Payload(p.keyword(), p.attr_dict())
    p.expect("}")
    return payload


def _parse_body(
    p: ir.Parser,
    cls: type[ir.Operation],
    payload: _Payload | None,
    types: list[ir.Type],
) -> ir.Region:
    if payload is None:
        return p.region(p.bracketed("(", p.argument))
    elements = [element_of(each) for each in types]
    block = ir.Block(elements)
    values = _payload_operands(cls, block.arguments)
    step = p.create_unwritten(payload.name, values, elements[-1:], payload.attributes)
    block.append(step)
    block.append(p.create_unwritten(Yield.name, step.results))
    return ir.Region([block])


def _parse(p: ir.Parser, cls: type[ir.Operation], *lists: str) -> ir.Operation:
    payload = _parse_payload(p)
    attributes: dict[str, ir.Attribute] = {}
    operands = parse_operands(p, cls, attributes)
    properties = {name: parse_integers(p, name) for name in lists}
    parse_more_attributes(p, attributes)
    uses, types, results = operands.uses, operands.types, operands.tensor_outputs
    body = _parse_body(p, cls, payload, types)
    return p.create(cls, uses, types, results, properties, attributes, [body])


def _only_step(op: Map | Reduce) -> ir.Operation | None:
    """Return the op that the body consists of, if its name and attributes say it all."""
    block = op.body.entry
    if len(block.operations) != 2:
        return None
    step, end = block.operations
    is_plain = (
        step.operands
        and step.operands == _payload_operands(type(op), block.arguments)
        and [each.type for each in step.results] == [block.arguments[-1].type]
        and not step.regions
        and isinstance(end, Yield)
        and end.operands == step.results
        and not end.discardable
    )
    return step if is_plain else None


def _print(p: ir.Printer, op: Map | Reduce, lists: str) -> None:
    step = _only_step(op)
    if step is not None:
        entries = dict(step.attributes)
        if entries.get("fastmath") == FastMathAttr("none"):
            del entries["fastmath"]
        p.write(f" {{ {step.name}{dictionary_text(entries)} }}")
    p.write(f"{operands_text(p, op)}{lists}{p.attr_dict(op)}")
    if step is None:
        with p.indented():
            arguments = ", ".join(map(p.argument, op.body.arguments))
            p.write(f"{p.newline()}({arguments}) ")
            p.region(op.body, arguments=False)


def parse_map(p: ir.Parser, cls: type[Map]) -> ir.Operation:
    return _parse(p, cls)


def print_map(p: ir.Printer, op: Map) -> None:
    _print(p, op, "")


def parse_reduce(p: ir.Parser, cls: type[Reduce]) -> ir.Operation:
    return _parse(p, cls, "dimensions")


def print_reduce(p: ir.Printer, op: Reduce) -> None:
    _print(p, op, f" dimensions = {list(op.dimensions)} ")
