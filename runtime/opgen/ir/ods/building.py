"""What a generated constructor calls to make, check and insert its op."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..builtin.attribute import Attribute
from ..builtin.locations import UNKNOWN_LOCATION, Location, as_location
from ..builtin.pending import PENDING
from ..builtin.types import Type, as_type
from ..core import insertion, layout
from ..core.blocks import Block, Region, as_block
from ..core.dialects import op_class
from ..core.operation import NO_ATTRIBUTES, Operation
from ..core.values import Value
from ..support.errors import Error
from .definitions import as_instance
from .implied import fill_implied
from .kinds import sequence
from .members import OperandGroups, _Operands


def build(
    op: Operation,
    operands: Sequence[Any] = (),
    properties: Mapping[str, Any] = NO_ATTRIBUTES,
    result_types: Sequence[Any] = (),
    location: Location | None = None,
    regions: Sequence[Region] = (),
    successors: Sequence[Block] = (),
    terminators: Mapping[int, str] | None = None,
    choices: Sequence[Type] = (),
    is_implied: bool = False,
    constants: Sequence[Operation] = (),
) -> None:
    """Fill in `op` from one argument for each declared operand and result.

    A result type of None is inferred, with `choices` for the type variables that the
    caller chooses. `constants` go in front of it. If the op breaks a constraint, nothing
    else has been changed.
    """
    point = insertion.current()
    if point is not None:
        point._check()
    location = as_location(location or point and point.location or UNKNOWN_LOCATION)
    cls, given = type(op), dict(properties)
    try:
        values = _operands(cls, operands, given)
        types = _result_types(cls, result_types, given)
        made = {name: cls._declared[name].make(value) for name, value in given.items()}
        own, _ = cls._sort_attributes(made, NO_ATTRIBUTES)
        if regions:
            _check_free(regions)
        blocks = tuple(map(as_block, successors))
        op._fill(values, types, own, NO_ATTRIBUTES, tuple(regions), blocks)
        op._origin = location
        op._check_counts()
        op._check(*map(as_type, choices))
        if is_implied:
            fill_implied(op)
    except Error as error:
        raise Error(f"{cls.name}: {error.message}", location) from None
    op._adopt()
    for index, region in enumerate(regions):
        if region._fresh and terminators and index in terminators:
            # Only the caller can give a terminator the operands that it needs.
            if "1" not in op_class(terminators[index])._operand_layout:
                ensure_terminator(region, terminators[index])
        region._fresh = False
    if point is not None:
        for each in (*constants, op):
            point.insert(each)


def _check_free(regions: Sequence[Region]) -> None:
    if any(as_instance(region, Region).parent is not None for region in regions):
        raise Error("a region belongs to one op only")
    if len(set(regions)) != len(regions):
        raise Error("the same region is given twice")


def _operands(
    cls: type[Operation], given: Sequence[Any], properties: dict[str, Any]
) -> tuple[Value, ...]:
    if cls._operand_layout == "1" * len(given) and all(
        isinstance(v, Value) for v in given
    ):
        for value in given:
            value._refuse_if_erased()
        return tuple(given)
    found = (m for base in reversed(cls.__mro__) for m in vars(base).values())
    groups = []
    for member, each in zip(
        (m for m in found if isinstance(m, _Operands)), given, strict=True
    ):
        try:
            groups.append(member.flatten(each))
        except Error as error:
            raise Error(f"{member._name}: {error.message}") from None
        if isinstance(member, OperandGroups):
            properties[member.sizes] = [len(group) for group in each]
    _state_sizes(cls, layout.OPERAND_SEGMENTS, cls._operand_layout, groups, properties)
    return tuple([value for group in groups for value in group])


def _result_types(
    cls: type[Operation], given: Sequence[Any], properties: dict[str, Any]
) -> list[Type]:
    if cls._result_layout == "1" and layout.RESULT_SEGMENTS not in cls._declared:
        return [PENDING if given[0] is None else as_type(given[0])]
    groups: list[list[Type]] = []
    for arity, each in zip(cls._result_layout, given, strict=True):
        if each is None:
            groups.append([] if arity == "?" else [PENDING])
        else:
            groups.append(
                list(map(as_type, sequence(each) if arity == "*" else [each]))
            )
    _state_sizes(cls, layout.RESULT_SEGMENTS, cls._result_layout, groups, properties)
    return [type for group in groups for type in group]


def _state_sizes(
    cls: type[Operation],
    name: str,
    arities: str,
    groups: Sequence[Sequence[Any]],
    properties: dict[str, Any],
) -> None:
    sizes = [len(group) for group in groups]
    if name in cls._declared:
        properties[name] = sizes
    elif (
        len({size for size, arity in zip(sizes, arities, strict=True) if arity != "1"})
        > 1
    ):
        raise Error("its variadic groups must be equal in size")


def new_region(given: Region | None) -> Region:
    """Return `given`, or a region with one block, whose arguments the constraints will add."""
    if given is not None:
        return given
    region = Region([Block()])
    region._fresh = True
    return region


def ensure_block(region: Region) -> Region:
    if not region.blocks:
        region.append(Block())
    return region


def ensure_terminator(region: Region, name: str, *, add_block: bool = True) -> Region:
    """End the region's block with the op `name`, unless it has a terminator."""
    if not region.blocks and not add_block:
        return region
    block = ensure_block(region).blocks[-1]
    last = block.last
    if last is None or last.name != name and "terminator" not in last.traits:
        block._link(_bare_op(op_class(name)), None)
    return region


def _bare_op(cls: type[Operation]) -> Operation:
    if not (cls._declared or cls._region_layout or "1" in cls._operand_layout):
        if not cls._result_layout and not cls._successor_layout:
            return cls._new((), (), NO_ATTRIBUTES)
    own = NO_ATTRIBUTES
    if cls._declared:
        empty: dict[str, Attribute] = {}
        if layout.OPERAND_SEGMENTS in cls._declared:
            sizes = [0] * len(cls._operand_layout)
            empty[layout.OPERAND_SEGMENTS] = layout.segments(sizes)
        own = cls._sort_attributes(empty, NO_ATTRIBUTES)[0]
    regions = [Region([Block()]) for _ in range(cls._region_layout.count("1"))]
    op = cls._new((), (), own, NO_ATTRIBUTES, tuple(regions))
    op._check_counts()
    return op
