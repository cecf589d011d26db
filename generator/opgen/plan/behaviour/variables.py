"""Binds an entry's members and variables in a method, without checking them again."""

from __future__ import annotations

from collections.abc import Iterator

from opgen.model import constraints as c
from opgen.model import expressions as e
from opgen.model import kinds as k
from opgen.model import patterns as p
from opgen.model.entries import Entry, Op
from opgen.model.expressions import Expr, Name
from opgen.model.inference import items_of
from opgen.model.members import Attribute, Value
from opgen.model.patterns import Pattern
from opgen.model.sorts import INT, INTS, TYPE, VALUE

from ..bodies import Body
from ..check.steps import AttributeType, ReadPlain
from ..steps import Let, Target


def bind_names(body: Body, entry: Entry) -> None:
    """Add a step for each name that the entry has. Those that nothing reads are dropped."""
    for member in entry.members:
        body.add(ReadPlain(body.bind(member.variable), member))
        if isinstance(member, Attribute) and k.pattern_of(member.kind) is not None:
            body.add(AttributeType(Target(_type_name(member)), member, None, False))
    lets = [each for each in entry.constraints if isinstance(each, c.Let)]
    lets += entry.unchecked_lets if isinstance(entry, Op) else ()
    computed = {let.name for let in lets}
    matched = [each.member for each in entry.constraints if isinstance(each, c.Match)]
    # A member that is always there tells a variable best.
    for member in sorted(matched, key=lambda each: not each.is_one):
        if isinstance(member, Value | Attribute):
            for name, value in _variables(member):
                if name not in body.places and name not in computed:
                    body.add(Let(body.bind(name), value))
    for let in lets:
        body.add(Let(body.bind(let.name), let.expression))


def _variables(member: Value | Attribute) -> Iterator[tuple[str, Expr]]:
    if isinstance(member, Value):
        value: Expr = Name(member.variable, sort=member.sort)
        if member.arity == "groups":
            value = e.Call("flat", (value,), sort=member.sort)
        if not member.is_one:
            value = e.Index(value, e.number(0), sort=VALUE)
        yield from _bound_by(member.pattern, e.TypeOf(value))
        return
    plain = Name(member.variable, sort=k.sort_of(member.kind))
    for index, name in enumerate(k.element_names(member.kind) or ()):
        if name != "_":
            yield name, e.Index(plain, e.number(index), is_safe=True, sort=INT)
    if (pattern := k.pattern_of(member.kind)) is not None:
        yield from _bound_by(pattern, Name(_type_name(member), sort=TYPE))


def _type_name(attribute: Attribute) -> str:
    return f"{attribute.name}_type#stored"


def _bound_by(pattern: Pattern, subject: Expr) -> Iterator[tuple[str, Expr]]:
    if isinstance(pattern, p.Variable):
        yield pattern.name, subject
    elif isinstance(pattern, p.Both):
        for part in pattern.parts:
            yield from _bound_by(part, subject)
    elif isinstance(pattern, p.Shaped):
        yield from _bound_by(pattern.element, e.Call("element", (subject,), sort=TYPE))
        if pattern.sizes is not None:
            yield from _bound_by(pattern.sizes, e.Call("shape", (subject,), sort=INTS))
    elif isinstance(pattern, p.Parametric):
        for name, part in pattern.fields:
            field = e.Part(subject, pattern.cls, name, sort=part.sort)
            yield from _bound_by(part, field)
    elif isinstance(pattern, p.Sequence):
        for part, item in items_of(pattern, subject):
            yield from _bound_by(part, item)
