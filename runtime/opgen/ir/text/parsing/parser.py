"""Parses ops, blocks and regions. Generated code and hooks call this to read an op."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from ...builtin.attribute import Attribute
from ...builtin.attributes import DictionaryAttr
from ...builtin.locations import Location
from ...builtin.pending import PENDING
from ...builtin.types import FunctionType, Type
from ...core.blocks import Block, Region
from ...core.dialects import op_class
from ...core.layout import counted
from ...core.operation import NO_ATTRIBUTES, Attributes, Operation, UnregisteredOp
from ...core.values import BlockArgument
from ...support.errors import Error
from ...support.source import Source
from ...support.strings import shorten
from . import repeats
from .scanner import SUFFIX_ID, token
from .scopes import BlockNames, ScopedParser, Use

Op = TypeVar("Op", bound=Operation)
# A location, or the name and offset of an alias that may be defined further down.
_Place = Location | tuple[str, int]

_name = token(rf"(%{SUFFIX_ID})")
_simple_start = token(rf"(%{SUFFIX_ID}) = ([A-Za-z_][\w$.]*)")


class Argument(NamedTuple):
    """A block argument as it is written in an op's syntax, ahead of its region."""

    name: str
    offset: int
    type: Type
    attributes: Attributes = NO_ATTRIBUTES
    location: _Place | None = None


class Parser(ScopedParser):
    """Reads one op's custom form, from just behind its name, and ends with `create`."""

    def __init__(self, source: Source, allow_unregistered: bool = False) -> None:
        super().__init__(source, allow_unregistered)
        self._class: type[Operation] = Operation
        self._default_dialect = "builtin"
        self._classes: dict[tuple[str | None, str], type[Operation]] = {}
        self._late_locations: list[tuple[Operation | BlockArgument, str, int]] = []
        self._lines: dict[tuple[str, int], repeats.Lines] = {}
        # The operands of the op just made, unless it depends on more than its own text.
        self._repeatable: Sequence[Use] | None = None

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
        find, resolved = self._values.get, []
        for index, use in enumerate(operands):
            value, type = find(use[0]), operand_types[index]
            resolved.append(
                value
                if value is not None and value.type is type
                else self._resolve(use, type)
            )
        values = tuple(resolved)
        if attributes and self._is_strict(cls):
            for name in sorted(attributes.keys() & cls._declared.keys()):
                raise Error(
                    f"'{name}' is a property, and has no place in this dictionary"
                )
        own, rest = cls._sort_attributes(properties, attributes)
        op = cls._new(
            values, result_types, own, rest, tuple(regions), tuple(successors)
        )
        shape = len(values), len(result_types), len(regions), len(successors)
        if shape != cls._fixed_counts:
            op._check_counts()
        self._repeatable = operands
        if PENDING in result_types:
            op._check()
            self._repeatable = None
        return op

    def _is_strict(self, cls: type[Operation]) -> bool:
        return "strict_properties" in cls.traits and self._text[self._op_start] != '"'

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

    def argument(
        self, type: Type | None = None, *, attributes: bool = False
    ) -> Argument:
        """Read `%name: type`, or just `%name` if the type is given."""
        start, name = self.offset, self._value_name()
        if type is None:
            self.expect(":")
            type = self.type()
        entries = self.attr_dict() if attributes else NO_ATTRIBUTES
        return Argument(name, start, type, entries, self._trailing_location())

    def region(self, arguments: Sequence[Argument] = ()) -> Region:
        """Read `{ ... }`. With `arguments`, the entry block has those and no label."""
        self._descend()
        self.expect("{")
        outer = self._class, self._op_start, self._default_dialect, self._block_names
        self._default_dialect, self._block_names = (
            self._class._default_dialect,
            BlockNames(),
        )
        region, value_count = Region(), len(self._values)
        if arguments or not self.at(("^", "}")):
            if self.at("^"):
                raise self.error(
                    "the entry block has its arguments already; drop this label"
                )
            self._operations(self._with_arguments(region.append(Block()), arguments))
        while not self.accept("}"):
            block = region.append(self._define_block())
            self._with_arguments(
                block, self.bracketed("(", self.argument) if self.at("(") else ()
            )
            self.expect(":")
            self._operations(block)
        self._need_blocks_defined()
        if (
            len(region.blocks) > 1
            or value_count
            and "isolated_from_above" in outer[0].traits
        ):
            self._in_order = False
        for _ in range(len(self._values) - value_count):
            self._values.popitem()
        self._class, self._op_start, self._default_dialect, self._block_names = outer
        self._depth -= 1
        return region

    def regions(self) -> list[Region]:
        return self.comma_list(self.region) if self.at("{") else []

    def _with_arguments(self, block: Block, arguments: Sequence[Argument]) -> Block:
        block.arguments = tuple(
            [BlockArgument(a.type, block, i) for i, a in enumerate(arguments)]
        )
        for value, argument in zip(block.arguments, arguments, strict=True):
            value._origin, value._offset = self._source, argument.offset
            self._set_location(value, argument.location)
            self._define(argument.name, value, argument.offset)
        return block

    def _operations(self, block: Block, stops: tuple[str, ...] = ("^", "}")) -> None:
        lines = self._lines.setdefault((self._default_dialect, self._depth), {})
        text, line = self._text, None
        while True:
            if not self._forward:
                self.offset, line = repeats.replay(
                    lines,
                    self._source,
                    self.offset,
                    self._values,
                    self._known_types,
                    block,
                )
            if (
                text.startswith(stops, self.offset)
                or not self._depth
                and self.offset == len(text)
            ):
                return
            expansion = self._expansion
            op = self._operation()
            op.block, op._previous = block, block.last
            if block.last is None:
                block.first = op
            else:
                block.last._next = op
            block.last = op
            if line is not None and line.end() == self.offset:
                if self._repeatable is not None and expansion == self._expansion:
                    repeats.learn(lines, line, op, self._repeatable)
            line = None

    def _operation(self) -> Operation:
        start = self.offset
        if (simple := _simple_start(self._text, start)) is not None:
            names, at, name = [(simple[1], 1, start)], simple.start(2), simple[2]
            self.offset = simple.end()
        else:
            names = self._result_names()
            at = self.offset
            if not self.at('"') and self.peek_keyword() is None:
                raise self.expected("an op")
            name = self.keyword_or_string()
        is_generic = self._text[at] == '"'
        try:
            cls = self._classes.get(
                (None if is_generic else self._default_dialect, name)
            )
            cls = self._class = cls or self._find_class(name, is_generic)
        except Error as error:
            raise self._placed(error, at) from None
        self._op_start, self._repeatable = at, None
        try:
            op = self._generic(cls) if is_generic else cls._parse(self)
        except Error as error:
            if not error.location.file:
                error.message = f"{cls.name}: {error.message}"
            raise self._placed(error, at) from None
        op._origin, op._offset = self._source, at
        if self._text.startswith("loc", self.offset):
            self._set_location(op, self._trailing_location())
            self._repeatable = None
        if simple is not None and len(op.results) == 1:
            self._define(names[0][0], op.results[0], start)
        elif names:
            self._name_results(op, names, start)
        return op

    def _find_class(self, name: str, is_generic: bool) -> type[Operation]:
        if is_generic:
            cls = self._classes[None, name] = op_class(name, self._allow_unregistered)
            return cls
        if "." not in name and not self._default_dialect:
            raise Error(f"the op '{shorten(name)}' needs its dialect's prefix here")
        cls = op_class(name if "." in name else f"{self._default_dialect}.{name}")
        self._classes[self._default_dialect, name] = cls
        return cls

    def _value_name(self) -> str:
        match = _name(self._text, self.offset)
        if match is None:
            raise self.expected("a value such as %0")
        self.offset = match.end()
        return match[1]

    def _result_names(self) -> list[tuple[str, int, int]]:
        def group() -> tuple[str, int, int]:
            start, name = self.offset, self._value_name()
            count = self.integer() if self.accept(":") else 1
            if count < 1:
                raise self.error("a group of results holds at least one", start)
            return name, count, start

        if not self.at("%"):
            return []
        names = self.comma_list(group)
        self.expect("=")
        return names

    def _name_results(
        self, op: Operation, names: list[tuple[str, int, int]], start: int
    ) -> None:
        named = sum(count for _, count, _ in names)
        if named != len(op.results):
            has = counted(len(op.results), "result")
            raise self.error(f"{op.name} has {has}, not {shorten(named, 30)}", start)
        results = iter(op.results)
        for name, count, offset in names:
            for number in range(count):
                self._define(
                    f"{name}#{number}" if number else name, next(results), offset
                )

    def _generic(self, cls: type[Operation]) -> Operation:
        operands = self.bracketed("(", self.operand)
        successors = self.bracketed("[", self.successor) if self.at("[") else ()
        properties = self.prop_dict(cls)
        regions = self.bracketed("(", self.region) if self.at("(") else ()
        attributes = self.attr_dict()
        self.expect(":")
        start, type = self.offset, self.type()
        if not isinstance(type, FunctionType):
            raise self.error("expected the op's types as (operands) -> results", start)
        if len(operands) != len(type.inputs):
            raise self.error(
                f"expected {counted(len(operands), 'operand type')}", start
            )
        return self.create(
            cls,
            operands,
            type.inputs,
            type.results,
            properties,
            attributes,
            regions,
            successors,
        )

    def _trailing_location(self) -> _Place | None:
        if not self.accept("loc"):
            return None
        self.expect("(")
        start = self.offset
        is_alias = self.at("#") and self._at_alias()
        place = (self._prefixed_name(), start) if is_alias else self._location()
        self.expect(")")
        return place

    def _set_location(
        self, owner: Operation | BlockArgument, place: _Place | None
    ) -> None:
        if isinstance(place, tuple):
            self._late_locations.append((owner, *place))
        elif place is not None:
            owner._origin = place

    def _alias_definition(self) -> None:
        start, name = self.offset, self._prefixed_name()
        if "." in name:
            raise self.error(
                "an alias has no dot; those names belong to dialects", start
            )
        if name in self._aliases:
            raise self.error(f"the alias '{shorten(name)}' is defined twice", start)
        self.expect("=")
        expansion, self._deepest = self._expansion, 0
        value = self.type() if name[0] == "!" else self.attribute()
        length = self.offset - start + self._expansion - expansion
        self._aliases[name] = value, length, max(self._deepest - 1, 0)

    def _file(self) -> Block:
        """Read all the ops and aliases at the top level."""
        block = Block()
        self._blobs.is_pending = "{-#" in self._text
        while self.offset < len(self._text):
            if self.at("{-#"):
                from ..resources import parse_section

                parse_section(self)
            elif self.at(("#", "!")):
                self._alias_definition()
            else:
                self._operations(block, stops=("#", "!", "{-#"))
        self._blobs.is_pending = False
        self._link_forward_uses()
        self._need_blocks_defined()
        for owner, name, offset in self._late_locations:
            location = self._alias(name, offset)
            if not isinstance(location, Location):
                raise self.error(f"'{shorten(name)}' is not a location", offset)
            owner._origin = location
        return block
