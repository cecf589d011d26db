"""Writes the methods of a dialect's type or attribute."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import groupby

from opgen.spec.defaults import SPELLED_FORMS
from opgen.spec.format_groups import members_of
from opgen.spec.model import Condition, Definition, Element, Format, Member, Parameter
from opgen.spec.python_names import rule_name

from .checks import read_attribute, write_condition
from .context import Context
from .kinds import given_annotation
from .matcher import Matcher
from .parameters import ParameterCode, absent_value
from .source import Body, Method, literal
from .spacing import Writer, field


def annotation(parameter: Parameter, context: Context) -> str:
    return ParameterCode(parameter.kind, context).annotation() + " | None" * (
        not parameter.is_one
    )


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
            signature, _Parser(definition, context).lines(format), is_classmethod=True
        )
    if hook := definition.hook("print"):
        yield Method(
            "_body(self) -> str", [f"return str({context.hook(hook.ref)}(self))"]
        )
    elif format is not None:
        yield Method("_body(self) -> str", _Printer(definition, context).lines(format))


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
        return _present(_parameter(member), f"self.{member.python}", context)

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


def _parameter(member: Member | None) -> Parameter:
    assert isinstance(member, Parameter)
    return member


class _Parser:
    def __init__(self, definition: Definition, context: Context) -> None:
        self._definition, self._context, self._body = definition, context, Body()
        self._locals = context.locals(*(p.python for p in definition.parameters))

    def lines(self, format: Format) -> list[str]:
        parameters = self._definition.parameters
        in_groups = {
            m for e in format.elements if e.form == "group" for m in members_of(e)
        }
        for each in parameters:
            if not each.is_required or each in in_groups:
                self._body.add(
                    f"{each.python}: {annotation(each, self._context)} = {absent_value(each, self._context)}"
                )
        self._sequence(format.elements)
        self._body.add(f"return cls({', '.join(p.python for p in parameters)})")
        return self._body.lines()

    def _code(self, element: Element) -> ParameterCode:
        return ParameterCode(
            _parameter(element.member).kind, self._context, element.is_qualified
        )

    def _sequence(self, elements: Sequence[Element]) -> None:
        real = [element for element in elements if element.form != "space"]
        for is_literal, run in groupby(
            real, key=lambda element: element.form == "literal"
        ):
            if is_literal:
                self._body.add(
                    f"p.expect({literal(' '.join(element.text for element in run))})"
                )
            else:
                for element in run:
                    self._element(element)

    def _element(self, element: Element) -> None:
        body = self._body
        if element.member is not None:
            is_sure = _parameter(element.member).is_required or element.is_anchor
            with (
                nullcontext()
                if is_sure
                else body.block(f"if {self._code(element).is_next()}")
            ):
                body.add(f"{element.member.python} = {self._code(element).parsed()}")
        elif element.form == "struct":
            self._struct(element)
        elif element.form == "custom":
            given = [
                _parameter(c.children[0].member).python
                for c in element.children
                if c.form == "ref"
            ]
            targets = ", ".join(c.member.python for c in element.children if c.member)
            call = f"{self._context.hook(self._definition.custom_hook(element, 'parse').ref)}({', '.join(['p', *given])})"
            body.add(f"{targets} = {call}" if targets else call)
        else:
            self._group(element)

    def _group(self, group: Element) -> None:
        first, *rest = [
            element for element in group.children if element.form != "space"
        ]
        if first.form == "literal":
            guard = f"p.accept({literal(first.text)})"
        elif first.form == "custom":
            self._element(first)
            guard = " or ".join(
                _present(_parameter(m), m.python, self._context)
                for m in members_of(first)
            )
        else:
            guard = (
                self._code(first).is_next()
                if first.member
                else "p.peek_keyword() is not None"
            )
            rest = [first, *rest]
        with self._body.block(f"if {guard}"):
            self._sequence(rest)
        with self._body.block("else"):
            self._sequence(group.otherwise)

    def _struct(self, struct: Element) -> None:
        fields, parameters = self._locals.fresh("fields"), [
            _parameter(c.member) for c in struct.children
        ]
        parsers = []
        for child, parameter in zip(struct.children, parameters, strict=True):
            code = self._code(child).parser()
            if parameter.kind.enum is not None and parameter.kind.enum.is_flags:
                code = code.replace("(p)", "(p, in_struct=True)")
            if parameter.kind.element is not None:
                inner = ParameterCode(
                    parameter.kind.element, self._context, child.is_qualified
                )
                code = f'lambda: tuple(p.bracketed("[", {inner.parser()}))'
            parsers.append(f"{literal(parameter.name)}: {code}")
        required = literal(tuple(p.name for p in parameters if p.is_required))
        self._body.add(
            f"{fields} = ods.parse_struct(p, {{{', '.join(parsers)}}}, {required})"
        )
        for each in parameters:
            name = literal(each.name)
            self._body.add(
                f"{each.python} = {fields}[{name}]"
                if each.is_required
                else f"{each.python} = {fields}.get({name}, {each.python})"
            )


def _present(parameter: Parameter, code: str, context: Context) -> str:
    absent = absent_value(parameter, context)
    if absent in ("()", "False"):
        return code
    return {"None": f"{code} is not None", "True": f"not {code}"}.get(
        absent, f"{code} != {absent}"
    )


class _Printer:
    def __init__(self, definition: Definition, context: Context) -> None:
        self._definition, self._context, self._body = definition, context, Body()
        self._locals = context.locals()
        self._text = self._locals.fresh("text")
        self._out = Writer(self._body, lambda code: f"{self._text} += {code}")
        self._is_straight = True

    def lines(self, format: Format) -> list[str]:
        self._sequence(format.elements)
        if self._is_straight:
            return [f"return {self._out.take() or literal('')}"]
        self._out.flush()
        return [f'{self._text} = ""', *self._body.lines(), f"return {self._text}"]

    @contextmanager
    def _block(self, head: str) -> Iterator[None]:
        self._is_straight = False
        self._out.flush()
        with self._body.block(head):
            yield
            self._out.flush()

    def _is_present(self, member: Member) -> str:
        return _present(_parameter(member), f"self.{member.python}", self._context)

    def _value(self, element: Element) -> str:
        parameter = _parameter(element.member)
        return ParameterCode(parameter.kind, self._context, element.is_qualified).text(
            f"self.{parameter.python}"
        )

    def _sequence(self, elements: Sequence[Element]) -> None:
        out = self._out
        for element in elements:
            if element.form == "literal":
                out.literal(element.text)
            elif element.form == "space":
                out.space(element, "chr(10)")
            elif element.form == "group":
                self._group(element)
            elif element.form == "struct":
                self._struct(element)
            elif element.member is None:
                out.gap()
                members = [
                    c.children[0].member if c.form == "ref" else c.member
                    for c in element.children
                ]
                arguments = ", ".join(
                    f"self.{member.python}" for member in members if member
                )
                out.code(
                    f"str({self._context.hook(self._definition.custom_hook(element, 'print').ref)}({arguments}))"
                )
            else:
                is_sure = _parameter(element.member).is_required or element.is_anchor
                with (
                    nullcontext()
                    if is_sure
                    else self._block(f"if {self._is_present(element.member)}")
                ):
                    out.gap()
                    out.code(self._value(element))

    def _group(self, group: Element) -> None:
        branch = group.children if group.anchor in group.children else group.otherwise
        test = " or ".join(self._is_present(m) for m in members_of(group.anchor))
        with self._block(
            f"if {test}" if branch is group.children else f"if not ({test})"
        ):
            self._sequence(group.children)
        with self._block("else"):
            self._sequence(group.otherwise)

    def _struct(self, struct: Element) -> None:
        self._is_straight = False
        self._out.gap()
        self._out.flush()
        fields = []
        for child in struct.children:
            parameter = _parameter(child.member)
            value = field(self._value(child))
            value = f"[{value}]" if parameter.kind.element else value
            text = f'f"{parameter.name} = {value}"'
            fields.append(
                text
                if parameter.is_required
                else f"{text} if {self._is_present(parameter)} else None"
            )
        self._body.add(f"{self._text} += ods.joined({', '.join(fields)})")
