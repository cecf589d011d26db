"""An op's members as ODS declares them, before the relations between their types."""

from __future__ import annotations

from dataclasses import dataclass, field

from opgen.model.members import variable_name

from . import upstream
from .catalog import Catalog, dialect_of
from .constraints import cpp
from .constraints.attributes import Attribute, AttributeReader
from .constraints.type_sets import Types
from .constraints.types import TypeReader
from .records import Record


@dataclass(slots=True, eq=False)
class Value:
    """An operand or a result."""

    name: str
    types: Types
    # `Optional`, `Variadic`, `VariadicOfVariadic`, or empty.
    wrapper: str
    sizes: str
    # Whether a format leaves out the name of its type.
    is_short: bool
    # The C++ class of its type, if a format leaves out its name and no spec defines it.
    lacks: str

    @property
    def variable(self) -> str:
        return variable_name(self.name)

    @property
    def is_of_dialect(self) -> bool:
        """If so, only C++ knows the element type and the shape that it may have."""
        return any(term.is_of_dialect for term in self.types.terms)

    def text(self, types: str) -> str:
        arguments = f"{types}, {self.sizes}" if self.sizes else types
        return f"{self.wrapper}[{arguments}]" if self.wrapper else types


@dataclass(slots=True)
class Signature:
    attributes: dict[str, Attribute] = field(default_factory=dict)
    operands: list[Value] = field(default_factory=list)
    results: list[Value] = field(default_factory=list)

    @property
    def values(self) -> dict[str, Value]:
        return {value.name: value for value in (*self.operands, *self.results)}


def read_signature(op: Record, catalog: Catalog, types: TypeReader) -> Signature:
    found, attributes = Signature(), AttributeReader(catalog, types)
    arguments, results = list(op.members("arguments")), list(op.members("results"))
    taken = {name for name, _ in (*arguments, *results)}

    def fresh(stem: str) -> str:
        names = (f"{stem}{count or ''}" for count in range(len(taken) + 1))
        taken.add(name := next(name for name in names if name not in taken))
        return name

    for name, record in arguments:
        if record.is_a("TypeConstraint"):
            found.operands.append(
                _value(name or fresh("input"), record, catalog, types)
            )
        elif record.is_a("Attr", "Property"):
            found.attributes[name or fresh("attribute")] = attributes.read(record)
        else:
            raise op.error(f"'{name}' of '{op.name}' is no type, attribute or property")
    for name, record in results:
        found.results.append(_value(name or fresh("result"), record, catalog, types))
    for value in found.operands:
        # opgen declares the attribute that holds the sizes.
        found.attributes.pop(value.sizes, None)
    return found


def _value(name: str, record: Record, catalog: Catalog, types: TypeReader) -> Value:
    wrappers = ("VariadicOfVariadic", "Variadic", "Optional")
    wrapper = next((each for each in wrappers if record.is_a(each)), "")
    base = record.get("baseType") if wrapper else record
    cls = cpp.normalized(base.text("cppType") or base.text("cppClassName"))
    is_short = cls not in upstream.TYPE_CLASSES and bool(catalog.known_type(cls))
    return Value(
        name,
        types.constraint(base),
        wrapper,
        record.text("segmentAttrName"),
        is_short,
        "" if is_short or not _has_short_form(cls, catalog) else cls,
    )


def _has_short_form(cls: str, catalog: Catalog) -> bool:
    if cls in upstream.TYPE_CLASSES:
        return False
    if record := catalog.record_of(cls, "TypeDef"):
        return dialect_of(record) != "builtin" and any(record.arguments("parameters"))
    return cls in upstream.SHORTENED_TYPES
