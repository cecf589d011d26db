"""Compiles an op's assembly format to its `_print` method."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from opgen.model.entries import (
    Attribute,
    Element,
    Format,
    Member,
    Op,
    Region,
    Successor,
    Value,
)
from opgen.plan.syntax.ends import (
    before_angle,
    has_line_break,
    needed_attributes,
    op_tail,
)
from opgen.spec.formats.groups import members_of, unit_flags
from opgen.spec.formats.lookahead import is_list, start, stripped_class
from opgen.spec.formats.ops import SIGNATURE_ATTRIBUTES

from .context import Context
from .kinds import kind_object
from .omitted_types import write_type_checks
from .op_methods import size_attributes
from .op_parser import computed_sizes
from .source import Body, Method, list_of, literal
from .spacing import Writer

_STRINGS = ("Str", "SymbolName", "Visibility")


def print_method(op: Op, context: Context) -> Method | None:
    signature = "_print(self, p: ir.Printer) -> None"
    if hook := op.hook("print"):
        return Method(signature, [f"{context.hook(hook.ref)}(p, self)"])
    return (
        None
        if op.format is None
        else Method(signature, _Printer(op, op.format, context).lines() or ["pass"])
    )


class _Printer:
    def __init__(self, op: Op, format: Format, context: Context) -> None:
        self._op, self._format, self._context = op, format, context
        self._body = Body()
        self._out = Writer(self._body, lambda code: f"p.write({code})")
        members = (
            *op.operands,
            *op.results,
            *op.attributes,
            *op.regions,
            *op.successors,
        )
        self._locals = context.locals(*(member.python for member in members))
        self._names = self._locals.fresh("names")
        self._flags = unit_flags(format)
        self._open_ends = op_tail(op, format).guarded
        self._before_angle = before_angle(format)
        self._forms = {element.form for element in format.walk()}
        self._shown = [
            e.member.name for e in format.walk() if isinstance(e.member, Attribute)
        ]
        self._shown += [*SIGNATURE_ATTRIBUTES] * ("function-signature" in self._forms)

    def lines(self) -> list[str]:
        op, body = self._op, self._body
        body.let(self._names, "p.names")
        for field, values in (("operands", op.operands), ("results", op.results)):
            if values and all(value.is_one for value in values):
                body.let(
                    ", ".join(v.python for v in values) + "," * (len(values) == 1),
                    f"self.{field}",
                )
            else:
                for value in values:
                    body.let(value.python, f"self.{value.python}")
        for member in (*op.regions, *op.successors):
            body.let(member.python, f"self.{member.python}")
        for attribute in op.attributes:
            name = literal(attribute.name)
            if attribute.is_one or attribute.default is None:
                body.let(
                    attribute.python,
                    (
                        f"self.properties[{name}]"
                        if attribute.is_one
                        else f"self.properties.get({name})"
                    ),
                )
            else:
                body.let(
                    attribute.python,
                    f"self.properties.get({name}, ods.default(self, {name}))",
                )
        write_type_checks(op, self._format, body, self._context, self._locals)
        for attribute in needed_attributes(self._format):
            self._fall_back_if(f"not ({self._present(attribute)})")
        may_mislead = self._open_ends and has_line_break(self._format)
        with self._block("with ods.own_lines(p)") if may_mislead else nullcontext():
            self._sequence(self._format.elements)
        self._out.flush()
        return body.lines()

    @contextmanager
    def _block(self, head: str) -> Iterator[None]:
        self._out.flush()
        with self._body.block(head):
            yield
            self._out.flush()

    def _sequence(self, elements: Sequence[Element]) -> None:
        for element in elements:
            if element.member is None or element.member.name not in self._flags:
                self._element(element)

    def _fall_back_if(self, condition: str) -> None:
        with self._block(f"if {condition}"):
            self._body.add("p.use_generic_form()")

    def _element(self, element: Element) -> None:
        out, form = self._out, element.form
        if form == "literal":
            out.literal(element.text)
        elif form == "space":
            out.space(element, "p.newline()")
        elif form == "group":
            self._group(element)
        elif form == "oilist":
            for clause in element.children:
                with self._block(f"if {self._any_present(clause)}"):
                    self._sequence(clause.children)
        elif form in (
            "attr-dict",
            "attr-dict-with-keyword",
            "no-attr-dict",
            "prop-dict",
        ):
            self._dictionary(form)
        elif isinstance(member := element.member, Attribute) and not (
            member.is_one or member.default is not None or element.is_anchor
        ):
            with self._block(f"if {member.python} is not None"):
                out.gap()
                self._attribute(member, element)
        else:
            if form == "function-signature":
                # It follows the function's name directly.
                out.spacing.space("")
            out.gap()
            self._item(element)

    def _present(self, member: Member) -> str:
        name = member.python
        if isinstance(member, Attribute):
            if member.default is not None:
                return f"{name} != ods.default(self, {literal(member.name)})"
            if member.kind.form == "List" and member.is_one:
                return f"self.{name}"
            return f"{name} is not None"
        if isinstance(member, Region) and member.is_one:
            return f"{name}.blocks"
        return f"{name} is not None" if member.arity == "optional" else name

    def _any_present(self, *elements: Element) -> str:
        members = dict.fromkeys(
            member for element in elements for member in members_of(element)
        )
        return " or ".join(map(self._present, members))

    def _group(self, group: Element) -> None:
        anchor = group.anchor
        is_inverted = anchor not in group.children
        test = self._any_present(anchor)
        anchored = set(members_of(anchor))
        for head, own, other in (
            ("if", group.children, group.otherwise),
            ("else", group.otherwise, group.children),
        ):
            # The parser would not read back what belongs to the branch that is not taken.
            absent = set() if anchor in own else anchored
            lost = [m for e in other for m in members_of(e) if m not in absent]
            condition = f"not ({test})" if is_inverted else test
            with self._block(f"if {condition}" if head == "if" else "else"):
                self._sequence(own)
                if lost:
                    self._fall_back_if(
                        " or ".join(map(self._present, dict.fromkeys(lost)))
                    )

    def _dictionary(self, form: str) -> None:
        op = self._op
        shown = [*self._shown, *computed_sizes(op, self._format)]
        has_more = len(op.attributes) + len(size_attributes(op)) > len(shown)
        listed = literal(tuple(shown))
        if form == "prop-dict":
            self._out.code(f"p.prop_dict(self, {listed})")
        elif form == "no-attr-dict":
            if has_more and "prop-dict" not in self._forms:
                self._fall_back_if(f"p.prop_dict(self, {listed})")
            return
        else:
            arguments = f", {listed}" * (has_more and "prop-dict" not in self._forms)
            self._out.code(
                f"p.attr_dict(self{arguments}{', keyword=True' * form.endswith('keyword')})"
            )
        self._out.spacing.dictionary()

    def _attribute(self, attribute: Attribute, element: Element) -> None:
        kind = kind_object(attribute.kind, self._context)
        if is_list(element) and not attribute.is_required and attribute.default != ():
            # An empty list has no text, so it would be read back as absent.
            self._fall_back_if(f"not self.{attribute.python}")
        item = attribute.kind.element if is_list(element) else attribute.kind
        if item and item.form in _STRINGS and not element.is_qualified:
            self._body.add(f"ods.need_plain_string(p, {attribute.python})")
        code = (
            f"str({attribute.python})"
            if element.is_qualified
            else f"{kind}.text({attribute.python})"
        )
        if "loc" in start(element).tokens and self._starts_open_end(element):
            self._body.add(f"ods.need_no_location(p, {code})")
        self._text(element, code)

    def _starts_open_end(self, element: Element) -> bool:
        for end in self._open_ends:
            parts = end.children if end.form == "group" else (end,)
            if element is next(part for part in parts if part.form != "space"):
                return True
        return False

    def _text(self, element: Element, code: str) -> None:
        self._out.value(code, element in self._before_angle)

    def _values(self, target: Element) -> str:
        """Return code for a sequence of the values that a type directive names."""
        member = target.member
        if member is None:
            return f"self.{target.form}"
        return (
            {"one": "[{}]", "optional": "ods.present({})"}
            .get(member.arity, "{}")
            .format(member.python)
        )

    def _item(self, element: Element) -> None:
        out, form, member = self._out, element.form, element.member
        if isinstance(member, Attribute):
            self._attribute(member, element)
        elif isinstance(member, Region) or form == "regions":
            self._regions(member)
        elif isinstance(member, Successor):
            out.code(f"p.successor{'s' * (not member.is_one)}({member.python})")
        elif member is not None and member.is_one:
            out.code(f"{self._names}[{member.python}]")
        elif member is not None and member.arity == "groups":
            out.code(f"ods.groups_text(p.values, {member.python})")
        elif member is not None or form == "operands":
            out.code(f"p.values({self._values(element)})")
        elif form == "successors":
            out.code("p.successors(self.successors)")
        elif form == "type":
            self._type(element)
        elif form == "functional-type":
            self._text(
                element,
                f"p.functional_type({', '.join(map(self._values, element.children))})",
            )
        elif form == "function-signature":
            self._text(element, "ods.signature_text(p, self)")
        else:
            out.flush()
            arguments = "".join(
                f", {self._argument(child)}" for child in element.children
            )
            self._body.add(
                f"{self._context.hook(self._op.custom_hook(element, 'print').ref)}(p, self{arguments})"
            )

    def _type(self, element: Element) -> None:
        target = element.children[0].member
        if isinstance(target, Value) and target.is_one:
            is_short = stripped_class(element) is not None
            self._text(
                element,
                (
                    f"ods.stripped({target.python}.type)"
                    if is_short
                    else f"{target.python}.type.text"
                ),
            )
        elif target is not None and target.arity == "groups":
            self._out.code(f"ods.groups_text(p.types, {target.python})")
        else:
            self._text(element, f"p.types({self._values(element.children[0])})")

    def _regions(self, region: Member | None) -> None:
        regions = [r for r in self._op.regions if region is None or r is region]
        self._out.flush()
        implied = []
        for each in regions:
            code = list_of([each.python]) if each.is_one else each.python
            if not each.needs_block and "no_terminator" in self._op.traits:
                # `{}` is read back as a region without a block.
                self._fall_back_if(f"ods.has_empty_block({code})")
            lazily = "" if each.needs_block else ", add_block=False"
            implied.append(
                f"ods.implies_terminator({code}, {literal(each.terminator)}{lazily})"
            )
        options = f", implicit_terminator={' and '.join(implied)}"
        options *= bool(regions) and all(each.terminator for each in regions)
        if region is None or not region.is_one:
            self._body.add(
                f"p.regions({region.python if region else 'self.regions'}{options})"
            )
        else:
            is_body = (
                "function-signature" in self._forms and region is self._op.regions[0]
            )
            self._body.add(
                f"p.region({region.python}{', arguments=False' * is_body}{options})"
            )

    def _argument(self, element: Element) -> str:
        if element.form == "ref":
            return self._argument(element.children[0])
        if element.form == "attr-dict":
            return f"p.other_attributes(self, {literal((*self._shown, *computed_sizes(self._op, self._format)))})"
        if element.form != "type":
            return element.member.python if element.member else f"self.{element.form}"
        target = element.children[0].member
        if target is None or target.arity == "variadic":
            return f"ods.types({self._values(element.children[0])})"
        if target.arity == "groups":
            return f"[ods.types(group) for group in {target.python}]"
        return (
            f"{target.python}.type"
            if target.is_one
            else f"None if {target.python} is None else {target.python}.type"
        )
