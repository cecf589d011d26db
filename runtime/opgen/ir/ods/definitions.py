"""The bases of generated types and attributes, and the values of their parameters."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from operator import index
from struct import pack
from typing import Any, ClassVar, Self, TypeVar, cast

from ..builtin.attribute import Attribute
from ..builtin.attributes import FloatAttr
from ..builtin.types import Shape, Type, f64
from ..support.errors import Error, suggestion
from ..support.spelling import FullText
from ..support.strings import is_identifier, shorten
from ..support.unknown import UNKNOWN, UNKNOWN_SIZES
from ..text.parsing.attribute_parser import AttributeParser
from ..text.parsing.grammar.kept_text import read_kept_text
from ..text.parsing.reading import parse_attribute
from .checks.scalable import Scalable

T = TypeVar("T")
# A code in bytecode, the fields behind it, and what makes a value of the class and those.
Encoding = tuple[int, tuple[str, ...], Callable[..., Any]]
_is_pretty = re.compile(r"[A-Za-z][\w.]*(?:<.*>)?", re.DOTALL | re.ASCII).fullmatch
# A bare name, or a map or a location, which may be printed as an alias.
_ends_in_name = re.compile(r"[!#][\w$.-]+\Z|\)>\Z|\bloc\(").search


def spell(sigil: str, name: str, body: str, is_open: bool = False) -> str:
    """Return `!dialect.name<...>`, or `!dialect<name ...>` if the body has no brackets.

    The parser of an `is_open` one might take what follows the body for more of it.
    """
    dialect, _, mnemonic = name.partition(".")
    if _is_pretty(mnemonic + body) and not is_open:
        return sigil + name + body
    return f"{sigil}{dialect}<{mnemonic}{body}{' ' if body.endswith('-') else ''}>"


def body_text(value: DialectType | DialectAttribute) -> str:
    """Return what follows the name of a type or attribute."""
    text = value._body()
    # A hook may join verbatim text to other text in a way that tells no printer of it.
    for name in value._parameters:
        if isinstance(parameter := getattr(value, name), FullText):
            str(parameter)
    return text


class DialectType(Type):
    _name: ClassVar[str]
    # The first token of the text after the name, if it is always the same.
    _opener: ClassVar[str] = ""
    # Whether its parser may read on behind an empty body, and behind any other.
    _is_open: ClassVar[bool] = False
    _has_open_end: ClassVar[bool] = False
    _encodings: ClassVar[tuple[Encoding, ...]] = ()

    @classmethod
    def _parse(cls, p: AttributeParser) -> Self:
        return cls._get()

    def _body(self) -> str:
        return ""

    def _format(self) -> str:
        return _full_text("!", self)


class DialectAttribute(Attribute):
    _name: ClassVar[str]
    _opener: ClassVar[str] = ""
    _is_open: ClassVar[bool] = False
    _has_open_end: ClassVar[bool] = False
    _parameters: ClassVar[tuple[str, ...]] = ()
    _encodings: ClassVar[tuple[Encoding, ...]] = ()

    @classmethod
    def _get(cls, *values: object) -> Self:
        self = object.__new__(cls)
        for name, value in zip(cls._parameters, values, strict=True):
            setattr(self, name, value)
        self._check()
        return self

    def _check(self) -> None:
        """Raise Error if the parameters do not make a valid attribute."""

    @classmethod
    def _parse(cls, p: AttributeParser) -> Self:
        return cls._get()

    def _body(self) -> str:
        return ""

    def _format(self) -> str:
        return _full_text("#", self)

    def __reduce__(self) -> tuple[object, ...]:
        return self._get, tuple(getattr(self, name) for name in self._parameters)


def _full_text(sigil: str, value: DialectType | DialectAttribute) -> str:
    body = body_text(value)
    is_open = value._has_open_end if body else value._is_open
    return spell(sigil, value._name, body, is_open)


def parse_stripped(p: AttributeParser, cls: Any) -> Any:
    """Read a type or attribute whose name a format may leave out."""
    start = p.offset
    is_type = issubclass(cls, Type)
    has_body = cls._parameters or at_stripped(p, cls)
    if has_body and not p.at("!" if is_type else "#"):
        p._descend()
        try:
            found = cls._parse(p)
        except Error as error:
            raise p._placed(error, start) from None
        p._depth -= 1
        return found
    found = p.type() if is_type else p.attribute()
    if not isinstance(found, cls):
        raise p.error(
            f"expected {'!' if is_type else '#'}{cls._name}, not {shorten(found)}",
            start,
        )
    return found


def stripped(value: Any) -> str:
    """Return the text of a type or attribute without its name, if that reads back."""
    if not isinstance(value, DialectType | DialectAttribute) or value._has_open_end:
        return str(value)
    body = body_text(value).lstrip()
    # These would be taken for the name. A map or a location may be printed as an alias.
    names = ("!",) if isinstance(value, Type) else ("#", "affine_", "loc(")
    return body if body and not body.startswith(names) else str(value)


def before_angle(text: str) -> str:
    """Add a space if the text ends in a name, or an alias, that would take a `<`."""
    return text + " " if _ends_in_name(text) else text


def parse_struct(
    p: AttributeParser, fields: Mapping[str, Callable[[], Any]], required: Iterable[str]
) -> dict[str, Any]:
    """Read `name = value, ...` in any order."""
    found: dict[str, Any] = {}

    def field() -> None:
        start, name = p.offset, p.keyword()
        if name not in fields or name in found:
            problem = "is given twice" if name in found else "is not a parameter"
            hint = suggestion(name, fields.keys() - found.keys())
            raise p.error(f"'{shorten(name)}' {problem}{hint}", start)
        p.expect("=")
        found[name] = fields[name]()

    if p.peek_keyword() is not None:
        p.comma_list(field)
    for name in required:
        if name not in found:
            raise p.error(f"the parameter '{name}' is missing")
    return found


def joined(*parts: str | None) -> str:
    """Join with commas the parts that are present."""
    return ", ".join([part for part in parts if part is not None])


_parse_once = cache(parse_attribute)


def spelled(text: str) -> Attribute:
    """Return a default that a spec gives as text. A dialect may be replaced meanwhile."""
    names_dialect = "#" in text or "!" in text
    return parse_attribute(text) if names_dialect else _parse_once(text)


def as_int(value: Any) -> int:
    if isinstance(value, Scalable):
        raise Error(f"expected an integer, not the scalable size {value}")
    try:
        return index(value)
    except TypeError:
        raise Error(f"expected an integer, not {shorten(repr(value))}") from None


def as_instance(value: object, cls: type[T]) -> T:
    if not isinstance(value, cls):
        raise Error(f"expected {cls.__name__}, not {shorten(repr(value))}")
    return value


def as_keyword(value: object) -> str:
    if not isinstance(value, str) or not is_identifier(value):
        raise Error(f"expected one word, not {shorten(repr(value))}")
    return value


def as_verbatim(value: object) -> str:
    if not isinstance(value, str) or value and value[0] + value[-1] != "<>":
        raise Error(f"expected '' or text in <...>, not {shorten(repr(value))}")
    return value


def parse_verbatim(p: AttributeParser) -> str:
    """Read `<...>` as text, or nothing."""
    return read_kept_text(p) if p.at("<") else ""


def parse_float(p: AttributeParser) -> float:
    return p.number(f64).value


def float_text(value: float) -> str:
    return FloatAttr(value)._bare()


class _Bits(float):
    """Compares by its bits, since types are interned by their parameters."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, float) and pack("d", self) == pack("d", other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(pack("d", self))


def as_float(value: Any) -> float:
    number = FloatAttr(value).value
    return _Bits(number) if repr(number) in ("-0.0", "nan") else number


def at_stripped(p: AttributeParser, cls: Any) -> bool:
    sigil = "!" if issubclass(cls, Type) else "#"
    return p.at(sigil) or bool(cls._opener) and p.peek(cls._opener)


def sizes_of(shape: Shape | None) -> tuple[int, ...]:
    """Return a shape as expressions see it."""
    if shape is None:
        return UNKNOWN_SIZES
    if None not in shape:
        return cast("tuple[int, ...]", shape)
    return tuple([UNKNOWN if size is None else size for size in shape])
