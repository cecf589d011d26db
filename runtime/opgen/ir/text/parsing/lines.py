"""The parser's fast path: ops that stand on one line each, as they are printed.

An op's generated `_read_line` cuts the line at the tokens of its format. Whatever does not
fit, and so every error, leaves the whole op to the general parser.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...builtin.pending import PENDING
from ...core.blocks import Block
from ...core.operation import NO_ATTRIBUTES, Operation
from ...core.values import OpResult
from ...support import limits
from ...support.errors import Error
from .line_pieces import DEEPEST_PIECE, Line, LineParts, Mismatch
from .scanner import SUFFIX_ID

if TYPE_CHECKING:
    from .parser import Parser

# An op's class, its `_read_line`, and its number of operands if all its counts are fixed.
Reader = tuple[type[Operation], Callable[[Line, str], LineParts], int | None]

_WORD = r"[A-Za-z_][\w$.]*+"
# The result, the op's name, the rest, and any word that starts the next line. No op goes
# on into a line that starts with `%`, `}` or `^`.
match_line = re.compile(
    rf"(?:(%{SUFFIX_ID}) = )?({_WORD}) ?(.{{1,2000}}+)\n[ \t]*+(?=[%}}^]|({_WORD}))",
    re.ASCII,
).match


class Readers(dict[str, Reader | None]):
    """By the op's name as it is written, under one default dialect."""

    def __init__(self, find_class: Callable[[str], type[Operation]]) -> None:
        self._find_class = find_class

    def __missing__(self, name: str) -> Reader | None:
        self[name] = None
        try:
            cls = self._find_class(name)
        except Error:
            return None
        # A subclass may have a parser of its own.
        if "_read_line" in vars(cls):
            counts = cls._fixed_counts
            self[name] = cls, cls._read_line, counts[0] if counts else None
        return self[name]


def read_lines(p: Parser, block: Block, readers: Readers) -> None:
    """Append an op for each line, and stop in front of the first that does not fit."""
    if p._values.awaited or p._depth + DEEPEST_PIECE > limits.NESTING:
        return
    text, offset, source, line = p._text, p.offset, p._source, p._line
    values, previous = line.values, block.last
    # Python 3.11 speeds a loop up only if it jumps back unconditionally.
    while True:
        match = match_line(text, offset)
        if match is None:
            break
        name, op_name, rest, word = match.groups()
        reader = readers[op_name]
        if reader is None or name in values:
            break
        cls, read_line, count = reader
        if word is not None and (word == "loc" or _may_take(cls, word)):
            break
        location = ""
        if rest[-1] in ")\r":
            rest, location, _ = rest.removesuffix("\r").partition(" loc(")
        try:
            operands, types, result_types, properties = read_line(line, rest)
        except (Mismatch, Error, KeyError, ValueError):
            break
        found = []
        for operand in operands:
            found.append(operand.type)
        if found != types or len(result_types) != (name is not None):
            break
        # This is Operation._new written out. The class comes last, so that Python
        # specializes these stores for one.
        op = Operation()
        op.results = ()
        if result_types:
            result = OpResult()
            result.type = result_types[0]
            result._users = []
            result.owner = op
            result.index = 0
            op.results = (result,)
        op.operands = tuple(operands)
        op.properties = properties
        op.discardable = NO_ATTRIBUTES
        op.regions = op.successors = ()
        op.block = block
        op._origin = source
        op._offset = match.start(2)
        op._previous = previous
        op._next = None
        op.__class__ = cls
        if (len(found) != count or PENDING in result_types) and not _complete(op):
            break
        for operand in operands:
            operand._users.append(op)
        if result_types:
            values[name] = result
        if previous is None:
            block.first = op
        else:
            previous._next = op
        previous = op
        if location:
            p.offset = match.start(3) + len(rest) + 1
            p._locations.assign(op, p._locations.parse())
            offset = p.offset
        else:
            offset = match.end()
    p.offset, block.last = offset, previous


def _complete(op: Operation) -> bool:
    """Check the number of operands, and infer the result's type if the line has none."""
    results = op.results
    try:
        op._check_counts()
        if results and results[0].type is PENDING:
            op._check()
    except Error:
        return False
    return op.results == results


def _may_take(cls: type[Operation], word: str) -> bool:
    """Whether the word could start an optional part at the end of such an op."""
    return word in cls._last_words or "#" in cls._last_words
