"""Carries over the dialect's types and attributes."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from opgen.backends.errors import FileError
from opgen.model.members import variable_name

from . import enums, prose, upstream
from .catalog import Catalog, Known, Node
from .constraints import cpp, integers
from .constraints.type_sets import pattern
from .constraints.types import TypeReader
from .records import Record

_optional = re.compile(r"^std::optional<(.*)>$")
_list = re.compile(r"(?:ArrayRef|SmallVector)<(.*)>").fullmatch
_SCALARS = {
    "bool": "Bool", "float": "Float", "double": "Float", "APFloat": "Float",
    "StringRef": "Str", "std::string": "Str", "AffineMap": "Attribute",
    "APInt": "Int",
}  # fmt: skip
_ZEROS = {"Int": "0", "Bool": "false", "Float": "0.0", "Str": '""'}
_ATTRIBUTES = (*upstream.ATTRIBUTE_CLASSES, *upstream.TYPED_ATTRIBUTE_CLASSES)
_VERBATIM = {"parameters": {"body": "Verbatim"}, "format": "`` $body"}


class _Unreadable(Exception):
    """A parameter takes C++ to parse."""


def _ends_in_type(record: Record) -> bool:
    """Whether the attribute is written with `: type` behind its brackets."""
    given = [p for _, p in record.arguments("parameters") if isinstance(p, Record)]
    interfaces = [trait.text("cppInterfaceName") for trait in record.each("traits")]
    return "TypedAttr" in interfaces or any(
        parameter.is_a("AttributeSelfTypeParameter") for parameter in given
    )


def _class_of(parameter: Record | str) -> str:
    text = parameter if isinstance(parameter, str) else parameter.text("cppType")
    return cpp.normalized(text)


def _ranges(record: Record) -> Iterator[str]:
    """Yield a condition for each parameter whose C++ type holds only some integers."""
    for name, given in record.arguments("parameters"):
        held = _optional.sub(r"\1", _class_of(given))
        listed = _list(held)
        if bounds := integers.bounds(listed[1] if listed else held):
            least, most = bounds
            if listed:
                yield f"all({least} <= each <= {most} for each in {variable_name(name)})"
            else:
                yield f"{least} <= {variable_name(name)} <= {most}"


class Definitions:
    """`refused` says why a record's own format cannot be used, by its name."""

    def __init__(
        self, records: Sequence[Record], catalog: Catalog, refused: Mapping[str, str]
    ) -> None:
        self._catalog, self._types = catalog, TypeReader(catalog)
        # Those that no definition can stand for, which the dialect keeps as text.
        self.opaque: list[Record] = []
        self._records: list[Record] = []
        self._reasons = dict(refused)
        for record in records:
            try:
                self._declare(record)
            except FileError:
                self.opaque.append(record)
        # Only now can every parameter's class be looked up.
        for record in self._records:
            try:
                self._parameters(record, [])
            except _Unreadable as error:
                self._reasons.setdefault(record.name, str(error))
            if record.name in self._reasons:
                catalog.own[record.name] = Known(catalog.own[record.name].name)

    def _declare(self, record: Record) -> None:
        catalog, parameters = self._catalog, dict(record.arguments("parameters"))
        if record.is_a("EnumAttr") and enums.style_of(record):
            name = enums.enum_name(record.get("enum"), catalog, record)
            catalog.own[record.name] = Known(name)
            return
        if not record.text("mnemonic") or _ends_in_type(record):
            self.opaque.append(record)
            return
        full = record.text("cppClassName")
        short = full.removesuffix("Type" if record.is_a("TypeDef") else "Attr")
        name = catalog.claim(catalog.bundled_name(record), short, full)
        catalog.own[record.name] = Known(name, tuple(parameters))
        self._records.append(record)
        if custom := prose.custom_directives(prose.format_of(record)):
            self._reasons.setdefault(record.name, ", ".join(custom))
        elif not record.has("assemblyFormat") and (
            parameters or record.number("hasCustomAssemblyFormat")
        ):
            self._reasons.setdefault(record.name, "a C++ parser")

    def nodes(self) -> list[tuple[Record, str, Node]]:
        return [
            (r, self._catalog.own[r.name].name, self._node(r)) for r in self._records
        ]

    def _node(self, record: Record) -> Node:
        node = {"mnemonic": record.text("mnemonic"), **prose.documentation(record)}
        checks = ["the C++ verifier"] if record.number("genVerifyDecl") else []
        format = prose.format_of(record)
        if reason := self._reasons.get(record.name):
            unported = {"checks": checks, "syntax": [reason], "format": format}
            return node | _VERBATIM | {"unported": unported}
        return node | {
            "parameters": self._parameters(record, checks),
            "where": list(_ranges(record)),
            "format": format,
            "unported": {"checks": checks},
        }

    def _parameters(self, record: Record, checks: list[str]) -> dict[str, str]:
        found = {}
        for name, given in record.arguments("parameters"):
            gaps: list[str] = []
            found[name] = self._parameter(name, given, gaps)
            checks += [f"{name}: {gap}" for gap in gaps]
        return found

    def _parameter(self, name: str, given: Record | str, gaps: list[str]) -> str:
        cls = _class_of(given)
        held = _optional.sub(r"\1", cls)
        kind = self._kind(held, gaps)
        if kind is None:
            raise _Unreadable(f"the C++ class {cls} of '{name}'")
        if isinstance(given, str):
            return kind
        if given.text("parser") and not given.is_a("EnumParameter"):
            raise _Unreadable(f"a C++ parser for '{name}'")
        if given.is_a("TypeConstraint"):
            types = self._types.predicate(given.get("predicate"))
            gaps[:] = types.gaps
            kind = "Type" if types.is_any else pattern(types)
        default = cpp.normalized(given.text("defaultValue"))
        if not default:
            return kind
        if default in (f"{cls}()", "std::nullopt", "nullptr", "{}"):
            is_zero = held == cls and kind in _ZEROS
            return f"{kind} = {_ZEROS[kind]}" if is_zero else f"Optional[{kind}]"
        value = self._default(held, default)
        if value is None:
            raise _Unreadable(f"the C++ default of '{name}'")
        return f"{kind} = {value}"

    def _default(self, cls: str, code: str) -> str | None:
        if info := self._catalog.record_of(cls, "EnumInfo", "EnumAttrInfo"):
            return enums.default_of(info, code)
        if (number := cpp.integer(code)) is not None:
            return json.dumps(bool(number) if cls == "bool" else number)
        return code if re.fullmatch(r'true|false|"[^"\\]*"|-?\d+\.\d+', code) else None

    def _kind(self, cls: str, gaps: list[str]) -> str | None:
        catalog = self._catalog
        if match := _list(cls):
            element = self._kind(match[1], gaps)
            return element and f"List[{element}]"
        if cls in _SCALARS or integers.bounds(cls):
            return _SCALARS.get(cls, "Int")
        if cls in _ATTRIBUTES:
            if cls != "Attribute":
                gaps.append(f"isa<{cls}>")
            return "Attribute"
        if cls in upstream.TYPE_CLASSES or catalog.record_of(cls, "TypeDef"):
            types = self._types.of_class(cls)
            gaps += types.gaps
            return "Type" if types.is_any else pattern(types)
        if info := catalog.record_of(cls, "EnumInfo", "EnumAttrInfo"):
            return enums.parameter_enum(info, catalog)
        record = catalog.record_of(cls, "AttrDef")
        # A parameter writes an enum's case alone, without the attribute's brackets.
        if (
            record is None
            or record.is_a("EnumAttr")
            and enums.style_of(record) == "angle"
        ):
            return None
        known = catalog.known(record)
        return known.name if known else None
