"""MLIR's builtin types. Types are interned, so equal types are the same object."""

from __future__ import annotations

from collections.abc import Iterable
from math import prod
from operator import index as _as_int
from typing import Any, ClassVar, Literal, Self, cast

from ..support import limits
from ..support.errors import Error
from ..support.floats import FORMATS, Format
from ..support.spelling import FullText, spell, write_out
from ..support.strings import shorten
from ..support.unknown import UNKNOWN, UNKNOWN_SIZES
from .attribute import Attribute

Shape = tuple[int | None, ...]
Signedness = Literal["signless", "signed", "unsigned"]

_interned: dict[tuple[object, ...], Any] = {}
# MLIR gives an alias to a tuple with more members.
_LONGEST_PLAIN_TUPLE = 16
# Types refuse assignment.
_set = object.__setattr__


class _VaryingText:
    """The `text` of a type that varies. Any other has its own, which hides this."""

    def __get__(self, type: Type | None, owner: object = None) -> str:
        if type is None:
            raise AttributeError("text")
        return spell(type)


class Type:
    """The base of all types. `text` is the type as MLIR prints it."""

    text = _VaryingText()
    _full_text: str
    _parameters: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def _get(cls, *values: object) -> Self:
        key = (cls, *values)
        found: Self | None = _interned.get(key)
        if found is None:
            found = object.__new__(cls)
            for name, value in zip(cls._parameters, values, strict=True):
                _set(found, name, value)
            found._derive()
            found._check()
            text = write_out(found)
            _set(found, "_full_text", text)
            if not isinstance(text, FullText):
                _set(found, "text", text)
            # Another thread may have got there first.
            found = cast(Self, _interned.setdefault(key, found))
        return found

    def _derive(self) -> None:
        """Fill in the fields that follow from the parameters."""

    def _check(self) -> None:
        """Raise Error if the parameters do not make a valid type."""

    def _format(self) -> str:
        raise NotImplementedError

    def _alias_stem(self) -> str:
        return ""

    def _in_full(self) -> str:
        return self._full_text

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.text}>"

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("types are shared, so they cannot be changed")

    def __reduce__(self) -> tuple[object, ...]:
        return self._get, tuple(getattr(self, name) for name in self._parameters)


def as_type(value: object) -> Type:
    if not isinstance(value, Type):
        raise Error(f"expected a type, not {shorten(repr(value))}")
    return value


def _as_extra(value: object) -> Attribute | None:
    """Return an encoding, layout or memory space. A plain number is an i64, as in text."""
    if value is None or isinstance(value, Attribute):
        return value
    from .attributes import IntegerAttr, as_attribute

    return IntegerAttr(value) if isinstance(value, int) else as_attribute(value)


def as_shape(shape: Iterable[int | None] | None) -> Shape | None:
    if shape is None:
        return None
    try:
        sizes = tuple([None if n is None else _as_int(n) for n in shape])
    except TypeError:
        raise Error(f"expected sizes, not {shorten(repr(shape))}") from None
    if len(sizes) > limits.RANK:
        raise Error(f"a shape has at most {limits.RANK} sizes")
    for size in sizes:
        if size is not None and not 0 <= size < 1 << 63:
            raise Error("a size must be from 0 to 2**63 - 1, or None if it is dynamic")
    return sizes


def shape_text(shape: Shape | None) -> str:
    """Return the sizes as they stand before an element type: `2x?x`."""
    if shape is None:
        return "*x"
    return "".join(["?x" if size is None else f"{size}x" for size in shape])


def types_text(types: Iterable[Type]) -> str:
    return ", ".join([type.text for type in types])


def results_text(types: tuple[Type, ...] | list[Type]) -> str:
    """Return what follows an arrow: one type bare, or a list in parentheses."""
    if len(types) == 1 and not isinstance(types[0], FunctionType):
        return types[0].text
    return f"({types_text(types)})"


class IntegerType(Type):
    """`i32`, `si8` or `ui16`."""

    _parameters = ("width", "signedness")
    width: int
    signedness: Signedness

    def __new__(cls, width: int, signedness: Signedness = "signless") -> Self:
        return cls._get(_as_int(width), signedness)

    def _check(self) -> None:
        if not 0 <= self.width <= limits.INTEGER_WIDTH:
            raise Error(f"an integer type has at most {limits.INTEGER_WIDTH} bits")
        if self.signedness not in ("signless", "signed", "unsigned"):
            raise Error(f"{self.signedness!r} is not signless, signed or unsigned")

    def _format(self) -> str:
        prefix = {"signless": "i", "signed": "si", "unsigned": "ui"}[self.signedness]
        return f"{prefix}{self.width}"


class IndexType(Type):
    """`index`. Its constants are stored in 64 bits."""

    width: ClassVar[int] = 64
    signedness: ClassVar[Signedness] = "signed"

    def __new__(cls) -> Self:
        return cls._get()

    def _format(self) -> str:
        return "index"


class FloatType(Type):
    """A floating-point type, by MLIR's name for it: `f32`, `bf16`, `f8E4M3FN`."""

    _parameters = ("name",)
    name: str
    width: int
    _encoding: Format

    def __new__(cls, name: str) -> Self:
        if name not in FORMATS:
            raise Error(f"{name!r} is not one of {', '.join(FORMATS)}")
        return cls._get(name)

    def _derive(self) -> None:
        _set(self, "_encoding", FORMATS[self.name])
        _set(self, "width", self._encoding.width)

    def _format(self) -> str:
        return self.name


class NoneType(Type):
    """`none`."""

    def __new__(cls) -> Self:
        return cls._get()

    def _format(self) -> str:
        return "none"


class ComplexType(Type):
    """`complex<f32>`."""

    _parameters = ("element",)
    element: IntegerType | FloatType

    def __new__(cls, element: Type) -> Self:
        if not isinstance(as_type(element), IntegerType | FloatType):
            raise Error(f"complex holds integers or floats, not {shorten(element)}")
        return cls._get(element)

    def _format(self) -> str:
        return f"complex<{self.element.text}>"


class TupleType(Type):
    """`tuple<i32, f32>`."""

    _parameters = ("members",)
    members: tuple[Type, ...]

    def __new__(cls, members: Iterable[Type]) -> Self:
        return cls._get(tuple(map(as_type, members)))

    def _format(self) -> str:
        return f"tuple<{types_text(self.members)}>"

    def _alias_stem(self) -> str:
        return "!tuple" if len(self.members) > _LONGEST_PLAIN_TUPLE else ""


class FunctionType(Type):
    """`(i32, i32) -> i32`."""

    _parameters = ("inputs", "results")
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def __new__(cls, inputs: Iterable[Type], results: Iterable[Type]) -> Self:
        return cls._get(tuple(map(as_type, inputs)), tuple(map(as_type, results)))

    def _format(self) -> str:
        return f"({types_text(self.inputs)}) -> {results_text(self.results)}"


class OpaqueType(Type):
    """A type of a dialect that is not loaded, kept as it was written."""

    _parameters = ("spelling",)
    spelling: str

    def __new__(cls, spelling: str) -> Self:
        if not isinstance(spelling, str):
            raise Error(f"expected a string, not {shorten(repr(spelling))}")
        return cls._get(spelling)

    def _format(self) -> str:
        return str(self.spelling)


class ShapedType(Type):
    """An element type and a shape. None is a dynamic size, or an unranked shape."""

    shape: Shape | None
    element: Type
    # With UNKNOWN for None. A static shape is its own `_sizes`.
    _sizes: tuple[int, ...]
    # False if one dynamic size makes all of them dynamic.
    _mixes_sizes: ClassVar[bool] = True
    # True if `name<2x3xf32>` is read and printed as just that shape and element type.
    _has_plain_text: ClassVar[bool] = False

    def _derive(self) -> None:
        shape = self.shape
        if shape is None:
            shape = UNKNOWN_SIZES
        elif None in shape:
            shape = tuple([UNKNOWN if n is None else n for n in shape])
        _set(self, "_sizes", shape)

    @property
    def rank(self) -> int | None:
        return None if self.shape is None else len(self.shape)

    @property
    def is_static(self) -> bool:
        return self._sizes is self.shape

    @property
    def element_count(self) -> int | None:
        return prod(self._sizes) if self._sizes is self.shape else None

    def with_element(self, element: Type) -> Self:
        """Return the same container around another element type."""
        if as_type(element) is self.element:
            return self
        if self._parameters == ("shape", "element"):
            return self._get(self.shape, element)
        return self._get(
            *[element if n == "element" else getattr(self, n) for n in self._parameters]
        )

    def _resized(self, shape: tuple[int, ...], text: str) -> Self:
        """Return this type, whose text is plain, with another shape and so another text."""
        cls = type(self)
        key: tuple[object, ...] = (cls, shape, self.element)
        if len(self._parameters) > 2:
            key += (None,) * (len(self._parameters) - 2)
        if key not in _interned:
            made = object.__new__(cls)
            for name, value in zip(self._parameters, key[1:], strict=True):
                _set(made, name, value)
            _set(made, "_sizes", shape)
            made._check()
            _set(made, "_full_text", text)
            _set(made, "text", text)
            _interned.setdefault(key, made)
        found: Self = _interned[key]
        return found

    def _refuse_element(self, *refused: type[Type]) -> None:
        if isinstance(self.element, refused):
            kind = type(self).__name__.removesuffix("Type").lower()
            raise Error(f"a {kind} cannot hold {shorten(self.element)}")


class TensorType(ShapedType):
    """`tensor<2x?xf32>`."""

    _parameters = ("shape", "element", "encoding")
    _has_plain_text = True
    encoding: Attribute | None

    def __new__(
        cls,
        shape: Iterable[int | None] | None,
        element: Type,
        encoding: Attribute | None = None,
    ) -> Self:
        return cls._get(as_shape(shape), as_type(element), _as_extra(encoding))

    def _check(self) -> None:
        self._refuse_element(TensorType, MemRefType, FunctionType, TupleType, NoneType)
        if self.shape is None and self.encoding is not None:
            raise Error("an unranked tensor cannot have an encoding")

    def _format(self) -> str:
        encoding = "" if self.encoding is None else f", {self.encoding}"
        return f"tensor<{shape_text(self.shape)}{self.element.text}{encoding}>"


class VectorType(ShapedType):
    """`vector<2x[4]xf32>`. `scalable` has a flag for each size."""

    _parameters = ("shape", "element", "scalable")
    shape: tuple[int, ...]
    scalable: tuple[bool, ...]

    def __new__(
        cls,
        shape: Iterable[int | None] | None,
        element: Type,
        scalable: Iterable[bool] = (),
    ) -> Self:
        sizes = as_shape(shape)
        if sizes is None or not all(sizes):
            raise Error("a vector's sizes must be static and at least 1")
        flags = tuple(map(bool, scalable)) or (False,) * len(sizes)
        if len(flags) != len(sizes):
            raise Error("a vector needs one scalable flag for each size")
        return cls._get(sizes, as_type(element), flags)

    def _check(self) -> None:
        self._refuse_element(ShapedType, FunctionType, TupleType, NoneType, ComplexType)

    def _format(self) -> str:
        pairs = zip(self.shape, self.scalable, strict=True)
        sizes = "".join([f"[{n}]x" if scalable else f"{n}x" for n, scalable in pairs])
        return f"vector<{sizes}{self.element.text}>"


class MemRefType(ShapedType):
    """`memref<4x?xf32, strided<[?, 1]>, 1>`."""

    _parameters = ("shape", "element", "layout", "memory_space")
    _has_plain_text = True
    layout: Attribute | None
    memory_space: Attribute | None

    def __new__(
        cls,
        shape: Iterable[int | None] | None,
        element: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | None = None,
    ) -> Self:
        sizes = as_shape(shape)
        if layout is not None and sizes is not None:
            if getattr(layout, "rank", None) != len(sizes):
                raise Error(f"{shorten(layout)} is not a layout of rank {len(sizes)}")
            if getattr(layout, "is_identity", False):
                layout = None
        if str(memory_space).partition(" : ")[0] in ("0", "false"):
            memory_space = None
        return cls._get(
            sizes, as_type(element), _as_extra(layout), _as_extra(memory_space)
        )

    def _check(self) -> None:
        self._refuse_element(TensorType, FunctionType, TupleType, NoneType)
        if self.shape is None and self.layout is not None:
            raise Error("an unranked memref cannot have a layout")

    def _format(self) -> str:
        from .attributes import untyped_text

        extras = [a for a in (self.layout, self.memory_space) if a is not None]
        rest = "".join(f", {untyped_text(a)}" for a in extras)
        return f"memref<{shape_text(self.shape)}{self.element.text}{rest}>"


i1, i8, i16 = IntegerType(1), IntegerType(8), IntegerType(16)
i32, i64 = IntegerType(32), IntegerType(64)
f16, bf16 = FloatType("f16"), FloatType("bf16")
f32, f64 = FloatType("f32"), FloatType("f64")
f8E4M3FN, f8E5M2 = FloatType("f8E4M3FN"), FloatType("f8E5M2")
index, none = IndexType(), NoneType()
