"""The steps of a generated verifier. Each error names the value that is wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from itertools import accumulate
from types import MappingProxyType
from typing import Any, TypeVar

from ...builtin import types
from ...builtin.attribute import Attribute
from ...builtin.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    TypeAttr,
    TypedAttr,
    number_attribute,
)
from ...builtin.dense import DenseElementsAttr
from ...builtin.pending import PENDING
from ...builtin.types import ShapedType, Type, VectorType, types_text
from ...core import layout
from ...core.layout import counted
from ...core.operation import Operation
from ...core.values import OpResult, Value
from ...rewriting.casts import are_compatible
from ...support.errors import Error, NoAnswer
from ...support.strings import shorten
from ...support.unknown import UNKNOWN, UNKNOWN_SIZES
from ..carried import Carried, restored
from ..kinds import Untyped
from .scalable import Scalable, sizes_in

T = TypeVar("T")
Sizes = tuple[int, ...]
# Set while a finished op is inferred again: types of pending values, to choose by.
former_types: ContextVar[Mapping[Value, Type] | None] = ContextVar(
    "former_types", default=None
)


class TypeSet:
    """A named set of types. Types are interned, so each is tested only once."""

    __slots__ = ("_known", "_test", "description")

    def __init__(self, description: str, test: Callable[[Type], bool]) -> None:
        self.description, self._test = description, test
        self._known: dict[Type, bool] = {}

    def __contains__(self, type: Type) -> bool:
        try:
            return self._known[type]
        except KeyError:
            return self._known.setdefault(type, bool(self._test(type)))

    def __str__(self) -> str:
        return self.description


def show(value: object) -> str:
    if isinstance(value, Value):
        value = value.type
    if isinstance(value, tuple | list) and value is not UNKNOWN_SIZES:
        return shorten(f"[{', '.join(map(show, value[:50]))}]")
    if isinstance(value, frozenset):
        return f"{{{', '.join(sorted(value))}}}"
    if isinstance(value, bool):
        return str(value).lower()
    return repr(value) if value is UNKNOWN or value is UNKNOWN_SIZES else shorten(value)


def mismatch(what: str, found: object, wanted: object) -> Error:
    return Error(f"{what} must be {show(wanted)}, not {show(found)}")


def unmet(condition: str, /, **values: object) -> Error:
    """Return the error for a `where` condition, with the values that it was given."""
    shown = ", ".join(f"{name} is {show(value)}" for name, value in values.items())
    return Error(f"{condition}; {shown}" if shown else condition)


def agree(name: str, first: T, first_place: str, second: T, second_place: str) -> T:
    """Return the value of a name that is bound twice, as far as either knows it."""
    if first is second or type(first) is int and first == second:
        return first
    if not first == second:
        raise disagree(name, first, first_place, second, second_place)
    merged: T = _merge(first, second)
    return merged


def disagree(
    name: str, first: object, first_place: str, second: object, second_place: str
) -> Error:
    return Error(
        f"{name} is {show(first)} in {first_place} but {show(second)} in {second_place}"
    )


def _merge(first: Any, second: Any) -> Any:
    if first is UNKNOWN or first is UNKNOWN_SIZES:
        return second
    if type(first) is tuple and second is not UNKNOWN_SIZES:
        return tuple(
            [b if a is UNKNOWN else a for a, b in zip(first, second, strict=True)]
        )
    return first


def _class_name(cls: type[Any]) -> str:
    name = getattr(cls, "_name", None)
    return f"a !{name}" if name else f"a {cls.__name__.removesuffix('Type').lower()}"


def instance(what: str, type: object, cls: type[T]) -> T:
    if not isinstance(type, cls):
        raise mismatch(what, type, _class_name(cls))
    return type


def shaped(
    what: str,
    type: Type,
    cls: type[ShapedType],
    rank: int | None = None,
    unranked: bool = False,
) -> tuple[Type, Sizes]:
    """Return the element type and sizes of a type, which needs a rank unless `unranked`."""
    if not isinstance(type, cls):
        raise mismatch(what, type, _class_name(cls))
    sizes = type._sizes
    if sizes is UNKNOWN_SIZES:
        if not unranked:
            raise mismatch(what, type, "ranked")
        return type.element, sizes if rank is None else (UNKNOWN,) * rank
    if rank is not None and len(sizes) != rank:
        raise mismatch(what, type, f"of rank {rank}")
    return type.element, sizes


def scaled(
    what: str,
    type: Type,
    cls: type[ShapedType],
    rank: int | None = None,
    unranked: bool = False,
) -> tuple[Type, Sizes]:
    """Like `shaped`, for a type that may have scalable sizes."""
    element, sizes = shaped(what, type, cls, rank, unranked)
    return element, sizes_in(type) if isinstance(type, VectorType) else sizes


def exactly(what: str, items: tuple[T, ...], count: int) -> tuple[T, ...]:
    if len(items) != count:
        raise Error(f"{what} must have {counted(count, 'element')}, not {show(items)}")
    return items


def at_least(what: str, items: tuple[T, ...], count: int) -> tuple[T, ...]:
    if len(items) < count and items is not UNKNOWN_SIZES:
        raise Error(f"{what} must have {count} or more elements, not {show(items)}")
    return items


def is_exactly(size: int, wanted: int) -> bool:
    """A size that a pattern gives as a number is not met by a dynamic one."""
    return size is not UNKNOWN and size == wanted


def first(what: str, values: Sequence[Value]) -> Type:
    if not values:
        raise Error(f"{what} needs at least one value")
    return values[0].type


def make_shaped(cls: Any, element: Type, sizes: Sizes) -> ShapedType:
    """Return a shaped type, in which unknown sizes are dynamic."""
    if Scalable in map(type, sizes):
        if cls is VectorType:
            return _scalable_vector(element, sizes)
        sizes = tuple([UNKNOWN if isinstance(n, Scalable) else n for n in sizes])
    shape: list[int | None] | None = [None if n is UNKNOWN else n for n in sizes]
    if sizes is UNKNOWN_SIZES:
        shape = None
    elif not cls._mixes_sizes and any(n is UNKNOWN for n in sizes):
        shape = [None] * len(sizes)
    made: ShapedType = cls(shape=shape, element=element)
    return made


def _scalable_vector(element: Type, sizes: Sizes) -> VectorType:
    for size in sizes:
        if size is UNKNOWN or isinstance(size, Scalable) and not size.is_size:
            raise Error(f"a vector cannot have the size {show(size)}")
    return VectorType(sizes, element, [isinstance(n, Scalable) for n in sizes])


def expect_shaped(
    what: str,
    value: Value,
    cls: type[ShapedType],
    element: Type,
    sizes: Sizes,
    static: bool = False,
    unranked: bool = False,
) -> Sizes:
    """Infer or check a type whose parts are all known. Return its sizes, as far as known."""
    found = value.type
    if isinstance(found, cls) and found.element is element:
        shape, own = found.shape, found._sizes
        # The two are one object exactly if the shape is static.
        if own is shape:
            if own == sizes:
                return own
        elif shape is not None and not static and own == sizes:
            merged: Sizes = _merge(sizes, own)
            return merged
        elif shape is None and unranked:
            return sizes
    elif unranked and found is PENDING and sizes is UNKNOWN_SIZES:
        value.type = make_shaped(cls, element, sizes)
        return sizes
    return _infer_shaped(what, value, cls, element, sizes)


def expect_scaled(
    what: str,
    value: Value,
    cls: type[ShapedType],
    element: Type,
    sizes: Sizes,
    static: bool = False,
    unranked: bool = False,
) -> Sizes:
    """Like `expect_shaped`, for a type that may have scalable sizes."""
    found = value.type
    if not isinstance(found, VectorType) or True not in found.scalable:
        return expect_shaped(what, value, cls, element, sizes, static, unranked)
    if found.element is element and (own := sizes_in(found)) == sizes:
        return own
    return _infer_shaped(what, value, cls, element, sizes)


def _infer_shaped(
    what: str, value: Value, cls: type[ShapedType], element: Type, sizes: Sizes
) -> Sizes:
    """Give a type to a value that has none. Any other is known not to fit."""
    found = value.type
    try:
        if found is PENDING and sizes is UNKNOWN_SIZES:
            raise needs_type(what)
        wanted: object = make_shaped(cls, element, sizes)
        if found is PENDING:
            assert isinstance(wanted, Type)
            value.type = wanted
            return sizes
    except Error as error:
        if found is PENDING:
            raise Error(
                f"{what} would have the shape {show(sizes)}: {error.message}"
            ) from None
        wanted = None
    if wanted is None or any(n is UNKNOWN for n in sizes) or sizes is UNKNOWN_SIZES:
        wanted = f"{_class_name(cls)} of {element} with the shape {show(sizes)}"
    raise mismatch(what, found, wanted)


def expect(what: str, value: Value, wanted: Type) -> None:
    """Infer or check a type that is known in full."""
    if value.type is not wanted:
        if value.type is not PENDING:
            raise mismatch(what, value.type, wanted)
        value.type = wanted


def expect_like(what: str, value: Value, wanted: Type) -> None:
    """Like `expect`, where a more or less exact type will do."""
    if not are_compatible(value.type, wanted):
        expect(what, value, wanted)


def expect_all(
    what: str, values: Sequence[Value], wanted: Iterable[Type], loose: bool = False
) -> None:
    """Infer or check the types of a variadic group."""
    wanted = tuple(wanted)
    found = tuple([value.type for value in values]) if values else ()
    if found == wanted:
        return
    is_as_long = len(found) == len(wanted)
    if loose and is_as_long and all(map(are_compatible, found, wanted)):
        return
    if is_as_long and set(found) == {PENDING}:
        for value, type in zip(values, wanted, strict=True):
            value.type = type
    elif (
        found == (PENDING,)
        and isinstance(result := values[0], OpResult)
        and former_types.get() is None
    ):
        op = result.owner
        before, after = op.results[: result.index], op.results[result.index + 1 :]
        op.results = (*before, *[OpResult._of(type, op, 0) for type in wanted], *after)
        for index, each in enumerate(op.results):
            each.index = index
        _resize_segment(op, len(before), len(wanted))
    else:
        raise mismatch(what, f"({types_text(found)})", f"({types_text(wanted)})")


def _resize_segment(op: Operation, start: int, size: int) -> None:
    """State the size of the group of results that has just been inferred at `start`."""
    stated = op.properties.get(layout.RESULT_SEGMENTS)
    if isinstance(stated, DenseArrayAttr):
        sizes = list(stated.values)
        sizes[list(accumulate(sizes)).index(start + 1)] = size
        resized = {layout.RESULT_SEGMENTS: layout.segments(sizes)}
        op.properties = MappingProxyType({**op.properties, **resized})


def needs_type(what: str) -> Error:
    return Error(f"the type of {what} cannot be inferred here; give it")


def given_type(value: Value) -> Type | None:
    if value.type is not PENDING:
        return value.type
    former = former_types.get()
    return former.get(value) if former else None


def given_element(value: Value) -> Type | None:
    type = given_type(value) if value.type is PENDING else value.type
    return type.element if isinstance(type, ShapedType) else None


def chosen(what: str, choice: Type | None, given: Type | None) -> Type:
    """Return a type variable that a builder's caller chooses, or that a result shows."""
    found = choice or given
    if found is None:
        raise Error(f"{what} must have an element type")
    return found


def type_in(attribute: Any) -> Type:
    """Return the type that an attribute has or holds."""
    found: Type = attribute.value if isinstance(attribute, TypeAttr) else attribute.type
    return found


def types_in(attribute: Attribute | None) -> list[Type]:
    if isinstance(attribute, ArrayAttr):
        return [type for element in attribute for type in types_in(element)]
    return [] if attribute is None else [type_in(attribute)]


def give_type(name: str, attribute: Untyped, type: Type | None) -> TypedAttr:
    value = attribute.value
    if isinstance(value, Carried) and type in (None, value.attribute.type):
        return value.attribute
    try:
        if isinstance(type, ShapedType):
            return DenseElementsAttr(restored(value, type.element), type)
        if isinstance(value, str):
            return StringAttr(value, type or types.none)
        if type is not None or isinstance(value, bool):
            number = number_attribute(value, type or types.i1)
            if (
                isinstance(number, IntegerAttr)
                and number.value != value
                and not attribute.may_wrap
            ):
                raise Error(f"{value} does not fit in {type}, which is read as signed")
            return number
        if isinstance(value, int | float):
            return IntegerAttr(value) if isinstance(value, int) else FloatAttr(value)
    except Error as error:
        raise Error(f"{name}: {error.message}") from None
    raise Error(f"{name}: the type of {attribute} is not known; give the result's type")


def attribute_type(op: Operation, name: str, hint: Type | None = None) -> Type:
    """Return the type of a typed property. A builder's plain value takes `hint`."""
    attribute: Any = op.properties.get(name)
    if attribute is None:
        raise NoAnswer(f"{name} is absent, so it has no type")
    if type(attribute) is Untyped:
        attribute = give_type(name, attribute, hint)
        op.properties = MappingProxyType({**op.properties, name: attribute})
    return type_in(attribute)
