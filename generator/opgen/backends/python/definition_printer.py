"""Compiles the format of a type or an attribute to its `_body` method."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from opgen.model.entries import Definition, Element, Format, Member
from opgen.plan.syntax.ends import before_angle
from opgen.spec.formats.groups import members_of

from .context import Context
from .parameters import ParameterCode, as_parameter, presence_test
from .source import Body, literal
from .spacing import Writer, field


class DefinitionPrinter:
    def __init__(self, definition: Definition, context: Context) -> None:
        self._definition, self._context, self._body = definition, context, Body()
        self._locals = context.locals()
        self._text = self._locals.fresh("text")
        self._out = Writer(self._body, lambda code: f"{self._text} += {code}")
        self._is_straight = True
        self._before_angle: list[Element] = []

    def lines(self, format: Format) -> list[str]:
        self._before_angle = before_angle(format)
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
        return presence_test(
            as_parameter(member), f"self.{member.python}", self._context
        )

    def _value(self, element: Element) -> str:
        parameter = as_parameter(element.member)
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
                is_sure = as_parameter(element.member).is_required or element.is_anchor
                with (
                    nullcontext()
                    if is_sure
                    else self._block(f"if {self._is_present(element.member)}")
                ):
                    out.gap()
                    out.value(self._value(element), element in self._before_angle)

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
            parameter = as_parameter(child.member)
            value = field(self._value(child))
            value = f"[{value}]" if parameter.kind.element else value
            text = f'f"{parameter.name} = {value}"'
            fields.append(
                text
                if parameter.is_required
                else f"{text} if {self._is_present(parameter)} else None"
            )
        code = f"ods.joined({', '.join(fields)})"
        if struct in self._before_angle:
            code = f"ods.before_angle({code})"
        self._body.add(f"{self._text} += {code}")
