"""The C++ and TableGen names that spec names get."""

from __future__ import annotations

import re

from opgen.model.members import Member
from opgen.model.references import Namespace, Ref
from opgen.model.words import camel_case

_SUFFIXES = {"ops": "Op", "types": "Type", "attributes": "Attr"}


def _identifier(text: str) -> str:
    name = re.sub(r"\W", "_", text, flags=re.ASCII)
    return f"X{name}" if not name or name[0].isdigit() else name


def stem(home: Namespace) -> str:
    """Return what the dialect's files and its class start with."""
    return _identifier(camel_case(home.package))


def namespace(home: Namespace) -> str:
    return f"::mlir::{_identifier(home.dialect)}"


def class_of(ref: Ref) -> str:
    """Return the class of an op, a type or an attribute, or the `enum class`."""
    name = _identifier(ref.class_name or camel_case(ref.key))
    suffix = _SUFFIXES.get(ref.section, "")
    return name if name.endswith(suffix) else name + suffix


def qualified(ref: Ref) -> str:
    return f"{namespace(ref.home)}::{class_of(ref)}"


def declared(member: Member) -> str:
    """Return what follows `$` in TableGen."""
    return member.name


def getter(member: Member) -> str:
    """Return the accessor that mlir-tblgen writes. An attribute also has one with `Attr`."""
    name = re.sub(r"_([a-z])", lambda found: found[1].upper(), declared(member))
    return f"get{name[0].upper()}{name[1:]}"
