"""The parser that the formats and hooks of ops are given."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from ...builtin.attribute import Attribute
from ...builtin.attributes import DictionaryAttr
from ...builtin.layouts import AffineMapAttr
from ...builtin.pending import PENDING
from ...builtin.types import Type
from ...core.blocks import Block, Region
from ...core.dialects import op_class
from ...core.layout import counted
from ...core.operation import NO_ATTRIBUTES, Attributes, Operation, UnregisteredOp
from ...core.values import Value
from ...support.errors import Error
from ...support.source import Source
from . import operations, regions
from .attribute_parser import AttributeParser
from .line_pieces import Line
from .lines import Readers
from .op_locations import OpLocations
from .regions import Argument
from .scanner import SUFFIX_ID, token
from .scopes import BlockNames, Use, ValueNames

Op = TypeVar("Op", bound=Operation)
_use = token(rf"(%{SUFFIX_ID})(?:\s*#([0-9]{{1,10}}))?")
# A whole list as the printer writes it, which is read in one step.
_plain_uses = re.compile(
    rf"((?>%{SUFFIX_ID}(?:, %{SUFFIX_ID})*))(?: (?=[:{{])|(?=[\])]))", re.ASCII
).match
# The usual subscripts: nothing but values and small numbers.
_INDEX = rf"(?>%{SUFFIX_ID}|[0-9]{{1,9}})"
_plain_subscripts = re.compile(rf"{_INDEX}(?:, {_INDEX}){{0,15}}(?=\])", re.ASCII).match


class Parser(AttributeParser):
    """Reads one op's custom form, from just behind its name, and ends with `create`."""

    def __init__(self, source: Source, allow_unregistered: bool = False) -> None:
        super().__init__(source, allow_unregistered)
        self._values = ValueNames(self)
        self._blocks = BlockNames(self)
        self._locations = OpLocations(self)
        # The op that is being read, and where its name starts.
        self._class: type[Operation] = Operation
        self._op_start = 0
        self._default_dialect = "builtin"
        self._classes: dict[tuple[str | None, str], type[Operation]] = {}
        self._line = Line(self)
        self._readers: dict[str, Readers] = {}

    def operand(self) -> Use:
        start = self.offset
        match = _use(self._text, start)
        if match is None:
            raise self.expected("a value such as %0")
        self.offset = match.end()
        number = match[2] and int(match[2])
        return f"{match[1]}#{number}" if number else match[1], start

    def operands(self) -> list[Use]:
        """Read any number of operands with commas between."""
        offset = self.offset
        plain = _plain_uses(self._text, offset)
        if plain is None:
            return self.comma_list(self.operand) if self.at("%") else []
        uses = []
        for name in plain[1].split(", "):
            uses.append((name, offset))
            offset += len(name) + 2
        self.offset = plain.end()
        return uses

    def _plain_indices(self) -> list[Use] | None:
        """Read a list such as `%i, 4` if `]` follows it. Numbers stay text."""
        offset = self.offset
        plain = _plain_subscripts(self._text, offset)
        if plain is None:
            return None
        items = []
        for text in plain[0].split(", "):
            items.append((text, offset))
            offset += len(text) + 2
        self.offset = plain.end()
        return items

    def optional_operand(self) -> list[Use]:
        return [self.operand()] if self.at("%") else []

    def affine_map(self) -> AffineMapAttr:
        """Read `(i, j) -> (j, i)`: a map without `affine_map<>` around it."""
        from .grammar.affine import parse_map

        return parse_map(self)

    def map_indices(self) -> tuple[AffineMapAttr, list[Use]]:
        """Read `%i + 1, symbol(%n)` as a map and its operands."""
        from ..map_indices import parse_map_indices

        return parse_map_indices(self)

    def map_groups(self, keyword: str) -> tuple[AffineMapAttr, list[Use], list[int]]:
        """Read `(%i, keyword(%j, 8))` as a map, its operands and each item's length."""
        from ..map_indices import parse_map_groups

        return parse_map_groups(self, keyword)

    def same_count(self, uses: Sequence[Use], types: Sequence[Type]) -> None:
        if len(uses) != len(types):
            has = f"{counted(len(uses), 'operand')} but {counted(len(types), 'type')}"
            raise self.error(f"found {has}", uses[0][1] if uses else self._op_start)

    def successor(self) -> Block:
        start = self.offset
        return self._blocks.resolve(regions.label(self), start)

    def successors(self) -> list[Block]:
        return self.comma_list(self.successor) if self.at("^") else []

    def argument(
        self, type: Type | None = None, *, attributes: bool = False
    ) -> Argument:
        """Read `%name: type`, or just `%name` if the type is given."""
        start, name = self.offset, operations.value_name(self)
        if type is None:
            self.expect(":")
            type = self.type()
        if self._text.startswith((",", ")"), self.offset):
            return Argument(name, start, type)
        entries = self.attr_dict() if attributes else NO_ATTRIBUTES
        return Argument(name, start, type, entries, self._locations.parse())

    def region(self, arguments: Sequence[Argument] = ()) -> Region:
        """Read `{ ... }`. With `arguments`, the entry block has those and no label."""
        return regions.parse_region(self, arguments)

    def regions(self) -> list[Region]:
        return self.comma_list(self.region) if self.at("{") else []

    def prop_dict(self, cls: type[Operation]) -> Attributes:
        """Read `<{name = value, ...}>` if it comes next."""
        if not self.accept("<"):
            return NO_ATTRIBUTES
        if self._is_strict(cls) and not self.at("{"):
            from ..property_lists import parse_list

            return parse_list(self, cls)
        start, found = self.offset, self.attribute()
        self.expect(">")
        if not isinstance(found, DictionaryAttr):
            raise self.error("properties are written as a dictionary", start)
        if not cls._declared and not issubclass(cls, UnregisteredOp):
            raise Error("has no properties")
        return cls._checked_properties(found.entries)

    def _is_strict(self, cls: type[Operation]) -> bool:
        return "strict_properties" in cls.traits and self._text[self._op_start] != '"'

    def create(
        self,
        cls: type[Op],
        operands: Sequence[Use] = (),
        operand_types: Sequence[Type] = (),
        result_types: Sequence[Type] = (),
        properties: Mapping[str, Attribute | None] = NO_ATTRIBUTES,
        attributes: Attributes = NO_ATTRIBUTES,
        regions: Sequence[Region] = (),
        successors: Sequence[Block] = (),
    ) -> Op:
        """Make the op that has just been read. A property of None is absent."""
        if len(operands) != len(operand_types):
            self.same_count(operands, operand_types)
        values = self._values.resolve_all(operands, operand_types) if operands else ()
        if attributes and self._is_strict(cls):
            for name in sorted(attributes.keys() & cls._declared.keys()):
                raise Error(
                    f"'{name}' is a property, and has no place in this dictionary"
                )
        own = rest = NO_ATTRIBUTES
        if properties or attributes or cls._declared:
            own, rest = cls._sort_attributes(properties, attributes)
        op = cls._new(
            values, result_types, own, rest, tuple(regions), tuple(successors)
        )
        shape = len(values), len(result_types), len(regions), len(successors)
        if shape != cls._fixed_counts:
            op._check_counts()
        if PENDING in result_types:
            op._check()
        return op

    def create_unwritten(
        self,
        name: str,
        operands: Sequence[Value],
        result_types: Sequence[Type] = (),
        attributes: Attributes = NO_ATTRIBUTES,
    ) -> Operation:
        """Make an op that the text only hints at, for a region of the op being read."""
        cls = op_class(name, self._allow_unregistered)
        own, rest = cls._sort_attributes(NO_ATTRIBUTES, attributes)
        op = cls._new(tuple(operands), result_types, own, rest)
        op._origin, op._offset = self._source, self._op_start
        op._check_counts()
        return op
