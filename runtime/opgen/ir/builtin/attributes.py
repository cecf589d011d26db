"""MLIR's builtin attributes, dense elements aside."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import index as _as_int
from types import MappingProxyType
from typing import Any, Self

from ..support.errors import Error
from ..support.strings import keyword_or_string, quote, shorten, to_bytes
from . import types
from .attribute import Attribute
from .types import FloatType, IndexType, IntegerType, Type


def as_attribute(value: object) -> Attribute:
    if not isinstance(value, Attribute):
        raise Error(f"expected an attribute, not {shorten(repr(value))}")
    return value


def fit_integer(value: Any, type: IntegerType | IndexType) -> int:
    """Return `value` as `type` shows it: a signless one past the top wraps around."""
    try:
        number = _as_int(value)
    except TypeError:
        raise Error(f"expected an integer, not {shorten(repr(value))}") from None
    width, signedness = type.width, type.signedness
    if number < 0:
        if signedness != "unsigned" and (~number).bit_length() < width:
            return 1 if type is types.i1 else number
    elif (length := number.bit_length()) < width or not number:
        return number
    elif length == width and signedness != "signed":
        wraps = signedness == "signless" and width > 1
        return number - (1 << width) if wraps else number
    shown = number if number.bit_length() < 400 else "this number"
    raise Error(f"{shown} does not fit in {type}")


def float_bits(value: Any, type: FloatType) -> int:
    if not isinstance(value, (int, float)):
        if not hasattr(value, "__float__"):
            raise Error(f"expected a number, not {shorten(repr(value))}")
        value = float(value)
    if value < 0 and not type._encoding.is_signed:
        raise Error(f"{type} has no sign, so it cannot hold {value}")
    return type._encoding.from_float(value)


class TypedAttr(Attribute):
    """The base of the attributes that have a `type`."""

    __slots__ = ("type",)
    type: Type


class IntegerAttr(TypedAttr):
    """`-3 : i8`."""

    __slots__ = ("value",)
    type: IntegerType | IndexType
    _is_leaf = True

    def __init__(self, value: int, type: Type = types.i64) -> None:
        if not isinstance(type, (IntegerType, IndexType)):
            raise Error(f"an integer cannot have the type {shorten(type)}")
        self.value, self.type = fit_integer(value, type), type

    def _bare(self) -> str:
        if self.type is types.i1:
            return "true" if self.value else "false"
        return str(self.value)

    def _format(self) -> str:
        if self.type is types.i1:
            return self._bare()
        return f"{self.value} : {self.type.text}"


class BoolAttr(IntegerAttr):
    """`true` or `false`: an integer of type i1."""

    __slots__ = ()

    def __init__(self, value: bool) -> None:
        self.value, self.type = bool(value), types.i1


class FloatAttr(TypedAttr):
    """`1.5 : f32`. `bits` is the exact pattern, NaN payload and all."""

    __slots__ = ("bits",)
    type: FloatType
    _is_leaf = True

    def __init__(self, value: float, type: Type = types.f64) -> None:
        if not isinstance(type, FloatType):
            raise Error(f"a float cannot have the type {shorten(type)}")
        self.bits, self.type = float_bits(value, type), type

    @classmethod
    def from_bits(cls, bits: int, type: FloatType) -> Self:
        if bits < 0 or bits.bit_length() > type.width:
            raise Error(f"this bit pattern does not fit in {type}")
        self = cls.__new__(cls)
        self.bits, self.type = bits, type
        return self

    @property
    def value(self) -> float:
        return self.type._encoding.to_float(self.bits)

    def _bare(self) -> str:
        return self.type._encoding.to_text(self.bits)

    def _format(self) -> str:
        return f"{self._bare()} : {self.type.text}"


class StringAttr(TypedAttr):
    """`"text"`, rarely with a type."""

    __slots__ = ("value",)

    def __init__(self, value: str, type: Type = types.none) -> None:
        if not isinstance(value, str):
            raise Error(f"expected a string, not {shorten(repr(value))}")
        self.value, self.type = value, types.as_type(type)

    def _format(self) -> str:
        return quote(self.value) + (
            "" if self.type is types.none else f" : {self.type}"
        )


class UnitAttr(Attribute):
    """`unit`: a flag whose presence is its meaning."""

    __slots__ = ()

    def _format(self) -> str:
        return "unit"


class TypeAttr(Attribute):
    """A type used as an attribute."""

    __slots__ = ("value",)

    def __init__(self, value: Type) -> None:
        self.value = types.as_type(value)

    def _format(self) -> str:
        return self.value.text


class SymbolRefAttr(Attribute):
    """`@name`, or a `path` through nested symbol tables: `@outer::@inner`."""

    __slots__ = ("path",)
    _is_leaf = True

    def __init__(self, root: str, *nested: str) -> None:
        self.path = tuple(StringAttr(name).value for name in (root, *nested))

    def _format(self) -> str:
        return "::".join(f"@{keyword_or_string(name)}" for name in self.path)


def untyped_text(attribute: Attribute) -> str:
    """Return the text without the type that a bare number has anyway."""
    if isinstance(attribute, IntegerAttr) and attribute.type is types.i64:
        return str(attribute.value)
    if isinstance(attribute, FloatAttr) and attribute.type is types.f64:
        if not (text := attribute._bare()).startswith("0x"):
            return text
    return str(attribute)


class ArrayAttr(Attribute):
    """`[1, "two"]`."""

    __slots__ = ("elements",)

    def __init__(self, elements: Iterable[Attribute]) -> None:
        self.elements = tuple(map(as_attribute, elements))

    def __iter__(self) -> Iterator[Attribute]:
        return iter(self.elements)

    def _format(self) -> str:
        return f"[{', '.join([untyped_text(e) for e in self.elements])}]"


def entries_text(entries: Mapping[str, Attribute]) -> str:
    """Return `a = 1, b`, sorted by name as MLIR keeps a dictionary."""
    texts = []
    for name in sorted(entries, key=to_bytes):
        key, value = keyword_or_string(name), entries[name]
        texts.append(key if isinstance(value, UnitAttr) else f"{key} = {value}")
    return ", ".join(texts)


class DictionaryAttr(Attribute):
    """`{name = 1}`."""

    __slots__ = ("entries",)

    def __init__(self, entries: Mapping[str, Attribute]) -> None:
        checked = {StringAttr(k).value: as_attribute(v) for k, v in entries.items()}
        self.entries: Mapping[str, Attribute] = MappingProxyType(checked)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (dict(self.entries),)

    def _format(self) -> str:
        return f"{{{entries_text(self.entries)}}}"


class DenseArrayAttr(Attribute):
    """`array<i32: 1, 2>`."""

    __slots__ = ("_elements", "element", "values")
    _is_leaf = True

    def __init__(
        self, values: Iterable[float | IntegerAttr | FloatAttr], element: Type
    ) -> None:
        if not isinstance(element, (IntegerType, FloatType)) or (
            element.width % 8 and element is not types.i1
        ):
            raise Error(
                f"an array holds numbers of whole bytes, not {shorten(element)}"
            )
        self.element = element
        self._elements = [number_attribute(value, element) for value in values]
        self.values: Sequence[Any] = tuple([e.value for e in self._elements])

    def _bare(self) -> str:
        return ", ".join([e._bare() for e in self._elements])

    def _format(self) -> str:
        return f"array<{self.element}{': ' if self.values else ''}{self._bare()}>"


def number_attribute(value: Any, type: Type) -> IntegerAttr | FloatAttr:
    """Return the integer, bool or float attribute that `type` calls for."""
    if isinstance(value, (IntegerAttr, FloatAttr)) and value.type is type:
        return value
    if isinstance(type, FloatType):
        return FloatAttr(value, type)
    integer = IntegerAttr(value, type)
    return BoolAttr(bool(integer.value)) if type is types.i1 else integer


class OpaqueAttr(TypedAttr):
    """An attribute that opgen holds only as its text."""

    __slots__ = ("spelling",)

    def __init__(self, spelling: str, type: Type = types.none) -> None:
        self.spelling, self.type = StringAttr(spelling).value, types.as_type(type)

    def _format(self) -> str:
        text = str(self.spelling)
        return text if self.type is types.none else f"{text} : {self.type}"

    def _alias_stem(self) -> str:
        if self.spelling.startswith("affine_map<"):
            return "#map"
        return "#set" if self.spelling.startswith("affine_set<") else ""


class DistinctAttr(OpaqueAttr):
    """`distinct[0]<1 : i32>`."""

    __slots__ = ("_inner", "_number")

    def __init__(self, number: int, inner: Attribute) -> None:
        self._number, self._inner = number, inner
        super().__init__(self._in_full())

    def _format(self) -> str:
        body = "" if isinstance(self._inner, UnitAttr) else self._inner
        return f"distinct[{self._number}]<{body}>"

    def _alias_stem(self) -> str:
        return "" if isinstance(self._inner, UnitAttr) else "#distinct"


class LayoutAttr(OpaqueAttr):
    """An affine map or a list of strides, which can lay out a memref of its `rank`."""

    __slots__ = ("is_identity", "rank")

    def __init__(self, spelling: str, rank: int, is_identity: bool = False) -> None:
        super().__init__(spelling)
        self.rank, self.is_identity = rank, is_identity


UNIT = UnitAttr()
TRUE, FALSE = BoolAttr(True), BoolAttr(False)
