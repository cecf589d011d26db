"""Plans the end of an op's parser: from what was read to the op."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from opgen.model import expressions as e
from opgen.model.entries import Op
from opgen.model.formats import Format, SectionName
from opgen.model.members import Attribute, Member, Value
from opgen.model.patterns import Shaped

from ..steps import Step
from . import parse_steps as s
from .shape import left_out_region
from .slots import ATTRIBUTES, PROPERTIES, SIGNATURE, Slot, counted_sizes, filled_slots


def creation(op: Op, format: Format) -> Iterator[Step]:
    return _Planner(op, format).steps()


def types_of(value: Value, op: Op, format: Format) -> s.Run:
    return _Planner(op, format).type(value)


class _Planner:
    def __init__(self, op: Op, format: Format) -> None:
        self._op, self._format = op, format
        self._slots = filled_slots(format)
        self._derived = dict(format.derived)

    def steps(self) -> Iterator[Step]:
        op, slots = self._op, self._slots
        implied = left_out_region(op, self._format)
        if implied is None:
            yield from self._finish_regions()
        else:
            yield s.StartImplied(Slot(implied))
        yield from self._check_counts()
        yield s.Create(
            operands=self._values("operands", op.operands),
            operand_types=self._types("operands", op.operands),
            result_types=self._types("results", op.results),
            shown=tuple(
                slot.holds for slot in slots if isinstance(slot.holds, Attribute)
            ),
            sizes=tuple(map(self._sizes, counted_sizes(op, self._format))),
            signature=SIGNATURE if SIGNATURE in slots else None,
            properties=PROPERTIES if PROPERTIES in slots else None,
            attributes=ATTRIBUTES if ATTRIBUTES in slots else None,
            regions=self._values("regions", op.regions),
            successors=self._values("successors", op.successors),
            fills_region=implied is not None,
            ranked=tuple(self._ranked()),
        )

    def _ranked(self) -> Iterator[tuple[Slot, Shaped]]:
        nodes = (node for type in self._derived.values() for node in type.walk())
        sources = dict.fromkeys(filter(None, map(_source_of_size, nodes)))
        for value in sources:
            for each in value.pattern.conjuncts():
                if isinstance(each, Shaped) and each.sizes and not each.sizes.has_rest:
                    yield Slot(value, is_type=True), each

    def _values(
        self, section: SectionName, members: Sequence[Member]
    ) -> tuple[Slot, ...]:
        if Slot(section) in self._slots:
            return (Slot(section),)
        return tuple(Slot(member) for member in members)

    def _types(
        self, section: SectionName, values: Sequence[Value]
    ) -> tuple[s.Run, ...]:
        whole = Slot(section, is_type=True)
        return (whole,) if whole in self._slots else tuple(map(self.type, values))

    def type(self, value: Value) -> s.Run:
        if (written := Slot(value, is_type=True)) in self._slots:
            return written
        type = self._derived.get(value)
        if type is None or value.is_one or value.types is not None:
            return s.Derived(value, type)
        if Slot("operands") in self._slots:
            return s.Derived(value, type, Slot("operands"), len(self._op.operands) - 1)
        return s.Derived(value, type, Slot(value))

    def _sizes(self, name: str) -> s.Sizes:
        op = self._op
        if name == "operandSegmentSizes":
            return s.Sizes(name, tuple(Slot(value) for value in op.operands))
        if name == "resultSegmentSizes":
            return s.Sizes(name, tuple(map(self.type, op.results)))
        return s.Sizes(name, Slot(next(v for v in op.operands if v.sizes == name)))

    def _finish_regions(self) -> Iterator[Step]:
        is_whole = Slot("regions") in self._slots
        for index, region in enumerate(self._op.regions):
            if region.terminator or region.needs_block:
                slot = Slot("regions") if is_whole else Slot(region)
                yield s.FinishRegion(region, slot, index if is_whole else None)

    def _check_counts(self) -> Iterator[Step]:
        op = self._op
        are_named = Slot("operands") not in self._slots
        operands = [value for value in op.operands if not value.is_one]
        typed = [
            value for value in operands if Slot(value, is_type=True) in self._slots
        ]
        if are_named and len(operands) > 1:
            for value in typed:
                yield s.SameCount(Slot(value), Slot(value, is_type=True))
        if not op.has_operand_segments:
            counted = operands if are_named else typed
            yield from _equal(
                [(each, Slot(each, is_type=not are_named)) for each in counted]
            )
        if not op.has_result_segments:
            known = [
                value
                for value in op.results
                if value in self._derived or Slot(value, is_type=True) in self._slots
            ]
            yield from _equal(
                [(each, self.type(each)) for each in known if not each.is_one]
            )


def _source_of_size(node: e.Expr) -> Value | None:
    """Return `x` for `shape(type(x))[i]`."""
    whole = node.items if isinstance(node, e.Index) else None
    if not isinstance(whole, e.Call) or whole.function != "shape":
        return None
    written = whole.arguments[0]
    if isinstance(written, e.Written) and isinstance(written.part, Value):
        return written.part
    return None


def _equal(groups: Sequence[tuple[Value, s.Run]]) -> Iterator[Step]:
    if len(groups) > 1:
        yield s.EqualGroups(tuple(groups))
