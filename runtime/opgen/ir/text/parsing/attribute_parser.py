"""The parser that the formats and hooks of types and attributes are given."""

from __future__ import annotations

import re

from ...builtin.attribute import Attribute
from ...builtin.attributes import FloatAttr, IntegerAttr
from ...builtin.types import FunctionType, Shape, ShapedType, Type
from ...support import limits
from ...support.errors import Error
from ...support.source import Source
from ...support.spelling import Blobs
from . import repeats
from .aliases import Aliases
from .grammar import attributes, numbers, types
from .scanner import Scanner, token

# A type without nested brackets, strings or aliases, whose text alone says what it is.
SIMPLE_TYPE = r'(!?[a-z][\w$.]*(?:<[^<>\n"/!#]{0,200}>)?)(?![\w$.<-])'
_simple_type, _next_simple_type = token(SIMPLE_TYPE), token(", " + SIMPLE_TYPE)
_SIZE = "[1-9][0-9]{0,17}+"
_static_type = re.compile(
    rf"(!?[\w$.]++)<({_SIZE}(?:x{_SIZE}){{0,7}})x([a-z]\w*+)>", re.ASCII
).fullmatch


class AttributeParser(Scanner):
    """Reads tokens, types and attributes. It holds what the file has defined so far."""

    def __init__(self, source: Source, allow_unregistered: bool) -> None:
        super().__init__(source)
        self._allow_unregistered = allow_unregistered
        self._known_types: dict[str, Type] = {}
        # A shaped type for each name and element type, by their texts.
        self._containers: dict[tuple[str, str], ShapedType] = {}
        self._aliases = Aliases(self)
        self._repeats = repeats.Repeats(self._aliases)
        # The bytes of each `dense_resource`, and what each `distinct` number refers to.
        self._blobs = Blobs()
        self._distinct: dict[int, Attribute] = {}

    def at_type(self) -> bool:
        word = self.peek_keyword()
        return self.at(("!", "(")) if word is None else types.starts_type(word)

    def type(self) -> Type:
        simple = _simple_type(self._text, self.offset)
        if simple is not None:
            known = self._known_types.get(simple[1]) or self._resized_type(simple[1])
            if known is not None:
                self.offset = simple.end()
                return known
        start, expansion = self.offset, self._aliases.expansion
        self._descend()
        try:
            if simple is None:
                type = self._repeats.read(self, repeats.TYPE, types.parse_type)
            else:
                type = types.parse_type(self)
        except Error as error:
            raise self._placed(error, start) from None
        self._depth -= 1
        if (
            simple
            and simple.end() == self.offset
            and expansion == self._aliases.expansion
        ):
            # What follows a bare dialect type may belong to it another time.
            if simple[1][0] != "!" or simple[1][-1] == ">":
                self._remember_type(simple[1], type)
        return type

    def _remember_type(self, text: str, type: Type) -> None:
        self._known_types[text] = type
        if isinstance(type, ShapedType) and type._has_plain_text and type.text == text:
            if parts := _static_type(text):
                self._containers[parts[1], parts[3]] = type

    def _resized_type(self, text: str) -> Type | None:
        """Most new types of a network differ from an earlier one only in their sizes."""
        parts = _static_type(text)
        if parts is None or self._depth + 2 > limits.NESTING:
            return None
        name, sizes, element = parts.groups()
        sample = self._containers.get((name, element))
        if sample is None:
            return None
        try:
            found = sample._resized(tuple(map(int, sizes.split("x"))), text)
        except Error:
            return None
        self._known_types[text] = found
        return found

    def types(self) -> list[Type]:
        """Read one or more types with commas between."""
        found = [self.type()]
        while self._text.startswith(",", self.offset):
            simple = _next_simple_type(self._text, self.offset)
            if simple is not None and (known := self._known_types.get(simple[1])):
                self.offset = simple.end()
                found.append(known)
            else:
                self.expect(",")
                found.append(self.type())
        return found

    def optional_types(self) -> list[Type]:
        return self.types() if self.at("!") or self.at_type() else []

    def function_type(self) -> FunctionType:
        return types.parse_function_type(self)

    def shape(self) -> Shape | None:
        """Read the sizes in front of an element type: `2x?x`, or `*x` for None."""
        return types.parse_shape(self)

    def number(self, type: Type) -> IntegerAttr | FloatAttr:
        """Read a number, or a bool, that is written without its type."""
        return numbers.scalar(self, numbers.literal(self), type)

    def at_attribute(self) -> bool:
        return attributes.at_attribute(self)

    def attribute(self, type: Type | None = None) -> Attribute:
        """Read any attribute. With a `type`, a literal is written without one."""
        start = self.offset
        self._descend()
        try:
            attribute = attributes.parse_attribute(self, type)
        except Error as error:
            raise self._placed(error, start) from None
        self._depth -= 1
        return attribute

    def attr_dict(self) -> dict[str, Attribute]:
        """Read `{name = value, ...}` if it comes next."""
        if not self._text.startswith("{", self.offset) or self.at("{-#"):
            return {}
        return dict(
            self._repeats.read(self, repeats.DICTIONARY, attributes.parse_entries)
        )

    def attr_dict_with_keyword(self) -> dict[str, Attribute]:
        if not self.accept("attributes"):
            return {}
        if not self.at("{"):
            raise self.expected("'{'")
        return self.attr_dict()
