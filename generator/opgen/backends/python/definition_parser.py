"""Compiles the format of a type or an attribute to its `_parse` method."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from itertools import groupby

from opgen.model.entries import Definition, Element, Format
from opgen.spec.formats.groups import members_of

from .context import Context
from .parameters import (
    ParameterCode,
    absent_value,
    annotation,
    as_parameter,
    presence_test,
)
from .source import Body, literal


class DefinitionParser:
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
            as_parameter(element.member).kind, self._context, element.is_qualified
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
            is_sure = as_parameter(element.member).is_required or element.is_anchor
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
                as_parameter(c.children[0].member).python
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
                presence_test(as_parameter(m), m.python, self._context)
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
            as_parameter(c.member) for c in struct.children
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
