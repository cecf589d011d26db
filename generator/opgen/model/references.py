"""How one part of the model names another."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field

from .problems import Location


@dataclass(frozen=True)
class Native:
    """What a spec says about the compiled counterpart of a dialect or an entry."""

    name: str = ""
    declarations: str = ""
    # Of a dialect. With a header, it is compiled elsewhere.
    namespace: str = ""
    header: str = ""
    library: str = ""
    # Of an enum: the class of its attribute.
    attribute: str = ""
    # Of a type or an attribute: parameters, and what reads each.
    getters: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, eq=False)
class Namespace:
    """A dialect as seen from outside. A back end picks names that hide nothing in it."""

    dialect: str
    # What its output is called: the name of its directory, as a rule.
    package: str
    is_bundled: bool
    # The section and key of each enum, set, type, attribute and kind.
    definitions: tuple[tuple[str, str], ...] = field(repr=False)
    # The packages of the other dialects that its specs mention.
    mentions: frozenset[str] = field(repr=False)
    native: Native = field(default=Native(), repr=False)


@dataclass(frozen=True)
class Ref:
    """An entry of a spec."""

    section: str
    key: str
    home: Namespace
    # The name of its spec file.
    file: str
    location: Location = field(compare=False, repr=False)
    # For a type or an attribute: the literal that its text always starts with.
    opener: str = ""
    # For an op: its `class` key, and whether it has a `prefix`, so that keys may repeat.
    class_name: str | None = None
    has_prefix: bool = False
    native: Native = field(default=Native(), compare=False, repr=False)


class BuiltinClass(enum.Enum):
    """A family of builtin types, by its name in specs."""

    INTEGER = "AnyInteger"
    FLOAT = "AnyFloat"
    TENSOR = "tensor"
    VECTOR = "vector"
    MEMREF = "memref"
    SHAPED = "shaped"
    COMPLEX = "complex"
    TUPLE = "tuple"
    FUNCTION = "function"


TypeClass = BuiltinClass | Ref
