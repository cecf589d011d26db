"""The parser that the formats and hooks of types and attributes are given."""

from __future__ import annotations

from ...builtin.attribute import Attribute
from ...builtin.attributes import FloatAttr, IntegerAttr
from ...builtin.types import FunctionType, Shape, Type
from ...support.errors import Error
from ...support.source import Source
from ...support.spelling import Blobs
from .aliases import Aliases
from .grammar import attributes, numbers, types
from .scanner import Scanner, token

# A type without nested brackets, strings or aliases, whose text alone says what it is.
SIMPLE_TYPE = r'(!?[a-z][\w$.]*(?:<[^<>\n"/!#]{0,200}>)?)(?![\w$.<-])'
_simple_type, _next_simple_type = token(SIMPLE_TYPE), token(", " + SIMPLE_TYPE)


class AttributeParser(Scanner):
    """Reads tokens, types and attributes. It holds what the file has defined so far."""

    def __init__(self, source: Source, allow_unregistered: bool) -> None:
        super().__init__(source)
        self._allow_unregistered = allow_unregistered
        self._known_types: dict[str, Type] = {}
        self._aliases = Aliases(self)
        # The bytes of each `dense_resource`, and what each `distinct` number refers to.
        self._blobs = Blobs()
        self._distinct: dict[int, Attribute] = {}

    def at_type(self) -> bool:
        word = self.peek_keyword()
        return self.at(("!", "(")) if word is None else types.starts_type(word)

    def type(self) -> Type:
        simple = _simple_type(self._text, self.offset)
        if simple is not None and (known := self._known_types.get(simple[1])):
            self.offset = simple.end()
            return known
        start, expansion = self.offset, self._aliases.expansion
        self._descend()
        try:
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
                self._known_types[simple[1]] = type
        return type

    def _known_type(self) -> Type | None:
        """Read a type if the same text has been read before."""
        simple = _simple_type(self._text, self.offset)
        if simple is None:
            return None
        self.offset = simple.end()
        return self._known_types.get(simple[1])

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
        return attributes.parse_entries(self)

    def attr_dict_with_keyword(self) -> dict[str, Attribute]:
        if not self.accept("attributes"):
            return {}
        if not self.at("{"):
            raise self.expected("'{'")
        return self.attr_dict()
