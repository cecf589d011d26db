"""Reads the constraint on an op's attribute as a kind, a default and conditions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from opgen.model.kinds import FloatKind
from opgen.spec.terms.kinds import scalar_kind

from .. import enums, upstream
from ..catalog import Catalog, dialect_of
from ..records import Record
from . import cpp
from .type_sets import Term, Types, intersection, pattern, types_of
from .types import TypeReader

_WRAPPERS = (
    "OptionalAttr",
    "DefaultValuedAttr",
    "DefaultValuedOptionalAttr",
    "ConfinedAttr",
)
# Tests without casts, and the conditions that they are for the attribute `{0}`.
_CONDITIONS = {
    r"\$_self\.getInt\(\) ([<>=!]=?) (-?\d+)": "{0} {1} {2}",
    r"\$_self\.size\(\) ([<>=!]=?) (\d+)": "len({0}) {1} {2}",
    r"!\$_self\.getValue\(\)\.isNegative\(\)": "{0} >= 0",
    r"\$_self\.getValue\(\)\.isStrictlyPositive\(\)": "{0} > 0",
    r"\$_self\.getValue\(\)\.isPowerOf2\(\)": "is_power_of_two({0})",
}
_PROPERTIES = {"bool": "Bool", "std::string": "Str", "int32_t": "I32", "int64_t": "I64"}


@dataclass(slots=True)
class Attribute:
    kind: str = "Any"
    # What the type of a Number, Typed, Dense or Type may be.
    types: Types = Types()
    is_optional: bool = False
    default: str | None = None
    # Each has `{0}` for the attribute's name.
    conditions: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    # Why a format cannot write it as the original does, if it cannot.
    syntax_gap: str = ""
    enum: Record | None = None
    # Whether it is an enum attribute that has no brackets.
    is_bare: bool = False

    def text(self, types: str = "") -> str:
        """Return the declaration, with the pattern `types` in place of its own."""
        inner = types or ("" if self.types.is_any else pattern(self.types))
        kind = f"{self.kind}[{inner}]" if inner else self.kind
        if kind == "Unit":
            return kind
        kind = f"Optional[{kind}]" if self.is_optional else kind
        return kind if self.default is None else f"{kind} = {self.default}"


class AttributeReader:
    def __init__(self, catalog: Catalog, types: TypeReader) -> None:
        self._catalog, self._types = catalog, types

    def read(self, record: Record) -> Attribute:
        if record.is_a("Property"):
            return self._property(record)
        base, confinements = record, []
        while base.is_a(*_WRAPPERS) and (inner := base.find("baseAttr")):
            confinements += [c.get("predicate") for c in base.each("attrConstraints")]
            base = inner
        found = self._base(base)
        found.is_optional = bool(record.number("isOptional"))
        for test in (each for p in confinements for each in _conjuncts(p)):
            self._refine(found, test)
        _set_default(found, record.text("defaultValue"))
        return found

    def _base(self, record: Record) -> Attribute:
        if record.is_a("AttrDef"):
            return self._defined(record)
        if record.is_a("EnumAttrInfo"):
            return Attribute(enums.enum_name(record, self._catalog), enum=record)
        if record.is_a("TypedArrayAttrBase"):
            element = self.read(record.get("elementAttr"))
            inner = Attribute(element.kind, element.types).text()
            gaps = element.gaps + [c.format("each element") for c in element.conditions]
            return Attribute(
                "Array" if inner == "Any" else f"Array[{inner}]", gaps=gaps
            )
        if record.name == "SymbolNameAttr":
            return Attribute("SymbolName")
        found = Attribute()
        for test in _conjuncts(record.find("predicate")):
            self._refine(found, test)
        return found

    def _defined(self, record: Record) -> Attribute:
        known = self._catalog.known(record)
        if known is not None:
            style = record.is_a("EnumAttr") and enums.style_of(record)
            enum = record.get("enum") if style else None
            return Attribute(known.name, enum=enum, is_bare=style == "bare")
        name = f"#{dialect_of(record)}.{record.text('mnemonic') or record.name}"
        has_short_form = dialect_of(record) != "builtin" and record.text("mnemonic")
        return Attribute(
            gaps=[f"is {name}"],
            syntax_gap=f"the short form of {name}" if has_short_form else "",
        )

    def _refine(self, found: Attribute, test: Record) -> None:
        """Narrow `found` by one conjunct of a predicate."""
        code = cpp.normalized(test.text("predExpr"))
        subject = cpp.without_casts(cpp.normalized(test.text("replacement")))
        types = None
        if match := re.fullmatch(r"isa<([\w:]+)>\(\$_self\)", code):
            _set_class(found, match[1])
            if found.kind == "Any":
                self._catalog.undefined.add(match[1])
        elif found.kind == "Type" and subject == "$_self.getValue()":
            types = self._types.nested(test.each("children")[0])
        elif found.kind == "Type" and "$_self.getValue()" in cpp.without_casts(code):
            own = cpp.without_casts(code).replace("$_self.getValue()", "$_self")
            types = self._types.test(own)
        elif found.kind in ("Number", "Dense", "Typed") and ".getType()" in code:
            types = self._type_test(cpp.without_casts(code))
        elif (condition := _condition(test)) and _can_test(found, condition):
            found.conditions.append(condition)
        elif code != "true":
            found.gaps.append(_described(test))
        if types is not None:
            found.types = intersection(found.types, Types(types.terms))
            found.gaps += types.gaps
        scalar = found.types.only.head if found.types.only else ""
        name = scalar.title() if scalar == "index" else scalar.upper()
        if found.kind == "Number" and scalar_kind(name):
            found.kind, found.types = "Bool" if name == "I1" else name, Types()

    def _type_test(self, code: str) -> Types:
        element = "$_self.getType().getElementType()"
        if element not in code:
            return self._types.test(code.replace("$_self.getType()", "$_self"))
        inner = self._types.test(code.replace(element, "$_self"))
        return Types((Term("shaped", element=Types(inner.terms)),), inner.gaps)

    def _property(self, record: Record) -> Attribute:
        """A property is carried over as the attribute that stands for it in text."""
        base = record
        while base.is_a("DefaultValuedProp", "OptionalProp", "ConfinedProp") and (
            inner := base.find("baseProperty")
        ):
            base = inner
        storage = cpp.normalized(base.text("storageType"))
        # An absent UnitProp is written `false`, which no one kind can read.
        if storage in _PROPERTIES and not base.is_a("_cls_UnitProp"):
            found = Attribute(
                _PROPERTIES[storage], is_optional=record.is_a("OptionalProp")
            )
            for test in _conjuncts(record.find("predicate")):
                if _described(test) != "true":
                    found.gaps.append(_described(test))
            if not found.is_optional:
                _set_default(found, record.text("defaultValue"))
            return found
        gap = f"a C++ property of class {storage}"
        return Attribute(is_optional=True, gaps=[gap], syntax_gap=gap)


def _conjuncts(predicate: Record | None) -> Iterator[Record]:
    if predicate is not None and predicate.is_a("And"):
        for child in predicate.each("children"):
            yield from _conjuncts(child)
    elif predicate is not None:
        yield predicate


def _described(test: Record) -> str:
    if test.is_a("CPred"):
        return cpp.quoted(test.text("predExpr"))
    inner = " or ".join(map(_described, test.each("children")))
    return cpp.quoted(f"{test.title}({inner})" if not test.is_a("Or") else inner)


def _set_class(found: Attribute, cls: str) -> None:
    if cls in upstream.ATTRIBUTE_CLASSES:
        found.kind = upstream.ATTRIBUTE_CLASSES[cls]
    elif cls not in upstream.TYPED_ATTRIBUTE_CLASSES:
        found.gaps.append(f"isa<{cls}>")
    elif found.kind == "Any":
        found.kind, scalars = upstream.TYPED_ATTRIBUTE_CLASSES[cls]
        found.types = types_of(scalars)
        if found.kind != "Number":
            found.types = Types((Term("shaped", element=found.types),))


def _can_test(found: Attribute, condition: str) -> bool:
    """Constraints see numbers and lists, but of absent lists only those of numbers."""
    if condition.startswith("len("):
        is_numbers = re.fullmatch(r"(Dense)?Array\[[SU]?I\d+\]", found.kind)
        return bool(is_numbers) or "Array" in found.kind and not found.is_optional
    return found.kind == "Number" or scalar_kind(found.kind) is not None


def _condition(test: Record) -> str | None:
    if test.is_a("Or"):
        parts = [_condition(child) for child in test.each("children")]
        known = [part for part in parts if part]
        if not known or len(known) != len(parts):
            return None
        values = [part.removeprefix("{0} == ") for part in known]
        is_listed = all(cpp.integer(value) is not None for value in values)
        return f"{{0}} in [{', '.join(values)}]" if is_listed else " or ".join(known)
    code = cpp.without_casts(cpp.normalized(test.text("predExpr")))
    for idiom, condition in _CONDITIONS.items():
        if match := re.fullmatch(idiom, code):
            return condition.format("{0}", *match.groups())
    return None


def _set_default(found: Attribute, written: str) -> None:
    code = cpp.normalized(written)
    if not code or found.kind == "Unit":
        return
    found.default = _default(found, code, written.strip())
    if found.default is None:
        found.is_optional = True
        if code not in ("{}", "nullptr", "std::nullopt"):
            found.gaps.append(f"the default {cpp.quoted(code)} is not filled in")


def _default(found: Attribute, code: str, written: str) -> str | None:
    kind, number = found.kind, cpp.integer(code)
    if found.enum is not None:
        return enums.default_of(found.enum, code)
    if kind == "Bool":
        return {"0": "false", "1": "true", "false": "false", "true": "true"}.get(code)
    if kind == "Str":
        return written if re.fullmatch(r'"[^"\\]*"', written) else None
    if scalar := scalar_kind(kind):
        if isinstance(scalar, FloatKind) and re.fullmatch(
            r"-?\d+\.\d*(e-?\d+)?f?", code
        ):
            return code.removesuffix("f")
        return None if number is None else str(number)
    if not re.fullmatch(r"\{.*\}", code):
        return None
    numbers = [cpp.integer(item) for item in code[1:-1].split(",") if item]
    if None in numbers:
        return None
    if kind.startswith(("Array", "DenseArray")):
        return str(numbers)
    term = found.types.only
    if kind == "Dense" and term and term.element and term.sizes == (len(numbers),):
        return f'"dense<{numbers}> : tensor<{len(numbers)}x{pattern(term.element)}>"'
    return None
