"""Orders an op's constraints so that each name is bound before it is used.

Attributes come first, then operands, the overload table, conditions, `let` and results,
each as early as the names that it needs allow.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from opgen.model.constraints import (
    Condition,
    Constraint,
    Let,
    Match,
    Overloads,
    declared_pattern,
    declared_variables,
    result_showing,
)
from opgen.model.expressions import Expr
from opgen.model.inference import built
from opgen.model.kinds import pattern_of
from opgen.model.members import Attribute, Value
from opgen.model.problems import Location
from opgen.model.sorts import INT

from ..source.problems import Fault
from ..terms.bindings import Variables
from ..terms.member_lists import Members
from .overloads import can_choose


@dataclass(slots=True, eq=False)
class _Task:
    constraint: Constraint
    location: Location
    needs: set[str]
    binds: set[str]


class Scheduler:
    def __init__(
        self,
        members: Members,
        variables: Variables,
        chosen: set[str],
        preferred: Mapping[str, Expr],
    ) -> None:
        self._preferred = preferred
        self._members, self._variables = members, variables
        self._bound = set(chosen)

    def order(
        self,
        table: Overloads | None,
        where: Location,
        lets: list[tuple[Let, Location]],
        conditions: list[tuple[Condition, Location]],
    ) -> tuple[Constraint, ...]:
        members, computed = self._members, {let.name for let, _ in lets}
        # A builder's plain number gets its type from the operands, so it waits for them.
        late = [a for a in members.attributes if pattern_of(a.kind) is not None]
        early = [a for a in members.attributes if a not in late]
        singles = [v for v in members.operands if v.is_one]
        first: list[Value | Attribute] = [*early, *singles, *late]
        tasks = [self._match(member, computed) for member in first]
        loose = [self._match(v, computed) for v in members.operands if not v.is_one]
        results = [
            self._match(v, computed)
            for v in sorted(members.results, key=lambda r: not r.is_one)
        ]
        tasks += loose
        given = {name for task in tasks for name in task.binds} | self._bound | computed
        if table is not None:
            free = [
                c
                for c in table.columns
                if c not in given and result_showing(c, members.results)
            ]
            chosen = tuple(c for c in free if can_choose(table, c))
            tasks.append(
                _Task(
                    replace(table, chosen=chosen),
                    where,
                    set(table.columns) - set(chosen),
                    set(chosen),
                )
            )
        # A result may tell what a dynamic operand does not, so conditions wait for it.
        sizes = {
            v
            for r in members.results
            for v in r.pattern.variables()
            if self._variables[v].sort == INT
        }
        for condition, location in conditions:
            needs = set(condition.expression.names())
            if needs & sizes:
                needs |= {r.variable for r in members.results}
            tasks.append(_Task(condition, location, needs, set()))
        tasks += [
            _Task(let, location, set(let.expression.names()), {let.name})
            for let, location in lets
        ]
        tasks += results
        for region in members.regions:
            needs = set(region.arguments.names()) if region.arguments else set()
            tasks.append(_Task(Match(region), region.location, needs, set()))
        return self._schedule(tasks)

    def _match(self, member: Value | Attribute, computed: set[str]) -> _Task:
        pattern = declared_pattern(member)
        names = set(declared_variables(member))
        needs = (
            set(pattern.needs() if pattern else ()) - (names - computed)
            | names & computed
        )
        if isinstance(member, Value) and member.types is not None:
            needs |= set(member.types.names())
        if member.name in self._preferred:
            needs |= set(self._preferred[member.name].names())
        binds = names - computed
        if (
            member.arity in ("optional", "groups")
            or not member.is_one
            and getattr(member, "is_result", False)
        ):
            # What may be absent can be held against a variable, but gives it no value.
            others = [
                m
                for m in self._members.all()
                if m is not member and isinstance(m, Value | Attribute)
            ]
            needs |= {
                n for m in others if m.is_one for n in declared_variables(m)
            } & binds
            binds = set()
        return _Task(Match(member), member.location, needs, binds | {member.variable})

    def _schedule(self, tasks: list[_Task]) -> tuple[Constraint, ...]:
        ordered: list[Constraint] = []
        while tasks:
            task = next((task for task in tasks if task.needs <= self._bound), None)
            if task is None:
                raise self._stuck(tasks)
            tasks.remove(task)
            constraint = task.constraint
            if (
                isinstance(constraint, Match)
                and isinstance(constraint.member, Value)
                and constraint.member.is_result
            ):
                constraint = self._inferring(constraint.member)
            ordered.append(constraint)
            self._bound |= task.binds
        return tuple(ordered)

    def _inferring(self, result: Value) -> Match:
        if result.name in self._preferred:
            return Match(result, inferred=self._preferred[result.name])
        if result.types is not None:
            return Match(result, inferred=result.types)
        for part in result.pattern.conjuncts() if result.is_one else ():
            type = built(part)
            if type is not None and set(type.names()) <= self._bound:
                return Match(result, part, type)
        return Match(result)

    def _stuck(self, tasks: list[_Task]) -> Fault:
        later = {name for task in tasks for name in task.binds}
        for task in tasks:
            for name in sorted(task.needs - self._bound - later):
                return Fault(
                    task.location,
                    f"'{name}' is bound only by something that may be absent; bind it elsewhere too",
                )
        task = next((t for t in tasks if t.binds), tasks[0])
        name = min(task.needs - self._bound)
        return Fault(
            task.location,
            f"this needs '{name}', which in turn depends on it; break the cycle",
        )
