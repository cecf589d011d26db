"""The directives for what many upstream ops share: loops, affine maps and mixed lists."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from opgen.model import expressions as e
from opgen.model import formats as f
from opgen.model.formats import DirectiveName, Element, Format
from opgen.model.kinds import Atom
from opgen.model.members import Attribute, Member, Region, Value
from opgen.model.problems import Location

from ..source.problems import Fault, Report

# What each takes, as its error says it.
USAGE: dict[DirectiveName, str] = {
    "counters": "a region, and perhaps an operand that has their type",
    "assignments": "a region and a variadic operand",
    "map-operands": "a required AffineMap or IntegerSet, and a variadic operand",
    "map-indices": "a required AffineMap and a variadic operand",
    "type-list": "a variadic operand or result",
    "parenthesized-types": "a variadic operand or result",
}
# These may have no text, so only a literal shows where they end.
LISTS: tuple[DirectiveName, ...] = ("assignments", "counters", "map-indices", "mixed")


def directive(
    name: DirectiveName, arguments: Sequence[Element], at: Location
) -> f.Directive:
    members = list(map(f.member_of, arguments))
    first, last = (members[0], members[-1]) if members else (None, None)
    region = first if isinstance(first, Region) and first.is_one else None
    value = last if isinstance(last, Value) else None
    is_list = value is not None and value.arity == "variadic"
    if name == "counters" and region and len(members) == 1:
        return f.Directive(name, (), region, location=at)
    if name == "counters" and region and len(members) == 2:
        if value and value.is_one and not value.is_result:
            return f.Directive(name, (), region, value, location=at)
    if name == "assignments" and region and len(members) == 2 and is_list:
        return f.Directive(name, (arguments[1],), region, location=at)
    if name.startswith("map-") and len(members) == 2 and is_list:
        if isinstance(first, Attribute) and first.is_one:
            takes_set = name == "map-operands" and first.kind.is_a(Atom.INTEGER_SET)
            if takes_set or first.kind.is_a(Atom.AFFINE_MAP):
                return f.Directive(name, tuple(arguments), location=at)
    if name in ("type-list", "parenthesized-types") and len(members) == 1 and is_list:
        return f.Directive(name, (f.Types(arguments[0], location=at),), location=at)
    raise Fault(at, f"{name} takes {USAGE[name]}")


def check_naming(format: Format, regions: Sequence[Region], report: Report) -> None:
    """A region's arguments must have their names and types by the time it is read."""
    seen: set[DirectiveName] = set()
    elements = format.all_elements
    for region in regions:
        place = next((i for i, x in enumerate(elements) if f.member_of(x) is region), 0)
        before = elements[:place]
        in_hook = any(isinstance(x, f.Custom) and region in x.members() for x in before)
        for each in format.naming(region):
            if each.name in seen:
                report.add(each.location, f"a format has one {each.name} at most")
            elif each not in before:
                report.add(each.location, f"${region.name} must stand behind this")
            elif in_hook:
                message = f"a custom directive reads ${region.name} without these names"
                report.add(each.location, f"{message}; move the region out of it")
            seen.add(each.name)
            for value in [each.like] if each.like else each.members():
                if each in before and not _has_type(
                    value, before, dict(format.derived)
                ):
                    report.add(
                        each.location,
                        f"the type of '{value.name}' must be known in front of "
                        f"${region.name}; put type(${value.name}) there",
                    )


def _has_type(
    value: Member, before: Sequence[Element], derived: Mapping[Member, e.Expr]
) -> bool:
    written = {
        f.member_of(target)
        for each in before
        if isinstance(each, f.Types | f.FunctionalType)
        for target in f.children_of(each)
    }
    if value not in derived:
        return value in written
    shown = {m for m in map(f.member_of, before) if isinstance(m, Attribute)}
    parts = (x.part for x in derived[value].walk() if isinstance(x, e.Written))
    return all(part in written or part in shown for part in parts)
