"""The parser's fast path: a line that repeats an earlier one but for its value names.

Networks and unrolled code say the same few things over and over. The general parser
reads each such line once; after that, one regex and one lookup yield the op. Anything
out of the ordinary, every error included, is left to the general parser.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from types import MappingProxyType

from ...builtin.types import Type
from ...core.blocks import Block
from ...core.operation import NO_ATTRIBUTES, Attributes, Operation
from ...core.values import OpResult, Value
from ...support.source import Source
from .scopes import Use

# The result, the text up to the operands, the operands, and the rest. The next line must
# define a value too, so that a parser that looks ahead sees the same each time.
match_line = re.compile(
    r"(%[0-9]+|%[A-Za-z_][\w$.-]*) = [ \t\r]*+([^%\n]{1,400})"
    r"(%[\w$.-]+(?:, %[\w$.-]+)*|)(.{0,1500})(?:\n[ \t]*(?=%[^ ,\n]+ = )())?",
    re.ASCII,
).match

# In place of a tail, which never holds a newline.
_ANY_TYPES = "\n"

Line = tuple[type[Operation], Attributes, Attributes, list[Type], Type]
Lines = dict[tuple[str, str], Line]


def learn(
    lines: Lines, line: re.Match[str], op: Operation, uses: Sequence[Use]
) -> None:
    """Remember `op`, which was parsed from exactly `line`, if its names are all that varies."""
    if len(op.results) != 1 or op.regions or op.successors or line[5] is None:
        return
    offset = line.start(3)
    for name, at in uses:
        if at != offset:
            return
        offset += len(name) + 2
    if offset != line.end(3) + 2 * bool(uses):
        return
    # A mapping of its own marks the ops of this line as alike, for verifier and printer.
    op.properties = op.properties or MappingProxyType({})
    types = [operand.type for operand in op.operands]
    lines[line[2], line[4]] = (
        type(op),
        op.properties,
        op.discardable,
        types,
        op.results[0].type,
    )
    if op._ends_in_types and uses and line[4].startswith(" : "):
        lines[line[2], _ANY_TYPES] = lines[line[2], line[4]]


def _retyped(
    lines: Lines, head: str, tail: str, known_types: dict[str, Type]
) -> Line | None:
    """Derive a line from one that differs only in its closing `: types -> type`."""
    model = lines.get((head, _ANY_TYPES))
    if model is None or not tail.startswith(" : "):
        return None
    inputs, _, output = tail[3:].partition(" -> ")
    try:
        types, result = [known_types[text] for text in inputs.split(", ")], known_types[
            output
        ]
    except KeyError:
        return None
    cls, properties, _, model_types, _ = model
    if len(types) != len(model_types):
        return None
    line = lines[head, tail] = (
        cls,
        MappingProxyType(dict(properties)),
        NO_ATTRIBUTES,
        types,
        result,
    )
    return line


def replay(
    lines: Lines,
    source: Source,
    offset: int,
    values: dict[str, Value],
    known_types: dict[str, Type],
    block: Block,
) -> tuple[int, re.Match[str] | None]:
    """Append an op for each known line. Return where that ends, and the line there."""
    text, previous, find = source.text, block.last, values.get
    while (line := match_line(text, offset)) is not None:
        name, head, names, tail, whole = line.groups()
        known = lines.get((head, tail))
        if known is None and whole is not None:
            known = _retyped(lines, head, tail, known_types)
        if known is None or name in values or whole is None:
            break
        cls, properties, discardable, types, result_type = known
        # As a plain Operation until the end, so that the stores below see one class.
        op = Operation()
        if not names:
            if types:
                break
            op.operands = ()
        elif len(types) == 2:
            first, _, second = names.partition(", ")
            a, b = find(first), find(second)
            if (
                a is None
                or b is None
                or a.type is not types[0]
                or b.type is not types[1]
            ):
                break
            a._users.append(op)
            b._users.append(op)
            op.operands = a, b
        else:
            try:
                operands = [values[each] for each in names.split(", ")]
            except KeyError:
                break
            if [operand.type for operand in operands] != types:
                break
            for operand in operands:
                operand._users.append(op)
            op.operands = tuple(operands)
        # This is Operation._fill written out: the call would cost a fifth of the time.
        values[name] = result = OpResult()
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
        op.__class__ = cls
        if previous is None:
            block.first = op
        else:
            previous._next = op
        previous = op
        offset = line.end()
    block.last = previous
    return offset, line
