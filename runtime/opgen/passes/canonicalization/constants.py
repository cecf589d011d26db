"""Keeps one op for each constant, at the start of its function, and makes new ones."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from opgen import ir
from opgen.ir.core.constants import constant_attribute, constant_name, is_value_of
from opgen.ir.core.dialects import dialect_of
from opgen.ir.core.operation import NO_ATTRIBUTES, UnregisteredOp
from opgen.ir.ods.checks.structure import KnownRules
from opgen.ir.verify.verifier import check_alone


def constant_of(value: ir.Value) -> ir.Attribute | None:
    """Return the attribute that a value is, if an op with the `constant` trait yields it."""
    op = value.defining_op
    if op is None or "constant" not in op.traits:
        return None
    attribute = constant_attribute(op)
    return attribute if is_value_of(attribute, value.type) else None


class Constants:
    def __init__(self, top: ir.Operation) -> None:
        self._top = top
        self._known: dict[Hashable, ir.Operation] = {}
        self._placed: set[ir.Operation] = set()
        self._rules = KnownRules()
        self._own: dict[type[ir.Operation], list[type[ir.Operation]]] = {}

    def place(self, op: ir.Operation) -> ir.Operation:
        """Return the op that stands for this constant: an equal one, or itself."""
        if op in self._placed or op.operands or op.regions or "pure" not in op.traits:
            return op
        assert op.block is not None
        home = self._home(op)
        # Texts are quicker to hash and to compare than attributes.
        key: Hashable = home, op.name, op.results[0].type
        for name in sorted(op.properties):
            key = key, name, op.properties[name]._in_full()
        if op.discardable:
            key = key, frozenset(op.discardable.items())
        first = self._known.get(key)
        if first is not None and first.block is home:
            return first
        previous = op._previous
        is_in_front = previous is None or previous in self._placed
        if op.block is not home or not is_in_front:
            op.block._remove(op)
            home._link(op, home.first)
        self._known[key] = op
        self._placed.add(op)
        return op

    def _home(self, op: ir.Operation) -> ir.Block:
        """Return the first block of the outermost region from which the op can serve."""
        assert op.block is not None and op.block.region is not None
        region = op.block.region
        may_leave = not op._parents and not op._ancestors
        while may_leave and (outer := self._around(region)) is not None:
            if not self._rules.of(outer).may_hold(type(op)):
                break
            region = outer
        return region.entry

    def _around(self, region: ir.Region) -> ir.Region | None:
        owner = region.parent
        if owner is None or owner is self._top or isinstance(owner, UnregisteredOp):
            return None
        if not owner.traits.isdisjoint(("isolated_from_above", "symbol_table")):
            return None
        return None if owner.block is None else owner.block.region

    def make(
        self, attributes: Sequence[ir.Attribute], old: ir.Operation
    ) -> list[ir.Operation] | None:
        """Put a constant for each result in front of `old`, if all of them can be made."""
        assert old.block is not None and old.block.region is not None
        rules = self._rules.of(old.block.region)
        classes = [cls for cls in self._classes(old) if rules.may_hold(cls)]
        made: list[ir.Operation] = []
        for attribute, result in zip(attributes, old.results, strict=True):
            tries = (_make(cls, attribute, result) for cls in classes)
            new = next(filter(None, tries), None)
            if new is None:
                for each in made:
                    each.erase()
                return None
            made.append(new)
        return made

    def _classes(self, old: ir.Operation) -> Iterator[type[ir.Operation]]:
        """The constants of the op's own dialect, and then those that it was given."""
        if type(old) not in self._own:
            dialect = dialect_of(old)
            names = dialect._constants if dialect else ()
            own = [dialect._load(dialect.ops[name]) for name in names if dialect]
            self._own[type(old)] = own
        yield from self._own[type(old)]
        yield from (type(v.owner) for v in old.operands if isinstance(v, ir.OpResult))


def _make(
    cls: type[ir.Operation], attribute: ir.Attribute, result: ir.OpResult
) -> ir.Operation | None:
    old = result.owner
    assert old.block is not None
    if cls._fixed_counts != (0, 1, 0, 0):
        return None
    try:
        given = cls._checked_properties({constant_name(cls): attribute})
        properties, _ = cls._sort_attributes(given, NO_ATTRIBUTES)
    except ir.Error:
        return None
    new = old.block.insert(cls._new((), [result.type], properties), before=old)
    new._origin, new._offset = old._origin, old._offset
    try:
        check_alone(new)
    except ir.Error:
        new.erase()
        return None
    return new
