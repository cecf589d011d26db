"""Reads a run of the usual ops quickly: those with one result, and no blocks or regions.

Anything else, and every error in an op itself, is left to `operations.py`.
"""

from __future__ import annotations

from ..builtin.locations import Location
from ..core.blocks import Block
from ..core.operation import Operation
from ..core.values import OpResult, Value
from ..support.errors import Error
from .cursor import Cursor
from .op_parts import (
    HAS_ATTRIBUTES,
    HAS_OPERANDS,
    HAS_PROPERTIES,
    HAS_RESULTS,
    HAS_USE_ORDERS,
    OpParts,
)

_DECIDING = 0xFF & ~(HAS_ATTRIBUTES | HAS_PROPERTIES | HAS_OPERANDS | HAS_USE_ORDERS)
# The number 1, as a byte.
_ONE = 3


def read_plain_ops(
    c: Cursor,
    block: Block,
    most: int,
    parts: OpParts,
    values: list[Value | None],
    first_value: int,
) -> int:
    """Append up to `most` ops, put their results into `values`, and return their count."""
    data, unsigned = c.data, c.unsigned
    entries, known = parts.entries, parts.known
    attributes, types = entries.attributes, entries.types
    previous, number = block.last, first_value
    start = c.at
    try:
        for _ in range(most):
            name = unsigned()
            mask = data[c.at]
            if mask & _DECIDING != HAS_RESULTS:
                break
            c.at += 1
            index = unsigned()
            location = (attributes.entries[index] or entries.get(attributes, index, c))[
                0
            ]
            key = (
                name,
                unsigned() if mask & HAS_ATTRIBUTES else None,
                unsigned() if mask & HAS_PROPERTIES else None,
            )
            if data[c.at] != _ONE or not isinstance(location, Location):
                break
            c.at += 1
            index = unsigned()
            cls, own, rest, length = known.get(key) or parts.read(key, c, start)
            # This is Operation._new written out. The class comes last, so that Python
            # specializes these stores for one.
            op, result = Operation(), OpResult()
            result.type = (types.entries[index] or entries.get(types, index, c))[0]
            result._users = []
            result.owner = op
            result.index = 0
            operands: list[Value] = []
            if mask & HAS_OPERANDS:
                for _ in range(unsigned()):
                    operands.append(values[unsigned()])  # type: ignore[arg-type]
                if None in operands:
                    break
            if mask & HAS_USE_ORDERS:
                c.numbers(unsigned() >> 1)
            op.operands = tuple(operands)
            op.results = (result,)
            op.properties = own
            op.discardable = rest
            op.regions = op.successors = ()
            op.block = block
            op._origin = location
            op._offset = start
            op._previous = previous
            op._next = None
            op.__class__ = cls
            if cls._fixed_counts != (len(operands), 1, 0, 0) and not _fits(op):
                break
            entries.expansion += length
            if entries.expansion > entries.most:
                break
            for operand in operands:
                operand._users.append(op)
            if previous is None:
                block.first = op
            else:
                previous._next = op
            values[number] = result
            previous, number, start = op, number + 1, c.at
    except IndexError:
        pass
    c.at, block.last = start, previous
    return number - first_value


def _fits(op: Operation) -> bool:
    try:
        op._check_counts()
    except Error:
        return False
    return True
