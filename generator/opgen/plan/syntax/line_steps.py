"""The steps that read an op from one line, by cutting it where the format has tokens."""

from __future__ import annotations

from dataclasses import dataclass

from opgen.model.members import Attribute

from ..steps import Step
from .parse_steps import Create
from .slots import Slot


@dataclass(frozen=True)
class DropStart(Step):
    text: str


@dataclass(frozen=True)
class DropEnd(Step):
    text: str


@dataclass(frozen=True)
class Piece(Step):
    """The text up to `separator`. Without one, it is the rest of the line."""

    slot: Slot
    separator: str


@dataclass(frozen=True)
class CutAttribute(Piece):
    """It stays text until the properties are looked up together."""

    # Whether the `%` of an operand follows. That tells the separator from a comma inside.
    is_before_value: bool


class CutValues(Piece):
    pass


class CutTypes(Piece):
    pass


@dataclass(frozen=True)
class FindProperties(Step):
    attributes: tuple[Attribute, ...]
    # Those from which a type is derived.
    needed: tuple[Attribute, ...]


@dataclass(frozen=True)
class GiveParts(Step):
    create: Create


LineStep = (
    DropStart
    | DropEnd
    | CutAttribute
    | CutValues
    | CutTypes
    | FindProperties
    | GiveParts
)
