"""Plans the printer of an op, a type or an attribute."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import assert_never

from opgen.model import formats as f
from opgen.model.entries import Op
from opgen.model.formats import Element
from opgen.model.kinds import Atom, unlisted
from opgen.model.members import Attribute, Member, Parameter, Region
from opgen.spec.formats.lookahead import is_list, start, stripped_class
from opgen.spec.formats.spacing import Spacing

from ..liveness import pruned
from ..reading import Read, read_values
from ..steps import Step, Target
from . import print_steps as s
from .ends import before_angle, has_line_break, needed_attributes
from .omitted_types import type_guards
from .shape import Syntax, left_out_region, may_be_left_out
from .slots import counted_sizes


def plan_print(syntax: Syntax) -> tuple[Step, ...]:
    return _Planner(syntax).plan()


class _Planner:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax, self._format = syntax, syntax.format
        # A type or an attribute has no generic form. Its constructor refuses instead.
        self._op = syntax.entry if isinstance(syntax.entry, Op) else None
        self._before_angle = before_angle(syntax.format)
        self._spacing = Spacing()
        self._steps: list[Step] = []
        # Text is put out in one go, as late as may be.
        self._pieces: list[s.Piece] = []

    def plan(self) -> tuple[Step, ...]:
        if self._op is not None:
            self._steps += _reads(self._op)
            self._steps += type_guards(self._op, self._format)
            self._steps += [s.KeepAbsent((a,)) for a in needed_attributes(self._format)]
            if left_out_region(self._op, self._format):
                self._steps.append(s.KeepImplied())
        if self._syntax.open_ends and has_line_break(self._format):
            self._add(s.OwnLines(body=self._branch(self._format.elements)))
        else:
            self._sequence(self._format.elements)
        self._flush()
        return pruned(self._steps)

    def _flush(self) -> None:
        if pieces := tuple(piece for piece in self._pieces if piece):
            self._steps.append(s.Write(pieces))
        self._pieces = []

    def _add(self, step: Step) -> None:
        self._flush()
        self._steps.append(step)

    @contextmanager
    def _nested(self) -> Iterator[list[Step]]:
        self._flush()
        outer, self._steps = self._steps, []
        yield self._steps
        self._flush()
        self._steps = outer

    def _branch(
        self, elements: Sequence[Element], lost: Iterable[Member] = ()
    ) -> tuple[Step, ...]:
        with self._nested() as steps:
            self._sequence(elements)
            if self._op is not None and (members := tuple(dict.fromkeys(lost))):
                self._add(s.KeepPresent(members))
        return tuple(steps)

    def _sequence(self, elements: Sequence[Element]) -> None:
        for element in elements:
            if not self._syntax.is_flag(element):
                self._element(element)

    def _element(self, element: Element) -> None:
        match element:
            case f.Token(text):
                self._pieces.append(f" {text}" if self._spacing.token(text) else text)
            case f.Space(text):
                self._pieces.append(s.NewLine() if text == "\n" else text)
                self._spacing.space(text)
            case f.Variable():
                self._variable(element)
            case f.Section("regions"):
                self._regions(None)
            case f.Section() | f.Types() | f.FunctionalType():
                self._show(element)
            case f.Signature():
                # It follows the function's name directly.
                self._spacing.space("")
                self._show(element)
            case f.Dictionary() | f.Properties() | f.NoDictionary():
                self._dictionary(element)
            case f.Group():
                self._group(element)
            case f.Clauses(clauses):
                for clause in clauses:
                    body = self._branch(clause.elements)
                    self._add(s.IfPresent(_members(clause), body=body))
            case f.Custom():
                self._custom(element)
            case f.Directive():
                self._directive(element)
            case f.Struct(fields):
                self._gap()
                members = [m for m in element.members() if isinstance(m, Attribute)]
                shown = zip(members, map(self._shown, fields), strict=True)
                self._add(s.WriteStruct(tuple(shown), element in self._before_angle))
            case f.Clause() | f.Reference() | f.Parameters():
                raise AssertionError(f"{element} does not stand alone")
            case _:
                assert_never(element)

    def _gap(self) -> None:
        if self._spacing.item():
            self._pieces.append(" ")

    def _shown(self, element: Element) -> s.Show:
        return s.Show(element, stripped_class(element), element in self._before_angle)

    def _show(self, element: Element) -> None:
        self._gap()
        self._pieces.append(self._shown(element))

    def _variable(self, element: f.Variable) -> None:
        member = element.member
        if isinstance(member, Region):
            self._regions(member)
        elif not isinstance(member, Attribute):
            self._show(element)
        elif may_be_left_out(element):
            with self._nested() as body:
                self._attribute(member, element)
            self._add(s.IfPresent((member,), body=tuple(body)))
        else:
            self._attribute(member, element)

    def _attribute(self, attribute: Attribute, element: Element) -> None:
        self._gap()
        if not isinstance(attribute, Parameter):
            if (
                is_list(element)
                and not attribute.is_required
                and attribute.default != ()
            ):
                self._add(s.KeepEmptyList(attribute))
            is_string = unlisted(attribute.kind).is_a(
                Atom.STR, Atom.SYMBOL_NAME, Atom.VISIBILITY
            )
            if is_string and not element.is_qualified:
                self._steps.append(s.KeepStringType(attribute))
            if "loc" in start(element).tokens and self._starts_open_end(element):
                self._steps.append(s.KeepLocation(s.Show(element)))
        self._pieces.append(self._shown(element))

    def _starts_open_end(self, element: Element) -> bool:
        return any(
            element is (end.first if isinstance(end, f.Group) else end)
            for end in self._syntax.open_ends
        )

    def _group(self, group: f.Group) -> None:
        anchors = _members(group.anchor)
        branches = []
        for own, other in (
            (group.then, group.otherwise),
            (group.otherwise, group.then),
        ):
            # The parser would not read back what belongs to the branch that is not taken.
            absent = () if group.anchor in own else anchors
            lost = [m for each in other for m in each.members() if m not in absent]
            branches.append(self._branch(own, lost))
        is_inverted = group.anchor not in group.then
        self._add(
            s.IfPresent(anchors, is_inverted, body=branches[0], otherwise=branches[1])
        )

    def _elsewhere(self) -> tuple[str, ...]:
        """Return the properties that have a place of their own, or follow from the text."""
        assert self._op is not None
        members = (m for element in self._format.elements for m in element.members())
        names = [member.name for member in members if isinstance(member, Attribute)]
        if self._format.has(f.Signature):
            names += f.SIGNATURE_ATTRIBUTES
        return *names, *counted_sizes(self._op, self._format)

    def _dictionary(
        self, element: f.Dictionary | f.Properties | f.NoDictionary
    ) -> None:
        assert self._op is not None
        elsewhere = self._elsewhere()
        count = len(self._op.attributes) + len(self._op.size_attributes)
        has_more = count > len(elsewhere) and not self._format.has(f.Properties)
        if isinstance(element, f.NoDictionary):
            if has_more:
                self._add(s.KeepProperties(elsewhere))
            return
        takes_more = has_more or isinstance(element, f.Properties)
        self._pieces.append(
            s.Show(element, elsewhere=elsewhere if takes_more else None)
        )
        self._spacing.dictionary()

    def _custom(self, element: f.Custom) -> None:
        self._gap()
        hook = self._syntax.entry.custom_hook(element, "print")
        if self._op is None:
            self._pieces.append(s.Show(element, hook=hook))
        else:
            is_unported = f"custom<{element.name}>" in self._op.unported.syntax
            self._add(
                s.WriteCustom(hook, element.arguments, self._elsewhere(), is_unported)
            )

    def _directive(self, element: f.Directive) -> None:
        self._gap()
        others = (x for x in self._format.naming(element.region) if x is not element)
        assigned = tuple(member for each in others for member in each.members())
        self._pieces.append(s.Show(element, assigned=assigned))

    def _regions(self, region: Region | None) -> None:
        assert self._op is not None
        self._gap()
        regions = self._op.regions if region is None else (region,)
        for each in regions:
            if not each.needs_block and "no_terminator" in self._op.traits:
                self._add(s.KeepEmptyBlock(each))
        implying = regions if all(each.terminator for each in regions) else ()
        naming = self._format.naming(region)
        if region and [each.name for each in naming] == ["assignments"]:
            self._add(s.KeepArguments(region, naming[0].members()[0]))
        is_named = bool(naming) or self._syntax.is_body(region)
        self._add(s.WriteRegions(region, implying, not is_named))


def _members(element: Element) -> tuple[Member, ...]:
    return tuple(dict.fromkeys(element.members()))


def _reads(op: Op) -> Iterator[Step]:
    yield s.ReadNames(Target(s.NAMES))
    yield from read_values(op, Read)
    for member in (*op.regions, *op.successors):
        yield Read(Target(member.variable), member)
    for attribute in op.attributes:
        yield s.ReadStored(Target(attribute.variable), attribute)
