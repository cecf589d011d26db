"""Hand-written parts of the kit dialect."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from opgen import ir


def check_attribute(
    op: ir.Operation, name: str, value: ir.Attribute, type: ir.Type | None
) -> None:
    if name != "kit.known":
        raise ir.Error(f"'{name}' is not known")


def swapped(self: Any) -> Any:
    return type(self)(self.second, self.first)


def twice(cls: Any, member: ir.Type) -> Any:
    return cls(member, member)


def check_queue(type: Any) -> None:
    if type.depth < 1:
        raise ir.Error("a queue holds something")


def parse_extent(p: ir.AttributeParser, low: int) -> int:
    p.expect("+")
    return low + p.integer()


def print_extent(low: int, high: int) -> str:
    return f"+ {high - low}"


def check_narrow(op: ir.Operation) -> None:
    if len(op.operands) > 2:
        raise ir.Error("is too wide")


def check_some(op: ir.Operation) -> None:
    if not op.operands:
        raise ir.Error("needs an operand")


def check_signless(op: ir.Operation) -> None:
    if any(value.type.text.startswith("ui") for value in op.operands):
        raise ir.Error("takes no unsigned operand")


def count(self: ir.Operation, times: int = 1) -> int:
    return len(self.operands) * times


def parse_stars(p: ir.Parser, values: list[ir.Use]) -> None:
    for _ in values:
        p.expect("*")


def print_stars(p: ir.Printer, op: ir.Operation, values: Sequence[ir.Value]) -> None:
    p.write("*" * len(values))


def names_of(op: Any) -> Sequence[str | None]:
    return [op.label]


def parse_typed(p: ir.Parser) -> tuple[ir.Use, ir.Type]:
    type = p.type()
    return p.operand(), type


def print_typed(
    p: ir.Printer, op: ir.Operation, value: ir.Value, type: ir.Type
) -> None:
    p.write(f"{type} {p.names[value]}")


def parse_size(p: ir.Parser) -> ir.Attribute | None:
    return ir.IntegerAttr(p.integer()) if p.accept("*") else None


def print_size(p: ir.Printer, op: ir.Operation, size: Any) -> None:
    p.write(f"* {size.value}")


def parse_rest(p: ir.Parser) -> dict[str, ir.Attribute]:
    p.expect("rest")
    return p.attr_dict()


def print_rest(
    p: ir.Printer, op: ir.Operation, attributes: Mapping[str, ir.Attribute]
) -> None:
    p.write(f"rest {ir.DictionaryAttr(attributes)}")


def parse_by_hand(p: ir.Parser, cls: type[ir.Operation]) -> ir.Operation:
    return p.create(cls, properties={"count": ir.IntegerAttr(len(p.string()))})


def print_by_hand(p: ir.Printer, op: Any) -> None:
    p.write(f' "{"|" * op.count}"')


def tiles(size: int, element: ir.Type) -> int:
    return len(range(0, size, 4))
