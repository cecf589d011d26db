"""Orders an op's rules so that each name is bound before it is used.

Attributes come first, then operands, the overload table, conditions, `let` and results,
each as early as the names that it needs allow.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from opgen.backends.python.names import rule_name
from opgen.model import expressions as terms
from opgen.model.entries import Attribute, Condition, Let, Match, Overloads, Step, Value

from ..source.problems import Fault, Location
from ..terms.patterns import Variables
from .members import Members
from .overloads import can_choose
from .variables import hint_for, pattern_variables


@dataclass(slots=True, eq=False)
class _Task:
    step: Step
    location: Location
    needs: set[str]
    binds: set[str]


class Planner:
    def __init__(
        self, members: Members, variables: Variables, chosen: set[str]
    ) -> None:
        self._members, self._variables = members, variables
        self._bound = set(chosen)

    def order(
        self,
        table: Overloads | None,
        where: Location,
        lets: list[tuple[Let, Location]],
        conditions: list[tuple[Condition, Location]],
    ) -> tuple[Step, ...]:
        members, computed = self._members, {let.name for let, _ in lets}
        # A builder's plain number gets its type from the operands, so it waits for them.
        late = [a for a in members.attributes if a.kind.pattern is not None]
        ordered = [a for a in members.attributes if a not in late]
        singles = [v for v in members.operands if v.is_one]
        first: list[Value | Attribute] = [*ordered, *singles, *late]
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
                if c not in given and hint_for(c, members.results)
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
            if self._variables[v].sort == terms.INT
        }
        for condition, location in conditions:
            needs = set(condition.expression.names())
            if needs & sizes:
                needs |= {rule_name(r.name) for r in members.results}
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
        pattern = member.pattern if isinstance(member, Value) else member.kind.pattern
        names = set(pattern_variables(member))
        needs = (
            set(pattern.needs() if pattern else ()) - (names - computed)
            | names & computed
        )
        if isinstance(member, Value) and member.types is not None:
            needs |= set(member.types.names())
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
                n for m in others if m.is_one for n in pattern_variables(m)
            } & binds
            binds = set()
        return _Task(
            Match(member), member.location, needs, binds | {rule_name(member.name)}
        )

    def _schedule(self, tasks: list[_Task]) -> tuple[Step, ...]:
        steps: list[Step] = []
        while tasks:
            task = next((task for task in tasks if task.needs <= self._bound), None)
            if task is None:
                raise self._stuck(tasks)
            tasks.remove(task)
            step = task.step
            if (
                isinstance(step, Match)
                and isinstance(step.member, Value)
                and step.member.is_result
            ):
                step = self._inferring(step.member)
            steps.append(step)
            self._bound |= task.binds
        return tuple(steps)

    def _inferring(self, result: Value) -> Match:
        if result.types is not None:
            return Match(result, inferred=result.types)
        for part in result.pattern.conjuncts() if result.is_one else ():
            built = part.built()
            if built is not None and set(built.names()) <= self._bound:
                return Match(result, part, built)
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
