"""Enums. A case is a plain string, and a set of flags is a frozenset of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from ..builtin.attribute import Attribute
from ..builtin.attributes import IntegerAttr
from ..builtin.types import IntegerType, Type, i32
from ..support.errors import Error, suggestion
from ..support.strings import keyword_or_string, quote, shorten
from ..text.parsing.attribute_parser import AttributeParser
from ..text.parsing.scanner import match_keyword, token
from .definitions import spell
from .kinds import Given, Kind, Plain, sequence

_in_angles = token(r"(<[\w, |]{1,80}>)")

# In a struct, a comma may end the flags as well as part them.
_next_field = token(r",\s*\w+\s*=")

Case = TypeVar("Case", bound=str)


class EnumAttr(Attribute):
    """A dialect's enum attribute: its full `name`, plain `value` and `number`."""

    __slots__ = ("_short", "name", "number", "value")

    def __init__(self, name: str, number: int, value: Any, body: str) -> None:
        self.name, self.number, self.value, self._short = name, number, value, body

    def _format(self) -> str:
        return spell("#", self.name, self._short)


class _EnumKind(Kind[Plain, Given]):
    """With an `attribute` name it is stored as that attribute, else as an integer.

    `style` is how a format writes it: `<Case>`, a bare `Case`, or a string.
    """

    def __init__(
        self,
        name: str,
        cases: Mapping[Any, int],
        *,
        attribute: str | None = None,
        storage: IntegerType = i32,
        style: str = "keyword",
        separator: str = ", ",
    ) -> None:
        self.name, self.cases = name, cases
        self._attribute, self._storage = attribute, storage
        self._style, self._separator = style, separator
        self._made: dict[int, Attribute] = {}
        self._known: dict[str, Attribute] = {}
        self.description = (
            f"#{attribute}" if attribute else f"a case of {name} as {storage}"
        )

    def from_number(self, number: int) -> Plain:
        """Return the plain value that a number stands for."""
        raise NotImplementedError

    def to_number(self, value: Any) -> int:
        raise NotImplementedError

    def case_text(self, value: Any) -> str:
        raise NotImplementedError

    def parse_case(self, p: AttributeParser) -> Plain:
        raise NotImplementedError

    def at_case(self, p: AttributeParser) -> bool:
        return p.at('"') or p.peek_keyword() in self.cases

    def _case_number(self, case: object) -> int:
        if not isinstance(case, str) or case not in self.cases:
            hint = suggestion(str(case), self.cases)
            if isinstance(self, Flags) and {"|", ","} & set(str(case)):
                hint = "; give several flags as a list"
            listed = f"; its cases are {shorten(', '.join(self.cases))}"
            raise Error(
                f"{shorten(repr(case))} is not a case of {self.name}{hint or listed}"
            )
        return self.cases[case]

    def _number_of(self, attribute: Any) -> int:
        if self._attribute is None:
            number: int = attribute.value & (1 << self._storage.width) - 1
            return number
        return int(attribute.number)

    def attribute(self, number: int) -> Attribute:
        """Return the attribute that a number stands for."""
        made = self._made.get(number)
        if made is None:
            value = self.from_number(number)
            if self._attribute is None:
                made = IntegerAttr(number, self._storage)
            else:
                text = self.case_text(value)
                body = f" {text}" if self._style == "bare" else f"<{text}>"
                made = EnumAttr(self._attribute, number, value, body)
            self._made[number] = made
        return made

    def __call__(self, value: Given) -> Attribute:
        """Return the attribute for a plain value."""
        return self.make(value)

    def _convert(self, value: Any) -> Attribute:
        return self.attribute(self.to_number(value))

    def holds(self, attribute: Attribute) -> bool:
        if self._attribute is not None:
            # By name, since a loaded dialect may have replaced the one that made it.
            return isinstance(attribute, EnumAttr) and attribute.name == self._attribute
        if (
            not isinstance(attribute, IntegerAttr)
            or attribute.type is not self._storage
        ):
            return False
        try:
            self.from_number(self._number_of(attribute))
        except Error:
            return False
        return True

    def value(self, attribute: Any) -> Plain:
        if self._attribute is None:
            return self.from_number(self._number_of(attribute))
        found: Plain = attribute.value
        return found

    def at(self, p: AttributeParser) -> bool:
        if self._attribute is not None and p.at("#"):
            return True
        return p.at("<") if self._style == "angle" else self.at_case(p)

    def _parse(self, p: AttributeParser) -> Attribute:
        """Read what follows the attribute's name."""
        if self._style == "bare":
            return self._convert(self.parse_case(p))
        p.expect("<")
        value = self.parse_case(p)
        p.expect(">")
        return self._convert(value)

    def parse(self, p: AttributeParser) -> Attribute:
        return p._remembered(_in_angles, self._known, self._parse_short)

    def _from_text(self, text: str, known: Mapping[str, Type]) -> Attribute | None:
        return self._known.get(text)

    def _parse_short(self, p: AttributeParser) -> Attribute:
        if p.at("#"):
            return self.parse_qualified(p)
        return (
            self._parse(p)
            if self._style == "angle"
            else self._convert(self.parse_case(p))
        )

    def text(self, attribute: Any) -> str:
        if self._style == "angle":
            short: str = attribute._short
            return short
        text = self.case_text(self.value(attribute))
        return quote(text) if self._style == "string" and text[0] != '"' else text


class Enum(_EnumKind[Case, Case]):
    """One of several named numbers. `cases` maps each name to its number."""

    _names: dict[int, Case] | None = None

    def from_number(self, number: int) -> Case:
        if self._names is None:
            self._names = {
                value: name for name, value in reversed([*self.cases.items()])
            }
        if number not in self._names:
            raise Error(f"{number} is not a value of {self.name}")
        return self._names[number]

    def to_number(self, value: Any) -> int:
        return self._case_number(value)

    def case_text(self, value: str) -> str:
        return keyword_or_string(value)

    def parse_case(self, p: AttributeParser) -> Case:
        start, word = p.offset, match_keyword(p._text, p.offset)
        if word is not None and word[1] in self.cases:
            p.offset = word.end()
            return self.from_number(self.cases[word[1]])
        if not p.at('"') and word is None:
            raise p.expected(f"a case of {self.name}")
        try:
            return self.from_number(self._case_number(p.keyword_or_string()))
        except Error as error:
            raise p._placed(error, start) from None


class Flags(_EnumKind[frozenset[Case], Iterable[Case] | Case]):
    """Named bits. A case of 0 is the empty set, and one of several bits is a group."""

    def from_number(self, number: int) -> frozenset[Case]:
        bits = {
            n: v for n, v in self.cases.items() if v.bit_count() == 1 and v & number
        }
        if sum(set(bits.values())) != number:
            raise Error(f"{number} is not a value of {self.name}")
        return frozenset(bits)

    def to_number(self, value: Any) -> int:
        number = 0
        for case in (value,) if isinstance(value, str) else sequence(value):
            number |= self._case_number(case)
        return number

    def case_text(self, value: Iterable[str]) -> str:
        number, names = self.to_number(value), []
        if not number:
            return keyword_or_string(
                next((n for n, v in self.cases.items() if not v), "")
            )
        groups = [
            (n, v) for n, v in reversed([*self.cases.items()]) if v.bit_count() > 1
        ]
        for name, bits in [*groups, *self.cases.items()]:
            if bits and number & bits == bits:
                names.append(name)
                number &= ~bits
        if self._attribute is None and len(names) > 1:
            return quote(self._separator.join(names))
        return self._separator.join(map(keyword_or_string, names))

    def parse_case(
        self, p: AttributeParser, in_struct: bool = False
    ) -> frozenset[Case]:
        start, mark, names = p.offset, self._separator.strip(), []
        while True:
            is_quoted, text = p.at('"'), p.keyword_or_string()
            if text in self.cases or not is_quoted:
                names.append(text)
            elif text:
                names += [part.strip() for part in text.split(mark)]
            is_last = self._attribute is None or self._style == "string" and is_quoted
            if (
                is_last
                or in_struct
                and _next_field(p._text, p.offset)
                or not p.accept(mark)
            ):
                break
        try:
            return self.from_number(self.to_number(names))
        except Error as error:
            raise p._placed(error, start) from None
