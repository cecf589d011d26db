"""Reads and writes `ins(...) outs(...)`, and what else all structured ops' syntax has."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from opgen import ir
from opgen.dialects.linalg import Structured
from opgen.ir.builtin.attributes import entries_text

SEGMENTS = "operandSegmentSizes"


class Operands(NamedTuple):
    uses: list[ir.Use]
    types: list[ir.Type]
    input_count: int

    @property
    def segments(self) -> ir.Attribute:
        return segments(self.input_count, len(self.uses) - self.input_count)

    @property
    def tensor_outputs(self) -> list[ir.Type]:
        outputs = self.types[self.input_count :]
        return [each for each in outputs if isinstance(each, ir.TensorType)]


@lru_cache(maxsize=256)
def segments(*sizes: int) -> ir.Attribute:
    return ir.DenseArrayAttr(sizes, ir.i32)


def parse_more_attributes(p: ir.Parser, attributes: dict[str, ir.Attribute]) -> None:
    if p.at("{"):
        start, more = p.offset, p.attr_dict()
        for name in sorted(more.keys() & attributes.keys()):
            raise p.error(f"'{name}' is given twice", start)
        attributes.update(more)


def _parse_group(p: ir.Parser, word: str) -> tuple[list[ir.Use], list[ir.Type]]:
    if not p.accept(word):
        return [], []
    p.expect("(")
    uses = p.operands()
    p.expect(":")
    types = p.types()
    p.expect(")")
    p.same_count(uses, types)
    return uses, types


def parse_operands(
    p: ir.Parser, cls: type[ir.Operation], attributes: dict[str, ir.Attribute]
) -> Operands:
    """Properties and a dictionary may come first. They are added to `attributes`."""
    if p.at("<"):
        attributes.update(p.prop_dict(cls))
    parse_more_attributes(p, attributes)
    attributes.pop(SEGMENTS, None)
    inputs, input_types = _parse_group(p, "ins")
    outputs, output_types = _parse_group(p, "outs")
    return Operands(inputs + outputs, input_types + output_types, len(inputs))


def parse_results(p: ir.Parser) -> Sequence[ir.Type]:
    if not p.accept("->"):
        return ()
    return p.bracketed("(", p.type) if p.at("(") else [p.type()]


def parse_integers(p: ir.Parser, name: str) -> ir.Attribute:
    p.expect(f"{name} =")
    return ir.DenseArrayAttr(p.bracketed("[", p.integer), ir.i64)


def operands_text(p: ir.Printer, op: Structured) -> str:
    text = ""
    for word, values in ("ins", op.ins()), ("outs", op.outs()):
        if values:
            text += f" {word}({p.values(values)} : {p.types(values)})"
    return text


def results_text(p: ir.Printer, op: ir.Operation) -> str:
    if len(op.results) > 1:
        return f" -> ({p.types(op.results)})"
    return f" -> {p.types(op.results)}" if op.results else ""


def dictionary_text(entries: Mapping[str, ir.Attribute]) -> str:
    return f" {ir.DictionaryAttr(entries)}" if entries else ""


def attributes_text(p: ir.Printer, op: ir.Operation, *hidden: str) -> str:
    """Unlike `attr_dict`, this shows a property that is at its default.

    As in MLIR, the properties are sorted apart and come last.
    """
    texts = [
        entries_text(
            {name: value for name, value in group.items() if name not in hidden}
        )
        for group in (p.other_attributes(op, op.properties), op.properties)
    ]
    text = ", ".join(filter(None, texts))
    return f" {{{text}}}" if text else ""
