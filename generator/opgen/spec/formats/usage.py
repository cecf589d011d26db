"""Notes what an op's format holds, and reports what it repeats or omits."""

from __future__ import annotations

from opgen.model import expressions as e
from opgen.model import formats as f
from opgen.model.expressions import Expr
from opgen.model.formats import SIGNATURE_ATTRIBUTES, Element
from opgen.model.kinds import ArrayKind, TypeKind
from opgen.model.members import Attribute, Region, Value
from opgen.model.problems import Location
from opgen.model.sorts import TYPE, TYPES

from ..source.problems import Report
from ..terms.member_lists import Members
from .syntax import directive_name


class Usage:
    def __init__(self, members: Members, report: Report) -> None:
        self._members, self._report = members, report
        # What the format has, as it would be written.
        self._seen: set[str] = set()
        # What is claimed by a directive such as `operands`, and so has no slot of its own.
        self._unnamed: set[str] = set()
        # Where each value's type is written, if that is one fixed place.
        self.types: dict[Value, Expr | None] = {}
        self.attributes: list[Attribute] = []

    def can_count(self) -> bool:
        """One list of all operands does not say how many each of several variadics has."""
        variadics = sum(not value.is_one for value in self._members.operands)
        return "operands" not in self._seen or variadics < 2

    def _claim(self, what: str, at: Location) -> None:
        if what in self._seen:
            self._report.add(
                at, f"the format already has {what}; remove one, or use ref()"
            )
        self._seen.add(what)

    def visit(self, element: Element) -> None:
        at, member = element.location, f.member_of(element)
        if directive_name(element) == "results" or (
            isinstance(member, Value) and member.is_result
        ):
            self._report.add(
                at, "a format shows only the type of a result; wrap this in type()"
            )
        elif member is not None:
            self._claim(f"${member.name}", at)
            if isinstance(member, Attribute):
                self.attributes.append(member)
        elif isinstance(element, f.Section):
            self._claim_section(element)
        elif isinstance(element, f.Types | f.FunctionalType):
            for target in f.children_of(element):
                self._claim_types(target, is_list=isinstance(element, f.FunctionalType))
        elif isinstance(element, f.Dictionary | f.NoDictionary | f.Properties):
            self._claim(
                "prop-dict" if isinstance(element, f.Properties) else "attr-dict", at
            )
        elif isinstance(element, f.Signature):
            self._claim_signature(at)
        elif isinstance(element, f.Reference):
            self._report.add(at, "ref() belongs in the arguments of a custom directive")
        elif isinstance(element, f.Custom):
            for argument in element.arguments:
                self._visit_argument(argument)
        else:
            for child in f.children_of(element):
                self.visit(child)

    def _visit_argument(self, argument: Element) -> None:
        if isinstance(argument, f.Reference):
            self._check_reference(argument.target)
        elif directive_name(argument) in ("variable", "type", "attr-dict"):
            self.visit(argument)
        else:
            self._report.add(
                argument.location,
                "a custom directive takes variables, type(), ref() and attr-dict",
            )

    def _check_reference(self, target: Element) -> None:
        member = f.subject_of(target)
        inner = target.target if isinstance(target, f.Types) else target
        name = f"${member.name}" if member else directive_name(inner)
        is_held = member is not None or name == "attr-dict"
        if member and "function-signature" in self._seen:
            is_held = member.name not in SIGNATURE_ATTRIBUTES
        key = f"type({name})" if isinstance(target, f.Types) else name
        if not is_held or key not in self._seen or key in self._unnamed:
            self._report.add(
                target.location,
                "ref() needs a variable or type that stands earlier in the format",
            )

    def _claim_section(self, section: f.Section) -> None:
        self._seen.add(section.name)
        for member in self._members.section(section.name):
            self._claim(f"${member.name}", section.location)
            self._unnamed.add(f"${member.name}")
            if member.arity == "groups":
                self._report.add(
                    section.location,
                    f"'operands' would lose the groups of '{member.name}'; name each operand",
                )

    def _claim_types(self, target: Element, is_list: bool) -> None:
        at, value = target.location, f.member_of(target)
        if isinstance(value, Value):
            self._claim(f"type(${value.name})", at)
            written = e.Written(value, sort=TYPE if value.is_one else TYPES)
            self.types[value] = None if value.arity == "groups" else written
            if value.arity == "groups" and is_list:
                self._report.add(
                    at, "functional-type would lose these groups; use type()"
                )
        elif directive_name(target) == "operands":
            self._claim_all_types(
                self._members.operands, e.Written("operands", sort=TYPES), at
            )
        elif directive_name(target) == "results":
            self._claim_all_types(
                self._members.results, e.Written("results", sort=TYPES), at
            )
        else:
            self._report.add(at, "only operands and results have types")

    def _claim_all_types(self, values: list[Value], whole: Expr, at: Location) -> None:
        is_fixed = True
        for index, value in enumerate(values):
            self._claim(f"type(${value.name})", at)
            self._unnamed.add(f"type(${value.name})")
            is_fixed = is_fixed and value.is_one
            self.types[value] = (
                e.Index(whole, e.number(index), sort=TYPE) if is_fixed else None
            )

    def _claim_signature(self, at: Location) -> None:
        members = self._members
        kinds = {
            attribute.name: type(attribute.kind) for attribute in members.attributes
        }
        has_attributes = [*map(kinds.get, SIGNATURE_ATTRIBUTES)] == [
            TypeKind,
            ArrayKind,
            ArrayKind,
        ]
        body = members.regions[0] if members.regions else None
        has_body = body and body.is_one and f"${body.name}" not in self._seen
        if members.broken.isdisjoint(SIGNATURE_ATTRIBUTES) and not (
            has_attributes and has_body
        ):
            self._report.add(
                at,
                "function-signature needs the attributes 'function_type: Type[function]', "
                "'arg_attrs' and 'res_attrs: Optional[Array[Dictionary]]', "
                "and a region after it",
            )
        self._seen.add("function-signature")
        for name in SIGNATURE_ATTRIBUTES:
            self._claim(f"${name}", at)

    def check_complete(self, at: Location) -> None:
        members = self._members
        if "attr-dict" not in self._seen:
            self._report.add(
                at, "the format has no place for other attributes; add attr-dict"
            )
        for noun, section in (
            ("operand", members.operands),
            ("region", members.regions),
            ("successor", members.successors),
        ):
            for member in section:
                is_implied = isinstance(member, Region) and member.is_implied
                if f"${member.name}" not in self._seen and not is_implied:
                    self._report.add(
                        at,
                        f"the format omits the {noun} '{member.name}'; add ${member.name}",
                    )
