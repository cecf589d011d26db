"""Plans fragments and tables, and the `let` and `where` that rules share with them."""

from __future__ import annotations

from collections.abc import Iterable

from opgen.model import constraints as c
from opgen.model.expressions import Name
from opgen.model.rewrites import Fragment, Table
from opgen.model.sorts import INT

from ..bodies import Body
from ..steps import Let, Step, Target
from . import steps as s


def add_constraints(body: Body, constraints: Iterable[c.Condition | c.Let]) -> None:
    for each in constraints:
        if isinstance(each, c.Let):
            body.add(Let(Target(each.name), each.expression))
            body.bind(each.name)
            body.causes.note(each.name, list(each.expression.names()))
        else:
            body.add(s.Need(each.expression))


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
