"""Parses types, and the parts that dialect types and attributes share."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from ...builtin import types
from ...builtin.attribute import Attribute
from ...builtin.attributes import LayoutAttr, OpaqueAttr
from ...builtin.types import FunctionType, Shape, Type
from ...core.dialects import find_dialect, unknown_dialect
from ...support import limits
from ...support.errors import Error, suggestion
from ...support.floats import FORMATS
from ...support.source import Source
from ...support.spelling import Blobs, Spelled, full_text
from ...support.strings import shorten
from .kept_text import read_kept_text
from .scanner import SUFFIX_ID, Scanner, token

T = TypeVar("T")

# A type without nested brackets, strings or aliases, whose text alone says what it is.
_SIMPLE = r'(!?[a-z][\w$.]*(?:<[^<>\n"/!#]{0,200}>)?)(?![\w$.<-])'
_simple_type, _next_simple_type = token(_SIMPLE), token(", " + _SIMPLE)
_prefixed = re.compile(rf"[!#]({SUFFIX_ID})", re.ASCII).match
_size = token(r"([0-9]+|\?|\[\s*([0-9]+)\s*\])\s*x")
_integer_type = re.compile(r"([su]?)i([0-9]+)").fullmatch
_SIGNEDNESS: dict[str, types.Signedness] = {
    "": "signless",
    "s": "signed",
    "u": "unsigned",
}
_KEYWORDS = ("index", "none", "complex", "tuple", "tensor", "vector", "memref")


class TypeParser(Scanner):
    def __init__(self, source: Source, allow_unregistered: bool) -> None:
        super().__init__(source)
        self._allow_unregistered = allow_unregistered
        self._known_types: dict[str, Type] = {}
        # By name with its sigil: the value, its length written out, and its depth.
        self._aliases: dict[str, tuple[Any, int, int]] = {}
        self._expansion = 0
        # Names in kept text that were no alias yet, and what a first reading found for them.
        self._free_names: set[str] = set()
        self._late_aliases: dict[str, Spelled] = {}
        # The bytes of each `dense_resource`, and what each `distinct` number refers to.
        self._blobs = Blobs()
        self._distinct: dict[int, Attribute] = {}
        self._deepest = 0

    def attribute(self, type: Type | None = None) -> Attribute:
        raise NotImplementedError

    def _descend(self) -> None:
        super()._descend()
        if self._depth > self._deepest:
            self._deepest = self._depth

    def at_type(self) -> bool:
        word = self.peek_keyword()
        if word is None:
            return self.at(("!", "("))
        return word in _KEYWORDS or word in FORMATS or bool(_integer_type(word))

    def type(self) -> Type:
        simple = _simple_type(self._text, self.offset)
        if simple is not None and (known := self._known_types.get(simple[1])):
            self.offset = simple.end()
            return known
        start, expansion = self.offset, self._expansion
        self._descend()
        try:
            type = self._uncached_type()
        except Error as error:
            raise self._placed(error, start) from None
        self._depth -= 1
        if simple and simple.end() == self.offset and expansion == self._expansion:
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
        inputs = self.bracketed("(", self.type)
        self.expect("->")
        results = self.bracketed("(", self.type) if self.at("(") else [self.type()]
        return FunctionType(inputs, results)

    def shape(self) -> Shape | None:
        """Read the sizes in front of an element type: `2x?x`, or `*x` for None."""
        if self.accept("*"):
            if not self.at("x"):
                raise self.expected("'x'")
            self._skip_to(self.offset + 1)
            return None
        return self._sizes(scalable=None)

    def _sizes(self, scalable: list[bool] | None) -> Shape:
        sizes: list[int | None] = []
        while (match := _size(self._text, self.offset)) is not None:
            if scalable is not None:
                scalable.append(match[2] is not None)
            elif match[2] is not None:
                break
            digits = match[2] or match[1]
            if len(digits) > limits.NUMBER_LENGTH:
                raise self._long_number()
            sizes.append(None if digits == "?" else int(digits))
            self.offset = match.end()
        return tuple(sizes)

    def _uncached_type(self) -> Type:
        if self.at("!"):
            found: Type = self._dialect_symbol("type", types.OpaqueType)
            return found
        if self.at("("):
            return self.function_type()
        if not self.at_type():
            raise self.expected("a type")
        word = self.keyword()
        if word in FORMATS:
            return types.FloatType(word)
        if integer := _integer_type(word):
            return types.IntegerType(
                int(integer[2].lstrip("0")[:20] or 0), _SIGNEDNESS[integer[1]]
            )
        if word in ("index", "none"):
            return types.index if word == "index" else types.none
        if word == "tuple":
            return types.TupleType(self.bracketed("<", self.type))
        self.expect("<")
        type = self._container(word)
        self.expect(">")
        return type

    def _container(self, word: str) -> Type:
        if word == "complex":
            return types.ComplexType(self.type())
        if word == "vector":
            scalable: list[bool] = []
            return types.VectorType(self._sizes(scalable), self.type(), scalable)
        shape, element = self.shape(), self.type()
        if word == "tensor":
            return types.TensorType(
                shape, element, self.attribute() if self.accept(",") else None
            )
        layout = space = None
        while self.accept(","):
            extra = self.attribute()
            if space is not None:
                raise self.error("a memref's memory space comes last")
            if isinstance(extra, LayoutAttr):
                layout = extra
            else:
                space = extra
        return types.MemRefType(shape, element, layout, space)

    def _at_alias(self) -> bool:
        match = _prefixed(self._text, self.offset)
        return bool(
            match
            and "." not in match[1]
            and not self._text.startswith("<", match.end())
        )

    def _prefixed_name(self) -> str:
        match = _prefixed(self._text, self.offset)
        if match is None:
            raise self.error("expected a name after this sign")
        self._skip_to(match.end())
        return match[0]

    def _alias(self, name: str, offset: int) -> Any:
        if name not in self._aliases:
            hint = suggestion(name, self._aliases)
            raise self.error(
                f"the alias '{shorten(name)}' is not defined{hint}", offset
            )
        value, length, depth = self._aliases[name]
        self._expand(length, offset)
        self._deepest = max(self._deepest, self._depth + depth)
        if self._deepest > limits.NESTING:
            raise self.error(f"nested more than {limits.NESTING} levels deep", offset)
        return value

    def _expand(self, length: int, offset: int) -> None:
        self._expansion += length
        most = limits.ALIAS_EXPANSION + limits.ALIAS_EXPANSION_FACTOR * len(self._text)
        if self._expansion > most:
            raise self.error(f"aliases expand to more than {most} characters", offset)

    def _alias_in_text(self, name: str, offset: int) -> Spelled | None:
        """Return what a name in kept text stands for. As in MLIR, it may be undefined."""
        if name in self._aliases:
            value: Spelled = self._aliases[name][0]
        elif name in self._late_aliases:
            value = self._late_aliases[name]
            if any(n in self._late_aliases for n in full_text(value).free_names):
                raise self.error(
                    f"the alias '{shorten(name)}' depends on itself or on a later one, "
                    "so it must be defined before it is used",
                    offset,
                )
        else:
            self._free_names.add(name)
            return None
        self._expand(len(value._in_full()), offset)
        return value

    def _dialect_symbol(self, noun: str, opaque: Callable[[str], T]) -> Any:
        """Read an alias, `!dialect.name<...>` or `!dialect<name<...>>`, or those with `#`."""
        start, is_alias = self.offset, self._at_alias()
        spelled = self._prefixed_name()
        if is_alias:
            return self._alias(spelled, start)
        prefix, dot, mnemonic = spelled[1:].partition(".")
        dialect = find_dialect(prefix)
        if dialect is None:
            if not self._allow_unregistered:
                raise unknown_dialect(prefix)
            has_body = self._text.startswith("<", start + len(spelled))
            return opaque(read_kept_text(self, spelled) if has_body else spelled)
        if not dot:
            self.expect("<")
            mnemonic = self.keyword()
        places: Mapping[str, str] = (
            dialect.types if noun == "type" else dialect.attributes
        )
        definition = dialect._load(places.get(mnemonic))
        if definition is None and f"{noun}s" in dialect._opaque:
            self._skip_to(start + len(spelled))
            has_body = self._text.startswith("<", start + len(spelled))
            return opaque(read_kept_text(self, spelled) if has_body else spelled)
        if definition is None:
            hint = suggestion(mnemonic, places)
            raise Error(
                f"the dialect '{prefix}' has no {noun} '{shorten(mnemonic)}'{hint}"
            )
        body = self.offset
        is_apart = dot and start + len(spelled) < body
        if is_apart and (value := self._without_body(definition)) is not None:
            return value
        value = definition._parse(self)
        if is_apart and body < self.offset:
            raise self.error(f"no space may follow '{shorten(spelled)}'", start)
        if not dot:
            self.expect(">")
        return value

    def _without_body(self, definition: Any) -> Any:
        """Return what a name alone means, or None. As in MLIR, a blank ends the name."""
        outer = self.offset, self._depth
        self.offset = len(self._text)
        try:
            return definition._parse(self)
        except Error:
            return None
        finally:
            self.offset, self._depth = outer

    def _opaque_attribute(self, spelling: str) -> OpaqueAttr:
        return OpaqueAttr(spelling, self.type() if self.accept(":") else types.none)
