"""Writes the methods of a dialect's type or attribute."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import nullcontext

from opgen.model.entries import Condition, Definition, Element, Member
from opgen.spec.formats.groups import members_of
from opgen.spec.terms.defaults import SPELLED_FORMS

from .checks import read_attribute, write_condition
from .context import Context
from .definition_parser import DefinitionParser
from .definition_printer import DefinitionPrinter
from .kinds import given_annotation
from .matcher import Matcher
from .names import rule_name
from .parameters import ParameterCode, absent_value, as_parameter, presence_test
from .source import Body, Method, literal


def methods(definition: Definition, context: Context) -> Iterator[Method]:
    yield _constructor(definition, context)
    if lines := _check(definition, context):
        yield Method("_check(self) -> None", lines)
    format, self_ = definition.format, context.name("Self")
    signature = f"_parse(cls, p: ods.AttributeParser) -> {self_}"
    if hook := definition.hook("parse"):
        code = f"ods.as_instance({context.hook(hook.ref)}(p, cls), cls)"
        yield Method(signature, [f"return {code}"], is_classmethod=True)
    elif format is not None:
        yield Method(
            signature,
            DefinitionParser(definition, context).lines(format),
            is_classmethod=True,
        )
    if hook := definition.hook("print"):
        yield Method(
            "_body(self) -> str", [f"return str({context.hook(hook.ref)}(self))"]
        )
    elif format is not None:
        yield Method(
            "_body(self) -> str", DefinitionPrinter(definition, context).lines(format)
        )


def _constructor(definition: Definition, context: Context) -> Method:
    declared, values, may_default = [], [], True
    for parameter in reversed(definition.parameters):
        name, kind = parameter.python, parameter.kind
        may_default &= not parameter.is_required
        is_lazy = not parameter.is_required and (
            parameter.default is None or kind.form in SPELLED_FORMS
        )
        default = (
            f" = {'None' if is_lazy else literal(parameter.default)}" * may_default
        )
        declared.append(
            f"{name}: {given_annotation(kind, context)}{' | None' * is_lazy}{default}"
        )
        value = ParameterCode(kind, context).checked(name)
        values.append(
            f"{absent_value(parameter, context)} if {name} is None else {value}"
            if is_lazy
            else value
        )
    signature = (
        f"__new__({', '.join(['cls', *declared[::-1]])}) -> {context.name('Self')}"
    )
    return Method(signature, [f"return cls._get({', '.join(values[::-1])})"])


def _check(definition: Definition, context: Context) -> list[str]:
    body, parameters = Body(), definition.parameters
    matcher = Matcher(context, body, context.locals(*(p.python for p in parameters)))
    for parameter in parameters:
        matcher.names[rule_name(parameter.name)] = parameter.python
        body.let(parameter.python, read_attribute(parameter))
        kind = parameter.kind.element or parameter.kind
        if kind.pattern is not None and kind.pattern.form != "class":
            subject = (
                parameter.python
                if kind is parameter.kind
                else matcher.locals.fresh("each")
            )
            head = (
                f"if {subject} is not None"
                if kind is parameter.kind
                else f"for {subject} in {parameter.python}"
            )
            with (
                nullcontext()
                if kind is parameter.kind and parameter.is_one
                else body.block(head)
            ):
                matcher.match(kind.pattern, subject, parameter.name)
    for element in definition.format.walk() if definition.format else ():
        if element.form == "group" and not definition.hook("print"):
            _refuse_unprintable(element, body, context)
    for step in definition.steps:
        assert isinstance(step, Condition)
        write_condition(step, matcher)
    for hook in definition.hooks:
        if hook.role == "verify":
            body.add(f"{context.hook(hook.ref)}(self)")
    return body.lines()


def _refuse_unprintable(group: Element, body: Body, context: Context) -> None:
    """A type has no generic form, so it cannot hold what its format would leave out."""

    def present(member: Member) -> str:
        return presence_test(as_parameter(member), f"self.{member.python}", context)

    anchored = list(members_of(group.anchor))
    test, names = " or ".join(map(present, anchored)), " or ".join(
        m.name for m in anchored
    )
    for branch in (group.children, group.otherwise):
        is_beside = group.anchor in branch
        for member in (m for e in branch for m in members_of(e) if m not in anchored):
            message = f"{member.name} {'needs' if is_beside else 'excludes'} {names}"
            body.refuse(
                f"{present(member)} and {'not ' * is_beside}({test})",
                f"ir.Error({literal(message)})",
            )
