"""Checks that an op's format says everything once, and that every type can be known."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from opgen.model import expressions as terms
from opgen.model.entries import Element, Format, Member, Region, Step, Value
from opgen.model.expressions import Expr, Pattern

from ..entries.members import Members
from ..source.nodes import Text
from ..source.problems import Location, Report, Skip
from .ambiguity import check_ambiguity
from .derived_types import derived_types, unknown_types
from .groups import check_groups
from .spacing import check_spacing
from .syntax import OP_DIRECTIVES, parse_format

_DICTIONARIES = ("attr-dict", "attr-dict-with-keyword", "no-attr-dict")
_IN_CUSTOM = ("variable", "type", "ref", "attr-dict")
SIGNATURE_ATTRIBUTES = ("function_type", "arg_attrs", "res_attrs")


def read_format(
    text: Text,
    members: Members,
    steps: Sequence[Step] | None,
    chosen: set[str],
    report: Report,
) -> Format:
    """`chosen` are the type variables that a builder's caller gives.

    `steps` is None if the op's rules have a mistake; what can be checked still is.
    """
    elements = parse_format(text, members.all(), OP_DIRECTIVES)
    shown = [each for element in elements for each in element.walk()]
    usage = _Usage(members, report)
    with report.stage():
        for element in elements:
            usage.visit(element)
    with report.stage():
        check_groups(elements, report)
        usage.check_complete(text.location)
        derived = {}
        if steps is not None:
            derived = derived_types(members, steps, usage.types, usage.shown())
            known = {*usage.types, *derived}
            for value in unknown_types(members, steps, chosen, known):
                report.add(
                    text.location,
                    f"the type of '{value.name}' cannot be known from this format; add type(${value.name})",
                )
    if members.broken.intersection(e.member.name for e in shown if e.member):
        raise Skip
    with report.stage():
        spelled, present = _spelled_out(elements, members)
        check_ambiguity(spelled, report, present=present)
        check_spacing(Format("", tuple(spelled)), report)
    return Format(" ".join(text.split()), elements, tuple(derived.items()))


def _spelled_out(
    elements: tuple[Element, ...], members: Members
) -> tuple[list[Element], list[Member]]:
    """`operands` and the like read as one variadic. Also return those that are never empty."""
    found: list[Element] = []
    present: list[Member] = []
    for element in elements:
        inner = element.children[0] if element.form == "type" else element
        values = members.section(inner.form)
        if values is not None:
            whole = Value(
                inner.form,
                "",
                "variadic",
                "",
                element.location,
                False,
                Pattern("any", "_"),
            )
            inner = Element(
                "variable",
                element.location,
                member=replace(values[0], arity="variadic") if values else whole,
            )
            element = (
                replace(element, children=(inner,)) if element.form == "type" else inner
            )
            if inner.member is not None and any(value.is_one for value in values):
                present.append(inner.member)
        found.append(element)
    return found, present


class _Usage:
    """Notes what the format holds. `types` says where each value's type is written."""

    def __init__(self, members: Members, report: Report) -> None:
        self._members, self._report = members, report
        self.seen: set[str] = set()
        # What is claimed by a directive such as `operands`, and so has no slot of its own.
        self._unnamed: set[str] = set()
        self.types: dict[str, Expr | None] = {}

    def _claim(self, what: str, at: Location) -> None:
        if what in self.seen:
            self._report.add(
                at, f"the format already has {what}; remove one, or use ref()"
            )
        self.seen.add(what)

    def visit(self, element: Element) -> None:
        form, at, member = element.form, element.location, element.member
        if form == "results" or isinstance(member, Value) and member.is_result:
            self._report.add(
                at, "a format shows only the type of a result; wrap this in type()"
            )
        elif member is not None:
            self._claim(f"${member.name}", at)
        elif (section := self._members.section(form)) is not None:
            self.seen.add(form)
            for each in section:
                self._claim(f"${each.name}", at)
                self._unnamed.add(f"${each.name}")
                if each.arity == "groups":
                    self._report.add(
                        at,
                        f"'operands' would lose the groups of '{each.name}'; name each operand",
                    )
        elif form in ("type", "functional-type"):
            for child in element.children:
                self._claim_types(child, is_list=form != "type")
        elif form in _DICTIONARIES or form == "prop-dict":
            self._claim("prop-dict" if form == "prop-dict" else "attr-dict", at)
        elif form == "function-signature":
            self._claim_signature(at)
        elif form == "ref":
            self._report.add(at, "ref() belongs in the arguments of a custom directive")
        else:
            for child in (*element.children, *element.otherwise):
                if form == "custom" and child.form not in _IN_CUSTOM:
                    self._report.add(
                        child.location,
                        "a custom directive takes variables, type(), ref() and attr-dict",
                    )
                elif form == "custom" and child.form == "ref":
                    self._check_reference(child.children[0])
                else:
                    self.visit(child)

    def _check_reference(self, target: Element) -> None:
        inner = target.children[0] if target.form == "type" else target
        name = f"${inner.member.name}" if inner.member else inner.form
        is_held = inner.member is not None or name == "attr-dict"
        if inner.member and "function-signature" in self.seen:
            is_held = inner.member.name not in SIGNATURE_ATTRIBUTES
        key = f"type({name})" if target.form == "type" else name
        if not is_held or key not in self.seen or key in self._unnamed:
            self._report.add(
                target.location,
                "ref() needs a variable or type that stands earlier in the format",
            )

    def _claim_types(self, target: Element, is_list: bool) -> None:
        groups = {"operands": self._members.operands, "results": self._members.results}
        if isinstance(target.member, Value):
            value = target.member
            self._claim(f"type(${value.name})", target.location)
            self.types[value.name] = Expr(
                "parsed", terms.TYPE if value.is_one else terms.TYPES, value.name
            )
            if value.arity == "groups":
                self.types[value.name] = None
                if is_list:
                    self._report.add(
                        target.location,
                        "functional-type would lose these groups; use type()",
                    )
        elif target.form in groups:
            whole = Expr("parsed", terms.TYPES, f"({target.form})")

            for index, value in enumerate(groups[target.form]):
                self._claim(f"type(${value.name})", target.location)
                self._unnamed.add(f"type(${value.name})")
                is_fixed = all(v.is_one for v in groups[target.form][: index + 1])
                position = Expr("literal", terms.INT, index)
                self.types[value.name] = (
                    terms.call("item", terms.TYPE, whole, position)
                    if is_fixed
                    else None
                )
        else:
            self._report.add(target.location, "only operands and results have types")

    def _claim_signature(self, at: Location) -> None:
        attributes = {a.name: a for a in self._members.attributes}
        wanted = ("Type", "Array", "Array")
        forms = tuple(
            attributes[n].kind.form if n in attributes else ""
            for n in SIGNATURE_ATTRIBUTES
        )
        regions = self._members.regions
        if self._members.broken.isdisjoint(SIGNATURE_ATTRIBUTES) and (
            forms != wanted
            or not regions
            or not regions[0].is_one
            or f"${regions[0].name}" in self.seen
        ):
            needs = "'function_type: Type[function]', 'arg_attrs' and 'res_attrs: Optional[Array[Dictionary]]'"
            self._report.add(
                at,
                f"function-signature needs the attributes {needs}, and a region after it",
            )
        self.seen.add("function-signature")
        for name in SIGNATURE_ATTRIBUTES:
            self._claim(f"${name}", at)

    def shown(self) -> set[str]:
        """Return what the parser holds by itself; a signature keeps its attributes."""
        has_signature = "function-signature" in self.seen
        return self.seen - {
            f"${name}" for name in SIGNATURE_ATTRIBUTES if has_signature
        }

    def check_complete(self, at: Location) -> None:
        members = self._members
        if "attr-dict" not in self.seen:
            self._report.add(
                at, "the format has no place for other attributes; add attr-dict"
            )
        for member in (*members.operands, *members.regions, *members.successors):
            if f"${member.name}" not in self.seen:
                noun = (
                    "region"
                    if isinstance(member, Region)
                    else "operand" if isinstance(member, Value) else "successor"
                )
                self._report.add(
                    at,
                    f"the format omits the {noun} '{member.name}'; add ${member.name}",
                )
