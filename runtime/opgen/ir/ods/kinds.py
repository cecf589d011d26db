"""Attribute kinds: which attributes an op accepts, their plain values, and their syntax."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar, cast

from ..builtin import attributes as builtin
from ..builtin import types
from ..builtin.attribute import Attribute
from ..builtin.dense import DenseElementsAttr
from ..builtin.types import Type
from ..support.errors import Error
from ..support.strings import keyword_or_string, shorten
from ..text.parsing.attribute_parser import AttributeParser
from ..text.parsing.line_constants import read_dense, read_number
from ..text.parsing.scanner import token
from .carried import Carried, carry, restored
from .definitions import at_stripped, stripped

_small_number = token(r"([0-9]{1,4})(?![\w.])")
_BOOLEANS = {"true": builtin.TRUE, "false": builtin.FALSE}

Plain = TypeVar("Plain")
Given = TypeVar("Given")
A = TypeVar("A", bound=Attribute)
T = TypeVar("T", bound=Type)


class Kind(Generic[Plain, Given]):
    """An accessor returns a `Plain`. A builder takes a `Given`, or the attribute itself."""

    description = "an attribute"

    def holds(self, attribute: Attribute) -> bool:
        return True

    def value(self, attribute: Any) -> Plain:
        found: Plain = attribute
        return found

    def _carried(self, attribute: Any) -> Any:
        """Like `value`, but its numbers and strings remember their attributes."""
        return self.value(attribute)

    def _convert(self, value: Any) -> Attribute:
        raise Error(f"expected {self.description}, not {shorten(repr(value))}")

    def make(self, value: Given | Attribute) -> Attribute:
        return self.checked(
            value if isinstance(value, Attribute) else self._convert(value)
        )

    def checked(self, attribute: Attribute) -> Attribute:
        if not self.holds(attribute):
            raise Error(f"expected {self.description}, not {shorten(attribute)}")
        return attribute

    def at(self, p: AttributeParser) -> bool:
        """Whether such an attribute comes next."""
        return p.at_attribute()

    def parse(self, p: AttributeParser) -> Attribute:
        """Read the short form that an assembly format uses."""
        return self.parse_qualified(p)

    def _from_text(self, text: str, known: Mapping[str, Type]) -> Attribute | None:
        """Return what `parse` makes of `text` whatever follows it, if that is easily told."""
        return None

    def parse_qualified(self, p: AttributeParser) -> Attribute:
        start, attribute = p.offset, p.attribute()
        try:
            return self.checked(attribute)
        except Error as error:
            raise p._placed(error, start) from None

    def text(self, attribute: Any) -> str:
        return str(attribute)


def sequence(value: Any) -> Iterable[Any]:
    if isinstance(value, (str, bytes)) or not isinstance(value, Iterable):
        raise Error(f"expected a sequence, not {shorten(repr(value))}")
    return value


class Instance(Kind[A, A]):
    """Any attribute of a class. That of a dialect drops its name in a format."""

    def __init__(self, cls: type[A]) -> None:
        self._class: Any = cast(Any, cls)
        self._is_dialects = hasattr(cls, "_parse")
        self.description = (
            f"#{self._class._name}" if self._is_dialects else cls.__name__
        )

    def holds(self, attribute: Attribute) -> bool:
        return isinstance(attribute, self._class)

    def at(self, p: AttributeParser) -> bool:
        return at_stripped(p, self._class) if self._is_dialects else p.at_attribute()

    def parse(self, p: AttributeParser) -> Attribute:
        if not self._is_dialects or p.at("#"):
            return self.parse_qualified(p)
        attribute: Attribute = self._class._parse(p)
        return attribute

    def text(self, attribute: Any) -> str:
        return stripped(attribute) if self._is_dialects else str(attribute)


class _Scalar(Kind[Plain, Plain]):
    def __init__(self, type: Type) -> None:
        self.type = type
        self.description = f"a number of type {type}"

    def holds(self, attribute: Attribute) -> bool:
        is_number = isinstance(attribute, (builtin.IntegerAttr, builtin.FloatAttr))
        return is_number and getattr(attribute, "type", None) is self.type

    def value(self, attribute: Any) -> Plain:
        found: Plain = attribute.value
        return found

    def _carried(self, attribute: Any) -> Any:
        return self.value(attribute) if self is BOOL else carry(attribute)

    def _convert(self, value: Any) -> Attribute:
        if isinstance(value, Carried):
            value = restored(value, self.type)
        return builtin.number_attribute(value, self.type)

    def at(self, p: AttributeParser) -> bool:
        return p.at_number() or self.type is types.i1 and BOOL.at(p)

    def parse(self, p: AttributeParser) -> Attribute:
        return self.parse_qualified(p) if p.at("#") else p.number(self.type)

    def text(self, attribute: Any) -> str:
        bare: str = attribute._bare()
        return bare


class Integer(_Scalar[int]):
    """An integer of one type, which a format leaves out."""

    def __init__(self, type: Type) -> None:
        super().__init__(type)
        self._known: dict[str, Attribute] = {}

    def parse(self, p: AttributeParser) -> Attribute:
        return p._remembered(_small_number, self._known, super().parse)

    def text(self, attribute: Any) -> str:
        return (
            super().text(attribute) if self.type is types.i1 else str(attribute.value)
        )

    def _from_text(self, text: str, known: Mapping[str, Type]) -> Attribute | None:
        is_plain = len(text) < 19 and text.isascii() and text.isdigit()
        if not is_plain or self.type is types.i1:
            return None
        return builtin.IntegerAttr(int(text), self.type)


class Float(_Scalar[float]):
    """A float of one type, which a format leaves out."""


class _Bool(_Scalar[bool]):
    def __init__(self) -> None:
        super().__init__(types.i1)
        self.description = "true or false"

    def value(self, attribute: builtin.IntegerAttr) -> bool:
        return attribute.value != 0

    def at(self, p: AttributeParser) -> bool:
        return p.peek_keyword() in ("true", "false")

    def parse(self, p: AttributeParser) -> Attribute:
        if p.at(("t", "f")):
            return builtin.TRUE if p.boolean() else builtin.FALSE
        return super().parse(p)

    def _from_text(self, text: str, known: Mapping[str, Type]) -> Attribute | None:
        return _BOOLEANS.get(text)

    def text(self, attribute: Any) -> str:
        return "true" if attribute.value else "false"


class _Unit(Kind[bool, bool]):
    description = "a unit attribute"

    def holds(self, attribute: Attribute) -> bool:
        return isinstance(attribute, builtin.UnitAttr)

    def value(self, attribute: Attribute) -> bool:
        return True

    def _convert(self, value: Any) -> Attribute:
        return builtin.UNIT if value is True else super()._convert(value)

    def at(self, p: AttributeParser) -> bool:
        return p.peek("unit")


class _String(Kind[str, str]):
    description = "a string"

    def holds(self, attribute: Attribute) -> bool:
        return isinstance(attribute, builtin.StringAttr)

    def value(self, attribute: builtin.StringAttr) -> str:
        return attribute.value

    def _carried(self, attribute: Any) -> Any:
        return carry(attribute)

    def _convert(self, value: Any) -> Attribute:
        if isinstance(value, Carried) and isinstance(value, str):
            return value.attribute
        return builtin.StringAttr(value)

    def at(self, p: AttributeParser) -> bool:
        return p.at('"')

    def parse(self, p: AttributeParser) -> Attribute:
        return self.parse_qualified(p) if p.at("#") else builtin.StringAttr(p.string())


class _SymbolName(_String):
    def at(self, p: AttributeParser) -> bool:
        return p.at("@")

    def parse(self, p: AttributeParser) -> Attribute:
        return builtin.StringAttr(p.symbol_name())

    def text(self, attribute: Any) -> str:
        return "@" + keyword_or_string(attribute.value)


class _Visibility(_String):
    description = '"public", "private" or "nested"'
    _WORDS = ("public", "private", "nested")

    def holds(self, attribute: Attribute) -> bool:
        return (
            isinstance(attribute, builtin.StringAttr) and attribute.value in self._WORDS
        )

    def at(self, p: AttributeParser) -> bool:
        return p.peek_keyword() in self._WORDS

    def parse(self, p: AttributeParser) -> Attribute:
        if not self.at(p):
            raise p.expected("public, private or nested")
        return builtin.StringAttr(p.keyword())

    def text(self, attribute: Any) -> str:
        return str(attribute.value)


class _SymbolRef(Kind[builtin.SymbolRefAttr, "builtin.SymbolRefAttr | str"]):
    description = "a symbol reference"

    def holds(self, attribute: Attribute) -> bool:
        return isinstance(attribute, builtin.SymbolRefAttr)

    def _convert(self, value: Any) -> Attribute:
        return builtin.SymbolRefAttr(value)

    def at(self, p: AttributeParser) -> bool:
        return p.at("@")


class _FlatSymbolRef(Kind[str, str]):
    description = "a reference to one symbol, such as @name"

    def holds(self, attribute: Attribute) -> bool:
        return isinstance(attribute, builtin.SymbolRefAttr) and len(attribute.path) == 1

    def value(self, attribute: builtin.SymbolRefAttr) -> str:
        return attribute.path[0]

    def _convert(self, value: Any) -> Attribute:
        return builtin.SymbolRefAttr(value)

    def at(self, p: AttributeParser) -> bool:
        return p.at("@")


class TypeOf(Kind[T, T]):
    """A type, of one class."""

    def __init__(self, cls: type[T]) -> None:
        self._class = cls
        self.description = "a type" if cls is Type else f"a {cls.__name__}"

    def holds(self, attribute: Attribute) -> bool:
        return isinstance(attribute, builtin.TypeAttr) and isinstance(
            attribute.value, self._class
        )

    def value(self, attribute: Any) -> T:
        found: T = attribute.value
        return found

    def _convert(self, value: Any) -> Attribute:
        return builtin.TypeAttr(value)

    def at(self, p: AttributeParser) -> bool:
        return p.at_type()


class Untyped(Attribute):
    """A plain value given to a builder, until the op's constraints find its type."""

    __slots__ = ("may_wrap", "value")

    def __init__(self, value: object, may_wrap: bool = True) -> None:
        self.value, self.may_wrap = value, may_wrap

    def _format(self) -> str:
        return shorten(repr(self.value))


class _Number(Kind[float, "float | builtin.IntegerAttr | builtin.FloatAttr"]):
    description = "a number"

    def holds(self, attribute: Attribute) -> bool:
        return isinstance(attribute, (builtin.IntegerAttr, builtin.FloatAttr, Untyped))

    def value(self, attribute: builtin.IntegerAttr | builtin.FloatAttr) -> float:
        return attribute.value

    def _carried(self, attribute: Any) -> Any:
        return carry(attribute, has_own_type=True)

    def _convert(self, value: Any) -> Attribute:
        # The accessor gives a plain number back, and it must be the same one.
        return Untyped(value, may_wrap=False)

    def at(self, p: AttributeParser) -> bool:
        return p.at_number() or BOOL.at(p)

    def _from_text(self, text: str, known: Mapping[str, Type]) -> Attribute | None:
        return read_number(text, known)


class _Typed(Kind[builtin.TypedAttr, Any]):
    description = "an attribute with a type"

    def holds(self, attribute: Attribute) -> bool:
        return isinstance(attribute, (builtin.TypedAttr, Untyped))

    def at(self, p: AttributeParser) -> bool:
        is_word = p.peek_keyword() in (
            "true",
            "false",
            "dense",
            "dense_resource",
            "sparse",
        )
        return is_word and p.at_attribute() or p.at(('"', "#")) or p.at_number()

    def _from_text(self, text: str, known: Mapping[str, Type]) -> Attribute | None:
        return read_dense(text, known) or read_number(text, known)

    def _convert(self, value: Any) -> Attribute:
        return Untyped(value)


class _Dense(Kind[DenseElementsAttr, Any]):
    description = "dense elements"

    def holds(self, attribute: Attribute) -> bool:
        return isinstance(attribute, (DenseElementsAttr, Untyped))

    def _convert(self, value: Any) -> Attribute:
        return Untyped(value)

    def at(self, p: AttributeParser) -> bool:
        return p.peek("dense")

    def _from_text(self, text: str, known: Mapping[str, Type]) -> Attribute | None:
        return read_dense(text, known)


class _Dictionary(Kind[Mapping[str, Attribute], Mapping[str, Attribute]]):
    description = "a dictionary"

    def holds(self, attribute: Attribute) -> bool:
        return isinstance(attribute, builtin.DictionaryAttr)

    def value(self, attribute: builtin.DictionaryAttr) -> Mapping[str, Attribute]:
        return attribute.entries

    def _convert(self, value: Any) -> Attribute:
        is_mapping = isinstance(value, Mapping)
        return builtin.DictionaryAttr(value) if is_mapping else super()._convert(value)

    def at(self, p: AttributeParser) -> bool:
        return p.at("{")


ANY: Kind[Attribute, Attribute] = Kind()
BOOL, UNIT = _Bool(), _Unit()
STRING, SYMBOL_NAME, VISIBILITY = _String(), _SymbolName(), _Visibility()
SYMBOL_REF, FLAT_SYMBOL_REF = _SymbolRef(), _FlatSymbolRef()
NUMBER, TYPED, DENSE, DICTIONARY = _Number(), _Typed(), _Dense(), _Dictionary()
