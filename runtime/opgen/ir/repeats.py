"""The parser's fast path: a line that repeats an earlier one but for its value names.

Networks and unrolled code say the same few things over and over. The general parser
reads each such line once; after that, one regex and one lookup yield the op. Anything
out of the ordinary, every error included, is left to the general parser.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from operator import attrgetter
from types import MappingProxyType
from typing import Any

from .blocks import Block
from .operation import Attributes, Operation
from .scopes import Use
from .source import Source
from .types import Type
from .values import OpResult, Value

# The result, the text up to the operands, the operands, and the rest. The next line must
# start with a value too, so that a parser that looks ahead sees the same each time.
match_line = re.compile(
    r"(%[0-9]+|%[A-Za-z_][\w$.-]*) = ([^%\n]{1,400})"
    r"(%[\w$.-]+(?:, %[\w$.-]+)*|)(.{0,1500})(\n[ \t]*(?=%))?",
    re.ASCII,
).match

_type_of = attrgetter("type")

Line = tuple[type[Operation], Attributes, Attributes, tuple[Type, ...], Type]
Lines = dict[tuple[str, str], Line]


def learn(
    lines: Lines, line: re.Match[str], op: Operation, uses: Sequence[Use]
) -> None:
    """Remember `op`, which was parsed from exactly `line`, if its names are all that varies."""
    if len(op.results) != 1 or op.regions or op.successors or not line[5]:
        return
    offset, written = line.start(3), []
    for name in line[3].split(", ") if line[3] else ():
        written.append((name, offset))
        offset += len(name) + 2
    if written == list(uses):
        # A mapping of its own marks the ops of this line as alike, for the verifier.
        op.properties = op.properties or MappingProxyType({})
        types = tuple([operand.type for operand in op.operands])
        lines[line[2], line[4]] = (
            type(op),
            op.properties,
            op.discardable,
            types,
            op.results[0].type,
        )


def replay(
    lines: Lines, source: Source, offset: int, values: dict[str, Value], block: Block
) -> tuple[int, re.Match[str] | None]:
    """Append an op for each known line. Return where that ends, and the line there."""
    text, previous, new, find = source.text, block.last, object.__new__, values.get
    while (line := match_line(text, offset)) is not None:
        name, head, names, tail, is_whole = line.groups()
        known = lines.get((head, tail))
        if known is None or name in values or not is_whole:
            break
        cls, properties, discardable, types, result_type = known
        op = new(cls)
        if not names:
            if types:
                break
            op.operands = ()
        elif len(types) == 2:
            first, _, second = names.partition(", ")
            a, b = find(first), find(second)
            if a is None or b is None or (a.type, b.type) != types:
                break
            a._users.append(op)
            b._users.append(op)
            op.operands = a, b
        else:
            operands: Any = tuple(map(find, names.split(", ")))
            if None in operands or tuple(map(_type_of, operands)) != types:
                break
            for operand in operands:
                operand._users.append(op)
            op.operands = operands
        # This is Operation._fill written out: the call would cost a fifth of the time.
        values[name] = result = new(OpResult)
        result.type = result_type
        result._users = []
        result.owner = op
        result.index = 0
        op.results = (result,)
        op.properties = properties
        op.discardable = discardable
        op.regions = op.successors = ()
        op.block = block
        op._origin = source
        op._offset = line.start(2)
        op._previous = previous
        op._next = None
        if previous is None:
            block.first = op
        else:
            previous._next = op
        previous = op
        offset = line.end()
    block.last = previous
    return offset, line
