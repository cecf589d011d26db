"""The checks on an op's regions, successors and symbols."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextvars import ContextVar

from ...builtin.attribute import Attribute
from ...builtin.attributes import SymbolRefAttr
from ...builtin.locations import UNKNOWN_LOCATION
from ...builtin.types import Type, types_text
from ...core.blocks import Block, Region
from ...core.interfaces.control_flow import RegionBranchInterface, exits_of, yielded_by
from ...core.layout import counted
from ...core.operation import Operation
from ...core.symbols import SymbolTable
from ...core.values import Value
from ...support.errors import Error
from ...support.strings import shorten
from .matching import expect_all, mismatch


class RegionRules:
    """What an op's constraints ask of one of its regions."""

    most_blocks: int | None = None
    # Those whose ops it may hold; any, if there is none.
    dialects: Sequence[str] = ()

    def may_hold(self, cls: type[Operation]) -> bool:
        return not self.dialects or cls.name.partition(".")[0] in self.dialects


_noted: ContextVar[dict[Region, RegionRules] | None] = ContextVar("rules", default=None)


class KnownRules:
    """Generated classes state a region's rules only in their checks, so this runs those."""

    def __init__(self) -> None:
        self._rules: dict[Region, RegionRules] = {}

    def of(self, region: Region) -> RegionRules:
        op = region.parent
        if region not in self._rules and op is not None:
            self._rules.update({each: RegionRules() for each in op.regions})
            token = _noted.set(self._rules)
            try:
                op._check()
                op._verify()
            finally:
                _noted.reset(token)
        return self._rules.get(region, RegionRules())


def block_count(what: str, region: Region, least: int, most: int | None) -> None:
    if (rules := _noted.get()) is not None:
        rules.setdefault(region, RegionRules()).most_blocks = most
    count = len(region.blocks)
    if count < least or most is not None and count > most:
        bound = (
            "at least" if most is None else "exactly" if least == most else "at most"
        )
        raise Error(
            f"{what} must have {bound} {counted(most or least, 'block')}, not {count}"
        )


def entry_arguments(what: str, region: Region, wanted: Iterable[Type]) -> None:
    """Check the entry block's arguments, or add them if a builder just made the block."""
    if region._fresh:
        for type in wanted:
            region.entry.add_argument(type)
    elif region.blocks:
        expect_all(f"the arguments of {what}", region.arguments, wanted)


def holds_only(what: str, region: Region, dialects: Sequence[str]) -> None:
    if (rules := _noted.get()) is not None:
        rules.setdefault(region, RegionRules()).dialects = dialects
    for block in region.blocks:
        for op in block:
            if op.name.partition(".")[0] not in dialects:
                raise op.error(f"{what} holds only ops of {' and '.join(dialects)}")


def ends_with(what: str, region: Region, name: str) -> None:
    last = region.blocks[-1].last if region.blocks else None
    if last is not None and last.name != name:
        raise Error(f"{what} must end with {name}, not {last.name}")


def yields(what: str, region: Region, wanted: Iterable[Type]) -> None:
    wanted = tuple(wanted)
    if not wanted and region.parent is not None and not has_outflow(region.parent):
        return
    for end in exits_of(region):
        given = tuple([value.type for value in yielded_by(end)])
        if given != wanted and region.parent is not None:
            error = _wrong_values(end, given, f"{what} of {region.parent.name}", wanted)
            # An implicit terminator has no place in the text.
            is_placed = end.location is not UNKNOWN_LOCATION
            raise error if is_placed else region.parent.error(error.message)


def has_outflow(op: Operation) -> bool:
    """Whether the op has results, or a block of it ends with an op that has operands."""
    for region in op.regions:
        for block in region.blocks[:]:
            if block.last is not None and block.last.operands:
                return True
    return bool(op.results)


def edges_agree(op: RegionBranchInterface) -> None:
    for source, target, passed, receivers in op.region_edges():
        if not passed and not receivers:
            continue
        given, wanted = [v.type for v in passed], [v.type for v in receivers]
        if given != wanted:
            what = "the results"
            if target is not None:
                what = f"the arguments of region {op.regions.index(target)}"
            error = _wrong_values(source, given, f"{what} of {op.name}", wanted)
            # MLIR puts the fault at the op that owns the edge, not at its terminator.
            raise error if source is op else op.error(error.message)


def _wrong_values(
    source: Operation, given: Sequence[Type], what: str, wanted: Sequence[Type]
) -> Error:
    found, needed = (shorten(types_text(types), 400) for types in (given, wanted))
    return source.error(f"must give ({needed}) for {what}, not ({found})")


def passes_to(what: str, block: Block, values: Sequence[Value]) -> None:
    expect_all(f"the operands for {what}", values, [a.type for a in block.arguments])


def pass_to_each(
    what: str, blocks: Sequence[Block], groups: Sequence[Sequence[Value]]
) -> None:
    if len(blocks) != len(groups):
        raise Error(
            f"{what} has {counted(len(blocks), 'block')} for {counted(len(groups), 'operand list')}"
        )
    for block, values in zip(blocks, groups, strict=True):
        passes_to(what, block, values)


def refers_to(
    symbols: SymbolTable, attribute: Attribute | None, names: Sequence[str]
) -> None:
    """Check that a reference, or each in an array, leads to one of the ops `names`."""
    for reference in getattr(attribute, "elements", [attribute]):
        if isinstance(reference, SymbolRefAttr):
            target = symbols.lookup(reference)
            if target is None:
                raise Error(f"{shorten(reference)} is not defined")
            if target.name not in names:
                raise mismatch(shorten(reference), target.name, " or ".join(names))
