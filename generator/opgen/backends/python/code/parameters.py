"""Prints how one parameter of a type or an attribute is stored, read and written."""

from __future__ import annotations

from typing import NamedTuple

from opgen.model import kinds as k
from opgen.model.kinds import Atom, Kind
from opgen.model.members import Attribute
from opgen.model.references import Ref, TypeClass

from ..modules import Module
from .fstrings import Field
from .kinds import default_value


class _Syntax(NamedTuple):
    # `{}` stands for the value.
    check: str
    # A method of the parser, or a function that takes it.
    parse: str
    is_next: str
    # None if `str` gives its text.
    text: str | None = None


_ATOMS = {
    Atom.INT: _Syntax("ods.as_int({})", "p.integer", "p.at_number()"),
    Atom.FLOAT: _Syntax(
        "ods.as_float({})", "parse_float", "p.at_number()", "ods.float_text({})"
    ),
    Atom.BOOL: _Syntax(
        "ods.as_instance({}, bool)", "p.boolean", "ods.BOOL.at(p)", "str({}).lower()"
    ),
    Atom.STR: _Syntax(
        "ods.as_instance({}, str)", "p.string", "ods.STRING.at(p)", "ods.quote({})"
    ),
    Atom.KEYWORD: _Syntax(
        "ods.as_keyword({})", "p.keyword", "p.peek_keyword() is not None"
    ),
    Atom.VERBATIM: _Syntax("ods.as_verbatim({})", "parse_verbatim", 'p.at("<")'),
    Atom.SHAPE: _Syntax("ods.as_shape({})", "p.shape", "True", "ods.shape_text({})"),
    Atom.ATTRIBUTE: _Syntax("", "p.attribute", "p.at_attribute()"),
}
_TYPE = _Syntax("", "p.type", "p.at_type()")


def _syntax(kind: Kind) -> _Syntax:
    if isinstance(kind, k.TypeKind):
        return _TYPE
    return _ATOMS[kind.atom if isinstance(kind, k.AtomKind) else Atom.ATTRIBUTE]


def _class(kind: Kind) -> TypeClass | None:
    if isinstance(kind, k.TypeKind):
        return kind.cls
    return kind.ref if isinstance(kind, k.ClassKind) else None


def checked(module: Module, kind: Kind, value: str) -> str:
    """Return a constructor's argument as it is stored."""
    if isinstance(kind, k.ListKind):
        each = checked(module, kind.element, "each")
        return f"tuple({each} for each in ods.sequence({value}))"
    if isinstance(kind, k.EnumKind):
        enum = module.enum_kind(kind.enum.ref)
        return f"{enum}.from_number({enum}.to_number({value}))"
    if cls := _class(kind):
        return f"ods.as_instance({value}, {module.ref(cls)})"
    if check := _syntax(kind).check:
        return check.format(value)
    base = "Type" if isinstance(kind, k.TypeKind) else "Attribute"
    return f"ods.as_instance({value}, {module.ir}.{base})"


def absent_value(module: Module, parameter: Attribute) -> str:
    """Return what a parameter holds when it is not given."""
    kind, default = parameter.kind, parameter.default
    if default is None:
        return "()" if isinstance(kind, k.ListKind) else "None"
    code = default_value(module, kind, default)
    return checked(module, kind, code) if k.holds_flags(kind) or _class(kind) else code


def is_present(module: Module, parameter: Attribute, value: str) -> str:
    if isinstance(parameter.kind, k.ListKind) or parameter.default is False:
        return value
    if parameter.default is None:
        return f"{value} is not None"
    if parameter.default is True:
        return f"not {value}"
    return f"{value} != {absent_value(module, parameter)}"


def reading(module: Module, kind: Kind, stripped: Ref | None) -> str:
    """`stripped` is the class of the parameter or its items, if its name is left out."""
    if isinstance(kind, k.ListKind):
        items = f"tuple(p.comma_list({reader(module, kind.element, stripped)}))"
        return f"{items} if {is_next(module, kind, stripped)} else ()"
    if isinstance(kind, k.EnumKind):
        return f"{module.enum_kind(kind.enum.ref)}.parse_case(p)"
    if stripped is not None:
        return f"ods.parse_stripped(p, {module.ref(stripped)})"
    parse = _syntax(kind).parse
    code = f"{parse}()" if parse.startswith("p.") else f"ods.{parse}(p)"
    cls = _class(kind)
    return f"ods.as_instance({code}, {module.ref(cls)})" if cls else code


def reader(module: Module, kind: Kind, stripped: Ref | None) -> str:
    """Return a function that does the `reading`."""
    is_plain = isinstance(kind, k.AtomKind | k.TypeKind) and not _class(kind)
    if is_plain and _syntax(kind).parse.startswith("p."):
        return _syntax(kind).parse
    return f"lambda: {reading(module, kind, stripped)}"


def field_reader(module: Module, kind: Kind, stripped: Ref | None) -> str:
    """Like `reader`, in a struct, where a comma would start the next field."""
    if isinstance(kind, k.ListKind):
        return (
            f'lambda: tuple(p.bracketed("[", {reader(module, kind.element, stripped)}))'
        )
    if isinstance(kind, k.EnumKind) and kind.enum.is_flags:
        return (
            f"lambda: {module.enum_kind(kind.enum.ref)}.parse_case(p, in_struct=True)"
        )
    return reader(module, kind, stripped)


def is_next(module: Module, kind: Kind, stripped: Ref | None) -> str:
    kind = k.unlisted(kind)
    if isinstance(kind, k.EnumKind):
        return f"{module.enum_kind(kind.enum.ref)}.at_case(p)"
    if stripped is not None:
        return f"ods.at_stripped(p, {module.ref(stripped)})"
    return _syntax(kind).is_next


def text(module: Module, kind: Kind, stripped: Ref | None, value: str) -> Field:
    if isinstance(kind, k.ListKind):
        each = text(module, kind.element, stripped, "each").as_string()
        return Field(f"ods.joined(*[{each} for each in {value}])")
    if isinstance(kind, k.EnumKind):
        return Field(f"{module.enum_kind(kind.enum.ref)}.case_text({value})")
    form = "ods.stripped({})" if stripped else _syntax(kind).text
    return Field(form.format(value)) if form else Field(value, is_string=False)
