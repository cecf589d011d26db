"""Parses attributes and locations."""

from __future__ import annotations

from ...builtin import attributes, locations, types
from ...builtin.attribute import Attribute
from ...builtin.locations import Location
from ...builtin.types import Type
from ...support.errors import Error
from ...support.strings import shorten
from .dense import DenseParser

# A format may have these words as its own, so only their bracket marks an attribute.
_OPENERS = {
    "distinct": "[",
    "affine_map": "<",
    "affine_set": "<",
    "strided": "<",
    "sparse": "<",
    "dense_resource": "<",
}
_KEYWORDS = {"true", "false", "unit", "dense", "array", "loc", *_OPENERS}


class AttributeParser(DenseParser):
    def at_attribute(self) -> bool:
        if self.at(("#", "@", '"', "[", "{")) or self.at_number():
            return True
        word = self.peek_keyword()
        if word in _OPENERS:
            return self.peek(f"{word} {_OPENERS[word]}")
        return word in _KEYWORDS or self.at_type()

    def attribute(self, type: Type | None = None) -> Attribute:
        """Read any attribute. With a `type`, a literal is written without one."""
        start = self.offset
        self._descend()
        try:
            attribute = self._attribute(type)
        except Error as error:
            raise self._placed(error, start) from None
        self._depth -= 1
        return attribute

    def _attribute(self, type: Type | None) -> Attribute:
        first = self._text[self.offset : self.offset + 1]
        if first.isdigit() or first == "-":
            return self._typed_number(type)
        if self._text.startswith("dense<", self.offset):
            self.offset += len("dense")
            return self._dense(type)
        if first == '"':
            value = self.string()
            if type is None:
                type = self.type() if self.accept(":") else types.none
            return attributes.StringAttr(value, type)
        if first == "[":
            return attributes.ArrayAttr(self.bracketed("[", self.attribute))
        if first == "{":
            return attributes.DictionaryAttr(self.attr_dict())
        if first == "@":
            path = [self.symbol_name()]
            while self.accept(": :"):
                path.append(self.symbol_name())
            return attributes.SymbolRefAttr(*path)
        if first == "#":
            found: Attribute = self._dialect_symbol("attribute", self._opaque_attribute)
            return found
        if self.peek_keyword() in _KEYWORDS:
            return self._keyword_attribute(self.keyword(), type)
        if not self.at_type():
            raise self.expected("an attribute")
        return attributes.TypeAttr(self.type())

    def _keyword_attribute(self, word: str, type: Type | None) -> Attribute:
        if word == "dense":
            return self._dense(type)
        if word in ("true", "false"):
            return attributes.TRUE if word == "true" else attributes.FALSE
        if word == "unit":
            return attributes.UNIT
        if word == "loc":
            self.expect("(")
            location = self._location()
            self.expect(")")
            return location
        if word == "array":
            self.expect("<")
            element = self.type()
            if element is types.i1 and self.accept(":"):
                flags = self.comma_list(self.boolean)
                self.expect(">")
                return attributes.DenseArrayAttr(flags, element)
            values = (
                self.comma_list(lambda: self.number(element))
                if self.accept(":")
                else []
            )
            self.expect(">")
            return attributes.DenseArrayAttr(values, element)
        if word == "distinct":
            return self._distinct_attribute()
        self.expect("<")
        return self._rare_attribute(word, type)

    def _rare_attribute(self, word: str, type: Type | None) -> Attribute:
        """Few files have these, so their parsers are loaded on demand."""
        if word == "sparse":
            from .elements import parse_sparse

            return parse_sparse(self, type)
        if word == "dense_resource":
            from ..resources import parse_resource

            return parse_resource(self, type)
        from .affine import parse_map, parse_set, parse_strides

        if word == "affine_set":
            found = parse_set(self)
        else:
            found = parse_map(self) if word == "affine_map" else parse_strides(self)
        self.expect(">")
        return found

    def _distinct_attribute(self) -> Attribute:
        self.expect("[")
        number = self.integer()
        if not 0 <= number < 1 << 64:
            raise Error("a distinct number is from 0 to 2**64 - 1")
        self.expect("] <")
        inner = attributes.UNIT if self.at(">") else self.attribute()
        self.expect(">")
        if self._distinct.setdefault(number, inner) != inner:
            raise Error(f"distinct[{number}] already refers to another attribute")
        return attributes.DistinctAttr(number, inner)

    def attr_dict(self) -> dict[str, Attribute]:
        """Read `{name = value, ...}` if it comes next."""
        entries: dict[str, Attribute] = {}
        if not self._text.startswith("{", self.offset) or self.at("{-#"):
            return entries

        def entry() -> None:
            start = self.offset
            name = self.keyword_or_string()
            if not name or name in entries:
                problem = (
                    f"'{shorten(name)}' is given twice"
                    if name
                    else "this name is empty"
                )
                raise self.error(problem, start)
            entries[name] = self.attribute() if self.accept("=") else attributes.UNIT

        self.bracketed("{", entry)
        return entries

    def attr_dict_with_keyword(self) -> dict[str, Attribute]:
        if not self.accept("attributes"):
            return {}
        if not self.at("{"):
            raise self.expected("'{'")
        return self.attr_dict()

    def _location(self) -> Location:
        self._descend()
        location = self._location_body()
        self._depth -= 1
        return location

    def _location_body(self) -> Location:
        start = self.offset
        if self.at("#"):
            found = self.attribute()
            if not isinstance(found, Location):
                raise self.error(f"{shorten(found)} is not a location", start)
            return found
        if self.at('"'):
            name = self.string()
            if self.accept(":"):
                return self._file_location(name)
            if not self.accept("("):
                return locations.NameLocation(name)
            child = self._location()
            self.expect(")")
            return locations.NameLocation(name, child)
        if self.accept("unknown"):
            return locations.UNKNOWN_LOCATION
        if self.accept("callsite ("):
            callee = self._location()
            self.expect("at")
            caller = self._location()
            self.expect(")")
            return locations.CallSiteLocation(callee, caller)
        if not self.accept("fused"):
            raise self.expected("a location")
        metadata = None
        if self.accept("<"):
            metadata = self.attribute()
            self.expect(">")
        return locations.fuse(self.bracketed("[", self._location), metadata)

    def _file_location(self, file: str) -> Location:
        line = self._position()
        if not self.accept(":"):
            return locations.FileLocation(file, line, 0)
        column, end = self._position(), None
        if self.accept("to"):
            end_line = line if self.at(":") else self._position()
            self.expect(":")
            end = end_line, self._position()
        return locations.FileLocation(file, line, column, end)

    def _position(self) -> int:
        start, number = self.offset, self.integer()
        if not 0 <= number < 1 << 32:
            raise self.error("a line or column is from 0 to 2**32 - 1", start)
        return number
