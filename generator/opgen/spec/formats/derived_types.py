"""Works out the types that a format leaves out from those that it writes."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from opgen.model import expressions as e
from opgen.model.constraints import Constraint, Let, Match
from opgen.model.expressions import Expr
from opgen.model.inference import bindings, built
from opgen.model.kinds import pattern_of
from opgen.model.members import Attribute, Value
from opgen.model.sorts import ATTRIBUTE, TYPE, VALUE, VALUES

from ..terms.member_lists import Members
from ..terms.weights import is_heavier

# A parser spells a type out in one expression, and Python nests those only so deep.
_MOST_DERIVED_PARTS = 120


def derived_types(
    members: Members,
    constraints: Sequence[Constraint],
    written: Mapping[Value, Expr | None],
    shown: Collection[Attribute],
    can_count: bool,
) -> dict[Value, Expr]:
    """`shown` are the attributes that the parser holds.

    It `can_count` if it knows how many values each operand has.
    """
    known: dict[str, Expr] = {}
    values = [*members.operands, *members.results]
    for attribute in members.attributes:
        if attribute.is_required and attribute in shown:
            _learn_attribute(attribute, known)
    for value in sorted(values, key=lambda value: not value.is_one):
        if type := written.get(value):
            _learn(value, type, known)
    derived: dict[Value, Expr] = {}
    missing = [value for value in values if value not in written]
    lets = [each for each in constraints if isinstance(each, Let)]
    for _ in range(len(missing) + len(constraints)):
        if len(derived) == len(missing):
            break
        for let in lets:
            if let.name not in known and _can_use(let.expression, known):
                known[let.name] = let.expression.substitute(known)
        for value in missing:
            is_exact = value.is_one or value.types is not None
            if value not in derived and (
                is_exact or (can_count and not value.is_result)
            ):
                if type := _type_of(value, known):
                    derived[value] = type
                    if is_exact:
                        _learn(value, type, known)
    return derived


def unknown_types(
    members: Members,
    constraints: Sequence[Constraint],
    chosen: set[str],
    known: Collection[Value],
) -> list[Value]:
    """Return the values whose types are neither `known` nor inferred without a builder."""
    inferred = [
        each.member
        for each in constraints
        if isinstance(each, Match)
        and each.inferred
        and chosen.isdisjoint(each.inferred.names())
    ]
    values = (*members.operands, *members.results)
    return [value for value in values if value not in known and value not in inferred]


def _type_of(value: Value, known: dict[str, Expr]) -> Expr | None:
    options = [value.types] if value.types else map(built, value.pattern.conjuncts())
    usable = (each for each in options if each and _can_use(each, known))
    return next((each.substitute(known) for each in usable), None)


def _learn(value: Value, type: Expr, known: dict[str, Expr]) -> None:
    known.setdefault(value.variable, type)
    if value.arity in ("one", "variadic"):
        subject = type if value.is_one else e.Index(type, e.number(0), sort=TYPE)
        for name, found in bindings(value.pattern, subject):
            known.setdefault(name, found)


def _learn_attribute(attribute: Attribute, known: dict[str, Expr]) -> None:
    if pattern := pattern_of(attribute.kind):
        type = e.Call("type_in", (e.Written(attribute, sort=ATTRIBUTE),), sort=TYPE)
        for name, found in bindings(pattern, type):
            known.setdefault(name, found)


def _can_use(expression: Expr, known: dict[str, Expr]) -> bool:
    if not set(expression.names()) <= known.keys() or _needs_value(expression):
        return False
    return not is_heavier(expression.substitute(known), _MOST_DERIVED_PARTS)


def _needs_value(node: Expr) -> bool:
    """The parser knows the types of values, but has not looked the values up yet."""
    if isinstance(node, e.TypeOf) or (
        isinstance(node, e.Call) and node.function == "types"
    ):
        return not isinstance(node.children()[0], e.Name)
    if node.sort in (VALUE, VALUES) or isinstance(node, e.Matches):
        return True
    return any(map(_needs_value, node.children()))
