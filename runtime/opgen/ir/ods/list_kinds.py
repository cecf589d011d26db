"""The attribute kinds that hold several elements."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..builtin import attributes as builtin
from ..builtin.attribute import Attribute
from ..builtin.dense import DenseElementsAttr
from ..builtin.types import ShapedType, TensorType, Type, VectorType
from ..support.errors import Error
from ..text.parsing.attribute_parser import AttributeParser
from ..text.parsing.grammar.dense import integer_list
from ..text.parsing.scanner import token
from .carried import Carried, carry, restored
from .kinds import BOOL, Given, Kind, Plain, Untyped, _Scalar, sequence

_short_list = token(r"(\[[-0-9, ]{0,60}\])")


class Array(Kind[tuple[Plain, ...], Sequence[Given]]):
    """`[a, b]`, with elements of one kind."""

    def __init__(self, element: Kind[Plain, Given]) -> None:
        self._element = element
        self.description = f"an array, each element {element.description}"

    def holds(self, attribute: Attribute) -> bool:
        return isinstance(attribute, builtin.ArrayAttr) and all(
            map(self._element.holds, attribute.elements)
        )

    def value(self, attribute: builtin.ArrayAttr) -> tuple[Plain, ...]:
        return tuple(map(self._element.value, attribute.elements))

    def _carried(self, attribute: Any) -> Any:
        return tuple(map(self._element._carried, attribute))

    def _make_element(self, value: Any) -> Attribute:
        made = self._element.make(value)
        if isinstance(made, Untyped) and isinstance(value, Carried):
            return self._element.checked(value.attribute)
        return made

    def _convert(self, value: Any) -> Attribute:
        elements = list(map(self._make_element, sequence(value)))
        if any(isinstance(element, Untyped) for element in elements):
            raise Error("give each element as an attribute with its type")
        return builtin.ArrayAttr(elements)

    def at(self, p: AttributeParser) -> bool:
        return p.at("[")


class List(Array[Plain, Given]):
    """An array that a format writes without brackets: `a, b`."""

    def at(self, p: AttributeParser) -> bool:
        return self._element.at(p)

    def parse(self, p: AttributeParser) -> Attribute:
        elements = p.comma_list(lambda: self._element.parse(p)) if self.at(p) else []
        return builtin.ArrayAttr(elements)

    def text(self, attribute: Any) -> str:
        return ", ".join(map(self._element.text, attribute))


class DenseArray(Kind[tuple[Plain, ...], Sequence[Plain]]):
    """`array<i32: 1, 2>`, which a format writes as `[1, 2]`."""

    def __init__(self, element: _Scalar[Plain]) -> None:
        self._type, self._is_bool = element.type, element is BOOL
        self.description = f"array<{element.type}: ...>"

    def holds(self, attribute: Attribute) -> bool:
        return (
            isinstance(attribute, builtin.DenseArrayAttr)
            and attribute.element is self._type
        )

    def value(self, attribute: builtin.DenseArrayAttr) -> tuple[Plain, ...]:
        return tuple(attribute.values)

    def _carried(self, attribute: Any) -> Any:
        if self._is_bool:
            return self.value(attribute)
        return tuple(map(carry, attribute._elements))

    def _convert(self, value: Any) -> Attribute:
        return builtin.DenseArrayAttr(restored(sequence(value), self._type), self._type)

    def at(self, p: AttributeParser) -> bool:
        return p.at("[")

    def parse(self, p: AttributeParser) -> Attribute:
        if p.at("#"):
            return self.parse_qualified(p)
        return self._convert(p.bracketed("[", lambda: p.number(self._type)))

    def text(self, attribute: Any) -> str:
        return f"[{attribute._bare()}]"


class DenseInts(Kind[tuple[int, ...], Sequence[int]]):
    """Dense integers of rank 1, which a format writes as `[1, 2]`."""

    # A splat can claim any length, and these are read out in full.
    _LONGEST = 1 << 16

    def __init__(self, container: Callable[..., ShapedType], element: Type) -> None:
        # `shaped` holds a vector too, but makes a tensor.
        self._takes_vectors = container is ShapedType
        self._container = TensorType if self._takes_vectors else container
        self._element = element
        self._known: dict[str, Attribute] = {}
        self._texts: dict[tuple[bytes, Type], str] = {}
        self.description = f"a dense list of {element}"

    def holds(self, attribute: Attribute) -> bool:
        if not isinstance(attribute, DenseElementsAttr):
            return False
        count = attribute.type.element_count or 0
        is_vector = self._takes_vectors and isinstance(attribute.type, VectorType)
        container = VectorType if is_vector else self._container
        wanted = container((count,), self._element)
        return count <= self._LONGEST and attribute.type is wanted

    def value(self, attribute: DenseElementsAttr) -> tuple[int, ...]:
        values = attribute._stored_values()
        return values * attribute.type._sizes[0] if attribute.is_splat else values

    def _carried(self, attribute: Any) -> Any:
        numbers = self.value(attribute)
        return tuple([carry(builtin.IntegerAttr(n, self._element)) for n in numbers])

    def _convert(self, value: Any) -> DenseElementsAttr:
        numbers = tuple(
            [builtin.IntegerAttr(n, self._element).value for n in sequence(value)]
        )
        return DenseElementsAttr(
            numbers, self._container((len(numbers),), self._element)
        )

    def at(self, p: AttributeParser) -> bool:
        return p.at("[")

    def parse(self, p: AttributeParser) -> Attribute:
        return p._remembered(_short_list, self._known, self._parse)

    def _from_text(self, text: str, known: Mapping[str, Type]) -> Attribute | None:
        return self._known.get(text)

    def _parse(self, p: AttributeParser) -> Attribute:
        start = p.offset
        numbers = integer_list(p)
        try:
            return self._convert(numbers)
        except Error as error:
            raise p._placed(error, start) from None

    def text(self, attribute: Any) -> str:
        key = attribute.data, attribute.type
        text = self._texts.get(key)
        if text is None:
            text = str(list(self.value(attribute)))
            if len(text) < 64 and len(self._texts) < 4096:
                self._texts[key] = text
        return text
