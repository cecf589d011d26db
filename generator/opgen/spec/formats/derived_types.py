"""Works out the types that a format leaves out from those that it writes."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from opgen.backends.python.names import rule_name
from opgen.model import expressions as terms
from opgen.model.entries import Attribute, Let, Match, Step, Value
from opgen.model.expressions import Expr

from ..entries.members import Members
from ..terms.weights import is_heavier

# A parser spells a type out in one expression, and Python nests those only so deep.
_MOST_DERIVED_PARTS = 120


def derived_types(
    members: Members,
    steps: Sequence[Step],
    written: Mapping[str, Expr | None],
    shown: Collection[str],
) -> dict[str, Expr]:
    """`shown` are the attributes, and the directive `operands`, if the parser holds them."""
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
        if attribute.is_required and f"${attribute.name}" in shown:
            _learn_attribute(attribute, known)
    for value in sorted(values, key=lambda value: not value.is_one):
        if type := written.get(value.name):
            learn(value, type)
    derived: dict[str, Expr] = {}
    # One list of all operands does not say how many each of several variadics has.
    can_count = (
        "operands" not in shown or sum(not v.is_one for v in members.operands) < 2
    )
    missing = [value for value in values if value.name not in written]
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
    return derived


def unknown_types(
    members: Members, steps: Sequence[Step], chosen: set[str], known: set[str]
) -> list[Value]:
    """Return the values whose types are neither `known` nor inferred without a builder."""
    inferred = {
        step.member.name
        for step in steps
        if isinstance(step, Match)
        and step.inferred
        and chosen.isdisjoint(step.inferred.names())
    }
    return [
        v
        for v in (*members.operands, *members.results)
        if v.name not in known | inferred
    ]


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

    if not set(expression.names()) <= set(known) or needs_value(expression):
        return False
    return not is_heavier(expression.substitute(known), _MOST_DERIVED_PARTS)
