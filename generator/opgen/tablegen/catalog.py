"""The names of the dialect that is being written, and those it can borrow from others."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from opgen.backends.python import names as python_names
from opgen.model import vocabulary
from opgen.model.dialects import Dialect
from opgen.model.entries import Definition
from opgen.model.kinds import Atom
from opgen.project.loading import load_dialects
from opgen.spec.source.schema import bundled_defs

from . import upstream
from .constraints import cpp
from .constraints.type_sets import MARKS
from .records import Dump, Record

Node = dict[str, Any]

_RESERVED = {
    *vocabulary.CLASSES, *vocabulary.SETS, *MARKS, *python_names.MODULE_NAMES,
    *"""Any Bool Unit Str SymbolName Visibility Dictionary Type Number Typed Dense SymbolRef
    FlatSymbolRef Array List DenseArray DenseInts Index Optional Variadic VariadicOfVariadic
    Where Int Float Keyword Shape Attribute Verbatim None True False""".split(),
}  # fmt: skip
# Kinds of numbers, and the names that type variables get.
_is_reserved = re.compile(r"[SU]?I\d+|B?F\d.*|[A-Z]\d*").fullmatch


@dataclass(frozen=True, slots=True)
class Known:
    """A type or an attribute that specs can name."""

    name: str
    # Empty if its text is kept verbatim, since then a pattern cannot look inside.
    parameters: tuple[str, ...] = ()


def dialect_of(record: Record) -> str:
    return record.get("opDialect" if record.is_a("Op") else "dialect").text("name")


def cpp_name(record: Record) -> str:
    """Return the C++ class of an op, a type, an attribute or an enum."""
    if record.is_a("Op"):
        own = record.name.partition("_")[2] or record.name
    else:
        own = record.text("cppClassName") or record.text("className")
    owner = record.get("dialect") if record.is_a("AttrOrTypeDef") else record
    return cpp.normalized(f"::{owner.text('cppNamespace').lstrip(':')}::{own}")


def _borrowed(prefix: str, definition: Definition) -> Known:
    fields = tuple(
        p.name for p in definition.parameters if not p.kind.is_a(Atom.VERBATIM)
    )
    return Known(
        f"{prefix}.{definition.ref.key}", () if definition.is_shaped else fields
    )


def _counterpart(record: Record, dialect: Dialect) -> Known | None:
    name, is_type = f"{dialect.name}.{record.text('mnemonic')}", record.is_a("TypeDef")
    for enum in () if is_type else dialect.enums:
        if enum.attribute == name:
            return Known(f"{dialect.name}.{enum.name}")
    for each in dialect.definitions:
        if (each.name, each.is_type) == (name, is_type):
            return _borrowed(dialect.name, each)
    return None


@cache
def _bundled(name: str) -> Dialect | None:
    directory = bundled_defs() / name
    return (
        load_dialects([directory])[0]
        if name.isidentifier() and directory.is_dir()
        else None
    )


class Catalog:
    def __init__(
        self, dialect: str, dumps: Sequence[Dump], others: Sequence[Dialect]
    ) -> None:
        self.dialect = dialect
        self._others = {other.name: other for other in others}
        self._taken = set(_RESERVED)
        self._classes: dict[str, dict[str, Record]] = {}
        for dump in dumps:
            for cls in ("AttrOrTypeDef", "EnumInfo", "EnumAttrInfo", "Op"):
                for record in dump.instances(cls):
                    name = cpp_name(record)
                    peers = self._classes.setdefault(name.rpartition("::")[2], {})
                    peers.setdefault(name, record)
        # `DeclareOpInterfaceMethods` copies an interface without its verifier.
        self.verifying_interfaces = {*upstream.VERIFYING_INTERFACES} | {
            record.text("cppInterfaceName")
            for dump in dumps
            for record in dump.instances("OpInterface")
            if record.text("verify").strip()
        }
        # The dialect's own types and attributes, by the names of their records.
        self.own: dict[str, Known] = {}
        self.enums: dict[str, Node] = {}
        self.enum_names: dict[tuple[str, str], str] = {}
        # The record of each enum that is an attribute, by the enum's name.
        self.enum_attributes: dict[str, Record] = {}
        self.sets: dict[str, list[str]] = {k: [v] for k, v in MARKS.items()}
        self.traits: dict[str, Node] = {}
        # C++ classes that constraints name and no spec defines.
        self.undefined: set[str] = set()

    def claim(self, *wishes: str, also: str = "") -> str:
        """Return the first free name. With `also`, that suffix is taken with it."""
        names = [
            python_names.class_name(re.sub(r"\W|^(?=\d)", "_", w, flags=re.ASCII))
            for w in wishes
            if w
        ]
        names += [f"{names[-1]}_{count}" for count in range(2, len(self._taken))]
        name = next(
            n
            for n in names
            if self._taken.isdisjoint((n, n + also))
            and not _is_reserved(n)
            and not n.endswith("_")
        )
        self._taken |= {name, name + also}
        return name

    def record_of(self, name: str, *classes: str) -> Record | None:
        """Return the record behind a C++ class, which may lack its namespace."""
        peers = self._classes.get(name.rpartition("::")[2], {})
        found = [
            record
            for full, record in peers.items()
            if f"::{full}".endswith(f"::{name}") and record.is_a(*classes)
        ]
        own = [
            r for r in found if r.is_a("Op", "AttrOrTypeDef") and self.is_own(r)
        ] or found
        return own[0] if len(own) == 1 else None

    def is_own(self, record: Record) -> bool:
        return dialect_of(record) == self.dialect

    def known_type(self, cls: str) -> Known | None:
        """Return how specs name a C++ type class, even if its record is in no dump."""
        if record := self.record_of(cls, "TypeDef"):
            return self.known(record)
        space, _, own = cls.rpartition("::")
        for prefix, other in self._others.items():
            if prefix.replace("_", "") == space.replace("_", "").lower():
                for each in other.definitions:
                    if each.is_type and own in (each.ref.key, f"{each.ref.key}Type"):
                        return _borrowed(prefix, each)
        return None

    def known(self, record: Record) -> Known | None:
        """Return how specs name a TypeDef or an AttrDef, if they can."""
        if self.is_own(record):
            return self.own.get(record.name)
        prefix = dialect_of(record)
        other = self._others.get(prefix) or _bundled(prefix)
        if other is None:
            self.undefined.add(cpp_name(record))
            return None
        return _counterpart(record, other)

    def bundled_name(self, record: Record) -> str:
        """Specs that name a bundled dialect's type must load with its replacement too."""
        bundled = _bundled(self.dialect)
        known = bundled and _counterpart(record, bundled)
        return known.name.partition(".")[2] if known else ""

    def short(self, name: str) -> str:
        """Drop the `Dialect_` that records start with."""
        head, _, rest = name.partition("_")
        is_prefix = rest[:1].isalpha() and head[:1].lower() == self.dialect[0]
        return rest if is_prefix else name
