"""Checks that an op's format says everything once, and that every type can be known."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from . import terms
from .format_ambiguity import check_ambiguity
from .format_groups import check_groups
from .format_spacing import check_spacing
from .format_syntax import OP_DIRECTIVES, parse_format
from .members import Members
from .model import Attribute, Element, Format, Let, Match, Member, Region, Step, Value
from .nodes import Text
from .problems import Location, Report
from .python_names import rule_name
from .terms import Expr, Pattern

_DICTIONARIES = ("attr-dict", "attr-dict-with-keyword", "no-attr-dict")
_IN_CUSTOM = ("variable", "type", "ref", "attr-dict")
SIGNATURE_ATTRIBUTES = ("function_type", "arg_attrs", "res_attrs")


def read_format(
    text: Text,
    members: Members,
    steps: Sequence[Step],
    chosen: set[str],
    report: Report,
) -> Format:
    """`chosen` are the type variables that a builder's caller gives."""
    elements = parse_format(text, members.all(), OP_DIRECTIVES)
    usage = _Usage(members, report)
    with report.stage():
        for element in elements:
            usage.visit(element)
    with report.stage():
        check_groups(elements, report)
        usage.check_complete(text.location)
        derived = _derive(members, steps, chosen, usage, text.location, report)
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
        if (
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


def _derive(
    members: Members,
    steps: Sequence[Step],
    chosen: set[str],
    usage: _Usage,
    at: Location,
    report: Report,
) -> dict[str, Expr]:
    """Work out the types that are not written from those that are."""
    known: dict[str, Expr] = {}
    values = [*members.operands, *members.results]

    def learn(value: Value, type: Expr) -> None:
        known.setdefault(rule_name(value.name), type)
        subject = (
            type
            if value.is_one
            else terms.call("item", terms.TYPE, type, Expr("literal", terms.INT, 0))
        )
        if value.is_one or value.arity == "variadic":
            for name, found in value.pattern.bindings(subject):
                known.setdefault(name, found)

    for attribute in members.attributes:
        if (
            attribute.is_required
            and f"${attribute.name}" in usage.seen
            and attribute.name not in SIGNATURE_ATTRIBUTES
        ):
            _learn_attribute(attribute, known)
    for value in sorted(values, key=lambda value: not value.is_one):
        if written := usage.types.get(value.name):
            learn(value, written)
    derived: dict[str, Expr] = {}
    # One list of all operands does not say how many each of several variadics has.
    can_count = (
        "operands" not in usage.seen or sum(not v.is_one for v in members.operands) < 2
    )
    missing = [value for value in values if value.name not in usage.types]
    for _ in range(len(missing) + len(steps) if missing else 0):
        for step in steps:
            if (
                isinstance(step, Let)
                and step.name not in known
                and _can_use(step.expression, known)
            ):
                known[step.name] = step.expression.substitute(known)
        for value in [
            v
            for v in missing
            if v.name not in derived and (v.is_one or v.types or not v.is_result)
        ]:
            options = (
                [value.types]
                if value.types
                else [p.built() for p in value.pattern.conjuncts()]
            )
            built = next(
                (o for o in options if o is not None and _can_use(o, known)), None
            )
            if built is not None and (value.is_one or value.types or can_count):
                derived[value.name] = built.substitute(known)
                if value.is_one or value.types:
                    learn(value, derived[value.name])
        if len(derived) == len(missing):
            break
    inferred = {
        s.member.name
        for s in steps
        if isinstance(s, Match)
        and s.inferred
        and not chosen.intersection(s.inferred.names())
    }
    for value in missing:
        if value.name not in derived and value.name not in inferred:
            report.add(
                at,
                f"the type of '{value.name}' cannot be known from this format; add type(${value.name})",
            )
    return derived


def _learn_attribute(attribute: Attribute, known: dict[str, Expr]) -> None:
    pattern = attribute.kind.pattern
    if pattern is not None:
        type = terms.call(
            "type_in", terms.TYPE, Expr("parsed", terms.ATTRIBUTE, attribute.name)
        )
        for name, found in pattern.bindings(type):
            known.setdefault(name, found)


def _can_use(expression: Expr, known: dict[str, Expr]) -> bool:
    """The parser knows the types of values, but has not looked the values up yet."""

    def needs_value(node: Expr) -> bool:
        if node.form == "type_of" or node.form == "call" and node.value == "types":
            return node.args[0].form != "name"
        return (
            node.sort in (terms.VALUE, terms.VALUES)
            or node.form == "matches"
            or any(map(needs_value, node.args))
        )

    return set(expression.names()) <= set(known) and not needs_value(expression)
