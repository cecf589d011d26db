"""Types and attributes as ODS records."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from opgen.model import formats as f
from opgen.model import kinds as k
from opgen.model.entries import Definition
from opgen.model.kinds import Atom, Kind
from opgen.model.members import Attribute, Member
from opgen.model.problems import Problem
from opgen.plan.syntax.shape import item_of, may_be_left_out

from . import enums, names, syntax
from .behaviour import interfaces
from .constraints import ANY, Constraints
from .formats import spelled_out
from .text import cpp_float, cpp_integer, cpp_string, td_string


@dataclass(frozen=True)
class DefinitionRecord:
    entry: Definition
    name: str
    cls: str
    traits: tuple[str, ...]
    parameters: tuple[str, ...]
    format: list[str] | None
    # For a shaped type: the arguments of `get` that give it `shape` and `element`.
    clone: tuple[str, ...]

    @property
    def is_only_shaped(self) -> bool:
        return self.entry.is_shaped and len(self.parameters) == 2


def parsed_type(parameter: Attribute) -> str:
    """Return the C++ type in which the parser of a format holds a parameter."""
    if parameter.is_required and parameter.kind.is_a(Atom.STR):
        return "std::string"
    return names.parameter_type(parameter)


def _is_string(kind: Kind) -> bool:
    return kind.is_a(Atom.STR, Atom.KEYWORD, Atom.VERBATIM)


def definition_record(entry: Definition) -> DefinitionRecord:
    places = _places(entry.format)
    parameters = tuple(
        f"{_parameter(each, *places.get(each, (None, False, False)))}:${names.declared(each)}"
        for each in entry.parameters
    )
    clone = (
        each.name if each.name in ("shape", "element") else f"{names.getter(each)}()"
        for each in entry.parameters
    )
    has_hooks = entry.hooks_for("parse", "print")
    shaped = ["ShapedTypeInterface"] if entry.is_shaped else []
    return DefinitionRecord(
        entry,
        names.record(entry.ref, entry.ref.home),
        names.class_of(entry.ref),
        (*shaped, *interfaces.traits(entry)),
        parameters,
        None if has_hooks or not entry.format else spelled_out(entry.format.elements),
        tuple(clone),
    )


def _places(
    format: f.Format | None,
) -> dict[Member, tuple[f.Element | None, bool, bool]]:
    """Return each parameter's variable, whether a struct has it, and if it may be absent."""
    elements = format.all_elements if format else ()
    fields = {x for each in elements if isinstance(each, f.Struct) for x in each.fields}
    firsts = {each.first for each in elements if isinstance(each, f.Group)}
    return {
        each.member: (
            each,
            each in fields,
            each not in fields and (each in firsts or may_be_left_out(each)),
        )
        for each in elements
        if isinstance(each, f.Variable)
    }


def _parameter(
    parameter: Attribute, element: f.Element | None, in_struct: bool, may_lack: bool
) -> str:
    kind, passed = parameter.kind, names.parameter_type(parameter)
    stripped = item_of(element).stripped if element else None
    if parameter.is_required and stripped is None and (usual := _usual(parameter)):
        return usual
    text = syntax.of_parameter(kind, stripped, in_struct)
    if passed.startswith("std::optional"):
        text = f"{syntax.SYNTAX}Maybe<{text}>"
    arguments = [f'"{passed}"', f'"{text}"']
    if not parameter.is_required:
        arguments.append(td_string(_default(parameter)))
    cls = "Opgen_OptionalParameter" if may_lack else "Opgen_Parameter"
    return f"{cls}<{', '.join(arguments)}>"


def _usual(parameter: Attribute) -> str | None:
    """Return what ODS has for the parameter, if that reads and writes the same text."""
    kind = parameter.kind
    if isinstance(kind, k.TypeKind):
        allowed = Constraints(parameter.owner.home, is_inline=True).of(kind.pattern)
        if allowed == ANY:
            return '"::mlir::Type"'
        # Unlike a single constraint, this one leaves the parameter a plain type.
        return allowed if allowed.startswith("AnyTypeOf") else f"AnyTypeOf<[{allowed}]>"
    if not isinstance(kind, k.AtomKind):
        return None
    return {
        Atom.INT: '"int64_t"',
        Atom.STR: "StringRefParameter<>",
        Atom.ATTRIBUTE: '"::mlir::Attribute"',
        Atom.SHAPE: "Opgen_ShapeParameter",
    }.get(kind.atom)


def _default(parameter: Attribute) -> str:
    kind, value = parameter.kind, parameter.default
    if value is None or isinstance(kind, k.ListKind):
        return f"{names.parameter_type(parameter)}()"
    if isinstance(kind, k.EnumKind):
        return enums.value(kind.enum, value, parameter.owner.home)
    if kind.is_a(Atom.FLOAT) and isinstance(value, int | float):
        return f"::opgen::Real({cpp_float(value)})"
    if kind.is_a(Atom.BOOL):
        return str(value).lower()
    if kind.is_a(Atom.INT) and isinstance(value, int):
        return cpp_integer(value)
    text = cpp_string(str(value).lower() if isinstance(value, bool) else str(value))
    if _is_string(kind):
        return text
    noun = "Type" if isinstance(kind, k.TypeKind) else "Attribute"
    return f"::mlir::parse{noun}({text}, $_ctxt)"


def definition_problems(entry: Definition) -> Iterator[Problem]:
    hooks = entry.hooks_for("parse", "print")
    if len(hooks) == 1:
        message = f"in ODS, a '{hooks[0].role}' hook cannot stand beside a format"
        yield Problem(hooks[0].location, f"{message}; give both 'parse' and 'print'")
    for member, (_, in_struct, _) in _places(entry.format).items():
        if in_struct and names.declared(member) != member.name:
            message = f"C++ has a use for '{member.name}', which a struct would print"
            yield Problem(member.location, f"{message}; rename it")
    if entry.has_type:
        message = f"in C++, '{entry.ref.key}' is no TypedAttr"
        reason = "MLIR would print its type twice"
        yield Problem(entry.location, f"{message}, since {reason}", "warning")
