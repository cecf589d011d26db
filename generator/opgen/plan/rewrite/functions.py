"""Plans fragments and tables, and the `let` and `where` that rules share with them."""

from __future__ import annotations

from collections.abc import Iterable

from opgen.model import constraints as c
from opgen.model.expressions import Call, Constant, Expr, Items, Name
from opgen.model.kinds import Plain
from opgen.model.rewrites import Fragment, Option, Table
from opgen.model.sorts import INT, INTS, STR

from ..bodies import Body
from ..steps import Let, Step, Target
from . import steps as s


def add_options(body: Body, options: Iterable[Option]) -> None:
    for option in options:
        name, default = Constant(option.name, sort=STR), _written(option.default)
        value = Call("option", (name, default), sort=option.sort)
        body.add(Let(body.bind(option.name), value))


def _written(value: Plain) -> Expr:
    if isinstance(value, tuple):
        return Items(tuple(map(_written, value)), sort=INTS)
    return Constant(value, sort=STR if isinstance(value, str) else INT)


def add_constraints(
    body: Body, constraints: Iterable[c.Condition | c.Let], explains: bool = False
) -> None:
    for each in constraints:
        if isinstance(each, c.Let):
            body.add(Let(Target(each.name), each.expression))
            body.bind(each.name)
            body.causes.note(each.name, list(each.expression.names()))
        elif explains:
            reason, shown = f"{each.text} must hold", _shown(each.expression)
            body.add(s.Need(each.expression, reason=reason, shown=shown))
        else:
            body.add(s.Need(each.expression))


def _shown(condition: Expr) -> tuple[tuple[str, Expr], ...]:
    free = set(condition.names())
    names = (node for node in condition.walk() if isinstance(node, Name))
    return tuple({node.name: node for node in names if node.name in free}.items())


def plan_fragment(fragment: Fragment) -> tuple[Step, ...]:
    body = Body()
    for argument in fragment.arguments:
        body.bind(argument.name)
    add_constraints(body, fragment.constraints)
    body.add(s.Return(fragment.result))
    return body.finish()


def plan_table(table: Table) -> tuple[Step, ...]:
    body = Body()
    keys = [Name(key.name, sort=key.sort) for key in table.keys]
    for key, local in zip(table.keys, keys, strict=True):
        body.bind(key.name)
        if key.cases or key.sort == INT:
            body.add(s.CheckKey(key, local))
    add_constraints(body, table.constraints)
    for row in table.rows:
        tests = tuple(pair for pair in zip(keys, row.keys, strict=True) if pair[1])
        conditions = tuple(each.expression for each in row.conditions)
        body.add(s.TryRow(tests, conditions, row.cells))
    if not table.rows[-1].is_catch_all:
        body.add(s.GiveUp())
    return body.finish()
