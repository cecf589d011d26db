"""Prints the expressions of a printer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never

from opgen.model import formats as f
from opgen.model.formats import Element
from opgen.model.kinds import ListKind
from opgen.model.members import Attribute, Member, Parameter, Region, Successor
from opgen.plan.syntax.print_steps import (
    NAMES,
    NewLine,
    Piece,
    Show,
    is_present_if_nonempty,
)

from ..names import accessor
from ..scopes import Scope
from . import fstrings, parameters
from .fstrings import Field
from .kinds import kind_object
from .literals import literal
from .members import as_list


def text(py: Scope, pieces: Sequence[Piece], in_op: bool) -> str:
    def printed(piece: Piece) -> str | Field:
        if isinstance(piece, NewLine):
            return Field("p.newline()" if in_op else "chr(10)")
        return piece if isinstance(piece, str) else _field(py, piece)

    return fstrings.strings([printed(piece) for piece in pieces])


def shown(py: Scope, show: Show) -> str:
    return _field(py, show).as_string()


def struct_field(py: Scope, show: Show, parameter: Attribute) -> str:
    value: list[str | Field] = [_field(py, show)]
    if isinstance(parameter.kind, ListKind):
        value = ["[", *value, "]"]
    return fstrings.one_string([f"{parameter.name} = ", *value])


def _field(py: Scope, show: Show) -> Field:
    field = _element(py, show)
    return (
        Field(f"ods.before_angle({field.as_string()})")
        if show.is_before_angle
        else field
    )


def _element(py: Scope, show: Show) -> Field:
    element = show.element
    match element:
        case f.Variable(member):
            return _variable(py, show, member)
        case f.Section(name):
            method = "successors" if name == "successors" else "values"
            return Field(f"p.{method}(self.{name})")
        case f.Types(target):
            return Field(_types(show, target))
        case f.FunctionalType(inputs, results):
            return Field(f"p.functional_type({_values(inputs)}, {_values(results)})")
        case f.Signature():
            return Field("ods.signature_text(p, self)")
        case f.Properties():
            return Field(f"p.prop_dict(self, {literal(show.elsewhere)})")
        case f.Dictionary(has_keyword):
            arguments = ["self"]
            if show.elsewhere is not None:
                arguments.append(literal(show.elsewhere))
            if has_keyword:
                arguments.append("keyword=True")
            return Field(f"p.attr_dict({', '.join(arguments)})")
        case f.Custom(_, given):
            assert show.hook is not None
            held = [f"self.{argument(each, ())}" for each in given]
            call = f"{py.module.hook(show.hook)}({', '.join(held)})"
            return Field(call, is_string=False)
        case f.Directive(name, _, region, like):
            members = filter(None, (region, *element.members(), *show.assigned))
            listed = ["p", *map(accessor, members)]
            if like is not None:
                listed.append(f"type={accessor(like)}.type")
            return Field(f"ods.{name.replace('-', '_')}_text({', '.join(listed)})")
        case f.Token() | f.Space() | f.NoDictionary() | f.Parameters() | f.Reference():
            raise AssertionError(f"{element} has no field")
        case f.Group() | f.Clause() | f.Clauses() | f.Struct():
            raise AssertionError(f"{element} has steps of its own")
        case _:
            assert_never(element)


def _variable(py: Scope, show: Show, member: Member) -> Field:
    local = accessor(member)
    if isinstance(member, Parameter):
        return parameters.text(py.module, member.kind, show.stripped, f"self.{local}")
    if isinstance(member, Attribute):
        if show.element.is_qualified:
            return Field(local, is_string=False)
        return Field(f"{kind_object(py.module, member.kind)}.text({local})")
    if isinstance(member, Successor):
        return Field(
            f"p.successor({local})" if member.is_one else f"p.successors({local})"
        )
    if member.is_one:
        return Field(f"{py.local(NAMES)}[{local}]")
    if member.arity == "groups":
        return Field(f"ods.groups_text(p.values, {local})")
    return Field(f"p.values({as_list(member)})")


def _values(target: Element) -> str:
    if isinstance(target, f.Section):
        return f"self.{target.name}"
    assert isinstance(target, f.Variable)
    return as_list(target.member)


def _types(show: Show, target: Element) -> str:
    member = f.member_of(target)
    if member is not None and member.is_one:
        type = f"{accessor(member)}.type"
        return f"ods.stripped({type})" if show.stripped else f"{type}.text"
    if member is not None and member.arity == "groups":
        return f"ods.groups_text(p.types, {accessor(member)})"
    return f"p.types({_values(target)})"


def argument(element: Element, elsewhere: tuple[str, ...]) -> str:
    """Return what the hook of a custom directive is given for an element."""
    if isinstance(element, f.Reference):
        return argument(element.target, elsewhere)
    if isinstance(element, f.Dictionary):
        return f"p.other_attributes(self, {literal(elsewhere)})"
    if isinstance(element, f.Variable):
        return accessor(element.member)
    assert isinstance(element, f.Types)
    member = f.member_of(element.target)
    if member is None or member.arity == "variadic":
        return f"ods.types({_values(element.target)})"
    local = accessor(member)
    if member.arity == "groups":
        return f"[ods.types(group) for group in {local}]"
    return (
        f"{local}.type"
        if member.is_one
        else f"None if {local} is None else {local}.type"
    )


def is_present(py: Scope, member: Member) -> str:
    local = accessor(member)
    if isinstance(member, Parameter):
        return parameters.is_present(py.module, member, f"self.{local}")
    if is_present_if_nonempty(member):
        return f"self.{local}"
    if isinstance(member, Attribute) and member.default is not None:
        return f"{local} != ods.default(self, {literal(member.name)})"
    if isinstance(member, Region) and member.is_one:
        return f"{local}.blocks"
    return f"{local} is not None" if member.arity == "optional" else local


def any_present(py: Scope, members: Sequence[Member]) -> str:
    return " or ".join(is_present(py, member) for member in members)
